//! The mover's legal bundles, one at a time.

use crate::{Basket, Game, Position, SiteSet};

/// Every bundle that the mover may buy, the pass first. It never holds more than one.
#[derive(Clone, Debug)]
pub struct Bundles {
    /// Its offers are cheapest first, so one that is too expensive ends a level.
    basket: Basket,
    /// The first place that may be added to it.
    next: usize,
    done: bool,
}

impl Iterator for Bundles {
    type Item = SiteSet;

    fn next(&mut self) -> Option<SiteSet> {
        let bundle = (!self.done).then(|| self.basket.bundle())?;
        while !self.done {
            if !self.basket.affords(self.next) {
                let last = self.basket.put_back();
                (self.done, self.next) = (last.is_none(), last.map_or(0, |place| place + 1));
                continue;
            }
            self.next += 1;
            if self.basket.take(self.next - 1) {
                break;
            }
        }
        Some(bundle)
    }
}

impl Game {
    /// The mover's legal bundles: none once the game is over.
    pub fn bundles(&self, position: &Position) -> Bundles {
        Bundles { done: self.outcome(position).is_some(), ..self.bundles_regardless(position) }
    }

    /// The bundles that the mover could buy if the game were not over, for a search with other endings.
    pub fn bundles_regardless(&self, position: &Position) -> Bundles {
        let outlays = self.model().outlays(position.mover());
        let mut sites: Vec<_> = position.free().iter().collect();
        sites.sort_by_key(|&site| outlays[site]);
        Bundles { basket: self.basket(position, sites), next: 0, done: false }
    }

    /// The number of sequences of exactly `depth` turns.
    pub fn perft(&self, position: &Position, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ => self.bundles(position).map(|bundle| self.perft(&self.after(position, &bundle), depth - 1)).sum(),
        }
    }
}
