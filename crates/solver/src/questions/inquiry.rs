//! What every question works with.

use landgrab_game::{Firm, Game, Position, SiteSet};

use super::facts::Facts;
use super::provers::Provers;
use crate::allowance::Allowance;
use crate::options::Options;
use crate::prover::Verdict;

/// One call about one position. Each question is a method, in the file of its name.
pub(super) struct Inquiry<'a> {
    pub game: &'a Game,
    pub position: &'a Position,
    pub options: &'a Options,
    pub facts: &'a mut Facts,
    pub provers: &'a mut Provers,
}

impl Inquiry<'_> {
    pub fn has_target(&self) -> bool {
        !self.game.scenario().no_target
    }

    /// The winner, if that is known or can be proved.
    pub fn decide(&mut self, allowance: &Allowance) -> Option<Firm> {
        if self.facts.verdict().is_none() && (!allowance.is_spent() || self.game.outcome(self.position).is_some()) {
            let verdict = self.provers.own(self.game, self.options).decide(self.position, allowance)?;
            self.facts.learn_verdict(self.game, self.position, verdict);
        }
        self.facts.verdict().map(|verdict| verdict.winner)
    }

    /// Asks about the position after the mover's `bundle`. Each position learns what follows from the other's facts.
    pub fn after<T>(&mut self, bundle: &SiteSet, question: impl FnOnce(&mut Inquiry) -> T) -> T {
        let Inquiry { game, position: now, options, facts: ref mut known, ref mut provers } = *self;
        let (position, mover) = (&game.after(now, bundle), now.mover());
        let mut facts = known.after.remove(bundle).unwrap_or_default();
        let holds = |winner: Firm, how: &Option<SiteSet>| winner != mover || how.as_ref() == Some(bundle);
        if let Some(verdict) = known.verdict().filter(|verdict| holds(verdict.winner, &verdict.bundle)) {
            facts.learn_verdict(game, position, Verdict { winner: verdict.winner, bundle: None });
        }
        if let Some((gain, _)) = known.floor().filter(|(_, opening)| holds(Firm::Us, opening)) {
            facts.learn_floor(game, position, *gain, None);
        }
        if let Some(gain) = known.ceiling().filter(|_| mover == Firm::Us) {
            facts.learn_ceiling(game, position, gain);
        }
        let answer = question(&mut Inquiry { game, position, options, facts: &mut facts, provers });
        if facts.verdict().is_some_and(|verdict| verdict.winner == mover) {
            // A pass can keep a win and yet never end the game.
            let bundle = Some(bundle.clone()).filter(|bundle| !bundle.is_empty());
            known.learn_verdict(game, now, Verdict { winner: mover, bundle });
        }
        match (mover, facts.floor(), facts.ceiling()) {
            _ if bundle.is_empty() && game.pass_repeats(now) => {}
            (Firm::Us, Some((gain, _)), _) => known.learn_floor(game, now, *gain, Some(bundle.clone())),
            (Firm::Rival, _, Some(gain)) => known.learn_ceiling(game, now, gain),
            _ => {}
        }
        known.after.insert(bundle.clone(), facts);
        answer
    }
}

/// `position` after the mover has bought `bundle`, if there is one.
pub(super) fn after(game: &Game, position: &Position, bundle: Option<&SiteSet>) -> Position {
    bundle.map_or_else(|| position.clone(), |bundle| game.after(position, bundle))
}
