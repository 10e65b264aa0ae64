//! What the four algorithms share: the path from the root, the node count and the sink.

use super::types::{Event, Found, GameTree, Sink, Step, Stopped, Value, Window};

/// A value and the line that leads to it, last move first so that a parent can push its own.
pub(super) struct Scored<M> {
    pub value: Value,
    pub reversed: Vec<M>,
}

pub(super) struct Walk<'a, G: GameTree, S> {
    pub game: &'a G,
    pub path: Vec<G::Move>,
    sink: &'a mut S,
    nodes: u64,
}

impl<'a, G: GameTree, S: Sink<G::Move>> Walk<'a, G, S> {
    pub fn new(game: &'a G, sink: &'a mut S) -> Self {
        Walk { game, path: Vec::new(), sink, nodes: 0 }
    }

    pub fn report(&mut self, window: Window, event: Event) {
        self.sink.step(Step { path: &self.path, window, event });
    }

    pub fn enter(&mut self, window: Window) -> Result<(), Stopped> {
        if self.sink.should_stop() {
            return Err(Stopped::Asked);
        }
        self.nodes += 1;
        self.report(window, Event::Enter);
        Ok(())
    }

    /// The moves to try, unless the depth is used up.
    pub fn moves(&self, position: &G::Position, depth: u32) -> Option<G::Moves> {
        (depth > 0).then(|| self.game.moves(position, depth))
    }

    pub fn leaf(&mut self, position: &G::Position, window: Window) -> Scored<G::Move> {
        let value = self.game.value(position);
        self.report(window, Event::Leaf(value));
        Scored { value, reversed: Vec::new() }
    }

    /// Reports leaving a position whose best move has `value`.
    pub fn leave(&mut self, window: Window, value: Value) {
        self.report(window, if window.is_closed() { Event::Cut(value) } else { Event::Leave(value) });
    }

    pub fn found(self, mut best: Scored<G::Move>) -> Found<G::Move> {
        best.reversed.reverse();
        Found { value: best.value, line: best.reversed, nodes: self.nodes }
    }
}
