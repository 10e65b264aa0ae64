//! Ranges that are saved as they narrow, and the work of the ranks other than 0.

use landgrab_game::Game;
use landgrab_search::{Cluster, ClusterError};

use super::batch;
use super::inquiry::Inquiry;
use super::provers::Provers;
use super::sites::Rows;
use super::trials::Trials;
use crate::options::Options;
use crate::prover::{CheckpointError, Job, JobError, Known, Prover, Question};
use crate::ranks::{Kind, Order, Role};
use crate::variant::for_gain;

impl Inquiry<'_> {
    /// Has `narrow` carry on from the job's checkpoint, and save its work.
    pub fn saved<T>(
        &mut self,
        question: Question,
        job: Job,
        narrow: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, JobError> {
        if job.resume.is_none() && job.save.is_none() && job.profile.is_none() {
            return Ok(narrow(self));
        }
        let (game, position) = (self.game, self.position);
        let known = job.resume.as_ref().map(|checkpoint| checkpoint.known.clone());
        let searched = if question == Question::Value { &for_gain(game) } else { game };
        let (options, job) = (self.provers.spare(self.options), Job { cluster: None, ..job });
        let mut prover = Prover::for_job(searched, position, &options, (job, question), self.provers.ledger.as_ref())?;
        if let Some(Known::Value(Some((_, Some(opening))), _)) = &known {
            searched.play(position, opening).map_err(|_| CheckpointError::Corrupt)?;
        }
        match known.clone() {
            // The checkpoint has no proofs of its ends, though it may have the lemmas.
            Some(known) if self.provers.ledger.is_some() => self.facts.unproved.push(known),
            Some(known) => self.facts.learn_ends(game, position, known),
            None => {}
        }
        known.into_iter().for_each(|known| prover.note(known));
        self.provers.saving = Some(prover);
        let found = narrow(self);
        self.provers.saving.take().map_or(Ok(()), |mut prover| prover.finish())?;
        Ok(found)
    }
}

/// The part of every rank but 0 in [`solve_job`](crate::solve_job) or after [`Analysis::attach`](crate::Analysis::attach), for
/// the same game. Of the options, `threads`, `memory` and `stop` count.
pub fn assist(cluster: &Cluster, game: &Game, options: &Options) -> Result<(), ClusterError> {
    let (mut provers, mut served) = (Provers::default(), None);
    loop {
        match cluster.broadcast(Order::Leave)? {
            Order::Leave => return Ok(()),
            Order::Solve => return Prover::assist(cluster, game, options),
            Order::Probe { prover, role, records, target } => {
                if served.replace(prover) != Some(prover) {
                    provers = Provers::with(None, records.then(Default::default));
                }
                let prover = if role == Role::Own { provers.own(game, options) } else { provers.reach(game, options) };
                prover.set_target(target);
                prover.serve(cluster, options)?;
            }
            Order::Batch(Kind::Rows) => batch::assist::<Rows>(cluster, game, &provers.spare(options))?,
            Order::Batch(Kind::Trials) => batch::assist::<Trials>(cluster, game, &provers.spare(options))?,
        }
    }
}
