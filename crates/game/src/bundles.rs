//! The mover's legal bundles, one at a time.

use crate::{Game, Position, SiteSet};

/// Every bundle that the mover can afford, the pass first. It never holds more than one.
#[derive(Clone, Debug)]
pub struct Bundles {
    /// The free sites as (cost, site), cheapest first, so one that is too dear ends a level.
    market: Vec<(i64, usize)>,
    /// Rising indices into `market`.
    chosen: Vec<usize>,
    cash: i128,
    done: bool,
}

impl Iterator for Bundles {
    type Item = SiteSet;

    fn next(&mut self) -> Option<SiteSet> {
        if self.done {
            return None;
        }
        let bundle: SiteSet = self.chosen.iter().map(|&index| self.market[index].1).collect();
        let mut next: usize = self.chosen.last().map_or(0, |last| last + 1);
        while self.market.get(next).is_none_or(|&(cost, _)| i128::from(cost) > self.cash) {
            let Some(last) = self.chosen.pop() else {
                self.done = true;
                return Some(bundle);
            };
            self.cash += i128::from(self.market[last].0);
            next = last + 1;
        }
        self.cash -= i128::from(self.market[next].0);
        self.chosen.push(next);
        Some(bundle)
    }
}

impl Game {
    /// The mover's legal bundles: none once the game is over.
    pub fn bundles(&self, position: &Position) -> Bundles {
        let mut market: Vec<(i64, usize)> = position.free().iter().map(|site| (self.costs()[site], site)).collect();
        market.sort_unstable();
        let done: bool = self.outcome(position).is_some();
        Bundles { market, chosen: Vec::new(), cash: position.cash(position.mover()), done }
    }

    /// The number of sequences of exactly `depth` turns.
    pub fn perft(&self, position: &Position, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ => self.bundles(position).map(|bundle| self.perft(&self.after(position, &bundle), depth - 1)).sum(),
        }
    }
}
