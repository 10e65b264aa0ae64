//! The fastest route to the target if the rival never buys.
//!
//! A route is an order of sites. Buying earlier never hurts, so each is bought as soon as the cash allows.

mod bound;
mod first_route;
mod routes;

use landgrab_game::{Firm, Game, Line, Position, SiteSet};
use landgrab_search::branch_and_bound::minimize;

use crate::allowance::Allowance;
use crate::options::{Best, Options};
use crate::ranges::Plan;
use routes::Routes;

/// The fewest turns of ours that reach the target from `position` if the rival never buys.
pub(super) fn fastest_route(game: &Game, position: &Position, options: &Options, allowance: &Allowance) -> Plan {
    let start: Estate = Estate::new(game, position);
    if start.gain >= game.target() {
        return Plan { turns: Some(0), lower: Some(0), line: Line::new(), nodes: 0 };
    }
    let market: Market = Market::new(game, position);
    let Some(order) = first_route::first_route(&market, &start, &allowance.share(0.4)) else {
        return Plan { turns: None, lower: None, line: Line::new(), nodes: 0 };
    };
    allowance.improve(|| {
        let (turns, line) = schedule(game, position, &order);
        Best::Plan(Plan { turns: Some(turns), lower: bound::earliest_turn(&market, &start), line, nodes: 0 })
    });
    // Freeing a long queue takes time too.
    let allowance: Allowance = allowance.share(0.75);
    let routes: Routes = Routes::new(&market, &start, &order, &allowance, options.memory / 2);
    let mut limits: landgrab_search::Options = landgrab_search::Options::with_threads(options.threads);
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
    let mut estate: Estate = Estate::new(game, position);
    let purchases: Vec<(u64, usize)> =
        order.iter().map_while(|&site| estate.buy(game, site).map(|()| (estate.turn, site))).collect();
    let (mut line, mut taken) = (Line::new(), 0u64);
    for bundle in purchases.chunk_by(|a, b| a.0 == b.0) {
        let our_passes: u64 = bundle[0].0 - taken - 1;
        line.push_passes(2 * our_passes + u64::from(taken > 0 || position.mover() == Firm::Rival));
        line.push(bundle.iter().map(|&(_, site)| site).collect());
        taken = bundle[0].0;
    }
    (taken, line)
}

/// What we can still get.
struct Market<'a> {
    game: &'a Game,
    /// The free sites that add gain, alone or in a bonus.
    sites: Vec<usize>,
    /// The bonuses that pay, are not complete, and have no site of the rival's.
    bonuses: Vec<usize>,
}

impl<'a> Market<'a> {
    fn new(game: &'a Game, position: &Position) -> Market<'a> {
        let live = |&bonus: &usize| {
            let sites = || game.bonus_sites(bonus).iter();
            game.bonus_gains()[bonus] > 0
                && sites().any(|&site| position.free().contains(site))
                && !sites().any(|&site| position.owned(Firm::Rival).contains(site))
        };
        let bonuses: Vec<usize> = (0..game.bonus_gains().len()).filter(live).collect();
        let in_bonus: SiteSet = bonuses.iter().flat_map(|&bonus| game.bonus_sites(bonus)).copied().collect();
        let sites = position.free().iter().filter(|&site| game.gains()[site] > 0 || in_bonus.contains(site));
        Market { game, sites: sites.collect(), bonuses }
    }
}

/// What we have part of the way through a turn.
#[derive(Clone, Debug)]
struct Estate {
    owned: SiteSet,
    gain: i64,
    /// What is left to spend on this turn.
    cash: i64,
    /// Counted from 1.
    turn: u64,
}

impl Estate {
    fn new(game: &Game, position: &Position) -> Estate {
        let cash: i64 = position.cash(Firm::Us).min(game.price(position.free()).into()) as i64;
        Estate { owned: position.owned(Firm::Us).clone(), gain: position.gain(Firm::Us), cash, turn: 1 }
    }

    fn income(&self, game: &Game) -> i64 {
        self.gain + game.funding(Firm::Us)
    }

    /// Passes until the cash covers `price`, if it ever does.
    fn save(&mut self, game: &Game, price: i64) -> Option<()> {
        if price > self.cash {
            let turns: i64 = (price - self.cash - 1).checked_div(self.income(game))? + 1;
            self.cash += turns * self.income(game);
            self.turn += turns as u64;
        }
        Some(())
    }

    /// Buys `site` as soon as possible, if that is ever.
    fn buy(&mut self, game: &Game, site: usize) -> Option<()> {
        self.save(game, game.costs()[site])?;
        self.cash -= game.costs()[site];
        self.owned.insert(site);
        let complete = |&&bonus: &&usize| self.missing(game, bonus).next().is_none();
        let bonuses: i64 = game.bonuses_of(site).iter().filter(complete).map(|&bonus| game.bonus_gains()[bonus]).sum();
        self.gain += game.gains()[site] + bonuses;
        Some(())
    }

    /// The sites of `bonus` that are not ours yet.
    fn missing(&self, game: &Game, bonus: usize) -> impl Iterator<Item = usize> {
        game.bonus_sites(bonus).iter().copied().filter(|&site| !self.owned.contains(site))
    }
}

/// The fewest turns as branch and bound finds them unaided, so that a first route cannot hide a wrong cut.
#[cfg(test)]
pub(super) fn search_alone(game: &Game, position: &Position) -> Option<u64> {
    let (market, start, allowance) = (Market::new(game, position), Estate::new(game, position), Allowance::default());
    minimize(&Routes::new(&market, &start, &[], &allowance, 1 << 20), &landgrab_search::Options::with_threads(1)).upper
}
