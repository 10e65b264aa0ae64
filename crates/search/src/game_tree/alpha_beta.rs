//! Depth-limited alpha-beta.

use super::types::{Found, GameTree, Options, Sink, Stopped, Window};
use super::walk::{Scored, Walk};

/// Finds the value and the line of [`minimax`](super::minimax), skipping what cannot change them.
/// With the best moves first it looks twice as deep in the same time.
pub fn alpha_beta<G: GameTree>(
    game: &G,
    root: &G::Position,
    options: &Options,
    sink: &mut impl Sink<G::Move>,
) -> Result<Found<G::Move>, Stopped> {
    let mut walk = Walk::new(game, sink);
    let best = search(&mut walk, root, options.depth, Window::WHOLE)?;
    Ok(walk.found(best))
}

/// A result inside the window is exact. Outside, the true value is at least as far out.
fn search<G: GameTree>(
    walk: &mut Walk<G, impl Sink<G::Move>>,
    position: &G::Position,
    depth: u32,
    mut window: Window,
) -> Result<Scored<G::Move>, Stopped> {
    walk.enter(window)?;
    let Some(moves) = walk.moves(position, depth) else { return Ok(walk.leaf(position, window)) };
    let side = walk.game.side(position);
    let mut best: Option<Scored<G::Move>> = None;
    for chosen in moves {
        let child = walk.game.play(position, &chosen);
        walk.path.push(chosen);
        let mut reply = search(walk, &child, depth - 1, window)?;
        let chosen = walk.path.pop();
        if side.prefers(reply.value, best.as_ref().map(|best| best.value)) {
            window.narrow(side, reply.value);
            reply.reversed.extend(chosen);
            best = Some(reply);
        }
        // The opponent has as good a choice higher up, and so will not come here.
        if window.is_closed() {
            break;
        }
    }
    let Some(best) = best else { return Ok(walk.leaf(position, window)) };
    walk.leave(window, best.value);
    Ok(best)
}
