//! Chooses the entries of a ledger that a certificate needs, and says what the checker will make of them.

use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_proof::format::{Question, Rules, Step, Theorem, ranking};
use num_integer::Integer;

use super::estimator::gain_step;
use super::inquiry::after;
use super::ranges::most_gain;
use crate::amounts::is_within;
use crate::certificate::Certificate;
use crate::prover::{Argument, Ledger};
use crate::variant::is_reach;

pub(super) struct Theorems<'a> {
    game: &'a Game,
    position: &'a Position,
    ledger: &'a Ledger,
    /// The certificate's number for each site.
    ranks: Vec<usize>,
    pub certificate: Certificate,
}

impl Certificate {
    pub(crate) fn of_winner(game: &Game, position: &Position, ledger: &Ledger, winner: Firm) -> Option<Certificate> {
        let mut theorems = Theorems::new(game, position, ledger, Question::Winner);
        theorems.win(winner, None, None).then_some(theorems.certificate)
    }
}

impl<'a> Theorems<'a> {
    pub fn new(game: &'a Game, position: &'a Position, ledger: &'a Ledger, question: Question) -> Theorems<'a> {
        let mut ranks = vec![0; game.model().sites()];
        ranking(game).into_iter().enumerate().for_each(|(rank, site)| ranks[site] = rank);
        Theorems { game, position, ledger, ranks, certificate: Certificate::new(game, question) }
    }

    fn ranked(&self, bundle: &SiteSet) -> SiteSet {
        bundle.iter().map(|site| self.ranks[site]).collect()
    }

    fn after(&self, bundle: Option<&SiteSet>) -> Position {
        after(self.game, self.position, bundle)
    }

    /// Adds that `winner` wins with this `cash` of ours or `after` our bundle, if that is proved.
    pub fn win(&mut self, winner: Firm, cash: Option<i64>, after: Option<&SiteSet>) -> bool {
        let (game, position) = (self.game, self.after(after));
        let position = cash.map_or(position.clone(), |cash| position.with_cash(Firm::Us, cash.into()));
        let found = self.ledger.win(if is_reach(game) { Rules::Gain } else { Rules::Own }, &position, winner);
        let theorem = Theorem::new(game.target(), cash, after.map(|bundle| self.ranked(bundle)));
        let found = found.filter(|&(target, _)| is_within(winner, game.target(), target));
        found.map(|(_, argument)| self.add(Rules::Own, (&position, winner), theorem, argument)).is_some()
    }

    /// Adds a theorem about `position`, with any opening of its argument written as a step.
    fn add(&mut self, rules: Rules, (position, winner): (&Position, Firm), theorem: Theorem, mut argument: Argument) {
        if let Some(bundle) = argument.opening.take() {
            let endings = self.game.model().endings();
            let target =
                if rules == Rules::Gain && winner == Firm::Us { theorem.target } else { endings.target(winner) };
            if self.game.after(position, &bundle).gain(winner) >= target {
                argument = Argument::default();
            }
            let mut steps = Vec::new();
            Step::Buy { bundle: self.ranked(&bundle), hope: position.gain(winner.other()) }.write(&mut steps);
            argument.steps.splice(..0, steps);
        }
        self.certificate.add(rules, winner, theorem, argument);
    }

    /// The highest gain up to `most` that is proved, `after` our bundle if there is one, and how.
    fn best_floor(&self, after: Option<&SiteSet>, most: i64) -> (i64, Rules, Argument) {
        let (game, position, step) = (self.game, self.after(after), gain_step(self.game));
        // With a pass limit, a win may be a forfeit and say nothing of our gain.
        let may_be_own = game.model().endings().max_passes().is_none() && game.target() <= most;
        let mut best = (position.gain(Firm::Us), Rules::Gain, Argument::default());
        for rules in [Rules::Gain, Rules::Own].into_iter().take(1 + usize::from(may_be_own)) {
            let earlier = self
                .ledger
                .win(rules, self.position, Firm::Us)
                .filter(|(_, it)| after.is_some() && it.opening.as_ref() == after);
            let earlier = earlier.map(|(target, argument)| (target, Argument { opening: None, ..argument }));
            for (target, argument) in self.ledger.win(rules, &position, Firm::Us).into_iter().chain(earlier) {
                let floor = Integer::next_multiple_of(
                    &if rules == Rules::Own { game.target() } else { target.min(most) },
                    &step,
                );
                best = if floor > best.0 { (floor, rules, argument) } else { best };
            }
        }
        best
    }

    /// The highest gain up to `most` that is proved, after `opening` if there is one.
    pub fn floor(&self, opening: Option<&SiteSet>, most: i64) -> i64 {
        self.best_floor(opening, most).0
    }

    /// Adds that floor, as one of the position itself that starts with `opening`, or with `is_apart` as one of
    /// the position after it.
    pub fn add_floor(&mut self, opening: Option<&SiteSet>, most: i64, is_apart: bool) -> i64 {
        let (floor, rules, argument) = self.best_floor(opening, most);
        // A theorem's target is any number that rounds up to its floor, and the entry's may be just such a one.
        let target = (floor - gain_step(self.game) + 1).max(0);
        let (after, opening) =
            if is_apart { (opening, None) } else { (None, opening.cloned().or(argument.opening.clone())) };
        let theorem = Theorem::new(target, None, after.map(|bundle| self.ranked(bundle)));
        self.add(rules, (&self.after(after), Firm::Us), theorem, Argument { opening, ..argument });
        floor
    }

    /// The lowest gain from `least` up that we are proved not to pass, `after` our bundle if there is one.
    pub fn ceiling(&self, after: Option<&SiteSet>, least: i64) -> i64 {
        let (position, step) = (self.after(after), gain_step(self.game));
        let proved = self.ledger.win(Rules::Gain, &position, Firm::Rival).map(|(target, _)| (target - 1) / step * step);
        proved.map_or(i64::MAX, |gain| gain.max(least)).min(most_gain(self.game, &position))
    }

    /// Adds that ceiling.
    pub fn add_ceiling(&mut self, after: Option<&SiteSet>, least: i64) -> i64 {
        let (position, ceiling) = (self.after(after), self.ceiling(after, least));
        let entry = self.ledger.win(Rules::Gain, &position, Firm::Rival);
        if let Some((_, argument)) = entry.filter(|_| ceiling < most_gain(self.game, &position)) {
            let theorem = Theorem::new(ceiling + gain_step(self.game), None, after.map(|bundle| self.ranked(bundle)));
            self.add(Rules::Gain, (&position, Firm::Rival), theorem, argument);
        }
        ceiling
    }
}
