//! A search tree as text, for Graphviz, or as a game for Gambit.

pub mod dot;
pub mod efg;
pub mod labels;
pub mod text;
