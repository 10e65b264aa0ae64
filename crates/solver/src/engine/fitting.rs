//! What `cargo xtask` needs to fit the engine. It is no part of the stable interface.

use landgrab_game::Game;

use super::margin::score;
pub use super::style::{WEIGHTS, Weights};
use super::{Engine, play_out};
use crate::allowance::Allowance;

/// Our score in a game between engines with these weights, ours first, and this many nodes for each
/// move. It is above zero if we win, and with no target it rises with our gain.
pub fn duel(game: &Game, weights: [Weights; 2], nodes: u64) -> f32 {
    let mut engines = weights.map(|weights| {
        let mut engine = Engine::new(game);
        engine.tree.weights = weights;
        engine
    });
    let (start, allowance) = (game.start(), Allowance::default().with_nodes(nodes));
    let (line, outcome) = play_out(game, &start, |now| engines[now.mover().index()].think(now, &allowance).intent);
    let [Engine { mut root, orders, .. }, _] = engines;
    root.set(&game.after_line(&start, &line), &orders);
    // The board was not there for the last turns, and must not count on deals that they may have used.
    root.totals.deals = root.markets.map(|market| if market.has_deal_cap() { market.max_deals } else { 0 });
    score(&root, (outcome.winner, outcome.ending))
}
