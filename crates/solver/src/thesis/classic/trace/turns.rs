//! The game turn by turn, with values that a reader can check by hand.

use std::iter::{Enumerate, Flatten};
use std::option;

use landgrab_game::{Ending, Firm, Game, Position, SiteSet};
use landgrab_search::game_tree::{self, Found, GameTree, LOSS, Side, Sink, Stopped, Value, WIN};

use super::HEURISTIC_STEPS;
use crate::thesis::classic::algorithm::Algorithm;
use crate::thesis::classic::clock::side;
use crate::thesis::classic::fullest::{Fullest, SiteOrder, site_order};
use crate::thesis::classic::heuristic::{Heuristic, Scorer};

/// This many idle passes in a row, one by each firm, end a line.
const STALEMATE: u8 = 2;

/// A bundle, after its place among the position's moves.
pub(super) type Move = (usize, SiteSet);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub position: Position,
    /// How many passes in a row have just changed nothing for us.
    idle: u8,
}

pub(super) struct Turns<'a> {
    game: &'a Game,
    pub root: State,
    depth: Option<u32>,
    /// `None` if there is no target, and so our gain is the value.
    scorer: Option<Scorer<'a>>,
    order: SiteOrder,
    /// Whether lines could go on for ever, and so need a stalemate.
    is_endless: bool,
}

impl<'a> Turns<'a> {
    pub fn new(game: &'a Game, position: &Position, heuristic: Heuristic, depth: Option<u32>) -> Turns<'a> {
        let endings = game.model().endings();
        let has_target = endings.races(Firm::Us);
        let has_limit = depth.is_some() || endings.horizon().is_some() || has_target && endings.max_passes().is_some();
        Turns {
            game,
            root: State { position: position.clone(), idle: 0 },
            depth,
            scorer: has_target.then(|| Scorer::new(game, heuristic)),
            order: site_order(game),
            is_endless: !has_limit,
        }
    }

    pub fn search(&self, algorithm: Algorithm, sink: &mut impl Sink<Move>) -> Result<Found<Move>, Stopped> {
        let mut limits = game_tree::Options::to_depth(self.depth.unwrap_or(u32::MAX));
        // The sink bounds the nodes, and so what is kept of them.
        (limits.positions, limits.guess) = (usize::MAX, self.value(&self.root));
        algorithm.run(self, &self.root, &limits, sink)
    }

    pub fn ending(&self, State { position, idle }: &State) -> Option<Ending> {
        let outcome = if self.scorer.is_some() {
            self.game.outcome(position)
        } else {
            // As for the value of a game, neither a rival's target nor a run of passes ends it.
            let endings = self.game.model().endings().without_targets();
            endings.outcome([0; 2], [0; 2], position.turns(Firm::Us), position.free().is_empty())
        };
        outcome.map(|outcome| outcome.ending).or((*idle == STALEMATE).then_some(Ending::Stalemate))
    }

    /// Whether a round of passes leads back to the same choices, or we can never buy again. The rival can then
    /// answer each pass with its own, so ending the line there leaves the value of the game as it is.
    fn is_idle(&self, position: &Position) -> bool {
        let [now, later] = [position, &self.game.after_passes(position, 2)].map(|at| self.game.normalized(at));
        Firm::BOTH.into_iter().all(|firm| (now.cash(firm), now.turns(firm)) == (later.cash(firm), later.turns(firm)))
            || self.game.passes_to_buy(position, Firm::Us).is_none()
    }
}

impl GameTree for Turns<'_> {
    type Position = State;
    type Move = Move;
    type Moves = Enumerate<Flatten<option::IntoIter<Fullest>>>;

    fn side(&self, state: &State) -> Side {
        side(state.position.mover())
    }

    fn moves(&self, state: &State, _depth: u32) -> Self::Moves {
        let bundles = self.ending(state).is_none().then(|| Fullest::new(self.game, &self.order, &state.position));
        bundles.into_iter().flatten().enumerate()
    }

    fn play(&self, State { position, idle }: &State, (_, bundle): &Move) -> State {
        let is_idle = self.is_endless && bundle.is_empty() && self.is_idle(position);
        State { position: self.game.after(position, bundle), idle: if is_idle { idle + 1 } else { 0 } }
    }

    fn value(&self, state: &State) -> Value {
        let Some(scorer) = &self.scorer else { return state.position.gain(Firm::Us) };
        match self.game.outcome(&state.position) {
            Some(outcome) => [WIN, LOSS][outcome.winner.index()],
            None if state.idle == STALEMATE => LOSS,
            None => (scorer.share(&state.position) * HEURISTIC_STEPS as f64).round() as Value,
        }
    }
}
