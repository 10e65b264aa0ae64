//! What each way of valuing sites works with.

use landgrab_game::{Firm, Game, Position};

use crate::options::Options;

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    /// With no target.
    pub game: &'a Game,
    pub position: &'a Position,
    pub options: &'a Options,
}

impl Subject<'_> {
    pub fn cash(&self) -> i128 {
        self.position.cash(Firm::Us)
    }
}
