//! The thesis's player: alpha-beta to a fixed number of turns, and a heuristic there.

use std::iter;

use landgrab_game::{Game, Position, SiteSet};
use landgrab_search::game_tree::{self, Found, GameTree, Side, Value};

use super::clock::{Clock, MAX_DEPTH, proved_winner, side};
use super::fullest::{Fullest, SiteOrder, site_order};
use super::heuristic::{Heuristic, Scorer};
use super::knapsack::best_bundle;
use crate::allowance::Allowance;
use crate::pruning::KNAPSACK;
use crate::thesis::qbf;

/// A heuristic made ready for one game.
pub(crate) struct Lookahead<'a> {
    game: &'a Game,
    scorer: Scorer<'a>,
    order: SiteOrder,
    /// Whether to keep to the restricted strategy of a formula's reduction, while the game does.
    restricted: bool,
    has_knapsack: bool,
}

impl<'a> Lookahead<'a> {
    pub fn new(game: &'a Game, heuristic: Heuristic, restricted: bool) -> Lookahead<'a> {
        Lookahead {
            game,
            scorer: Scorer::new(game, heuristic),
            order: site_order(game),
            restricted,
            has_knapsack: KNAPSACK.applies(game.model()),
        }
    }

    /// The value and the best line `depth` turns ahead of an open game, or as far as the allowance
    /// goes. If its time has run out, the line is legal and may not be the best.
    ///
    /// It deepens a round at a time with the last best bundle first. So of equal wins it takes the
    /// quickest, which ends the game, and of equal losses the slowest.
    pub fn search(&self, position: &Position, depth: u32, allowance: &Allowance) -> Option<Found<SiteSet>> {
        let mut clock = Clock::new(self.game, allowance);
        let mut last: Option<Found<SiteSet>> = None;
        let most_nodes = allowance.nodes();
        let deepest = depth.clamp(1, MAX_DEPTH);
        for depth in (1..=deepest).filter(|&depth| depth == 1 || depth % 2 == deepest % 2) {
            let hint = last.as_ref().and_then(|found| found.line.first());
            let tree = Tree { lookahead: self, allowance, hint: hint.map(|bundle| (depth, bundle)) };
            let limits = game_tree::Options::to_depth(depth);
            let Ok(found) = game_tree::alpha_beta(&tree, position, &limits, &mut clock) else { break };
            let decided = proved_winner(found.value).is_some();
            last = Some(found);
            if decided || most_nodes.is_some_and(|most| clock.nodes >= most) {
                break;
            }
        }
        last
    }
}

struct Tree<'a> {
    lookahead: &'a Lookahead<'a>,
    allowance: &'a Allowance,
    /// The root's depth, and the bundle to try first there.
    hint: Option<(u32, &'a SiteSet)>,
}

impl<'a> GameTree for Tree<'a> {
    type Position = Position;
    type Move = SiteSet;
    type Moves = Box<dyn Iterator<Item = SiteSet> + 'a>;

    fn side(&self, position: &Position) -> Side {
        side(position.mover())
    }

    fn moves(&self, position: &Position, depth: u32) -> Self::Moves {
        let Lookahead { game, scorer, order, restricted, .. } = self.lookahead;
        let hint = self.hint.filter(|&(root, _)| root == depth).map(|(_, bundle)| bundle);
        if game.outcome(position).is_some() {
            return Box::new(iter::empty());
        } else if *restricted && let Some(mut bundles) = qbf::strategy(game, position) {
            bundles.sort_by_key(|bundle| Some(bundle) != hint);
            return Box::new(bundles.into_iter());
        }
        if !self.lookahead.has_knapsack {
            return Box::new(Fullest::new(game, order, position));
        }
        let (worth, sites) = (&scorer.worth[position.mover().index()], &order[position.mover().index()]);
        let first = hint.cloned().unwrap_or_else(|| best_bundle(game, sites, worth, position, self.allowance));
        // On the last turn looked at, the best bundle one turn ahead is the best bundle.
        if depth == 1 {
            return Box::new(iter::once(first));
        }
        let (position, tried) = (position.clone(), first.clone());
        let rest = iter::once_with(move || Fullest::new(game, order, &position)).flatten();
        Box::new(iter::once(first).chain(rest.filter(move |bundle| *bundle != tried)))
    }

    fn play(&self, position: &Position, bundle: &SiteSet) -> Position {
        self.lookahead.game.after(position, bundle)
    }

    fn value(&self, position: &Position) -> Value {
        self.lookahead.scorer.value(position)
    }
}
