//! `solve` by a textbook algorithm, with none of the prover's knowledge of the game.

use std::collections::HashMap;
use std::hash::Hash;

use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_search::game_tree::{self, Found, GameTree, LOSS, Side, Sink, Stopped, Value};

use super::clock::{Clock, MAX_DEPTH, proved_winner, side};
use super::fullest::{Fullest, SiteOrder, site_order};
use super::heuristic::{Heuristic, Scorer};
use crate::allowance::Allowance;
use crate::engine::Greedy;
use crate::engine::{Intent, play_out};
use crate::options::Options;
use crate::solution::Solution;

/// The share of the time limit for the search. The rest is to free its memory and finish the game.
const SEARCH_SHARE: f64 = 0.9;

/// A search from [`landgrab_search::game_tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Every position.
    Minimax,
    /// Minimax without the moves that cannot matter.
    AlphaBeta,
    /// Best first.
    Sss,
    /// Alpha-beta with the narrowest window and a table.
    Mtdf,
}

impl Algorithm {
    pub(super) fn run<G: GameTree<Position: Eq + Hash>>(
        self,
        tree: &G,
        root: &G::Position,
        limits: &game_tree::Options,
        sink: &mut impl Sink<G::Move>,
    ) -> Result<Found<G::Move>, Stopped> {
        match self {
            Algorithm::Minimax => game_tree::minimax(tree, root, limits, sink),
            Algorithm::AlphaBeta => game_tree::alpha_beta(tree, root, limits, sink),
            Algorithm::Sss => game_tree::sss(tree, root, limits, sink),
            Algorithm::Mtdf => game_tree::mtdf(tree, root, limits, sink),
        }
    }
}

/// Like [`solve`](crate::solve), but on one thread and by `algorithm`, which looks ever deeper with
/// [`Heuristic::H5`] at its leaves until the end of the game settles the value.
///
/// If time or memory runs out first, the answer is an estimate: the line of the deepest finished
/// search, played on greedily.
pub fn solve_with(algorithm: Algorithm, game: &Game, position: &Position, options: &Options) -> Solution {
    let allowance = Allowance::new(options).share(SEARCH_SHARE);
    let tree = Tree {
        game,
        scorer: Scorer::new(game, Heuristic::H5),
        order: site_order(game),
        is_plain: game.model().is_plain(),
    };
    let root = tree.next_decision(position.clone());
    let mut clock = Clock::new(game, &allowance);
    let mut limits = game_tree::Options::to_depth(1);
    // A kept position may hold a block of a B-tree, and a list of the sites on sale.
    limits.positions = limits.positions.min(options.memory / (2048 + 32 * game.costs().len()));
    let (mut best, mut winner) = (Vec::new(), None);
    while let Ok(found) = algorithm.run(&tree, &root, &limits, &mut clock) {
        (best, winner) = (found.line, proved_winner(found.value));
        if winner.is_some() || limits.depth == MAX_DEPTH {
            break;
        }
        (limits.depth, limits.guess) = ((limits.depth + 1 + limits.depth / 8).min(MAX_DEPTH), found.value);
    }
    let mut at = root;
    let step = |bundle: SiteSet| {
        let next = tree.play(&at, &bundle);
        (std::mem::replace(&mut at, next), bundle)
    };
    let mut chosen: HashMap<Position, SiteSet> = best.into_iter().map(step).collect();
    let greedy = Greedy::new(game);
    let (line, outcome) =
        play_out(game, position, |now| chosen.remove(now).map_or_else(|| greedy.bundle(now).into(), Intent::Buy));
    let (proved, winner) = (winner.is_some(), winner.unwrap_or(outcome.winner));
    let proved_turns = if proved { line.turns() } else { 0 };
    Solution { winner, proved, line, proved_turns, ending: outcome.ending, nodes: clock.nodes }
}

/// The whole game as a finite tree. Its positions are those in which the mover can buy a site.
struct Tree<'a> {
    game: &'a Game,
    scorer: Scorer<'a>,
    order: SiteOrder,
    is_plain: bool,
}

impl Tree<'_> {
    /// Skips the turns on which there is nothing to do but pass: there can be billions.
    fn next_decision(&self, position: Position) -> Position {
        match self.game.outcome(&position).map_or_else(|| self.game.forced_passes(&position), |_| None) {
            Some(turns @ 1..) => self.game.after_passes(&position, turns),
            _ => position,
        }
    }

    /// Whether the game is open and can only go on without a purchase of ours. Endless play is the rival's win.
    fn is_stuck(&self, position: &Position) -> bool {
        let game = self.game;
        let is_stuck = if self.is_plain {
            Firm::BOTH.into_iter().all(|firm| game.income(position, firm) == 0)
                && game.forced_passes(position).is_none()
        } else {
            game.model().endings().max_passes().is_none() && game.passes_to_buy(position, Firm::Us).is_none()
        };
        is_stuck && game.outcome(position).is_none()
    }
}

impl GameTree for Tree<'_> {
    type Position = Position;
    type Move = SiteSet;
    type Moves = Box<dyn Iterator<Item = SiteSet>>;

    fn side(&self, position: &Position) -> Side {
        side(position.mover())
    }

    fn moves(&self, position: &Position, _depth: u32) -> Self::Moves {
        if self.game.outcome(position).is_some() || self.is_stuck(position) {
            return Box::new(std::iter::empty());
        }
        // Only a pass that would make the tree endless is left out.
        let may_pass = self.game.passes_to_end(position).is_some() || !self.game.pass_repeats(position);
        Box::new(Fullest::new(self.game, &self.order, position).filter(move |bundle| may_pass || !bundle.is_empty()))
    }

    fn play(&self, position: &Position, bundle: &SiteSet) -> Position {
        self.next_decision(self.game.after(position, bundle))
    }

    fn value(&self, position: &Position) -> Value {
        if self.is_stuck(position) { LOSS } else { self.scorer.value(position) }
    }
}
