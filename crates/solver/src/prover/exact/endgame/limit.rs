//! When an endgame must give up.

/// It asks whether it is still wanted once in this many nodes, about a tenth of a millisecond.
const NODES_PER_CHECK: u64 = 512;

pub(super) struct Limit<'a> {
    last_node: u64,
    next_check: u64,
    should_give_up: &'a mut dyn FnMut() -> bool,
}

impl<'a> Limit<'a> {
    /// For a search that may go on from node `first` for so many `nodes`.
    pub fn new(first: u64, nodes: u64, should_give_up: &'a mut dyn FnMut() -> bool) -> Limit<'a> {
        Limit { last_node: first + nodes, next_check: first + nodes.min(NODES_PER_CHECK), should_give_up }
    }

    #[inline]
    pub fn is_passed(&mut self, node: u64) -> bool {
        node > self.next_check && self.check(node)
    }

    #[cold]
    fn check(&mut self, node: u64) -> bool {
        self.next_check = self.last_node.min(node + NODES_PER_CHECK);
        node > self.last_node || (self.should_give_up)()
    }
}
