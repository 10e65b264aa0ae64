//! An exact search of claims with few sites left. It has no network and no race, so a node costs a
//! tenth of one of the main search. That pays in near ties, where no guess or bound helps.

mod board;
mod generation;
mod moves;
mod scores;
mod search;
mod table;
mod with_terms;

pub(crate) use board::Board;
pub(crate) use scores::Scores;
pub(crate) use search::Endgame;
