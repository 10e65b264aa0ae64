//! The fastest route to the target if the rival never buys.
//!
//! A route is an order of sites. Buying earlier never hurts, so each is bought as soon as the cash,
//! the deals of a turn and its listing allow. The caps limit only which sites are in it.

mod bound;
mod dispatch;
pub(super) mod every_bundle;
mod first_route;
mod market;
mod routes;

use landgrab_game::{Firm, Game, Line, Position};
use landgrab_search::branch_and_bound::minimize;

use crate::allowance::Allowance;
use crate::options::{Best, Options};
use crate::pruning::ROUTES;
use crate::ranges::Plan;
use market::{Holdings, Market};
use routes::Routes;

/// The fewest turns of ours that reach the target from `position` if the rival never buys.
pub(super) fn fastest_route(game: &Game, position: &Position, options: &Options, allowance: &Allowance) -> Plan {
    let start = Holdings::new(game, position);
    if start.gain >= game.target() {
        return Plan { turns: Some(0), lower: Some(0), line: Line::new(), nodes: 0 };
    }
    if !ROUTES.applies(game.model()) {
        return every_bundle::fastest_route(game, position, options, allowance);
    }
    let market = Market::new(game, position);
    let everything = start.owned.iter().chain(market.sites.iter().copied()).collect();
    let first = first_route::first_route(&market, &start, &allowance.share(0.4));
    let lower = bound::earliest_turn(&market, &start);
    if first.is_none() && (market.is_plain || lower.is_none() || game.gain_of(&everything) < game.target()) {
        return Plan { turns: None, lower: None, line: Line::new(), nodes: 0 };
    }
    let order = first.unwrap_or_default();
    allowance.improve(|| Best::Plan(schedule(&market, position, &order, lower)));
    // Freeing a long queue takes time too.
    let allowance = allowance.share(0.75);
    let routes = Routes::new(&market, &start, &order, &allowance, options.memory / 2);
    let mut limits = landgrab_search::Options::with_threads(options.threads);
    limits.time_limit = allowance.time_left();
    limits.node_limit = allowance.nodes();
    limits.queue_limit = Some((routes.capacity() / options.threads.max(1)).max(1));
    limits.stop = allowance.stop.clone();
    let outcome = minimize(&routes, &limits);
    allowance.spend(outcome.nodes);
    let best = outcome.best.map_or_else(|| order.clone(), |route| route.order());
    Plan { nodes: outcome.nodes, ..schedule(&market, position, &best, outcome.lower.filter(|&turn| turn < u64::MAX)) }
}

/// The plan of a route that reaches the target, or that is empty if none was found.
fn schedule(market: &Market, position: &Position, order: &[usize], lower: Option<u64>) -> Plan {
    let mut holdings = Holdings::new(market.game, position);
    let purchases: Vec<_> =
        order.iter().map_while(|&site| holdings.buy(market, site).map(|()| (holdings.turn, site))).collect();
    let (mut line, mut taken) = (Line::new(), 0u64);
    for bundle in purchases.chunk_by(|a, b| a.0 == b.0) {
        let our_passes = bundle[0].0 - taken - 1;
        line.push_passes(2 * our_passes + u64::from(taken > 0 || position.mover() == Firm::Rival));
        line.push(bundle.iter().map(|&(_, site)| site).collect());
        taken = bundle[0].0;
    }
    let turns = (taken > 0).then_some(taken);
    Plan { turns, lower: lower.or(turns), line, nodes: 0 }
}

/// The fewest turns as branch and bound finds them unaided, so that a first route cannot hide a wrong cut.
#[cfg(test)]
pub(super) fn search_alone(game: &Game, position: &Position) -> Option<u64> {
    let (market, start, allowance) = (Market::new(game, position), Holdings::new(game, position), Allowance::default());
    minimize(&Routes::new(&market, &start, &[], &allowance, 1 << 20), &landgrab_search::Options::with_threads(1)).upper
}

/// The bound alone, at the start.
#[cfg(test)]
pub(super) fn bound_alone(game: &Game, position: &Position) -> Option<u64> {
    bound::earliest_turn(&Market::new(game, position), &Holdings::new(game, position))
}
