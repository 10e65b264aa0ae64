//! What each free site is worth to us. Each figure comes from the best of three sources that time allows.

mod priced;
mod proved;
mod searched;

use landgrab_game::{Amount, Firm, Game, Line, Position, Step};
use rayon::prelude::*;

use super::estimator::Estimator;
use super::facts::Worth;
use super::inquiry::Inquiry;
use super::results::{SiteWorth, Sites};
use super::variant::for_gain;
use crate::allowance::Allowance;
use crate::options::Options;

/// The question about one position.
#[derive(Clone, Copy)]
struct Subject<'a> {
    /// With no target.
    game: &'a Game,
    position: &'a Position,
    /// Whether the real game is open, and we are to move.
    may_buy: bool,
    options: &'a Options,
}

impl Subject<'_> {
    fn cash(&self) -> i128 {
        self.position.cash(Firm::Us)
    }

    /// Works on each row, on all the threads that are allowed. The first rows are begun first.
    fn for_each(&self, rows: Vec<&mut Worth>, work: impl Fn(&mut Worth) + Sync + Send) {
        let threads = self.options.threads.min(rows.len());
        match (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()) {
            Some(Ok(pool)) => pool.install(|| rows.into_iter().par_bridge().for_each(work)),
            _ => rows.into_iter().for_each(work),
        }
    }
}

impl Inquiry<'_> {
    /// Follows the advice. `share` is the part of the call's limits that it has.
    pub fn sites(&mut self, share: f64, allowance: &Allowance) -> Sites {
        let (before, game, position) = (allowance.nodes_spent(), for_gain(self.game), self.position);
        let advice = self.advice(&game);
        let may_buy = position.mover() == Firm::Us && self.game.outcome(position).is_none();
        let subject = Subject { game: &game, position, may_buy, options: &self.provers.spare(self.options) };
        let ([floor, ceiling], estimator) = (self.value_range(), Estimator::new(&game, position));
        let mut rows = std::mem::take(&mut self.facts.worths);
        if rows.is_empty() {
            rows = priced::rows(subject, estimator, &advice.line, share, &allowance.share(0.2));
        }
        if floor == ceiling {
            proved::improve(subject, &mut rows, floor, &allowance.share(0.7));
        }
        let turns = turns_bought(&game, position, &advice.line);
        let share = share * if floor == ceiling { 0.25 } else { 0.9 };
        searched::improve(subject, estimator, &mut rows, &turns, share, &allowance.share(0.97));

        // What we hold already cannot be lost.
        let most = self.expected() - position.gain(Firm::Us);
        let worth = |row: &Worth| {
            let [least, proved_most] = row.loss_range;
            let loss = estimator.rounded(row.loss).min(most).clamp(least, proved_most);
            let is_advised = advice.buy.as_ref().is_some_and(|buy| buy.contains(row.site));
            let outlay = match row.proved_outlay {
                Some(outlay) => outlay,
                None => plausible(subject, row, is_advised && advice.winner != Some(Firm::Us)),
            };
            SiteWorth {
                site: row.site,
                turn: turns[row.site],
                loss: game.amount(loss),
                walk_away: outlay.map(|outlay| price(&game, row.site, outlay, row.proved_outlay.is_some())),
                substitute: row.substitute.filter(|&other| turns[row.site].is_some() && turns[other].is_none()),
                exact: least == proved_most && row.proved_outlay.is_some(),
            }
        };
        let sites = rows.iter().map(worth).collect();
        self.facts.worths = rows;
        Sites { expected: advice.expected, sites, nodes: allowance.nodes_spent() - before }
    }
}

/// The estimate of the most that we would pay out, within our cash. A site of the best bundle is worth its price.
fn plausible(subject: Subject, row: &Worth, is_best: bool) -> Option<i128> {
    let least = is_best.then(|| subject.game.costs()[row.site].into());
    row.outlay.map(|outlay| (outlay as i128).clamp(0, subject.cash())).max(least)
}

/// The price of `site` at which we pay `outlay` and borrow the rest. An estimate has no more decimals than the asking price.
fn price(game: &Game, site: usize, outlay: i128, is_exact: bool) -> Amount {
    let (site, outlay) = (&game.scenario().sites[site], game.amount(outlay));
    let price = site.gain.checked_mul(game.scenario().us.leverage).and_then(|loan| loan.checked_add(outlay));
    let price = price.unwrap_or(outlay);
    let decimals = (0..=18).find(|&decimals| site.cost.rounded(decimals) == Some(site.cost));
    let is_coarse =
        |rounded: &Amount| !is_exact && *rounded <= price && price.to_f64() - rounded.to_f64() < price.to_f64() / 100.0;
    let cut = |decimals: u32| {
        let per_one = 10u128.pow(decimals);
        Amount::ratio(price.numerator().checked_mul(per_one)? / price.denominator(), per_one)
    };
    decimals.and_then(cut).filter(is_coarse).unwrap_or(price)
}

/// For each site, our turn on which `line` buys it.
fn turns_bought(game: &Game, start: &Position, line: &Line) -> Vec<Option<u64>> {
    let (mut turns, mut now) = (vec![None; game.model().sites()], start.clone());
    for step in line.steps() {
        if let (Step::Buy(bundle), Firm::Us) = (step, now.mover()) {
            bundle.iter().for_each(|site| turns[site] = Some(now.turns(Firm::Us).saturating_add(1)));
        }
        now = game.after_step(&now, step);
    }
    turns
}
