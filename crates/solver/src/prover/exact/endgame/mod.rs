//! An exact search of claims with few sites left. It has no network and no race, so a node costs a
//! tenth of one of the main search. That pays in near ties, where no guess or bound helps.

mod board;
mod generation;
mod limit;
mod moves;
mod scores;
mod search;
mod seqlock;
mod slot;
mod table;
mod with_terms;

use std::sync::atomic::{AtomicU64, fence};

pub(crate) use board::Board;
pub(crate) use scores::Scores;
pub(crate) use search::Endgame;
