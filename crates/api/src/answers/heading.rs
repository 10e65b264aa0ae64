//! What an answer is about.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Game, Goal};
use serde::{Deserialize, Serialize};

/// A scenario's labels, size and conditions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Heading {
    /// Its title.
    pub name: Option<String>,
    /// What its amounts are counted in.
    pub unit: Option<String>,
    /// Our name and the rival's.
    pub firm_names: [Option<String>; 2],
    /// What was decided or doubted when it was made.
    pub notes: Vec<String>,
    /// How many sites it has.
    pub sites: usize,
    /// How many bonuses it has.
    pub bonuses: usize,
    /// Whether the rival can win by reaching the target too.
    #[serde(with = "as_text")]
    pub goal: Goal,
    /// The gain to reach, if there is one.
    #[serde(with = "as_text")]
    pub target: Option<Amount>,
    /// How many turns we have.
    pub horizon: Option<u64>,
    /// A firm that passes more than this many turns in a row loses.
    pub max_passes: Option<u64>,
}

impl Heading {
    pub(crate) fn new(game: &Game) -> Heading {
        let scenario = game.scenario();
        Heading {
            name: scenario.name.clone(),
            unit: scenario.unit.clone(),
            firm_names: Firm::BOTH.map(|firm| scenario.purse(firm).name.clone()),
            notes: scenario.notes.clone(),
            sites: scenario.sites.len(),
            bonuses: scenario.bonuses.len(),
            goal: scenario.goal,
            target: Some(scenario.target),
            horizon: scenario.horizon,
            max_passes: scenario.max_passes,
        }
    }
}
