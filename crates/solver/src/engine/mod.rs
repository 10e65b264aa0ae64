//! Good moves without proof, on markets of any size.
//!
//! The [`picker`] values each site, with its bonuses and the other firm's, and fills a knapsack.
//! Playing its first choice for both firms to the end gives a position a [`margin`]. The [`tree`]
//! is a minimax search over the picker's best few bundles, with those margins at its leaves. A short game
//! with no target is searched to its end by [`alpha_beta`].
//!
//! The board mirrors the rules for speed, and `Game` has the last word on each bundle that comes out; preferences are floats, and no proof rests on them.

mod alpha_beta;
mod board;
mod clock;
#[cfg(feature = "fitting")]
pub mod fitting;
mod forecast;
mod greedy;
mod margin;
mod market;
mod picker;
mod play_out;
mod shadow_price;
mod stake;
mod style;
#[cfg(test)]
mod tests;
mod thrift;
mod tree;

use landgrab_game::{Firm, Game, Position, SiteSet};

use crate::allowance::Allowance;
use board::Board;
pub(crate) use clock::work_per_turn;
pub(crate) use forecast::{Forecast, Given, SMALL_MARKET};
pub(crate) use greedy::{Greedy, greedy};
use market::{Site, by_rate};
pub(crate) use play_out::{Intent, play_out};
pub(crate) use shadow_price::cash_price;
use style::{WEIGHTS, balanced};
use tree::Tree;

/// What the engine makes of a position.
#[derive(Clone, Debug)]
pub(crate) struct Opinion {
    pub intent: Intent,
    /// Above zero if we are expected to win, and further from zero the clearer the result. With no
    /// target it rises with our gain.
    pub score: f32,
    /// About how many decisions are left in the game.
    pub decisions: u64,
    /// About how many turns of both firms are left.
    pub turns: u64,
}

impl Opinion {
    /// The firm that is expected to win.
    pub fn winner(&self) -> Firm {
        if self.score > 0.0 { Firm::Us } else { Firm::Rival }
    }
}

/// Thinks about positions of one game.
pub(crate) struct Engine<'a> {
    orders: [Vec<Site>; 2],
    root: Board<'a>,
    tree: Tree<'a>,
    /// The turns in the last search's first play-out.
    length: u64,
}

impl<'a> Engine<'a> {
    pub fn new(game: &'a Game) -> Engine<'a> {
        Engine { orders: by_rate(game), root: Board::new(game), tree: Tree::new(Board::new(game), WEIGHTS), length: 0 }
    }

    /// Nodes searched by all calls so far.
    pub fn nodes(&self) -> u64 {
        self.tree.clock.turns
    }

    /// Searches until the result is clear or the allowance is spent. Even with no allowance the move is sensible.
    ///
    /// A node is a turn that the engine plays in its head. Under a node allowance alone it is deterministic.
    pub fn think(&mut self, position: &Position, allowance: &Allowance) -> Opinion {
        self.root.set(position, &self.orders);
        let decisions = self.search(allowance).unwrap_or(self.root.totals.free as u64);
        let best = self.best_move();
        Opinion { score: self.tree.score(), intent: self.intent(position, &best), decisions, turns: self.length }
    }

    /// Searches from the root. Says how many decisions its first play-out took, if it was finished.
    fn search(&mut self, allowance: &Allowance) -> Option<u64> {
        let before = self.nodes();
        let decisions = self.tree.plant(&self.root, allowance);
        self.length = self.tree.board.totals.turns;
        if decisions.is_some() {
            self.tree.grow(&self.root);
        }
        allowance.spend(self.nodes() - before);
        decisions
    }

    /// The best move of the last search.
    fn best_move(&mut self) -> Vec<Site> {
        match self.tree.best() {
            _ if self.root.turns_to_buy(self.root.totals.mover) > 0 => Vec::new(),
            Some(best) => best.to_vec(),
            None => self.tree.play_out_move(&self.root).to_vec(),
        }
    }

    fn intent(&self, position: &Position, sites: &[Site]) -> Intent {
        let bundle = self.legal_part(position, &site_set(sites.iter().copied()));
        if bundle.is_empty() { Intent::Wait(self.root.patience()) } else { Intent::Buy(bundle) }
    }

    /// The mover's favourite bundle in each style, and then up to `wanted` more, best first. Some may repeat.
    pub fn ideas(&mut self, position: &Position, wanted: usize) -> Vec<SiteSet> {
        self.root.set(position, &self.orders);
        let mut ideas = Vec::new();
        let usual = balanced(&self.root, &self.tree.weights);
        for (style, wanted) in usual.extremes().map(|style| (style, 1)).into_iter().chain([(usual, wanted)]) {
            ideas.extend(self.tree.ideas(&self.root, style, wanted).map(site_set));
        }
        ideas.iter().map(|bundle| self.legal_part(position, bundle)).collect()
    }

    fn legal_part(&self, position: &Position, bundle: &SiteSet) -> SiteSet {
        let mut basket = self.root.game.basket(position, bundle.iter());
        basket.fill_from(0);
        basket.bundle()
    }
}

fn site_set(sites: impl Iterator<Item = Site>) -> SiteSet {
    sites.map(usize::from).collect()
}
