//! What the engine expects of a game with no target.

use landgrab_game::{Firm, Position, SiteSet};

use super::alpha_beta::AlphaBeta;
use super::margin::gain_of;
use super::market::Site;
use super::{Engine, Intent, site_set};
use crate::allowance::Allowance;

/// Alpha-beta plays better than the tree with up to this many free sites,
pub(crate) const SMALL_MARKET: usize = 32;
/// or half as many if we have more turns left than this.
const MOST_TURNS: u64 = 10;

/// What a forecast takes for granted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Given {
    /// A site that we, who are to move, have already bought on this turn, and paid for.
    pub bought: Option<usize>,
    /// A firm that always buys the best multiples.
    pub naive: Option<Firm>,
    /// How many moves to list besides the best.
    pub others: usize,
    /// Whether to use the tree even in a short game. Its scores are running means, which vary less.
    pub smoothed: bool,
}

/// Gains are ours at the end, in the game's units.
#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    pub gain: f64,
    /// The mover's best moves, with the gain after each. There are none once a site is bought.
    pub moves: Vec<(Intent, f64)>,
    /// The sites that we go on to buy.
    pub purchases: SiteSet,
    /// About how many decisions are left in the game.
    pub decisions: u64,
}

/// The best moves with their gains, what we go on to buy, and the decisions left.
type Found = (Vec<(Vec<Site>, f64)>, Vec<Site>, u64);

impl Engine<'_> {
    /// `None` if the allowance did not cover one play-out.
    pub fn forecast(&mut self, position: &Position, given: Given, allowance: &Allowance) -> Option<Forecast> {
        self.root.set(position, &self.orders);
        if let Some(site) = given.bought {
            self.root.totals.cash[0] += self.root.market(Firm::Us).outlays[site];
            self.root.buy(&[site as Site]);
            if self.root.deals_left() == 0 {
                self.root.play(&[]);
            }
        }
        let may_choose = given.bought.is_none() && self.root.turns_to_buy(position.mover()) == 0;
        let given = Given { others: if may_choose { given.others } else { 0 }, ..given };
        let is_short = self.root.totals.free <= SMALL_MARKET >> u8::from(self.root.turns_left(Firm::Us) > MOST_TURNS);
        let (moves, purchases, decisions) = if is_short && !given.smoothed {
            self.by_alpha_beta(given, allowance)
        } else {
            self.by_tree(given, allowance)
        }?;
        let rated =
            |(sites, gain): &(Vec<Site>, f64)| (self.intent(position, if may_choose { sites } else { &[] }), *gain);
        Some(Forecast {
            gain: moves[0].1,
            moves: moves.iter().filter(|_| given.bought.is_none()).map(rated).collect(),
            purchases: site_set(purchases.into_iter()),
            decisions,
        })
    }

    fn by_alpha_beta(&mut self, given: Given, allowance: &Allowance) -> Option<Found> {
        let (before, nodes, clock) = (self.nodes(), allowance.nodes().unwrap_or(u64::MAX), &mut self.tree.clock);
        let kept = if given.others > 0 { nodes / 4 } else { 0 };
        clock.start(&allowance.with_nodes(nodes - kept));
        let mut search = AlphaBeta::new(&self.root, given.naive, clock);
        let found = search.best().map(|best| {
            let (purchases, decisions) = search.purchases();
            let others = if given.others > 0 { search.others(&best, given.others, kept) } else { Vec::new() };
            let moves = [best].into_iter().chain(others).map(|(sites, gain)| (sites, gain as f64));
            (moves.collect(), purchases, decisions)
        });
        allowance.spend(self.nodes() - before);
        found
    }

    fn by_tree(&mut self, given: Given, allowance: &Allowance) -> Option<Found> {
        self.tree.naive = given.naive;
        let found = self.search(allowance).map(|decisions| {
            let best = self.best_move();
            let others = self.tree.moves().filter(|(sites, _)| *sites != best).take(given.others);
            let moves = [(&best[..], self.tree.score())].into_iter().chain(others);
            let moves = moves.map(|(sites, score)| (sites.to_vec(), gain_of(&self.root, score))).collect();
            (moves, self.tree.purchases(&self.root), decisions)
        });
        self.tree.naive = None;
        found
    }
}
