//! The tools of Pantoja's thesis: its heuristic players, its reduction of formulas, and its studies.

pub(crate) mod classic;
pub mod experiment;
pub(crate) mod players;
pub mod qbf;
