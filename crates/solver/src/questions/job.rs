//! Ranges that are saved as they narrow, and the work of the ranks other than 0.

use landgrab_game::{Firm, Game};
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
        let (game, position) = (self.game, self.position);
        let known = job.resume.as_ref().map(|checkpoint| checkpoint.known.clone());
        let searched = if question == Question::Value { &for_gain(game) } else { game };
        let job = Job { certify: false, cluster: None, ..job };
        let mut prover = Prover::for_job(searched, position, &self.provers.spare(self.options), job, question)?;
        match known.clone() {
            Some(Known::Value(floor, ceiling)) => {
                let opening = floor.as_ref().and_then(|(_, opening)| opening.as_ref());
                opening
                    .map(|bundle| searched.play(position, bundle))
                    .transpose()
                    .map_err(|_| CheckpointError::Corrupt)?;
                floor.into_iter().for_each(|(gain, opening)| self.facts.learn_floor(game, position, gain, opening));
                ceiling.into_iter().for_each(|gain| self.facts.learn_ceiling(game, position, gain));
            }
            Some(Known::Budget(loses, wins)) => {
                let ends = loses.map(|cash| (cash, false)).into_iter().chain(wins.map(|cash| (cash, true)));
                ends.for_each(|(cash, wins)| self.facts.learn_cash(game, position, Firm::Us, cash, wins));
            }
            _ => {}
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
            Order::Probe { prover, role, target } => {
                if served.replace(prover) != Some(prover) {
                    provers = Provers::default();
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
