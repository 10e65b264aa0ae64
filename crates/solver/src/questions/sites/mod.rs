//! What each free site is worth to us. Each figure comes from the best of three sources that time allows.

mod priced;
mod proved;
mod rows;
mod searched;
mod subject;

use landgrab_game::{Amount, Firm, Game, Line, Position, Step};

pub(super) use self::rows::Rows;
use self::rows::{Work, improve};
use self::subject::Subject;
use super::batch::Team;
use super::estimator::Estimator;
use super::facts::Worth;
use super::inquiry::Inquiry;
use super::results::{SiteWorth, Sites};
use crate::allowance::Allowance;
use crate::variant::for_gain;

impl Inquiry<'_> {
    /// Follows the advice. `share` is the part of the call's limits that it has.
    pub fn sites(&mut self, share: f64, allowance: &Allowance) -> Sites {
        let (before, game, position) = (allowance.nodes_spent(), for_gain(self.game), self.position);
        let advice = self.advice(&game);
        let ([floor, ceiling], options) = (self.value_range(), &self.provers.spare(self.options));
        let estimator = Estimator { threads: options.threads, ..Estimator::new(&game, position) };
        let team = Team { game: self.game, position, options, ranks: self.provers.ranks() };
        let subject = Subject { game: &game, position, options };
        let mut rows = std::mem::take(&mut self.facts.worths);
        if rows.is_empty() {
            rows = priced::rows(subject, estimator, &advice, share, &allowance.share(0.2));
        }
        if floor == ceiling {
            // A walk-away price needs its loss. A second pass gives the hard rows what the easy ones have left.
            let (allowance, pass) = (allowance.share(0.7), [Work::Loss(floor), Work::Outlay(floor)]);
            pass.iter().chain(&pass).for_each(|work| improve(team, &mut rows, work.clone(), &allowance));
        }
        let turns = turns_bought(&game, position, &advice.line);
        let share = share * if floor == ceiling { 0.25 } else { 0.9 };
        if let Some(search) = searched::Search::new(subject, estimator, &rows, &turns, share, allowance) {
            improve(team, &mut rows, Work::Search(search), &allowance.share(0.97));
        }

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
