//! A game that was played rather than proved.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm};
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::heading::Heading;
use crate::answers::transcript::Transcript;
use crate::players::{Contestant, Sides};

/// A game that was played rather than proved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    /// The scenario.
    pub heading: Heading,
    /// Who played.
    pub sides: Sides,
    /// The turns. It has no outcome while the game goes on.
    pub line: Transcript,
    /// After how many turns the limits stopped the players, and greedy play took over.
    pub hurried_after: Option<u64>,
    /// How long it took.
    pub seconds: f64,
}

/// A turn that has just been taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Moved {
    /// The scenario.
    pub heading: Heading,
    /// Whose turn it was.
    pub firm: Firm,
    /// Who sits in that firm's seat.
    pub player: Contestant,
    /// Empty for a pass.
    pub buy: Bundle,
    /// What that cost.
    #[serde(with = "as_text")]
    pub price: Amount,
    /// The part of the price that is paid from cash, and not borrowed.
    #[serde(with = "as_text")]
    pub paid: Amount,
    /// Whether a machine ran out of time, so that this was only its best so far.
    pub hurried: bool,
}
