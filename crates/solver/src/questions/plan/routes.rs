//! The tree of routes, for branch and bound.
//!
//! Among the fastest routes, take the one that ends with most cash, then buys earliest, then takes
//! better sites first. Each of the three rules below keeps that route, so they may be used together.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use landgrab_game::{Game, SiteSet};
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
    fn then(&self, game: &Game, site: usize, next_place: usize) -> Option<Route> {
        let mut holdings = self.holdings.clone();
        holdings.buy(game, site)?;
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
    /// For a set of sites, the turn and the cash of a route that has bought it.
    seen: Mutex<HashMap<SiteSet, (u64, i64)>>,
    capacity: usize,
}

impl<'a> Routes<'a> {
    /// `known` is a route that reaches the target. The table and the queue may each take `bytes`.
    pub fn new(
        market: &'a Market,
        start: &'a Holdings,
        known: &'a [usize],
        allowance: &'a Allowance,
        bytes: usize,
    ) -> Self {
        let capacity = bytes / (ROUTE_BYTES + market.game.costs().len() / 4);
        Routes {
            market,
            start,
            known,
            allowance,
            ranked: ranked(market.game, &market.sites),
            seen: Mutex::default(),
            capacity,
        }
    }

    /// How many routes fit in the queue.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Whether another route had the same sites no later, and has more cash by this turn. It can
    /// then do whatever this one does.
    fn is_dominated(&self, holdings: &Holdings) -> bool {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(other) = seen.get_mut(&holdings.owned) {
            let earned = |turns: u64| i128::from(turns) * i128::from(holdings.income(self.market.game));
            if holdings
                .turn
                .checked_sub(other.0)
                .is_some_and(|turns| earned(turns) + i128::from(other.1) > holdings.cash.into())
            {
                return true;
            }
            *other = (holdings.turn, holdings.cash);
        } else if seen.len() < self.capacity {
            seen.insert(holdings.owned.clone(), (holdings.turn, holdings.cash));
        }
        false
    }
}

/// Of two sites in the same bonuses, one that costs no more and gains no less dominates the other:
/// a route that takes the worse one first is no slower with the two exchanged.
fn ranked(game: &Game, sites: &[usize]) -> Vec<(usize, SiteSet)> {
    let (costs, gains) = (game.costs(), game.gains());
    let rate = |site: usize| if costs[site] == 0 { f64::INFINITY } else { gains[site] as f64 / costs[site] as f64 };
    let mut sites = sites.to_vec();
    sites.sort_by(|&a, &b| rate(b).total_cmp(&rate(a)).then((costs[a], gains[b]).cmp(&(costs[b], gains[a]))));
    let mut kinds = HashMap::new();
    let with_betters = |site: usize| {
        let earlier: &mut Vec<usize> = kinds.entry(game.bonuses_of(site)).or_default();
        let betters =
            earlier.iter().copied().filter(|&other| costs[other] <= costs[site] && gains[other] >= gains[site]);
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
        let game = self.market.game;
        // The best site comes last, and so is tried first.
        self.ranked.iter().enumerate().rev().filter_map(move |(place, (site, betters))| {
            let holdings = &route.holdings;
            // The order within a turn makes no difference, so only one order is tried.
            let out_of_order = place < route.next_place && game.costs()[*site] <= holdings.cash;
            if out_of_order || holdings.owned.contains(*site) || !betters.is_subset(&holdings.owned) {
                return None;
            }
            route.then(game, *site, place + 1).filter(|child| !self.is_dominated(&child.holdings))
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
        self.known.iter().try_fold(self.root(), |route, &site| route.then(self.market.game, site, 0))
    }
}
