//! Ranges with a certificate. Each starts afresh with provers that keep their proofs, and gives only what those prove.

use std::sync::Arc;
use std::time::Duration;

use landgrab_game::Firm;
use landgrab_proof::format::Question as Certified;

use super::advice::Method;
use super::estimator::gain_step;
use super::facts::Facts;
use super::inquiry::{Inquiry, after};
use super::provers::Provers;
use super::results::Advice;
use super::theorems::Theorems;
use crate::allowance::Allowance;
use crate::certificate::Certificate;
use crate::prover::{Job, JobError, Ledger, Question};
use crate::ranges::{Threshold, Value};

/// The time for the proof of an end that has been inferred.
const LAST_PROOF: Duration = Duration::from_millis(250);

impl Inquiry<'_> {
    /// Asks with no facts, and then keeps the ends that were found.
    fn afresh<T>(&mut self, job: &Job, ask: impl FnOnce(&mut Inquiry, &Ledger) -> T) -> T {
        let Inquiry { game, position, options, .. } = *self;
        let ledger = Arc::new(Ledger::new(job.folder.clone()));
        // The old tables have no proofs, and the new ones need their memory.
        *self.provers = Provers::with(self.provers.ranks.take(), None);
        let provers = &mut Provers::with(self.provers.ranks.clone(), Some(ledger.clone()));
        let mut facts = Facts::default();
        facts.unproved = vec![self.facts.known_value(), self.facts.known_budget()];
        let found = ask(&mut Inquiry { game, position, options, facts: &mut facts, provers }, &ledger);
        for known in [facts.known_value(), facts.known_budget()] {
            self.facts.learn_ends(game, position, known);
        }
        found
    }

    pub fn certified_value(&mut self, job: Job, allowance: &Allowance) -> Result<(Value, Certificate), JobError> {
        self.afresh(&job.clone(), |inquiry, ledger| {
            let (game, found) = (inquiry.game, inquiry.saved(Question::Value, job, |it| it.value(allowance))?);
            let ([floor, ceiling], opening) = (inquiry.value_range(), found.opening.as_ref());
            let mut theorems = Theorems::new(game, inquiry.position, ledger, Certified::Value);
            let opening = opening.filter(|_| theorems.floor(opening, floor) >= theorems.floor(None, floor));
            let ends = [theorems.add_floor(opening, floor, false), theorems.add_ceiling(None, ceiling)];
            let [lower, upper] = ends.map(|gain| game.amount(gain));
            Ok((Value { lower, upper, ..found }, theorems.certificate))
        })
    }

    pub fn certified_budget(&mut self, job: Job, allowance: &Allowance) -> Result<(Threshold, Certificate), JobError> {
        self.afresh(&job.clone(), |inquiry, ledger| {
            let found = inquiry.saved(Question::Budget, job, |it| it.threshold(Firm::Us, allowance))?;
            let mut theorems = Theorems::new(inquiry.game, inquiry.position, ledger, Certified::Budget);
            for (winner, cash) in [Firm::Rival, Firm::Us].into_iter().zip(inquiry.cash_range(Firm::Us)) {
                if cash.is_some() && !theorems.win(winner, cash, None) {
                    return Err(JobError::Certificate("the search under this game's rules keeps no proofs".into()));
                }
            }
            Ok((found, theorems.certificate))
        })
    }

    pub fn certified_advice(&mut self, job: Job, allowance: &Allowance) -> (Advice, Certificate) {
        self.afresh(&job, |inquiry, ledger| {
            let (game, position, found) = (inquiry.game, inquiry.position, inquiry.advise(Method::ALONE, allowance));
            let buy = found.buy.as_ref();
            let (floor, ceiling) = (inquiry.range_after(buy)[0], inquiry.value_range()[1]);
            let mut theorems = Theorems::new(game, position, ledger, Certified::Value);
            // An end may have been inferred from a neighbouring position. The table then nearly always has its proof.
            let mut prove = |firm: Firm, position, target: i64| {
                let prover = inquiry.provers.reach(game, inquiry.options);
                prover.set_target(target);
                prover.prove(firm, &position, &allowance.overtime(LAST_PROOF));
            };
            if theorems.floor(buy, floor) < floor {
                prove(Firm::Us, after(game, position, buy), floor);
            }
            if theorems.ceiling(None, ceiling) > ceiling {
                prove(Firm::Rival, position.clone(), ceiling + gain_step(game));
            }
            let among_winning =
                inquiry.facts.winning_ceiling.filter(|&winning| winning < ceiling).zip(buy).and_then(|(least, buy)| {
                    let mut theorems = Theorems::new(game, position, ledger, Certified::Advice);
                    theorems.win(Firm::Us, None, Some(buy)).then_some(())?;
                    let (floor, mut ceiling) = (theorems.add_floor(Some(buy), floor, true), floor);
                    for bundle in inquiry.competing_bundles() {
                        if !theorems.win(Firm::Rival, None, Some(&bundle)) {
                            ceiling = ceiling.max(theorems.add_ceiling(Some(&bundle), least));
                        }
                    }
                    Some(([floor, ceiling], theorems.certificate))
                });
            let (ends, certificate) = among_winning.unwrap_or_else(|| {
                ([theorems.add_floor(buy, floor, false), theorems.add_ceiling(None, ceiling)], theorems.certificate)
            });
            let [floor, ceiling] = ends.map(|gain| game.amount(gain));
            (Advice { floor, ceiling, ..found }, certificate)
        })
    }
}
