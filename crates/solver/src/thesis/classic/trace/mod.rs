//! Every step of a textbook search of a small game, kept as a tree.
//!
//! The search is of the game as it is played: each level is one turn, and every legal bundle is a move.

mod record;
mod size;
mod turns;

use landgrab_game::{Ending, Firm, Game, Position, SiteSet};
use landgrab_search::game_tree::{Value, Window};

use self::size::Sizer;
use self::turns::Turns;
use super::algorithm::Algorithm;
use super::heuristic::Heuristic;
use crate::allowance::Allowance;
use crate::options::Options;

/// The longest line of a tree, in turns. The programs that read a tree take a stack frame for each.
pub const MAX_TURNS: u32 = 200;

/// A heuristic's value of 1. Guesses are rounded to whole steps, so that what is shown is what was compared.
pub const HEURISTIC_STEPS: Value = 1000;

/// What to search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TraceOptions {
    /// Alpha-beta by default.
    pub algorithm: Algorithm,
    /// How many turns to look ahead. `None` is the whole game, in which a round of passes that changes nothing for
    /// us is a stalemate.
    pub depth: Option<u32>,
    /// What values an open game at that depth, if there is a target.
    pub heuristic: Heuristic,
    /// The most nodes to keep; 5,000 by default.
    pub max_nodes: usize,
}

impl Default for TraceOptions {
    fn default() -> TraceOptions {
        TraceOptions { algorithm: Algorithm::AlphaBeta, depth: None, heuristic: Heuristic::default(), max_nodes: 5000 }
    }
}

/// A finished search.
///
/// With a target, a value is a win, a loss, or a guess in [`HEURISTIC_STEPS`]. Without one it is our gain in units.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// The value of the root.
    pub value: Value,
    /// Best moves for both firms.
    pub line: Vec<SiteSet>,
    /// In the order that they were entered.
    pub nodes: Vec<Node>,
    /// MTD(f) has one for each window, and SSS* for each merit. The others have one.
    pub passes: Vec<Pass>,
}

/// A stretch of a search with one window at the root.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pass {
    /// Its root, in [`Trace::nodes`]. The passes of SSS* share one.
    pub root: usize,
    /// The window at the root.
    pub window: Window,
    /// What it showed of the root.
    pub known: Known,
}

/// What a search has shown of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    /// The value itself.
    Exact(Value),
    /// A lower bound.
    AtLeast(Value),
    /// An upper bound.
    AtMost(Value),
}

/// One visit to a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// The turn that led here; `None` at a root.
    pub bundle: Option<SiteSet>,
    /// Who is to move.
    pub mover: Firm,
    /// The pass that entered it, in [`Trace::passes`].
    pub pass: usize,
    /// The window on entry.
    pub window: Window,
    /// What the search showed of its value.
    pub known: Known,
    /// How the search left it.
    pub exit: Exit,
    /// Whether it lies on [`Trace::line`].
    pub is_best: bool,
    /// The moves that were searched, in [`Trace::nodes`].
    pub children: Vec<usize>,
    /// The first ten moves that were not.
    pub unsearched: Vec<SiteSet>,
    /// How many were not, if that is at most a thousand.
    pub unsearched_count: Option<usize>,
}

/// How a search left a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The game is over.
    Ended(Ending),
    /// The depth is used up.
    Leaf,
    /// Every move was searched.
    Searched,
    /// The other moves cannot matter.
    Cut,
    /// The table had a bound that answers the question.
    Recalled,
    /// SSS* had no need to come back to it.
    Open,
}

/// Why there is no tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TraceError {
    /// It has more than [`TraceOptions::max_nodes`].
    #[error("the tree has too many nodes")]
    TooLarge {
        /// A depth that fits, where the next does not. `None` if one turn is too many.
        fits: Option<u32>,
    },
    /// It has a line of more than [`MAX_TURNS`].
    #[error("the tree has too long a line")]
    TooDeep {
        /// As for `TooLarge`.
        fits: Option<u32>,
    },
    /// The limits were spent first.
    #[error("the search was stopped")]
    Stopped,
}

/// Searches `position` on one thread, and keeps every step.
pub fn trace(game: &Game, position: &Position, what: &TraceOptions, options: &Options) -> Result<Trace, TraceError> {
    let allowance = Allowance::new(options);
    // Counting keeps nothing, so a refusal costs little memory.
    Sizer { game, position, what, allowance: &allowance }.check()?;
    record::search(&Turns::new(game, position, what.heuristic, what.depth), what.algorithm, &allowance)
}
