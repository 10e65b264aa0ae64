//! Proves who wins a position. `docs/solver.md` explains the method.
//!
//! A verdict rests on `exact`, on the cases that `tree` makes of a claim, and on the search library.
//! `steering` only chooses what to try: a slip there can cost time, but never give a wrong winner.

mod bits;
mod checkpoint;
mod driver;
mod exact;
mod fallback;
#[cfg(feature = "fitting")]
pub mod fitting;
mod helpers;
mod job;
mod ledger;
mod runner;
mod steering;
#[cfg(test)]
mod tests;
mod tree;
mod verdict;

use std::sync::Arc;

use landgrab_game::{Firm, Game, Position};
use landgrab_search::{Cluster, ClusterError};

use self::bits::with_width;
pub(crate) use self::checkpoint::Known;
pub use self::checkpoint::{Checkpoint, CheckpointError, Question};
use self::driver::Driver;
use self::fallback::Fallback;
pub use self::job::{Job, JobError};
pub(crate) use self::ledger::{Argument, Ledger};
use self::runner::Runner;
use self::steering::Guide;
pub(crate) use self::verdict::Verdict;
use self::verdict::{Prove, Range};
use crate::allowance::Allowance;
use crate::options::Options;
use crate::pruning::HIDDEN_PURCHASES;
use crate::ranks::{Ranks, Role};

/// Answers questions about one game, and remembers its work from one to the next.
pub(crate) struct Prover(Box<dyn Prove>);

impl Prover {
    /// Cheap: the table grows as it is used.
    pub fn new(game: &Game, options: &Options) -> Prover {
        Prover::with_ledger(game, options, None)
    }

    /// One that enters what it proves in `ledger`, if there is one.
    pub fn with_ledger(game: &Game, options: &Options, ledger: Option<&Arc<Ledger>>) -> Prover {
        if !HIDDEN_PURCHASES.applies(game.model()) {
            return Prover::fallback(game, options);
        }
        with_width!(game.model().sites(), W => Prover(Box::new(Driver::<W>::new(Guide::new(game, options), options, ledger))))
    }

    /// One that tries every bundle, and keeps no proofs.
    fn fallback(game: &Game, options: &Options) -> Prover {
        Prover(Box::new(Fallback::new(game, options)))
    }

    /// One that has no endgame, which would settle most small games before the main search is tried.
    #[cfg(test)]
    pub fn without_endgame(game: &Game, options: &Options, ledger: Option<&Arc<Ledger>>) -> Prover {
        let mut guide = Guide::<1>::new(game, options);
        guide.board = None;
        Prover(Box::new(Driver::new(guide, options, ledger)))
    }

    /// One for `job`, which ends with [`Prover::finish`].
    pub fn for_job(
        game: &Game,
        position: &Position,
        options: &Options,
        (job, question): (Job, Question),
        ledger: Option<&Arc<Ledger>>,
    ) -> Result<Prover, JobError> {
        if !HIDDEN_PURCHASES.applies(game.model()) {
            let is_long = job.cluster.is_some() || job.resume.is_some() || job.save.is_some();
            return if is_long { Err(JobError::Unsupported) } else { Ok(Prover::fallback(game, options)) };
        }
        with_width!(game.model().sites(), W => Ok(Prover(Box::new(Driver::<W>::for_job(game, position, options, (job, question), ledger)?))))
    }

    /// Works for the prover of rank 0 until that is finished.
    pub fn assist(cluster: &Cluster, game: &Game, options: &Options) -> Result<(), ClusterError> {
        with_width!(game.model().sites(), W => Runner::<W>::assist(&Guide::new(game, options), cluster, options))
    }

    /// From now on, shares its long searches with these ranks, which know it by its `role`.
    pub fn lean_on(&mut self, ranks: Option<&Arc<Ranks>>, role: Role) {
        self.0.lean_on(ranks, role);
    }

    /// The other side of that, for one call.
    pub fn serve(&mut self, cluster: &Cluster, options: &Options) -> Result<(), ClusterError> {
        self.0.serve(cluster, options)
    }

    /// Has the next checkpoint of a job hold these ends of its range.
    pub fn note(&mut self, known: Known) {
        self.0.note(known);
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
        self.call(&Firm::BOTH, position, allowance)
    }

    /// Like `decide`, but spends all its effort on a win for `firm`. `None` says nothing.
    pub fn prove(&mut self, firm: Firm, position: &Position, allowance: &Allowance) -> Option<Verdict> {
        self.call(&[firm], position, allowance)
    }

    fn call(&mut self, firms: &[Firm], position: &Position, allowance: &Allowance) -> Option<Verdict> {
        let verdict = self.0.prove(firms, position, allowance);
        self.0.end_call(allowance);
        verdict
    }

    /// What the last question about `position` has shown besides its answer.
    pub fn range(&self, position: &Position) -> Range {
        self.0.range(position)
    }
}
