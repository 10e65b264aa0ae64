//! Separate questions about one position, shared among the threads and the ranks that there are.

use std::time::Duration;

use landgrab_game::{Game, Position};
use landgrab_search::tasks::{self, Task};
use landgrab_search::{Cluster, ClusterError, Portable};

use crate::allowance::Allowance;
use crate::options::Options;
use crate::ranks::{Kind, Order, Ranks};

/// A list of questions, with all that they need but the game and the position.
pub(super) trait Batch: Portable + Sync {
    const KIND: Kind;
    type Found: Portable + Send;

    fn count(&self) -> usize;

    /// Answers one. `options` has its part of the threads and the memory, and `allowance` is that of them all.
    fn answer(
        &self,
        task: Task,
        game: &Game,
        position: &Position,
        options: &Options,
        allowance: &Allowance,
    ) -> Self::Found;
}

/// Those who answer batches about one position.
#[derive(Clone, Copy)]
pub(super) struct Team<'a> {
    pub game: &'a Game,
    pub position: &'a Position,
    pub options: &'a Options,
    pub ranks: Option<&'a Ranks>,
}

/// A batch as it goes to other ranks, with the time and the nodes that each has for it.
type Parcel<B> = Option<(B, Position, Option<Duration>, Option<u64>)>;

impl Team<'_> {
    /// The answers in order. Those that the allowance did not reach are `None`.
    pub fn answer<B: Batch>(&self, batch: B, allowance: &Allowance) -> Vec<Option<B::Found>> {
        let count = batch.count();
        let Some(ranks) = self.ranks.filter(|_| count > 1 && !allowance.is_spent()) else {
            let answer = |task: Task| self.one(&batch, task, allowance);
            return tasks::run(count, &allowance.for_tasks(self.options.threads), answer)
                .into_iter()
                .map(Option::flatten)
                .collect();
        };
        let found = ranks.attempt(allowance, |cluster| {
            cluster.broadcast(Order::Batch(B::KIND))?;
            let nodes = allowance.nodes().map(|nodes| nodes / cluster.ranks() as u64);
            let parcel = Some((batch, self.position.clone(), allowance.time_left(), nodes));
            let (batch, ..) = cluster.broadcast::<Parcel<B>>(parcel)?.expect("it is our own");
            self.answer_on(cluster, &batch, &nodes.map_or(allowance.clone(), |nodes| allowance.for_nodes(nodes)))
        });
        found.unwrap_or_else(|| (0..count).map(|_| None).collect())
    }

    fn one<B: Batch>(&self, batch: &B, task: Task, allowance: &Allowance) -> Option<B::Found> {
        let options =
            Options { threads: task.threads, memory: self.options.memory / task.at_once, ..self.options.clone() };
        (!allowance.is_spent()).then(|| batch.answer(task, self.game, self.position, &options, &allowance.unheard()))
    }

    fn answer_on<B: Batch>(
        &self,
        cluster: &Cluster,
        batch: &B,
        allowance: &Allowance,
    ) -> Result<Vec<Option<B::Found>>, ClusterError> {
        let answer = |task: Task| (self.one(batch, task, allowance), cluster.rank(), allowance.nodes_spent());
        let found = tasks::run_on(cluster, batch.count(), &allowance.for_tasks(self.options.threads), answer)?;
        // A rank's count runs on from one answer to the next.
        let mut nodes = vec![0; cluster.ranks()];
        found.iter().flatten().for_each(|&(_, rank, spent)| nodes[rank] = spent.max(nodes[rank]));
        allowance.spend(nodes[1..].iter().sum());
        Ok(found.into_iter().map(|found| found?.0).collect())
    }
}

/// Another rank's part in [`Team::answer`].
pub(super) fn assist<B: Batch>(cluster: &Cluster, game: &Game, options: &Options) -> Result<(), ClusterError> {
    let parcel = cluster.broadcast::<Parcel<B>>(None)?;
    let (batch, position, time_limit, node_limit) = parcel.ok_or(ClusterError::Garbled("an empty batch".into()))?;
    let options = &Options { time_limit, node_limit, progress: None, ..options.clone() };
    Team { game, position: &position, options, ranks: None }
        .answer_on(cluster, &batch, &Allowance::new(options))
        .map(drop)
}

/// The share of the time for a task. Most end early, so each may take a little more than an even share.
pub(super) fn fair_share(task: Task) -> f64 {
    1.5 / (task.left as f64 + 0.5)
}
