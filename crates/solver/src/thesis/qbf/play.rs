//! The result of a search of a formula.

use landgrab_game::Firm;

/// The winner of a contest, and the values set in a game that it plays well.
pub(super) struct Play {
    pub winner: Firm,
    pub values: Option<Vec<bool>>,
}
