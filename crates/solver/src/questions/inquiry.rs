//! What every question works with.

use landgrab_game::{Game, Position};

use super::facts::Facts;
use super::provers::Provers;
use crate::options::Options;

/// One call about one position. Each question is a method, in the file of its name.
pub(super) struct Inquiry<'a> {
    pub game: &'a Game,
    pub position: &'a Position,
    pub options: &'a Options,
    pub facts: &'a mut Facts,
    pub provers: &'a mut Provers,
}
