//! A game as the thesis's program reports it.

use landgrab_game::{Firm, Game, Position};
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::heading::Heading;
use crate::answers::transcript::Transcript;
use crate::players::Sides;

/// A game as the thesis's program reports it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ThesisGame {
    /// The scenario.
    pub heading: Heading,
    /// Who played.
    pub sides: Sides,
    /// The turns.
    pub line: Transcript,
    /// What the result is worth.
    pub basis: ThesisBasis,
    /// The position at the end.
    pub state: ThesisState,
}

/// What the result of a [`ThesisGame`] is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ThesisBasis {
    /// The winner wins against every strategy.
    Proved,
    /// The search for a proof was stopped.
    Stopped,
    /// It is one game between the two players.
    Played {
        /// After how many turns they were stopped, and greedy play took over.
        hurried_after: Option<u64>,
    },
}

/// What the thesis's program says of a position, besides cash and gain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ThesisState {
    /// The sites that are for sale.
    pub free: Bundle,
    /// Ours, then the rival's.
    pub owned: [Bundle; 2],
    /// Who has won, if the game is over.
    pub winner: Option<Firm>,
    /// In a formula's reduction, the values that our sites give the variables, as `x1 = true`.
    pub valuation: Vec<String>,
}

impl ThesisState {
    pub(crate) fn new(game: &Game, position: &Position) -> ThesisState {
        // Of the thesis's instances only a reduction has regions: each names the value that its site stands for.
        let ours = position.owned(Firm::Us).iter();
        ThesisState {
            free: Bundle::new(game, position.free()),
            owned: Firm::BOTH.map(|firm| Bundle::new(game, position.owned(firm))),
            winner: game.outcome_in_play(position).map(|outcome| outcome.winner),
            valuation: ours.filter_map(|site| game.scenario().sites[site].region.clone()).collect(),
        }
    }
}
