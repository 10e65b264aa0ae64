//! How far the answer survives wrong inputs.

use std::time::Duration;

use landgrab_game::{Amount, Firm, Game, SiteSet};

use super::advice::Method;
use super::batch::Team;
use super::estimator::{Effort, WhatIf, gain_step};
use super::facts::Sample;
use super::inquiry::Inquiry;
use super::narrow::{Ruler, narrow, side_of};
use super::results::{Input, Overpay, Samples, Shock, Spread, Stress, StressOptions, Tally};
use super::trials::{Change, Trials, samples};
use crate::allowance::Allowance;
use crate::options::Options;
use crate::prover::Verdict;
use crate::variant::WHOLE;

/// By what percentages all gains, and then all costs, are moved.
const SHOCKS: [i32; 6] = [-30, -20, -10, 10, 20, 30];
/// More time than this adds little to the estimate of a gain.
const MOST_FOR_A_SHOCK: Duration = Duration::from_millis(500);
const MOST_FOR_A_SAMPLE: Duration = Duration::from_millis(50);
/// Samples are drawn in lots of about this many sites in all, so that a huge number of them takes no memory.
const MOST_DRAWS: usize = 1 << 20;

impl Inquiry<'_> {
    /// `share` is the part of the call's limits that it has.
    pub fn stress(&mut self, what: &StressOptions, share: f64, allowance: &Allowance) -> Stress {
        let (game, position, has_target) = (self.game, self.position, self.has_target());
        let solution = has_target.then(|| self.solve(&allowance.share(0.2)));
        let (advised, expected) = self.expectation(share, allowance);
        let asked = what.opening.clone().filter(|bundle| game.play(position, bundle).is_ok());
        let usual = solution.as_ref().map_or(advised, |solution| solution.line.first());
        let opening = asked.or(usual).filter(|_| position.mover() == Firm::Us);
        let winner = solution.map_or(Firm::Rival, |solution| solution.winner);
        let purchase = opening.as_ref().filter(|bundle| !bundle.is_empty() && winner == Firm::Us);
        let overpay = purchase.and_then(|bundle| self.overpay(bundle, &allowance.share(0.1)));
        let rival_cash =
            self.threshold(Firm::Rival, &if has_target { allowance.share(0.2) } else { Allowance::spent() });

        let options = self.provers.spare(self.options);
        let what_if = |cases: usize, most: Duration| {
            let share = share * if has_target { 0.05 } else { 0.35 } / (cases + 1) as f64;
            WhatIf::new(game, position, expected, Effort::new(game, position, &options, share, most), allowance)
        };
        let shocks = self.shocks(what_if(2 * SHOCKS.len(), MOST_FOR_A_SHOCK), &options, &allowance.share(0.45));
        let what_if = what_if(what.samples as usize, MOST_FOR_A_SAMPLE);
        let samples = self.samples(opening.as_ref(), what, what_if, &options, allowance);
        // The later tests may have proved what the first could not.
        let verdict = self.facts.verdict().filter(|_| has_target);
        let (winner, proved) = verdict.map_or((winner, false), |verdict| (verdict.winner, true));
        Stress { winner, proved, expected: game.amount(expected), opening, rival_cash, overpay, shocks, samples }
    }

    /// The advised bundle and the expected gain. With a target the time is better spent on the verdicts, so no proof is sought.
    fn expectation(&mut self, share: f64, allowance: &Allowance) -> (Option<SiteSet>, i64) {
        if self.facts.advice.is_none() || share == 1.0 {
            let method = if self.has_target() { Method::ASIDE } else { Method::FIRST };
            self.advise(method, &allowance.share(0.2).unheard());
        }
        (self.facts.advice.as_ref().and_then(|draft| draft.buy.clone()), self.expected())
    }

    fn overpay(&mut self, bundle: &SiteSet, allowance: &Allowance) -> Option<Overpay> {
        let (game, position) = (self.game, self.position);
        let (after, prover) = (game.after(position, bundle), self.provers.own(game, self.options));
        let known = self.facts.overpays.get(bundle).cloned();
        let is_known_to_win = known.is_some()
            || self.facts.verdict().is_some_and(|verdict| verdict.bundle.as_ref() == Some(bundle))
            || self.facts.openings().get(bundle).is_some_and(|opening| opening.winner == Firm::Us)
            || self.facts.solution().is_some_and(|it| it.proved_turns > 0 && it.line.first().as_ref() == Some(bundle));
        if !is_known_to_win {
            prover.prove(Firm::Us, &after, &allowance.share(0.5))?;
            self.facts.learn_verdict(game, position, Verdict { winner: Firm::Us, bundle: Some(bundle.clone()) });
        }
        let spare = position.cash(Firm::Us) - i128::from(game.price(bundle));
        // Cash beyond the price of all that is left can be given away freely.
        let idle = (after.cash(Firm::Us) - i128::from(game.price(after.free()))).clamp(0, spare);
        let ruler = Ruler { step: game.amount(1).to_f64(), offsets: [0, -1] };
        let ends = known.unwrap_or((0, (spare - idle) as i64 + 1));
        let (wins, loses) = narrow(ends, ruler, allowance, |extra, expected, allowance| {
            let poorer = after.with_cash(Firm::Us, after.cash(Firm::Us) - idle - i128::from(extra));
            Some(side_of(prover, &poorer, Firm::Us, expected, allowance)?.0)
        });
        self.facts.overpays.insert(bundle.clone(), (wins, loses));
        let [lower, upper] = [wins, loses - 1].map(|extra| game.amount(idle + i128::from(extra)));
        Some(Overpay { lower, upper, spare: game.amount(spare) })
    }

    fn shocks(&mut self, what_if: WhatIf, options: &Options, allowance: &Allowance) -> Vec<Shock> {
        let cases: Vec<_> =
            [Input::Gains, Input::Costs].into_iter().flat_map(|input| SHOCKS.map(|percent| (input, percent))).collect();
        let change = |&(input, percent): &(Input, i32)| {
            let factor = |of: Input| WHOLE + if of == input { WHOLE / 100 * i64::from(percent) } else { 0 };
            Change::Shock { cost: factor(Input::Costs), gain: factor(Input::Gains) }
        };
        let team = Team { game: self.game, position: self.position, options, ranks: self.provers.ranks() };
        let markets = cases.iter().map(change).enumerate().collect();
        try_markets(team, markets, None, what_if, &mut self.facts.shocks, allowance);
        let shock = |(&(input, percent), Sample { best_play: (winner, proved), gain, .. }): (&_, &Sample)| Shock {
            input,
            percent,
            winner: *winner,
            proved: *proved,
            expected: gain.and_then(|gain| shown(self.game, gain)),
        };
        cases.iter().zip(&self.facts.shocks).map(shock).collect()
    }

    fn samples(
        &mut self,
        opening: Option<&SiteSet>,
        what: &StressOptions,
        what_if: WhatIf,
        options: &Options,
        allowance: &Allowance,
    ) -> Samples {
        let (error, seed, wanted) = (what.error.min(100), what.seed, what.samples as usize);
        let team = Team { game: self.game, position: self.position, options, ranks: self.provers.ranks() };
        let known = self.facts.samples.entry((seed, error)).or_default();
        let has_tested = |it: &Sample| opening.is_none_or(|bundle| it.openings.contains_key(bundle));
        let is_proved = |it: &Sample| {
            let after = opening.and_then(|bundle| *it.openings.get(bundle)?);
            it.best_play.1 && has_tested(it) && after.is_none_or(|(_, proved)| proved)
        };
        let (mut changes, most) =
            (samples(self.game, error, seed).enumerate(), MOST_DRAWS / (self.game.costs().len() + 64));
        for first in (0..wanted).step_by(most).take_while(|_| !allowance.is_spent()) {
            let size = most.min(wanted - first);
            let markets = changes.by_ref().take(size).filter(|&(index, _)| !known.get(index).is_some_and(is_proved));
            let share = (2.0 * size as f64 / (wanted - first) as f64).min(1.0);
            try_markets(team, markets.collect(), opening, what_if, known, &allowance.share(share));
            if known.len() < first + size {
                break;
            }
        }
        let mut samples = Samples { error, seed, opening: opening.map(|_| Tally::default()), ..Samples::default() };
        let mut gains = Vec::new();
        for sample in known.iter().take(wanted) {
            samples.count += 1;
            samples.best_play.add(sample.best_play);
            gains.extend(sample.gain.and_then(|gain| shown(self.game, gain)));
            // Where there was no time to test this opening, it is only likely to do as well as best play.
            let result = |bundle| sample.openings.get(bundle).copied().unwrap_or(Some((sample.best_play.0, false)));
            match (&mut samples.opening, opening.and_then(result)) {
                (Some(tally), Some(result)) => tally.add(result),
                (Some(_), None) => samples.unaffordable += 1,
                (None, _) => {}
            }
        }
        gains.sort_unstable();
        let tenth = |tenths: usize| gains[((gains.len() - 1) * tenths + 5) / 10];
        samples.gains = (!gains.is_empty()).then(|| Spread { low: tenth(1), median: tenth(5), high: tenth(9) });
        samples
    }
}

/// Judges the markets of these numbers. `known` stays a list without gaps.
fn try_markets(
    team: Team,
    markets: Vec<(usize, Change)>,
    opening: Option<&SiteSet>,
    what_if: WhatIf,
    known: &mut Vec<Sample>,
    allowance: &Allowance,
) {
    let trials = markets.iter().map(|&(index, change)| (change, known.get(index).cloned())).collect();
    let found = team.answer(Trials { markets: trials, opening: opening.cloned(), what_if }, allowance);
    for (index, found) in markets.iter().zip(found).filter_map(|(&(index, _), found)| Some((index, found?))) {
        if index <= known.len() {
            known.splice(index..known.len().min(index + 1), [found]);
        }
    }
}

/// An estimate as an amount. Other numbers make gains between the original's, which matters where those are few.
fn shown(game: &Game, units: f64) -> Option<Amount> {
    let step = gain_step(game);
    let parts = if units < 1000.0 * step as f64 { 100 } else { 1 };
    game.amount(step).checked_mul(Amount::ratio((units / step as f64 * parts as f64).round() as u128, parts)?)
}
