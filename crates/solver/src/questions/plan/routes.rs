//! The tree of routes, for branch and bound.
//!
//! Among the fastest routes, take the one that ends with most cash, then buys earliest, then takes
//! better sites first. Each of the three rules below keeps that route, so they may be used together.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use landgrab_game::{MAX_UNITS, SiteSet};
use landgrab_search::branch_and_bound::Problem;

use super::bound::earliest_turn;
use super::market::{Holdings, Market};
use crate::allowance::Allowance;

/// About the bytes of one route in the queue, besides its set of sites.
const ROUTE_BYTES: usize = 256;

/// The start of a route.
#[derive(Clone)]
pub(super) struct Route {
    holdings: Holdings,
    last: Option<Arc<Purchase>>,
    /// The sites before this place in [`Routes::ranked`] may not be added to the present turn.
    next_place: usize,
}

struct Purchase {
    site: usize,
    before: Option<Arc<Purchase>>,
}

impl Route {
    fn then(&self, market: &Market, site: usize, next_place: usize) -> Option<Route> {
        let mut holdings = self.holdings.clone();
        holdings.buy(market, site)?;
        Some(Route { holdings, last: Some(Arc::new(Purchase { site, before: self.last.clone() })), next_place })
    }

    /// The sites in the order of purchase.
    pub fn order(&self) -> Vec<usize> {
        let purchases = std::iter::successors(self.last.as_deref(), |purchase| purchase.before.as_deref());
        let mut order: Vec<_> = purchases.map(|purchase| purchase.site).collect();
        order.reverse();
        order
    }
}

pub(super) struct Routes<'a> {
    market: &'a Market<'a>,
    start: &'a Holdings,
    known: &'a [usize],
    allowance: &'a Allowance,
    /// By falling gain per cost, each with the sites that dominate it.
    ranked: Vec<(usize, SiteSet)>,
    /// For a set of sites, the turn, the deals on that turn and the cash of a route that has bought it.
    seen: Mutex<HashMap<SiteSet, (u64, usize, i64)>>,
    capacity: usize,
}

impl<'a> Routes<'a> {
    /// `known` is a route that reaches the target, or empty. The table and the queue may each take `bytes`.
    pub fn new(
        market: &'a Market,
        start: &'a Holdings,
        known: &'a [usize],
        allowance: &'a Allowance,
        bytes: usize,
    ) -> Self {
        let capacity = bytes / (ROUTE_BYTES + market.game.costs().len() / 4 + size_of_val(&*start.rooms));
        Routes { market, start, known, allowance, ranked: ranked(market), seen: Mutex::default(), capacity }
    }

    /// How many routes fit in the queue.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Whether another route had the same sites no later, and by this turn has more cash and no fewer
    /// deals left. It can then do whatever this one does: caps and bonuses depend on the sites alone.
    fn is_dominated(&self, holdings: &Holdings) -> bool {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let deals = if self.market.max_deals() == usize::MAX { 0 } else { holdings.deals };
        if let Some(other) = seen.get_mut(&holdings.owned) {
            let earned = |turns: u64| i128::from(turns) * i128::from(holdings.income(self.market.game));
            let turns = holdings.turn.checked_sub(other.0).filter(|&turns| turns > 0 || other.1 <= deals);
            // Cash past the limit may have been cut off, and so says nothing.
            if holdings.cash <= MAX_UNITS
                && turns.is_some_and(|turns| earned(turns) + i128::from(other.2) > holdings.cash.into())
            {
                return true;
            }
            *other = (holdings.turn, deals, holdings.cash);
        } else if seen.len() < self.capacity {
            seen.insert(holdings.owned.clone(), (holdings.turn, deals, holdings.cash));
        }
        false
    }
}

/// Of two sites in the same bonuses and caps, one that costs no more, gains no less and is on sale no later
/// dominates the other: a route that takes the worse one first is no slower with the two exchanged.
fn ranked(market: &Market) -> Vec<(usize, SiteSet)> {
    let (game, listings) = (market.game, &market.listings);
    let (costs, gains) = (game.costs(), game.gains());
    let rate = |site: usize| if costs[site] == 0 { f64::INFINITY } else { gains[site] as f64 / costs[site] as f64 };
    let mut sites = market.sites.clone();
    sites.sort_by(|&a, &b| rate(b).total_cmp(&rate(a)).then((costs[a], gains[b]).cmp(&(costs[b], gains[a]))));
    let mut kinds = HashMap::new();
    let with_betters = |site: usize| {
        let earlier: &mut Vec<usize> = kinds.entry((game.bonuses_of(site), game.model().caps_of(site))).or_default();
        let betters = earlier.iter().copied().filter(|&other| {
            costs[other] <= costs[site] && gains[other] >= gains[site] && listings[other] <= listings[site]
        });
        let betters: SiteSet = betters.collect();
        earlier.push(site);
        (site, betters)
    };
    sites.into_iter().map(with_betters).collect()
}

impl Problem for Routes<'_> {
    type Node = Route;
    type Cost = u64;

    fn root(&self) -> Route {
        Route { holdings: self.start.clone(), last: None, next_place: 0 }
    }

    fn children(&self, route: Route) -> impl Iterator<Item = Route> {
        let market = self.market;
        // Until some route is known, the search cuts off nothing by its bound.
        let is_dead_end = self.known.is_empty() && earliest_turn(market, &route.holdings).is_none();
        let ranked = if is_dead_end { &[] } else { &self.ranked[..] };
        // The best site comes last, and so is tried first.
        ranked.iter().enumerate().rev().filter_map(move |(place, (site, betters))| {
            let holdings = &route.holdings;
            // The order within a turn makes no difference, so only one order is tried.
            let out_of_order = place < route.next_place && holdings.turn_to_buy(market, *site) == Some(holdings.turn);
            if out_of_order || holdings.owned.contains(*site) || !betters.is_subset(&holdings.owned) {
                return None;
            }
            route.then(market, *site, place + 1).filter(|child| !self.is_dominated(&child.holdings))
        })
    }

    fn bound(&self, route: &Route) -> u64 {
        // With many bonuses the real bound is too slow to go on with once time is up.
        if route.last.is_some() && self.allowance.is_spent() {
            return route.holdings.turn;
        }
        earliest_turn(self.market, &route.holdings).unwrap_or(u64::MAX)
    }

    fn cost(&self, route: &Route) -> Option<u64> {
        (route.holdings.gain >= self.market.game.target()).then_some(route.holdings.turn)
    }

    fn incumbent(&self) -> Option<Route> {
        self.known.iter().try_fold(self.root(), |route, &site| route.then(self.market, site, 0))
    }
}
