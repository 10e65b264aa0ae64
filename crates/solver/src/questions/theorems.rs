//! Chooses the entries of a ledger that a certificate needs, and says what the checker will make of them.

use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_proof::format::{Question, Rules, Step, Theorem, ranking};
use num_integer::Integer;

use super::estimator::gain_step;
use super::ranges::most_gain;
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
        bundle.map_or_else(|| self.position.clone(), |bundle| self.game.after(self.position, bundle))
    }

    /// Adds that `winner` wins with this `cash` of ours or `after` our bundle, if that is proved.
    pub fn win(&mut self, winner: Firm, cash: Option<i64>, after: Option<&SiteSet>) -> bool {
        let (game, position) = (self.game, self.after(after));
        let position = cash.map_or(position.clone(), |cash| position.with_cash(Firm::Us, cash.into()));
        let found = self.ledger.win(if is_reach(game) { Rules::Gain } else { Rules::Own }, &position, winner);
        let is_enough =
            |target: i64| if winner == Firm::Us { target >= game.target() } else { target <= game.target() };
        let theorem = Theorem::new(game.target(), cash, after.map(|bundle| self.ranked(bundle)));
        let found = found.filter(|&(target, _)| is_enough(target));
        found.map(|(_, argument)| self.certificate.add(Rules::Own, winner, theorem, argument)).is_some()
    }

    /// The highest gain up to `most` that is proved from `position`, and how.
    fn best_floor(&self, position: &Position, most: i64) -> (i64, Rules, Argument) {
        let (game, step) = (self.game, gain_step(self.game));
        let entry = |rules: Rules| {
            let (target, argument) = self.ledger.win(rules, position, Firm::Us)?;
            let target = if rules == Rules::Own { game.target() } else { target.min(most) };
            Some((Integer::next_multiple_of(&target, &step), rules, argument))
        };
        // With a pass limit, a win may be a forfeit and say nothing of our gain.
        let may_be_own = game.model().endings().max_passes().is_none() && game.target() <= most;
        let entries = entry(Rules::Gain).into_iter().chain(may_be_own.then(|| entry(Rules::Own)).flatten());
        entries.fold((position.gain(Firm::Us), Rules::Gain, Argument::default()), |best, next| {
            if next.0 > best.0 { next } else { best }
        })
    }

    /// The highest gain up to `most` that is proved, after `opening` if there is one.
    pub fn floor(&self, opening: Option<&SiteSet>, most: i64) -> i64 {
        self.best_floor(&self.after(opening), most).0
    }

    /// Adds that floor, as one of the position itself that starts with `opening`, or with `is_apart` as one of
    /// the position after it.
    pub fn add_floor(&mut self, opening: Option<&SiteSet>, most: i64, is_apart: bool) -> i64 {
        let (floor, rules, mut argument) = self.best_floor(&self.after(opening), most);
        // A theorem's target is any number that rounds up to its floor, and the entry's may be just such a one.
        let target = (floor - gain_step(self.game) + 1).max(0);
        let mut bundle = opening.map(|bundle| self.ranked(bundle));
        if let Some(bundle) = bundle.take_if(|_| !is_apart) {
            let aim = if rules == Rules::Own { self.game.target() } else { target };
            if self.after(opening).gain(Firm::Us) >= aim {
                argument = Argument::default();
            }
            let mut steps = Vec::new();
            Step::Buy { bundle, hope: self.position.gain(Firm::Rival) }.write(&mut steps);
            argument.steps.splice(..0, steps);
        }
        self.certificate.add(rules, Firm::Us, Theorem::new(target, None, bundle), argument);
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
            self.certificate.add(Rules::Gain, Firm::Rival, theorem, argument);
        }
        ceiling
    }
}
