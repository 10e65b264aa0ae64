//! The fastest route to the target if the rival never buys.
//!
//! A route is an order of sites. Buying earlier never hurts, so each is bought as soon as the cash allows.

mod bound;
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
    let Some(order) = first_route::first_route(&market, &start, &allowance.share(0.4)) else {
        return Plan { turns: None, lower: None, line: Line::new(), nodes: 0 };
    };
    allowance.improve(|| {
        let (turns, line) = schedule(game, position, &order);
        Best::Plan(Plan { turns: Some(turns), lower: bound::earliest_turn(&market, &start), line, nodes: 0 })
    });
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
    let (turns, line) = schedule(game, position, &outcome.best.map_or_else(|| order.clone(), |route| route.order()));
    Plan { turns: Some(turns), lower: Some(outcome.lower.unwrap_or(turns)), line, nodes: outcome.nodes }
}

/// The turns and the line of a route that reaches the target.
fn schedule(game: &Game, position: &Position, order: &[usize]) -> (u64, Line) {
    let mut holdings = Holdings::new(game, position);
    let purchases: Vec<_> =
        order.iter().map_while(|&site| holdings.buy(game, site).map(|()| (holdings.turn, site))).collect();
    let (mut line, mut taken) = (Line::new(), 0u64);
    for bundle in purchases.chunk_by(|a, b| a.0 == b.0) {
        let our_passes = bundle[0].0 - taken - 1;
        line.push_passes(2 * our_passes + u64::from(taken > 0 || position.mover() == Firm::Rival));
        line.push(bundle.iter().map(|&(_, site)| site).collect());
        taken = bundle[0].0;
    }
    (taken, line)
}

/// The fewest turns as branch and bound finds them unaided, so that a first route cannot hide a wrong cut.
#[cfg(test)]
pub(super) fn search_alone(game: &Game, position: &Position) -> Option<u64> {
    let (market, start, allowance) = (Market::new(game, position), Holdings::new(game, position), Allowance::default());
    minimize(&Routes::new(&market, &start, &[], &allowance, 1 << 20), &landgrab_search::Options::with_threads(1)).upper
}
