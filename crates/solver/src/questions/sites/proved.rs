//! Exact figures, in a market whose value is known.

use landgrab_game::Firm;

use super::Subject;
use crate::allowance::Allowance;
use crate::options::Options;
use crate::prover::Prover;
use crate::questions::facts::{Facts, Worth};
use crate::questions::inquiry::Inquiry;
use crate::questions::narrow::{Ruler, narrow, side_of};
use crate::questions::provers::Provers;
use crate::questions::variant::barred;

/// Losses come first, since a walk-away price needs its loss.
pub(super) fn improve(subject: Subject, rows: &mut [Worth], value: i64, allowance: &Allowance) {
    let threads = subject.options.threads.max(1);
    let options = &Options { threads: 1, memory: subject.options.memory / threads, ..subject.options.clone() };
    let has_loss = |row: &Worth| row.loss_range[0] == row.loss_range[1];
    let allowance = allowance.unheard();
    // A hard row must not take the time of the rest, so the first pass gives each only a few even shares.
    for share in [(3.0 * threads as f64 / rows.len() as f64).min(1.0), 1.0] {
        subject.for_each(rows.iter_mut().filter(|row| !has_loss(row)).collect(), |row| {
            narrow_loss(subject, row, value, options, &allowance.share(share));
        });
        let open = rows.iter_mut().filter(|row| has_loss(row) && row.proved_outlay.is_none());
        subject.for_each(open.collect(), |row| {
            row.proved_outlay =
                most_outlay(subject, row.site, value - row.loss_range[0], options, &allowance.share(share));
        });
    }
}

fn narrow_loss(subject: Subject, row: &mut Worth, value: i64, options: &Options, allowance: &Allowance) {
    let Some(game) = &barred(subject.game, &[row.site]).filter(|_| !allowance.is_spent()) else { return };
    let (position, facts, provers) = (subject.position, &mut Facts::default(), &mut Provers::default());
    // We can always do without a site, so the value with it is a ceiling.
    facts.learn_ceiling(game, position, value - row.loss_range[0]);
    facts.learn_floor(game, position, (value - row.loss_range[1]).max(0), None);
    let mut inquiry = Inquiry { game, position, options, facts, provers };
    inquiry.value(allowance);
    let [floor, ceiling] = inquiry.value_range();
    row.loss_range = [value - ceiling, value - floor];
}

/// The most that we can pay out for `site` now and still be sure of `gain`, or `Some(None)` if nothing is little enough.
fn most_outlay(
    subject: Subject,
    site: usize,
    gain: i64,
    options: &Options,
    allowance: &Allowance,
) -> Option<Option<i128>> {
    let Subject { game, position, .. } = subject;
    let mut prover = Prover::new(game, options);
    prover.set_target(gain);
    let (free, ruler) = (
        position.with_cash(Firm::Us, subject.cash() + i128::from(game.costs()[site])),
        Ruler { step: game.amount(1).to_f64(), offsets: [0, -1] },
    );
    let mut most = -1;
    for bundle in game.bundles(&free) {
        let spare = free.cash(Firm::Us) - i128::from(game.price(&bundle));
        if allowance.is_spent() {
            return None;
        } else if !bundle.contains(site) || spare <= most {
            continue;
        }
        let after = game.after(&free, &bundle);
        // Cash beyond the price of all that is left can be given away freely.
        let idle = (after.cash(Firm::Us) - i128::from(game.price(after.free()))).clamp(0, spare);
        let paying = |outlay: i128| after.with_cash(Firm::Us, after.cash(Firm::Us) - outlay);
        let least = idle.max(most + 1);
        if prover.decide(&paying(least), allowance)?.winner == Firm::Us {
            let (wins, loses) =
                narrow((0, (spare - least) as i64 + 1), ruler, allowance, |extra, expected, allowance| {
                    Some(side_of(&mut prover, &paying(least + i128::from(extra)), Firm::Us, expected, allowance)?.0)
                });
            most = (wins + 1 == loses).then_some(least + i128::from(wins))?;
        }
    }
    Some((most >= 0).then_some(most))
}
