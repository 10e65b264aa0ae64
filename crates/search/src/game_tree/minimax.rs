//! Plain minimax: the definition that the other algorithms are tested against.

use super::types::{Found, GameTree, Options, Sink, Stopped, Window};
use super::walk::{Scored, Walk};

/// Visits every position down to the depth. Of equally good moves it takes the first.
pub fn minimax<G: GameTree>(
    game: &G,
    root: &G::Position,
    options: &Options,
    sink: &mut impl Sink<G::Move>,
) -> Result<Found<G::Move>, Stopped> {
    let mut walk = Walk::new(game, sink);
    let best = search(&mut walk, root, options.depth)?;
    Ok(walk.found(best))
}

fn search<G: GameTree>(
    walk: &mut Walk<G, impl Sink<G::Move>>,
    position: &G::Position,
    depth: u32,
) -> Result<Scored<G::Move>, Stopped> {
    walk.enter(Window::WHOLE)?;
    let side = walk.game.side(position);
    let mut best: Option<Scored<G::Move>> = None;
    for chosen in walk.moves(position, depth).into_iter().flatten() {
        let child = walk.game.play(position, &chosen);
        walk.path.push(chosen);
        let mut reply = search(walk, &child, depth - 1)?;
        let chosen = walk.path.pop();
        if side.prefers(reply.value, best.as_ref().map(|best| best.value)) {
            reply.reversed.extend(chosen);
            best = Some(reply);
        }
    }
    let Some(best) = best else { return Ok(walk.leaf(position, Window::WHOLE)) };
    walk.leave(Window::WHOLE, best.value);
    Ok(best)
}
