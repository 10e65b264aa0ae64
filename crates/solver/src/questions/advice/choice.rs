//! Which bundle is advised: the engine's best, unless a proof says otherwise.

use landgrab_game::{Firm, SiteSet};

use crate::allowance::Allowance;
use crate::engine::{Engine, Given, greedy};
use crate::questions::estimator::{Effort, Estimator, gain_step};
use crate::questions::facts::Ranking;
use crate::questions::inquiry::Inquiry;

/// How many bundles the engine suggests, and how many of them a large market compares again.
const SUGGESTED: usize = 8;
const COMPARED: usize = 4;
/// With more bundles than this, there is no hope of proving which of the winning ones is worth most.
const MOST_BUNDLES: usize = 5000;

impl Inquiry<'_> {
    fn may_buy(&self) -> bool {
        self.position.mover() == Firm::Us && self.game.outcome(self.position).is_none()
    }

    /// Our bundles with the highest expected gain.
    pub(super) fn ranked(&self, estimator: Estimator, effort: Effort, allowance: &Allowance) -> Ranking {
        let (game, position) = (estimator.game, self.position);
        if !self.may_buy() {
            let found = estimator.estimate(position, Given::default(), effort.part(2), allowance);
            return Ranking { bundles: Vec::new(), gains: found.iter().map(|found| found.gain).collect() };
        }
        let given = Given { others: SUGGESTED - 1, ..Given::default() };
        let share = if estimator.is_large { 0.25 } else { 0.65 };
        let moves = estimator.search(position, given, effort.share(share), allowance).map(|found| found.moves);
        let mut moves: Vec<_> = moves.into_iter().flatten().map(|(intent, gain)| (intent.bundle(), gain)).collect();
        moves.retain(|(bundle, _)| !bundle.is_empty() || !game.pass_repeats(position));
        // One search is sure enough only of its first choice.
        let mut trusted = moves.len().min(1);
        if estimator.is_large {
            let steady = |(bundle, _): &(SiteSet, f64)| {
                let after = game.after(position, bundle);
                Some(estimator.estimate(&after, Given::default(), effort.share(0.4).part(COMPARED), allowance)?.gain)
            };
            let gains: Vec<_> = moves.iter().take(COMPARED).map_while(steady).collect();
            moves.iter_mut().zip(&gains).for_each(|((_, gain), steady)| *gain = *steady);
            moves[..gains.len()].sort_by(|a, b| b.1.total_cmp(&a.1));
            trusted = trusted.max(gains.len());
        }
        let (mut bundles, mut gains): (Vec<_>, Vec<_>) = moves.into_iter().unzip();
        gains.truncate(trusted);
        bundles.extend(bundles.is_empty().then(|| greedy(game, position)));
        Ranking { bundles, gains }
    }

    /// The first bundle of `ranking` that keeps a win, proved or else expected; and if there is a target
    /// and no proof, who is expected to win.
    pub(super) fn chosen(
        &mut self,
        ranking: &Ranking,
        effort: Effort,
        [proofs, allowance]: [&Allowance; 2],
    ) -> (Option<SiteSet>, Option<Firm>) {
        let (game, position, first) = (self.game, self.position, ranking.bundles.first().cloned());
        if !self.has_target() {
            return (first, None);
        }
        // The best bundle is the likeliest to win, and a proof of that is the verdict too.
        if let Some(bundle) = first.as_ref().filter(|_| self.facts.verdict().is_none()) {
            self.wins_after(bundle, &proofs.share(0.2));
        }
        match self.decide(&proofs.share(0.6)) {
            Some(Firm::Us) if self.may_buy() => {
                let winning = ranking.bundles.iter().find(|bundle| self.wins_after(bundle, &proofs.share(0.4)));
                if let Some(bundle) = winning.cloned().or_else(|| self.winning_bundle(proofs)) {
                    return (Some(bundle), None);
                }
            }
            Some(_) => return (first, None),
            None => {}
        }
        let mut engine = Engine::new(game);
        let opinion = engine.think(position, &allowance.with_grace().share(0.2).with_nodes(effort.nodes));
        let winner = self.facts.verdict().map_or(opinion.winner(), |verdict| verdict.winner);
        if winner == Firm::Rival || !self.may_buy() {
            return (first, Some(winner));
        }
        let allowed = allowance.share(0.3).with_nodes(effort.part(4).nodes);
        let wins = |bundle: &&SiteSet| {
            !allowed.is_spent() && engine.think(&game.after(position, bundle), &allowed).winner() == Firm::Us
        };
        (ranking.bundles.iter().find(wins).cloned().or(Some(opinion.intent.bundle())), Some(winner))
    }

    /// Whether we are proved to win after `bundle`.
    fn wins_after(&mut self, bundle: &SiteSet, allowance: &Allowance) -> bool {
        self.after(bundle, |inquiry| inquiry.decide(allowance)) == Some(Firm::Us)
    }

    /// The prover's own bundle, where we are to move and known to win.
    fn winning_bundle(&mut self, allowance: &Allowance) -> Option<SiteSet> {
        let (game, position) = (self.game, self.position);
        if self.facts.verdict()?.bundle.is_none() && !allowance.is_spent() {
            let verdict = self.provers.own(game, self.options).prove(Firm::Us, position, allowance)?;
            self.facts.learn_verdict(game, position, verdict);
        }
        self.facts.verdict()?.bundle.clone()
    }

    /// Narrows the value and the value after `buy`, and changes `buy` for a bundle that is proved to be no worse.
    pub(super) fn narrow_advice(
        &mut self,
        buy: &mut Option<SiteSet>,
        guess: Option<Firm>,
        ranking: &Ranking,
        allowance: &Allowance,
    ) {
        let Some(buy) = buy else { return drop(self.value(allowance)) };
        let must_win = self.verdict_after(Some(buy)).or(guess) == Some(Firm::Us);
        self.value(&allowance.share(0.45));
        self.reconsider(buy, must_win, ranking, &allowance.share(0.2));
        if self.facts.floor().is_some_and(|(_, opening)| opening.as_ref() == Some(buy)) {
            self.value(&allowance.share(0.5));
        }
        self.after(buy, |inquiry| inquiry.value(&allowance.share(0.9).unheard()));
        self.reconsider(buy, must_win, ranking, &allowance.share(0.2));
        self.value(&allowance.share(0.5));
        self.reconsider(buy, must_win, ranking, &allowance.share(0.2));
        let [floor, ceiling] = self.range_after(Some(buy));
        if floor == ceiling && ceiling < self.value_range()[1] && self.verdict_after(Some(buy)) == Some(Firm::Us) {
            let ceiling = self.best_winning(buy, allowance);
            self.facts.winning_ceiling = ceiling.or(self.facts.winning_ceiling);
        }
    }

    /// Takes the opening of the value's floor, if that floor is all that can be expected of `buy`.
    fn reconsider(&mut self, buy: &mut SiteSet, must_win: bool, ranking: &Ranking, allowance: &Allowance) {
        let [floor, ceiling] = self.range_after(Some(buy));
        let hoped = ranking.gain_after(Some(buy)).map_or(ceiling, |gain| ceiling.min(gain as i64));
        if let Some((gain, Some(opening))) = self.facts.floor().cloned()
            && gain > floor
            && gain >= hoped
            && (!must_win || self.wins_after(&opening, allowance))
        {
            *buy = opening;
        }
    }

    /// Our bundles, less a pass that only repeats the position. If they are too many to compare, only one too many.
    pub(in crate::questions) fn competing_bundles(&self) -> Vec<SiteSet> {
        let repeats = self.game.pass_repeats(self.position) && self.game.model().endings().horizon().is_none();
        self.game.bundles(self.position).skip(repeats.into()).take(MOST_BUNDLES + 1).collect()
    }

    /// Makes `buy`, which wins and whose value is known, the winning bundle of the highest value. Gives that
    /// value, if it was proved.
    fn best_winning(&mut self, buy: &mut SiteSet, allowance: &Allowance) -> Option<i64> {
        let (game, position, options) = (self.game, self.position, self.options);
        let bundles = self.competing_bundles();
        let mut winning = Vec::new();
        for bundle in (bundles.len() <= MOST_BUNDLES && !allowance.is_spent()).then_some(bundles)? {
            let verdict = self.provers.own(game, options).decide(&game.after(position, &bundle), allowance)?;
            winning.extend((verdict.winner == Firm::Us).then_some(bundle));
        }
        let mut best = self.range_after(Some(buy))[0];
        for bundle in winning {
            let prover = self.provers.reach(game, options);
            prover.set_target(best + gain_step(game));
            if prover.decide(&game.after(position, &bundle), allowance)?.winner == Firm::Us {
                let is_exact = self.after(&bundle, |inquiry| inquiry.value(&allowance.unheard()).is_exact());
                (is_exact && self.wins_after(&bundle, allowance)).then_some(())?;
                (best, *buy) = (self.range_after(Some(&bundle))[0], bundle);
            }
        }
        Some(best)
    }
}
