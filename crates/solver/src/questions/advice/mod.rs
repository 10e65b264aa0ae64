//! The one bundle to buy now, with what it is proved and expected to bring.

mod choice;
mod playbook;

use std::time::Duration;

use landgrab_game::{Firm, Game, Position, SiteSet};

use self::playbook::Planner;
use super::estimator::{Effort, Estimator};
use super::facts::{Draft, Ranking};
use super::inquiry::{Inquiry, after};
use super::results::{Advice, Reply};
use crate::allowance::Allowance;
use crate::engine::Given;
use crate::variant::for_gain;

/// More time than this adds little to an estimate.
const MOST_ESTIMATING: Duration = Duration::from_secs(6);
/// A tiny market is solved in fewer nodes than an estimate takes, so those are tried first.
const QUICK_PROOF: u64 = 2000;
const MOST_QUICKLY_PROVED: usize = 16;

/// How advice is found.
#[derive(Clone, Copy)]
pub(super) struct Method {
    /// The share of the call's limits that the estimates are sized for.
    share: f64,
    /// Whether the prover may be asked.
    proves: bool,
}

impl Method {
    pub const ALONE: Method = Method { share: 0.5, proves: true };
    pub const ESTIMATE: Method = Method { share: 0.8, proves: false };
    /// For a call that builds on the advice. Within the default minute it has the same estimates.
    pub const FIRST: Method = Method { share: 0.1, proves: true };
    /// For a call that only mentions the expected gain.
    pub const ASIDE: Method = Method { share: 0.02, proves: false };
}

impl Inquiry<'_> {
    pub fn advise(&mut self, method: Method, allowance: &Allowance) -> Advice {
        let (before, game) = (allowance.nodes_spent(), for_gain(self.game));
        let estimator = Estimator { threads: self.options.threads, ..Estimator::new(&game, self.position) };
        let proofs = if method.proves { allowance.clone() } else { Allowance::spent() };
        if self.position.free().len() <= MOST_QUICKLY_PROVED {
            self.value(&proofs.share(0.1).for_nodes(QUICK_PROOF));
        }
        let effort = Effort::new(&game, self.position, self.options, method.share, MOST_ESTIMATING);
        let effort = if matches!(self.range_after(None), [floor, ceiling] if floor == ceiling) {
            effort.part(8)
        } else {
            effort
        };

        let known = self.facts.advice.take().filter(|known| known.effort >= effort.nodes || allowance.is_spent());
        let ranking = known.as_ref().map(|known| known.ranking.clone());
        let ranking = ranking.unwrap_or_else(|| self.ranked(estimator, effort, &allowance.share(0.8)));
        let was_in_time = !allowance.is_spent();
        // The engine's work that follows is the same whatever the prover finds, if it is left the time.
        let searching = proofs.leaving(effort.time / 2, effort.nodes / 2);
        // A verdict that is not found takes all the time that it is given, and would leave no range at all.
        if self.has_target() && estimator.is_large && self.facts.verdict().is_none() {
            self.value(&searching.share(0.15));
            if let Some(first) = ranking.bundles.first() {
                self.after(first, |inquiry| inquiry.value(&searching.share(0.15).unheard()));
            }
        }
        let (mut buy, guess) = self.chosen(&ranking, effort.part(16), [&searching.share(0.6), allowance]);
        self.narrow_advice(&mut buy, guess, &ranking, &searching);

        let [floor, ceiling] = self.range_after(buy.as_ref());
        let holds = |known: &Draft| {
            let end = game.after_line(self.position, &known.line).gain(Firm::Us);
            known.buy == buy && ((floor..=ceiling).contains(&end) || allowance.is_spent())
        };
        let mut draft = match known.filter(holds) {
            Some(known) => known,
            None => self.drafted(estimator, (buy, ranking), effort, [&proofs, allowance]),
        };
        draft.guess = guess;
        draft.effort *= u64::from(was_in_time);
        self.facts.advice = Some(draft);
        Advice { nodes: allowance.nodes_spent() - before, ..self.advice(&game) }
    }

    /// What `buy` is expected to lead to.
    fn drafted(
        &mut self,
        estimator: Estimator,
        (buy, mut ranking): (Option<SiteSet>, Ranking),
        effort: Effort,
        [proofs, allowance]: [&Allowance; 2],
    ) -> Draft {
        let (game, position) = (estimator.game, self.position);
        let after = after(game, position, buy.as_ref());
        let estimate = |position: &Position, naive: Option<Firm>, parts: usize| {
            let given = Given { naive, ..Given::default() };
            Some(estimator.estimate(position, given, effort.part(parts), &allowance.share(0.5))?.gain)
        };
        let gain = ranking.gain_after(buy.as_ref()).or_else(|| estimate(&after, None, 10));
        let naive = [estimate(position, Some(Firm::Us), 32), estimate(&after, Some(Firm::Rival), 32)];
        let range = self.range_after(buy.as_ref());
        let aim = gain.map(|gain| gain.clamp(range[0] as f64, range[1] as f64));
        let keeps_win = self.verdict_after(buy.as_ref()) == Some(Firm::Us);
        let mut planner = Planner { inquiry: self, estimator, range, aim, keeps_win, proofs, allowance };
        let (line, answers) = planner.plan(buy.as_ref(), effort.part(5));
        // With no time for a search, the line is a greedy game, and the only estimate that there is.
        let end = game.after_line(position, &line).gain(Firm::Us) as f64;
        let (gain, naive) = (gain.unwrap_or(end), naive.map(|gain| gain.unwrap_or(end)));
        // A later call starts from this choice, and so changes it only for a reason.
        if let Some(buy) = buy.as_ref().filter(|&buy| ranking.bundles.first() != Some(buy)) {
            ranking.bundles.insert(0, buy.clone());
            ranking.gains.insert(0, gain);
        }
        let effort = if allowance.is_spent() { 0 } else { effort.nodes };
        Draft { buy, ranking, gain, naive, guess: None, line, answers, effort }
    }

    /// The proved range of the value, after `buy` if there is one.
    pub(super) fn range_after(&mut self, buy: Option<&SiteSet>) -> [i64; 2] {
        let range = self.value_range();
        buy.map_or(range, |buy| self.after(buy, |inquiry| inquiry.value_range()))
    }

    /// The proved winner, after `buy` if there is one.
    fn verdict_after(&mut self, buy: Option<&SiteSet>) -> Option<Firm> {
        let winner = |inquiry: &mut Inquiry| {
            let ended = inquiry.game.outcome(inquiry.position).map(|outcome| outcome.winner);
            ended.or(inquiry.facts.verdict().map(|verdict| verdict.winner))
        };
        let found = if let Some(buy) = buy { self.after(buy, winner) } else { winner(self) };
        found.filter(|_| self.has_target())
    }

    /// The expected gain of the last advice, in units.
    pub(super) fn expected(&mut self) -> i64 {
        let Draft { buy, gain, .. } = self.facts.advice.clone().expect("it was given");
        let [floor, ceiling] = self.range_after(buy.as_ref());
        Estimator::new(self.game, self.position).rounded(gain).clamp(floor, ceiling)
    }

    /// The last advice, with all that has been proved since. `game` has no target.
    pub(super) fn advice(&mut self, game: &Game) -> Advice {
        let Draft { buy, naive, guess, line, answers, .. } = self.facts.advice.clone().expect("it was given");
        let estimator = Estimator::new(game, self.position);
        let (floor, best) = (self.range_after(buy.as_ref())[0], self.value_range()[1]);
        let (expected, verdict) = (self.expected(), self.verdict_after(buy.as_ref()));
        let winner = verdict.or(guess);
        // Only a bundle that was chosen to win can be worth less than a simpler one.
        let most_naive = if winner == Some(Firm::Us) { best } else { expected };
        let reply = |(rival, ours, more): (SiteSet, Option<SiteSet>, f64)| Reply {
            rival,
            ours,
            expected: game.amount(expected.saturating_add(estimator.rounded(more))),
        };
        Advice {
            floor: game.amount(floor),
            expected: game.amount(expected),
            ceiling: game.amount(self.facts.winning_ceiling.map_or(best, |known| known.min(best))),
            winner,
            proved: verdict.is_some(),
            naive: game.amount(estimator.rounded(naive[0]).min(most_naive)),
            against_naive: game.amount(estimator.rounded(naive[1]).max(expected)),
            playbook: answers.into_iter().map(reply).collect(),
            line,
            buy,
            nodes: 0,
        }
    }
}
