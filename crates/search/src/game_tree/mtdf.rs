//! MTD(f): the value by a series of yes-or-no questions.

use std::collections::HashMap;
use std::hash::Hash;

use super::types::{Event, Found, GameTree, LOSS, Options, Side, Sink, Stopped, Value, WIN, Window};
use super::walk::{Scored, Walk};

/// Asks "is the value at least x?" by alpha-beta with the narrowest window, starting from
/// [`Options::guess`], until the bounds meet. A table spares each pass the work of the earlier
/// ones; once it is full the search is slower and still right.
pub fn mtdf<G: GameTree<Position: Eq + Hash>>(
    game: &G,
    root: &G::Position,
    options: &Options,
    sink: &mut impl Sink<G::Move>,
) -> Result<Found<G::Move>, Stopped> {
    let mut search = Search { walk: Walk::new(game, sink), table: HashMap::new(), room: options.positions };
    let (mut known, mut value) = (Bounds::NONE, options.guess);
    while known.lower < known.upper {
        let bar = value.max(known.lower + 1);
        value = search.test(root, options.depth, bar)?;
        known.learn(value, bar);
    }
    let reversed = search.line(root, options.depth, value)?;
    Ok(search.walk.found(Scored { value, reversed }))
}

/// The range that a value is known to lie in.
#[derive(Clone, Copy)]
struct Bounds {
    lower: Value,
    upper: Value,
}

impl Bounds {
    const NONE: Bounds = Bounds { lower: LOSS, upper: WIN };

    /// Takes in the answer of a test against `bar`.
    fn learn(&mut self, answer: Value, bar: Value) {
        if answer >= bar { self.lower = answer } else { self.upper = answer }
    }
}

struct Search<'a, G: GameTree, S> {
    walk: Walk<'a, G, S>,
    /// The depth is part of the key, since a deeper search may give another value.
    table: HashMap<(G::Position, u32), Bounds>,
    room: usize,
}

impl<G: GameTree<Position: Eq + Hash>, S: Sink<G::Move>> Search<'_, G, S> {
    /// A lower bound if the answer reaches `bar`, and an upper bound if not. `bar` is above `LOSS`.
    fn test(&mut self, position: &G::Position, depth: u32, bar: Value) -> Result<Value, Stopped> {
        let mut window = Window { alpha: bar - 1, beta: bar };
        self.walk.enter(window)?;
        if depth == 0 {
            return Ok(self.walk.leaf(position, window).value);
        }
        let key = (position.clone(), depth);
        let stored = self.table.get(&key).copied();
        let mut known = stored.unwrap_or(Bounds::NONE);
        if known.lower >= bar || known.upper < bar {
            let bound = if known.lower >= bar { known.lower } else { known.upper };
            self.walk.report(window, Event::Recall(bound));
            return Ok(bound);
        }
        let side = self.walk.game.side(position);
        let mut best = None;
        for chosen in self.walk.game.moves(position, depth) {
            let child = self.walk.game.play(position, &chosen);
            self.walk.path.push(chosen);
            let reply = self.test(&child, depth - 1, bar)?;
            self.walk.path.pop();
            if side.prefers(reply, best) {
                best = Some(reply);
                window.narrow(side, reply);
            }
            if window.is_closed() {
                break;
            }
        }
        let Some(best) = best else { return Ok(self.walk.leaf(position, window).value) };
        self.walk.leave(window, best);
        if stored.is_some() || self.table.len() < self.room {
            known.learn(best, bar);
            self.table.insert(key, known);
        }
        Ok(best)
    }

    /// The line from a position whose value is known, last move first. No move does better than
    /// the value, so one test shows whether it does as well.
    fn line(&mut self, position: &G::Position, depth: u32, value: Value) -> Result<Vec<G::Move>, Stopped> {
        for chosen in self.walk.moves(position, depth).into_iter().flatten() {
            let child = self.walk.game.play(position, &chosen);
            self.walk.path.push(chosen.clone());
            let keeps_value = match self.walk.game.side(position) {
                Side::Max => value == LOSS || self.test(&child, depth - 1, value)? >= value,
                Side::Min => value == WIN || self.test(&child, depth - 1, value + 1)? <= value,
            };
            if keeps_value {
                let mut reversed = self.line(&child, depth - 1, value)?;
                reversed.push(chosen);
                return Ok(reversed);
            }
            self.walk.path.pop();
        }
        Ok(Vec::new())
    }
}
