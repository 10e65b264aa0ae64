//! Proves who wins a position. `docs/solver.md` explains the method.

mod bundles;
mod claim;
mod crew;
mod driver;
mod endgame;
mod features;
mod finish;
mod hope;
mod market;
mod network;
mod outlook;
mod race;
mod strategy;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;
mod tuning;
mod turns;

use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_search::{Cluster, ClusterError};

use self::crew::Crew;
use self::driver::Driver;
use self::market::Market;
use crate::allowance::Allowance;
use crate::bits::with_width;
use crate::job::{Job, JobError};
use crate::options::Options;

/// A proved result.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub winner: Firm,
    /// When the winner is to move in an open game: a bundle that keeps the win and makes
    /// progress, so that following such bundles ends the game.
    pub bundle: Option<SiteSet>,
}

/// A [`Driver`] of any width.
trait Prove: Send {
    fn set_target(&mut self, target: i64);
    fn nodes(&self) -> u64;
    fn bytes(&self) -> usize;
    fn prove(&mut self, firms: &[Firm], position: &Position, allowance: &Allowance) -> Option<Verdict>;
    fn finish(&mut self) -> Result<(), ClusterError>;
    fn certificate(&mut self, game: &Game, winner: Firm) -> Vec<u8>;
}

/// Answers questions about one game, and remembers its work from one to the next.
pub(crate) struct Prover(Box<dyn Prove>);

impl Prover {
    /// Cheap: the table grows as it is used.
    pub fn new(game: &Game, options: &Options) -> Prover {
        with_width!(game.costs().len(), W => Prover(Box::new(Driver::<W>::new(game, options, false))))
    }

    /// One that keeps its proofs, for [`Prover::certificate`].
    #[cfg(test)]
    pub fn recording(game: &Game, options: &Options) -> Prover {
        with_width!(game.costs().len(), W => Prover(Box::new(Driver::<W>::new(game, options, true))))
    }

    /// One that has no endgame, which would settle most small games before the main search is tried.
    #[cfg(test)]
    pub fn without_endgame(game: &Game, options: &Options) -> Prover {
        let mut driver: Driver<1> = Driver::new(game, options, true);
        driver.market.board = None;
        Prover(Box::new(driver))
    }

    /// One for `job`, which ends with [`Prover::finish`].
    pub fn for_job(game: &Game, position: &Position, options: &Options, job: Job) -> Result<Prover, JobError> {
        with_width!(game.costs().len(), W => Ok(Prover(Box::new(Driver::<W>::for_job(game, position, options, job)?))))
    }

    /// Works for the prover of rank 0 until that is finished.
    pub fn assist(cluster: &Cluster, game: &Game, options: &Options) -> Result<(), ClusterError> {
        with_width!(game.costs().len(), W => Crew::<W>::assist(&Market::new(game).within_memory(options), cluster, options))
    }

    /// Saves the work of a job, and lets the other ranks go.
    pub fn finish(&mut self) -> Result<(), ClusterError> {
        self.0.finish()
    }

    /// From now on, plays for this target (in the game's units) instead of the game's own.
    pub fn set_target(&mut self, target: i64) {
        self.0.set_target(target);
    }

    /// Nodes searched by all calls so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    /// At least the memory that its tables have taken.
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// Who wins from `position`, if that can be proved within `allowance`. Asking again carries on.
    pub fn decide(&mut self, position: &Position, allowance: &Allowance) -> Option<Verdict> {
        self.0.prove(&Firm::BOTH, position, allowance)
    }

    /// Like `decide`, but spends all its effort on a win for `firm`. `None` says nothing.
    pub fn prove(&mut self, firm: Firm, position: &Position, allowance: &Allowance) -> Option<Verdict> {
        self.0.prove(&[firm], position, allowance)
    }

    /// The certificate of the last verdict, which a recording prover gave for the game's own target.
    pub fn certificate(&mut self, game: &Game, verdict: &Verdict) -> Vec<u8> {
        self.0.certificate(game, verdict.winner)
    }
}
