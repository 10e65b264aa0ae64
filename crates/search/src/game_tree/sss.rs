//! Stockman's SSS*: best-first search over Max's strategies.
//!
//! The textbook keeps an OPEN list of (position, live or solved, merit). Here that list is the
//! tips of a tree, in which a Max position holds its children by merit and a Min position holds
//! the one child in hand. Dropping a solved position's subtree is the textbook's purge.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;

use super::types::{Event, Found, GameTree, LOSS, Options, Side, Sink, Stopped, Value, WIN, Window};
use super::walk::{Scored, Walk};

/// Always works on the strategy of Max with the highest upper bound, its *merit*, until one is
/// solved. It evaluates no leaf that alpha-beta skips, and pays in memory: past
/// [`Options::positions`] it gives up. A step's window has the merit as its `beta`.
pub fn sss<G: GameTree>(
    game: &G,
    root: &G::Position,
    options: &Options,
    sink: &mut impl Sink<G::Move>,
) -> Result<Found<G::Move>, Stopped> {
    let mut walk = Walk::new(game, sink);
    let mut root = Node::new(root.clone(), WIN);
    while !matches!(root.state, State::Solved) {
        root.advance(&mut walk, options.depth)?;
        if root.size > options.positions {
            return Err(Stopped::OutOfMemory);
        }
    }
    Ok(walk.found(Scored { value: root.merit, reversed: root.reversed }))
}

struct Node<G: GameTree> {
    /// An upper bound on every strategy through this position.
    merit: Value,
    /// The best line so far, last move first.
    reversed: Vec<G::Move>,
    /// How many nodes this subtree holds.
    size: usize,
    state: State<G>,
}

enum State<G: GameTree> {
    Live(Box<G::Position>),
    Open(Box<Open<G>>),
    Solved,
}

/// Highest merit first, and among equals the earliest move.
type Rank = (Reverse<Value>, u64);

struct Open<G: GameTree> {
    position: G::Position,
    /// `None` once every move is drawn.
    untried: Option<G::Moves>,
    drawn: u64,
    /// The merit of the child that gave the node its line.
    line_merit: Value,
    children: BTreeMap<Rank, (G::Move, Node<G>)>,
}

impl<G: GameTree> Open<G> {
    /// Adds the next move's position with this merit, if there is a next move.
    fn draw(&mut self, game: &G, merit: Value) -> bool {
        let Some(chosen) = self.untried.as_mut().and_then(Iterator::next) else {
            self.untried = None;
            return false;
        };
        let child = Node::new(game.play(&self.position, &chosen), merit);
        self.children.insert((Reverse(merit), self.drawn), (chosen, child));
        self.drawn += 1;
        true
    }
}

impl<G: GameTree> Node<G> {
    fn new(position: G::Position, merit: Value) -> Self {
        Node { merit, reversed: Vec::new(), size: 1, state: State::Live(Box::new(position)) }
    }

    fn window(&self) -> Window {
        Window { alpha: LOSS, beta: self.merit }
    }

    /// Takes one step at the best tip of this subtree, which is the best tip of the whole tree.
    fn advance(&mut self, walk: &mut Walk<G, impl Sink<G::Move>>, depth: u32) -> Result<(), Stopped> {
        match mem::replace(&mut self.state, State::Solved) {
            State::Live(position) => self.expand(walk, *position, depth),
            State::Open(open) => self.descend(walk, open, depth),
            State::Solved => Ok(()),
        }
    }

    fn expand(
        &mut self,
        walk: &mut Walk<G, impl Sink<G::Move>>,
        position: G::Position,
        depth: u32,
    ) -> Result<(), Stopped> {
        walk.enter(self.window())?;
        let untried = walk.moves(&position, depth);
        let mut open = Open { position, untried, drawn: 0, line_merit: WIN, children: BTreeMap::new() };
        if open.draw(walk.game, self.merit) {
            (self.state, self.size) = (State::Open(Box::new(open)), 2);
        } else {
            self.merit = self.merit.min(walk.leaf(&open.position, self.window()).value);
        }
        Ok(())
    }

    fn descend(
        &mut self,
        walk: &mut Walk<G, impl Sink<G::Move>>,
        mut open: Box<Open<G>>,
        depth: u32,
    ) -> Result<(), Stopped> {
        let side = walk.game.side(&open.position);
        let ((_, order), (chosen, mut child)) = open.children.pop_first().expect("an open position has a child");
        self.size -= child.size;
        if matches!(child.state, State::Solved) {
            // Min's later moves inherit the merit, and only one that lowered it is a better line.
            if side == Side::Max || self.reversed.is_empty() || child.merit < open.line_merit {
                self.reversed = child.reversed;
                self.reversed.push(chosen);
                open.line_merit = child.merit;
            }
            // No other move of Max has a higher bound than this solved one. Min must try them
            // all, unless it has found a win.
            let cut = side == Side::Max || self.merit == LOSS;
            if cut || !open.draw(walk.game, self.merit) {
                let event = if cut { Event::Cut } else { Event::Leave };
                walk.report(self.window(), event(self.merit));
                self.size = 1;
                return Ok(());
            }
            self.size += 1;
        } else {
            walk.path.push(chosen.clone());
            child.advance(walk, depth - 1)?;
            walk.path.pop();
            let fell = child.merit < self.merit;
            self.size += child.size;
            open.children.insert((Reverse(child.merit), order), (chosen, child));
            // Max's untried moves still have the old merit, so the next of them is now the best.
            if side == Side::Max && fell && open.draw(walk.game, self.merit) {
                self.size += 1;
            }
            self.merit = open.children.keys().next().map_or(self.merit, |(merit, _)| merit.0);
        }
        self.state = State::Open(open);
        Ok(())
    }
}
