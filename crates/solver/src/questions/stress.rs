//! How far the answer survives wrong inputs.

use std::time::Duration;

use landgrab_game::{Firm, Game, Position, SiteSet};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::advice::Method;
use super::estimator::{Effort, WhatIf};
use super::facts::{Judgement, Sample};
use super::inquiry::Inquiry;
use super::narrow::{Ruler, narrow, side_of};
use super::results::{Input, Overpay, Samples, Shock, Spread, Stress, StressOptions, Tally};
use super::variant::{Distorted, Factors, Rounding, WHOLE, distorted};
use crate::allowance::Allowance;
use crate::engine::Engine;
use crate::options::Options;
use crate::prover::{Prover, Verdict};

/// By what percentages all gains, and then all costs, are moved.
const SHOCKS: [i32; 6] = [-30, -20, -10, 10, 20, 30];
/// More time than this adds little to the estimate of a gain.
const MOST_FOR_A_SHOCK: Duration = Duration::from_millis(500);
const MOST_FOR_A_SAMPLE: Duration = Duration::from_millis(50);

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
        let shocks = self.shocks(&what_if(2 * SHOCKS.len(), MOST_FOR_A_SHOCK), &options, &allowance.share(0.45));
        let what_if = what_if(what.samples as usize, MOST_FOR_A_SAMPLE);
        let samples = self.samples(opening.as_ref(), what, &what_if, &options, allowance);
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

    fn shocks(&mut self, what_if: &WhatIf, options: &Options, allowance: &Allowance) -> Vec<Shock> {
        let cases = [Input::Gains, Input::Costs].into_iter().flat_map(|input| SHOCKS.map(|percent| (input, percent)));
        let known = &mut self.facts.shocks;
        for (index, (input, percent)) in cases.enumerate().take_while(|_| !allowance.is_spent()) {
            let factor = |of: Input| WHOLE + if of == input { WHOLE / 100 * i64::from(percent) } else { 0 };
            let factors =
                vec![Factors { cost: factor(Input::Costs), gain: factor(Input::Gains) }; self.game.costs().len()];
            let market = distorted(self.game, self.position, &factors, factor(Input::Gains), Rounding::Outward);
            let expected = what_if.gain(&market, allowance).or(known.get(index).and_then(|shock| shock.expected));
            let (winner, proved) = match known.get(index) {
                Some(shock) if shock.proved => (shock.winner, true),
                _ => {
                    let allowance = allowance.share(fair_share(2 * SHOCKS.len() - index));
                    let prover = &mut Prover::new(&market.game, options);
                    let (winner, proved) = judge(&market.game, &market.position, prover, &allowance);
                    (winner, proved && market.is_exact)
                }
            };
            set(known, index, Shock { input, percent, winner, proved, expected });
        }
        known.clone()
    }

    fn samples(
        &mut self,
        opening: Option<&SiteSet>,
        what: &StressOptions,
        what_if: &WhatIf,
        options: &Options,
        allowance: &Allowance,
    ) -> Samples {
        let (error, seed, wanted) = (what.error.min(100), what.seed, what.samples as usize);
        let known = self.facts.samples.entry((seed, error)).or_default();
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let most = WHOLE / 100 * i64::from(error);
        let mut factor = || WHOLE + random.random_range(-most..=most);
        for index in 0..wanted {
            let (earlier, is_spent) = (known.get(index), allowance.is_spent());
            if is_spent && earlier.is_none() {
                break;
            }
            let factors: Vec<_> =
                self.game.costs().iter().map(|_| Factors { cost: factor(), gain: factor() }).collect();
            let will_do = |judgement: &Judgement| judgement.1 || is_spent;
            let is_done = |it: &Sample| {
                let has_tested = |bundle| it.openings.get(bundle).is_some_and(|result| result.iter().all(will_do));
                will_do(&it.best_play) && opening.is_none_or(has_tested)
            };
            if !earlier.is_some_and(is_done) {
                let market = distorted(self.game, self.position, &factors, WHOLE, Rounding::Inward);
                let gain = what_if.gain(&market, allowance).or(earlier.and_then(|earlier| earlier.gain));
                let found = sample(&market, opening, earlier, options, &allowance.share(fair_share(wanted - index)));
                set(known, index, Sample { gain, ..found });
            }
        }
        let mut samples = Samples { error, seed, opening: opening.map(|_| Tally::default()), ..Samples::default() };
        let mut gains: Vec<_> = known.iter().take(wanted).filter_map(|sample| sample.gain).collect();
        gains.sort_unstable();
        let tenth = |tenths: usize| gains[((gains.len() - 1) * tenths + 5) / 10];
        samples.gains = (!gains.is_empty()).then(|| Spread { low: tenth(1), median: tenth(5), high: tenth(9) });
        for sample in known.iter().take(wanted) {
            samples.count += 1;
            samples.best_play.add(sample.best_play);
            match (&mut samples.opening, opening.and_then(|bundle| sample.openings[bundle])) {
                (Some(tally), Some(result)) => tally.add(result),
                (Some(_), None) => samples.unaffordable += 1,
                (None, _) => {}
            }
        }
        samples
    }
}

/// Replaces the item at `index`, or adds it if it is the next.
fn set<T>(items: &mut Vec<T>, index: usize, item: T) {
    items.splice(index..items.len().min(index + 1), [item]);
}

/// Judges one random market, keeping what an `earlier` try has proved.
fn sample(
    Distorted { game, position, is_exact, .. }: &Distorted,
    opening: Option<&SiteSet>,
    earlier: Option<&Sample>,
    options: &Options,
    allowance: &Allowance,
) -> Sample {
    let mut prover = Prover::new(game, options);
    let proved = |judgement: Option<Judgement>| judgement.filter(|&(_, proved)| proved);
    let counted = |(winner, proved): Judgement| (winner, proved && *is_exact);
    let mut best = proved(earlier.map(|earlier| earlier.best_play))
        .unwrap_or_else(|| judge(game, position, &mut prover, &allowance.share(0.6)));
    let mut openings = earlier.map(|earlier| earlier.openings.clone()).unwrap_or_default();
    if let Some(bundle) = opening {
        // No opening does better than best play, so each result can settle the other.
        let result = match game.play(position, bundle) {
            _ if game.outcome(position).is_some() => Some(best),
            Ok(_) if best == (Firm::Rival, true) => Some(best),
            Ok(after) => proved(openings.get(bundle).copied().flatten())
                .or_else(|| Some(judge(game, &after, &mut prover, allowance))),
            Err(_) => None,
        };
        best = result.filter(|&(winner, _)| winner == Firm::Us && !best.1).unwrap_or(best);
        openings.insert(bundle.clone(), result.map(counted));
    }
    Sample { best_play: counted(best), gain: None, openings }
}

/// The share of the time for one of `left` cases. Most end early, so each may take a little more than an even share.
fn fair_share(left: usize) -> f64 {
    1.5 / (left as f64 + 0.5)
}

/// The winner, and whether that is proved.
fn judge(game: &Game, position: &Position, prover: &mut Prover, allowance: &Allowance) -> Judgement {
    if game.scenario().no_target {
        return (Firm::Rival, false);
    }
    match prover.decide(position, &allowance.share(0.8)) {
        Some(verdict) => (verdict.winner, true),
        None => (Engine::new(game).think(position, allowance).winner(), false),
    }
}
