//! When an endgame must give up.

use landgrab_search::and_or::Notes;

/// It asks whether it is still wanted once in this many nodes, about a tenth of a millisecond.
const NODES_PER_CHECK: u64 = 512;

pub(super) struct Limit {
    last_node: u64,
    next_check: u64,
}

impl Limit {
    /// For a search that may go on from node `first` for so many `nodes`.
    pub fn new(first: u64, nodes: u64) -> Limit {
        Limit { last_node: first + nodes, next_check: first + nodes.min(NODES_PER_CHECK) }
    }

    #[inline]
    pub fn is_passed(&mut self, node: u64, notes: &mut Notes) -> bool {
        node > self.next_check && self.check(node, notes)
    }

    #[cold]
    fn check(&mut self, node: u64, notes: &mut Notes) -> bool {
        self.next_check = self.last_node.min(node + NODES_PER_CHECK);
        node > self.last_node || notes.should_give_up()
    }
}
