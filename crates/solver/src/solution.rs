//! A winner, and a game that shows it.

use landgrab_game::{Ending, Firm, Line};

/// Who wins, and a whole game from the position asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The firm that wins, or that is expected to.
    pub winner: Firm,
    /// Whether `winner` is proved to win against every strategy.
    pub proved: bool,
    /// A legal game to the end. Its first turn is the move to make; it is empty if the game is over.
    pub line: Line,
    /// After each of this many turns of `line`, `winner` is proved to be still winning. That is
    /// all of them in a proved solution, unless time ran out while the line was being finished:
    /// the later turns are then guesses.
    pub proved_turns: u64,
    /// Why `line` ends.
    pub ending: Ending,
    /// Positions looked at.
    pub nodes: u64,
}

impl Solution {
    /// Whether the winner is proved to be winning after every turn of the line.
    pub(crate) fn is_whole(&self) -> bool {
        self.proved && self.proved_turns >= self.line.turns()
    }
}
