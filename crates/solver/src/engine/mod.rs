//! Good moves without proof.

use landgrab_game::{Game, Position, SiteSet};

use crate::options::Budget;

/// Goes through the free sites by falling gain per cost, and buys each that the cash still covers.
pub(crate) fn greedy(game: &Game, position: &Position) -> SiteSet {
    let mut sites: Vec<usize> = position.free().iter().collect();
    let rate = |site: usize| game.gains()[site] as f64 / (game.costs()[site] as f64).max(f64::MIN_POSITIVE);
    sites.sort_by(|&a, &b| rate(b).total_cmp(&rate(a)));
    let mut cash: i128 = position.cash(position.mover());
    sites.retain(|&site| {
        let left: i128 = cash - i128::from(game.costs()[site]);
        cash = if left >= 0 { left } else { cash };
        left >= 0
    });
    sites.into_iter().collect()
}

/// The engine's move in an open game. Under a node budget alone it is deterministic.
pub(crate) fn engine_move(game: &Game, position: &Position, _budget: &Budget) -> SiteSet {
    greedy(game, position)
}
