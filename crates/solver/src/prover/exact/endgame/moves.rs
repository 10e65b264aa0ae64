//! The untried moves of the endgame's path.

use super::board::Purse;

/// A position with more is left to the main search, which need not list them.
const MOST_MOVES: usize = 2048;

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

/// Why a node's moves are not all listed.
pub(super) enum Stop {
    /// This one settles the game.
    Finishes(Move),
    TooMany,
}

/// What the listing of a node's moves has found so far.
pub(super) struct Listing {
    /// The stack may grow to this length.
    last: usize,
    /// The least that the cash fell short of any bundle, and the most that any move gains.
    pub least_short: i64,
    pub most_gain: i64,
}

impl Listing {
    #[inline(always)]
    pub fn new(first: usize) -> Listing {
        Listing { last: first + MOST_MOVES, least_short: i64::MAX, most_gain: 0 }
    }

    /// Those of `sites` that cost at most `cash`.
    #[inline(always)]
    pub fn affordable(&mut self, purse: &Purse, sites: u64, cash: i64) -> u64 {
        let affordable = purse.within(sites, cash);
        self.least_short = self.least_short.min(purse.least_cost(sites & !affordable) - cash.max(0));
        affordable
    }

    #[inline(always)]
    pub fn push(&mut self, stack: &mut Vec<Move>, listed: Move) -> Result<(), Stop> {
        self.most_gain = self.most_gain.max(listed.gain);
        stack.push(listed);
        if stack.len() > self.last { Err(Stop::TooMany) } else { Ok(()) }
    }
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
    #[inline(always)]
    pub fn take_best(&mut self, first: usize) -> Option<Move> {
        let scores = self.stack[first..].iter().map(|each| each.score).enumerate();
        let (best, _) = scores.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        Some(self.stack.swap_remove(first + best))
    }

    /// Of the moves from `first` on, keeps those that buy one of `sites`.
    #[inline(always)]
    pub fn keep_meeting(&mut self, first: usize, sites: u64) {
        let mut kept = first;
        for index in first..self.stack.len() {
            self.stack[kept] = self.stack[index];
            kept += usize::from(self.stack[index].bundle & sites != 0);
        }
        self.stack.truncate(kept);
    }
}
