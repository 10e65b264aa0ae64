//! Answers with a certificate, and the check of one.

use std::io::Read;
use std::time::Instant;

use landgrab_game::Firm;
use landgrab_proof::Conclusion;
use landgrab_solver::{Analysis, Certificate};

use crate::answer::Answer;
use crate::answers::advised::Advised;
use crate::answers::heading::Heading;
use crate::answers::ranges::{CashRange, Valued};
use crate::answers::solved::Solved;
use crate::answers::verified::{Verified, VerifiedRange};
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;
use crate::session::Session;

/// A certificate needs a search of its own, whatever the session knows. So these ranges may be wider than earlier ones.
impl Session {
    /// [`Session::solve`] with a certificate if the winner is proved, which need never be in memory whole.
    pub fn solve_certified(&mut self, job: Job) -> Result<(Solved, Option<Certificate>)> {
        self.check_target()?;
        let (job, options, started) = (job.start(self.game(), true)?, self.options(), Instant::now());
        let (found, certificate) = self.analysis.solve_certified(&options, job)?;
        Ok((Solved::new(self.game(), self.position(), &found, started.elapsed()), certificate))
    }

    /// [`Session::value`] with a certificate of exactly its range.
    pub fn value_certified(&mut self, job: Job) -> Result<(Valued, Certificate)> {
        let (found, certificate) = self.narrow(job, Analysis::value_certified)?;
        Ok((Valued::new(self.game(), &found), certificate))
    }

    /// [`Session::budget`] with a certificate of exactly its range.
    pub fn budget_certified(&mut self, job: Job) -> Result<(CashRange, Certificate)> {
        self.check_target()?;
        let (found, certificate) = self.narrow(job, Analysis::budget_certified)?;
        Ok((CashRange::new(self.game(), self.position(), Firm::Us, &found), certificate))
    }

    /// [`Session::advise`] with a certificate of exactly its floor and its ceiling. Advice has no checkpoints.
    pub fn advise_certified(&mut self, job: Job) -> Result<(Advised, Certificate)> {
        if job.resume.is_some() || job.save.is_some() {
            return Err(Error::usage("advice has no checkpoints", "leave `resume` and `save` out of the job"));
        }
        let started = Instant::now();
        let (found, certificate) =
            self.narrow(job, |analysis, options, job| Ok(analysis.advise_certified(options, job)))?;
        Ok((Advised::new(self.game(), self.position(), &found, started.elapsed()), certificate))
    }

    /// Checks a certificate of the winner against the rules, with none of the solver's code.
    pub fn verify(&self, certificate: impl Read) -> Result<Verified> {
        self.check_target()?;
        match self.check(certificate)? {
            Answer::Verified(verified) => Ok(*verified),
            _ => Err(Error::usage("the certificate is of a range, and names no winner", "use `Session::check`")),
        }
    }

    /// Checks a certificate of any question. The answer is an [`Answer::Verified`] or an [`Answer::VerifiedRange`].
    pub fn check(&self, certificate: impl Read) -> Result<Answer> {
        let (game, started) = (self.game(), Instant::now());
        let checked = match landgrab_proof::check(game, self.position(), certificate) {
            // A missing target is no fault of the certificate's.
            Err(landgrab_proof::Error::NoTarget) => {
                return self.check_target().and(Err(landgrab_proof::Error::NoTarget.into()));
            }
            checked => checked?,
        };
        let (heading, lemmas, seconds) = (Heading::new(game), checked.lemmas, started.elapsed().as_secs_f64());
        if let Conclusion::Winner(winner) = checked.conclusion {
            return Ok(Verified { heading, winner, lemmas, seconds }.into());
        }
        let range = VerifiedRange::new(game, &checked, seconds);
        range
            .map(Answer::from)
            .ok_or_else(|| Error::new(ErrorKind::Certificate, "its question is newer than this release"))
    }
}
