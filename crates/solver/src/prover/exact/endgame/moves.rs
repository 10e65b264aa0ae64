//! The untried moves of the endgame's path.

#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    pub bundle: u64,
    pub cost: i64,
    pub gain: i64,
    /// The gain that the other firm can no longer get.
    pub denied: i64,
    /// The bonuses that it takes from the other firm, and those that it completes.
    pub blocked: u64,
    pub completed: u64,
    pub score: f32,
}

pub(super) struct Moves {
    /// The untried moves of every node on the path.
    pub stack: Vec<Move>,
    /// At the node being listed: the score of each site, of blocking each bonus, and of each unit spent on it.
    pub site: [f32; 64],
    pub block: [f32; 64],
    pub build: [f32; 64],
}

impl Default for Moves {
    fn default() -> Moves {
        Moves { stack: Vec::new(), site: [0.0; 64], block: [0.0; 64], build: [0.0; 64] }
    }
}

impl Moves {
    /// Removes the best of the moves from `first` on. Most nodes need only one, so they are not sorted.
    #[inline]
    pub fn take_best(&mut self, first: usize) -> Option<Move> {
        let scores = self.stack[first..].iter().map(|each| each.score).enumerate();
        let (best, _) = scores.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        Some(self.stack.swap_remove(first + best))
    }

    /// Of the moves from `first` on, keeps those that buy one of `sites`.
    #[inline]
    pub fn keep_meeting(&mut self, first: usize, sites: u64) {
        let mut kept = first;
        for index in first..self.stack.len() {
            self.stack[kept] = self.stack[index];
            kept += usize::from(self.stack[index].bundle & sites != 0);
        }
        self.stack.truncate(kept);
    }
}
