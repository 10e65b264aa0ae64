//! Working memory.

use super::network::Features;
use super::shortlist::Shortlist;
use crate::prover::exact::{Curve, Endgame, Items};

/// A worker's working memory, so that a node seldom allocates.
#[derive(Default)]
pub(crate) struct Scratch<const W: usize> {
    pub items: Items<W>,
    pub curves: [Curve; 3],
    pub features: Features,
    pub list: Shortlist<W>,
    pub endgame: Endgame,
}
