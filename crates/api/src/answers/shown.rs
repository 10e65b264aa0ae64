//! A position.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Game, Position};
use serde::{Deserialize, Serialize};

use crate::answers::bonuses::{BonusState, bonus_states};
use crate::answers::bundle::Bundle;
use crate::answers::heading::Heading;
use crate::answers::offers::{CapRow, Offer, held};
use crate::answers::transcript::{Outcome, Standing};

/// A position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shown {
    /// The scenario.
    pub heading: Heading,
    /// Both firms' cash, gain and turns.
    pub standing: Standing,
    /// Ours, then the rival's.
    pub holdings: [Holdings; 2],
    /// The sites that are still free.
    pub free: Vec<Offer>,
    /// The sites that a third party holds.
    pub third_party: Bundle,
    /// Every cap.
    pub caps: Vec<CapRow>,
    /// Every bonus.
    pub bonuses: Vec<BonusRow>,
    /// How the game has ended, if it has. Its winner means nothing in a scenario with no target.
    pub outcome: Option<Outcome>,
    /// Whether the mover would be over the pass limit if it passed now.
    pub pass_forfeits: bool,
}

/// What a firm has besides its cash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Holdings {
    /// Those that it owns.
    pub sites: Bundle,
    /// What it receives after each turn besides its gain.
    #[serde(with = "as_text")]
    pub funding: Amount,
}

/// A bonus, and who can earn it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BonusRow {
    /// Its label.
    pub name: Option<String>,
    /// What it pays each turn.
    #[serde(with = "as_text")]
    pub gain: Amount,
    /// Its set.
    pub sites: Bundle,
    /// Who earns it, or still can.
    pub state: BonusState,
    /// How many of its sites earn it.
    pub need: usize,
    /// How many of them we own, and the rival does.
    pub held: [usize; 2],
    /// The one firm that it pays.
    pub firm: Option<Firm>,
}

impl Holdings {
    pub(crate) fn of_both(game: &Game, position: &Position) -> [Holdings; 2] {
        Firm::BOTH.map(|firm| Holdings {
            sites: Bundle::new(game, position.owned(firm)),
            funding: game.amount(game.funding(firm)),
        })
    }
}

impl Shown {
    pub(crate) fn new(game: &Game, position: &Position) -> Shown {
        let scenario = game.scenario();
        let bonuses = scenario.bonuses.iter().zip(bonus_states(game, position)).map(|(bonus, state)| BonusRow {
            name: bonus.name.clone(),
            gain: bonus.gain,
            sites: Bundle::new(game, &bonus.sites.iter().copied().collect()),
            state,
            need: bonus.need.unwrap_or(bonus.sites.len()),
            held: held(position, &bonus.sites),
            firm: bonus.firm,
        });
        let third_party = (0..scenario.sites.len()).filter(|&site| scenario.sites[site].third_party);
        let (outcome, after_pass) = (Outcome::since(game, position, position), game.after_passes(position, 1));
        let forfeits = game.outcome(&after_pass).is_some_and(|end| end.ending == landgrab_game::Ending::Passes);
        Shown {
            heading: Heading::new(game),
            standing: Standing::new(game, position),
            holdings: Holdings::of_both(game, position),
            free: Offer::all(game, position),
            third_party: Bundle::new(game, &third_party.collect()),
            caps: CapRow::all(game, position),
            bonuses: bonuses.collect(),
            outcome,
            pass_forfeits: outcome.is_none() && forfeits,
        }
    }
}
