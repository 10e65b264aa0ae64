//! Whether a formula is true.

use landgrab_game::Firm;
use serde::{Deserialize, Serialize};

use crate::answers::transcript::Transcript;
use crate::note::Note;

/// Whether a formula is true, by who wins its reduction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decided {
    /// `None` if the search stopped first.
    pub truth: Option<bool>,
    /// Who wins the reduction.
    pub winner: Option<Firm>,
    /// Winning values of the outermost block, if its quantifier wins.
    pub witness: Option<Vec<Binding>>,
    /// The values in one game, in which every choice of the winner is a winning one.
    pub assignment: Option<Vec<Binding>>,
    /// That game in the market, if it was asked for.
    pub line: Option<Transcript>,
    /// Whether it was asked for, but the market is past the limits.
    pub line_too_large: bool,
    /// Whether every legal move was searched, or only the restricted strategy.
    pub every_move: bool,
    /// The size of the formula, if it came as QDIMACS.
    pub qdimacs: Option<QdimacsHeader>,
    /// Positions looked at.
    pub nodes: u64,
    /// How long that took.
    pub seconds: f64,
    /// What is odd about the formula's file.
    pub notes: Vec<Note>,
}

/// A variable and its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Binding {
    /// Its name.
    pub variable: String,
    /// Whether its quantifier is ∃, or else ∀.
    pub exists: bool,
    /// Its value.
    pub value: bool,
}

/// What the answer to a QDIMACS file repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QdimacsHeader {
    /// How many variables there are.
    pub variables: u64,
    /// How many clauses there are.
    pub clauses: usize,
}
