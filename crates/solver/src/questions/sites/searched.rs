//! Estimates from searches of the market with and without each site.

use std::time::Duration;

use landgrab_game::Firm;

use super::Subject;
use crate::allowance::Allowance;
use crate::engine::Given;
use crate::questions::estimator::{Effort, Estimate, Estimator};
use crate::questions::facts::Worth;
use crate::questions::variant::barred;

/// More time than this adds little to one estimate.
const MOST_EACH: Duration = Duration::from_millis(500);
/// With fewer nodes than this for an estimate, the going prices are the better guide.
const LEAST_EFFORT: u64 = 1000;
/// The prices that are tried for a site.
const PRICES: usize = 4;

/// `share` is the part of the call's limits that it has, and `turns` says which sites we expect to buy.
pub(super) fn improve(
    subject: Subject,
    estimator: Estimator,
    rows: &mut [Worth],
    turns: &[Option<u64>],
    share: f64,
    allowance: &Allowance,
) {
    let Subject { game, position, options, .. } = subject;
    let is_open = |row: &Worth| row.loss_range[0] < row.loss_range[1] || row.proved_outlay.is_none();
    let estimates = 1 + rows.iter().map(|row| 1 + PRICES * usize::from(row.proved_outlay != Some(None))).sum::<usize>();
    let effort = Effort::new(game, position, options, share / estimates as f64, MOST_EACH);
    let mut rows: Vec<_> = rows.iter_mut().filter(|row| is_open(row) && row.effort < effort.nodes).collect();
    if rows.is_empty() || estimator.is_large && effort.nodes < LEAST_EFFORT {
        return;
    }
    let Some(base) = estimator.estimate(position, Given::default(), effort, allowance) else { return };
    rows.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    subject.for_each(rows, |row| {
        let search = |game| Estimator { game, ..estimator }.estimate(position, Given::default(), effort, allowance);
        let without = barred(game, &[row.site]).filter(|_| !allowance.is_spent());
        let Some(without) = without.as_ref().and_then(search) else { return };
        let loss = (base.gain - without.gain).clamp(row.loss_range[0] as f64, row.loss_range[1] as f64);
        let outlay = match row.proved_outlay {
            Some(_) => Some(None),
            None => most_outlay(subject, estimator, row.site, base.gain - loss, effort, allowance),
        };
        // An estimate that was cut short cannot be set against one that was not.
        if let Some(outlay) = outlay.filter(|_| !allowance.is_spent()) {
            (row.loss, row.outlay, row.effort) = (loss, outlay, effort.nodes);
            row.substitute = substitute(subject, row.site, [&base, &without], turns);
        }
    });
}

/// About the outlay for `site` at which our gain falls to `gain`, by false position from the asking price.
fn most_outlay(
    subject: Subject,
    estimator: Estimator,
    site: usize,
    gain: f64,
    effort: Effort,
    allowance: &Allowance,
) -> Option<Option<f64>> {
    let (cash, given) = (subject.cash() as f64, Given { bought: Some(site), ..Given::default() });
    // Amounts are whole, so an estimate that rounds to the gain is as good.
    let lead = |outlay: f64| {
        let paid = subject.position.with_cash(Firm::Us, subject.cash() - outlay as i128);
        Some((outlay, estimator.estimate(&paid, given, effort, allowance)?.gain - gain + 0.5))
    };
    let asked = lead(cash.min(subject.game.costs()[site] as f64))?;
    let (mut low, mut high) = if asked.1 >= 0.0 { (asked, lead(cash)?) } else { (lead(0.0)?, asked) };
    if low.1 < 0.0 || high.1 >= 0.0 {
        return Some((low.1 >= 0.0).then_some(cash));
    }
    let crossing = |low: (f64, f64), high: (f64, f64)| low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1);
    for _ in 2..PRICES {
        // The gain falls in steps, so a point right beside an end would say nothing new.
        let margin = (high.0 - low.0) / 8.0;
        let point = lead(crossing(low, high).clamp(low.0 + margin, high.0 - margin))?;
        *(if point.1 >= 0.0 { &mut low } else { &mut high }) = point;
    }
    Some(Some(crossing(low, high)))
}

/// Of the sites that we do not expect to buy, the one that we most often buy in place of `site`, allowing for size.
fn substitute(subject: Subject, site: usize, [with, without]: [&Estimate; 2], turns: &[Option<u64>]) -> Option<usize> {
    let gains = subject.game.gains();
    let merit = |other: usize| {
        let likeness = (1 + gains[other].min(gains[site])) as f32 / (1 + gains[other].max(gains[site])) as f32;
        (without.purchases[other] - with.purchases[other]) * likeness
    };
    let others = subject.position.free().iter().filter(|&other| turns[other].is_none() && merit(other) > 0.0);
    others.max_by(|&a, &b| merit(a).total_cmp(&merit(b)))
}
