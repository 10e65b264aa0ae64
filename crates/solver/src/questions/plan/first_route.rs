//! A good route to start the search from: a greedy order, improved by moving sites about.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bound::earliest_turn;
use super::dispatch::dispatched;
use super::market::{Holdings, Market};
use crate::allowance::Allowance;

/// The improvement ends after this many changes in a row, per pair of sites, that did not help.
const PATIENCE: usize = 8;

/// An order of sites that reaches the target. Without deal terms it is `None` only if no order does.
pub(super) fn first_route(market: &Market, start: &Holdings, allowance: &Allowance) -> Option<Vec<usize>> {
    let earliest = earliest_turn(market, start)?;
    let mut order =
        if market.is_plain { greedy_order(market, start)? } else { best_dispatch(market, start, allowance)? };
    let mut best = arrival(market, start, &order)?;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut tried = Vec::new();
    let mut failures = 0;
    while best.turn > earliest && failures < PATIENCE * order.len() * order.len() && !allowance.is_spent() {
        allowance.spend(1);
        tried.clone_from(&order);
        let (used, any) = (random.random_range(0..best.sites), random.random_range(0..order.len()));
        let span = &mut tried[used.min(any)..=used.max(any)];
        // Runs of sites move together, since those of one bonus stand side by side.
        let run = random.random_range(1..=span.len().min(5));
        match random.random_range(0..3) {
            0 => span.swap(0, span.len() - 1),
            1 => span.rotate_left(run),
            _ => span.rotate_right(run),
        }
        failures += 1;
        if let Some(new) = arrival(market, start, &tried).filter(|new| new.lateness() <= best.lateness()) {
            failures = if new.lateness() < best.lateness() { 0 } else { failures };
            best = new;
            std::mem::swap(&mut order, &mut tried);
        }
    }
    order.truncate(best.sites);
    let mut holdings = start.clone();
    order.retain(|&site| holdings.buy(market, site).is_some());
    Some(order)
}

/// The fastest of the orders that there is time to try. It goes on until one reaches the target.
fn best_dispatch(market: &Market, start: &Holdings, allowance: &Allowance) -> Option<Vec<usize>> {
    let mut best: Option<(Arrival, Vec<usize>)> = None;
    for order in dispatched(market, start) {
        let is_better = |new: &Arrival| best.as_ref().is_none_or(|(old, _)| new.lateness() < old.lateness());
        best = arrival(market, start, &order).filter(is_better).map(|new| (new, order)).or(best);
        if best.is_some() && allowance.is_spent() {
            break;
        }
    }
    best.map(|(_, order)| order)
}

/// How an order reaches the target.
struct Arrival {
    turn: u64,
    /// How many of its sites that takes.
    sites: usize,
    /// The cash left, with the gain beyond the target counted at the last site's price. Under a deal cap, where
    /// cash may be idle, it is the gain held before the last turn.
    slack: f64,
}

impl Arrival {
    fn lateness(&self) -> (u64, f64) {
        (self.turn, -self.slack)
    }
}

/// Under deal terms a site that can never be bought is left out, since a full cap bars some in most orders.
fn arrival(market: &Market, start: &Holdings, order: &[usize]) -> Option<Arrival> {
    let (game, mut holdings) = (market.game, start.clone());
    let mut a_turn_ago = start.gain;
    for (index, &site) in order.iter().enumerate() {
        let (before, turn) = (holdings.gain, holdings.turn);
        if holdings.buy(market, site).is_none() && market.is_plain {
            return None;
        }
        a_turn_ago = if holdings.turn > turn { before } else { a_turn_ago };
        if holdings.gain >= game.target() {
            let unneeded = (holdings.gain - game.target()) as f64 / (holdings.gain - before) as f64;
            let spare = holdings.cash as f64 + 0.5 * unneeded * game.costs()[site] as f64;
            let slack = if market.max_deals() == usize::MAX { spare } else { a_turn_ago as f64 };
            return Some(Arrival { turn: holdings.turn, sites: index + 1, slack });
        }
    }
    None
}

/// All sites, by the gain per cost of the best lot that each is in: itself, or the rest of a bonus.
/// Without income the best lot that the cash covers comes first, and if there is none we are stuck.
fn greedy_order(market: &Market, start: &Holdings) -> Option<Vec<usize>> {
    let game = market.game;
    let singles = market.sites.iter().map(|&site| (0, vec![site]));
    let sets = market.bonuses.iter().map(|&bonus| (game.bonus_gains()[bonus], start.missing(market, bonus).collect()));
    let lot = |(bonus, sites): (i64, Vec<usize>)| {
        let price: i64 = sites.iter().map(|&site| game.costs()[site]).sum();
        let gain = bonus + sites.iter().map(|&site| game.gains()[site]).sum::<i64>();
        (gain > 0).then(|| (gain as f64 / price as f64, price, sites))
    };
    let mut lots: Vec<_> = singles.chain(sets).filter_map(lot).collect();
    lots.sort_by(|a, b| b.0.total_cmp(&a.0));
    if start.income(game) == 0 {
        let first = lots.iter().position(|lot| lot.1 <= start.cash)?;
        lots[..=first].rotate_right(1);
    }
    let mut listed = start.owned.clone();
    Some(lots.into_iter().flat_map(|lot| lot.2).filter(|&site| listed.insert(site)).collect())
}
