//! What an answer is about.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Game, Goal};
use serde::{Deserialize, Serialize};

use crate::answers::terms::DealTerms;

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
    /// The calendar year of the first turn.
    pub start_year: Option<u64>,
    /// The user's word for gain, such as `EBITDA`.
    pub gain_label: Option<String>,
    /// Its deal terms.
    pub terms: DealTerms,
}

impl Heading {
    /// The gain that `firm` aims at: the rival's own target if it has one, and otherwise ours.
    pub fn target_of(&self, firm: Firm) -> Option<Amount> {
        self.terms.rival_target.filter(|_| firm == Firm::Rival).or(self.target)
    }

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
            target: (!scenario.no_target).then_some(scenario.target),
            horizon: scenario.horizon,
            max_passes: scenario.max_passes,
            start_year: scenario.start_year,
            gain_label: scenario.gain_label.clone(),
            terms: DealTerms::new(scenario),
        }
    }
}
