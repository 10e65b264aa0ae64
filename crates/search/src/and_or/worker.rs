//! One worker's share of a proof.
//!
//! A worker without work borrows a child from a busy one, and searches it as a task of its own. A
//! task that must wait for a lent child is put aside, and its worker borrows in turn. Each worker
//! has its own table, and tells the others of the results that were expensive.

use std::collections::VecDeque;
use std::sync::MutexGuard;

use serde::{Deserialize, Serialize};

use super::cache::{Cache, Update};
use super::lemmas::{Archive, Log, Steps};
use super::problem::Problem;
use super::split::Loan;
use super::table::Place;
use super::task::Task;
use crate::team::{self, Post, Seat};

/// The most children in one loan.
const MOST_LENT: usize = 32;
/// How many frames are tried for one loan.
const OFFERS: usize = 8;
/// How many recalls are remembered, in case one has overtaken its loan.
const RECALLS_KEPT: usize = 64;
/// A result is shared if it cost this many nodes for each worker that must store it.
const WORTH_SHARING: u64 = 2;
/// Each worker sends about one message of updates in this many nodes.
const NODES_PER_UPDATE: u64 = 128;

#[derive(Serialize, Deserialize)]
pub(super) enum Message<N, K, S> {
    /// Nodes to prove, each with its effort.
    Lend(Vec<(Loan, N, u32)>),
    /// The borrower has found other work since it asked.
    Decline(Vec<Loan>),
    Recall(Loan),
    /// A proof or a failure, and the nodes that it cost.
    Repay(Loan, Option<Steps>, u64),
    Update(Vec<Update<K, S>>),
    /// For worker 0 to keep.
    Lemmas(Log),
}

type MessageOf<P> = Message<<P as Problem>::Node, <P as Problem>::Key, <P as Problem>::Standing>;

/// What a worker keeps from one run to the next.
pub(super) struct WorkerState<P: Problem> {
    pub cache: Cache<P>,
    /// Worker 0 has the root of the search, and every worker's lemmas.
    pub root: Option<Task<P>>,
    pub archive: Archive,
    /// Oldest first, which is also the order of their urgency.
    borrowed: Vec<(Loan, Task<P>)>,
    recalls: VecDeque<Loan>,
    loans_made: u64,
    /// Whether the others have heard what this worker learnt by itself.
    pub introduced: bool,
}

impl<P: Problem> WorkerState<P> {
    pub fn new(memory: usize, record: bool) -> WorkerState<P> {
        WorkerState {
            cache: Cache::new(memory, record),
            root: None,
            archive: Archive::default(),
            borrowed: Vec::new(),
            recalls: VecDeque::new(),
            loans_made: 0,
            introduced: false,
        }
    }

    /// Drops all tasks. Every worker must, before the next run: the problem may have changed.
    pub fn clear(&mut self) {
        self.root = None;
        self.borrowed.clear();
        self.cache.recalled.clear();
    }

    pub fn archive_own(&mut self) {
        self.cache.log.take().into_iter().for_each(|log| self.archive.add(log));
    }

    fn tasks(&mut self) -> (impl Iterator<Item = &mut Task<P>>, &mut Cache<P>) {
        (self.root.iter_mut().chain(self.borrowed.iter_mut().map(|(_, task)| task)), &mut self.cache)
    }

    fn has_work(&self) -> bool {
        let mut tasks = self.root.iter().chain(self.borrowed.iter().map(|(_, task)| task));
        tasks.any(|task| !task.is_done() && !task.is_blocked())
    }
}

/// A worker, for one run.
pub(super) struct Worker<'a, P: Problem> {
    problem: &'a P,
    state: MutexGuard<'a, WorkerState<P>>,
    seat: Seat,
    /// How many nodes a worker could search while a loan goes out and comes back.
    toll: f32,
    halted: bool,
    nodes_since_update: u64,
    /// Nodes looked at while lending, not yet counted.
    glanced: u64,
}

impl<'a, P: Problem> Worker<'a, P> {
    pub fn new(problem: &'a P, mut state: MutexGuard<'a, WorkerState<P>>, seat: Seat) -> Worker<'a, P> {
        if !std::mem::replace(&mut state.introduced, true) && seat.workers > 1 {
            // Every worker stores every update, so a larger team must be choosier.
            let cache = &mut state.cache;
            if seat.index > 0 {
                cache.log = Log::of_worker(seat.index);
            }
            cache.worth_sharing = WORTH_SHARING * (seat.workers as u64 - 1);
            cache.updates = cache.table.more_expensive_than(cache.worth_sharing).collect();
        }
        Worker { problem, state, seat, toll: 0.0, halted: false, nodes_since_update: 0, glanced: 0 }
    }

    fn send_updates(&mut self, post: &mut Post<MessageOf<P>>) {
        self.nodes_since_update = 0;
        let (cache, Seat { index, workers, .. }) = (&mut self.state.cache, self.seat);
        if !cache.updates.is_empty() {
            (1..workers).for_each(|step| post.send((index + step) % workers, Message::Update(cache.updates.clone())));
            cache.updates.clear();
        }
        if let Some(log) = (index > 0).then(|| cache.log.take()).flatten() {
            post.send(0, Message::Lemmas(log));
        }
    }

    fn send_recalls(&mut self, post: &mut Post<MessageOf<P>>) {
        self.state.cache.recalled.drain(..).for_each(|loan| post.send(loan.borrower, Message::Recall(loan)));
    }
}

impl<P: Problem> team::Worker for Worker<'_, P> {
    type Message = MessageOf<P>;
    type Cargo = ();
    type Report = ();

    fn is_busy(&self) -> bool {
        !self.halted && (self.state.has_work() || !self.state.cache.recalled.is_empty())
    }

    fn work(&mut self, nodes: u64, post: &mut Post<Self::Message>) -> u64 {
        self.toll = nodes as f32 * self.seat.round_trip;
        let WorkerState { cache, root, borrowed, .. } = &mut *self.state;
        let mut count = root.as_mut().map_or(0, |task| task.run(self.problem, cache, nodes, true));
        borrowed.retain_mut(|(loan, task)| {
            if count < nodes {
                count += task.run(self.problem, cache, nodes - count, false);
            }
            if task.is_done() {
                post.send(loan.lender, Message::Repay(*loan, task.take_proof(), task.nodes));
            }
            !task.is_done()
        });
        if root.as_ref().is_some_and(Task::is_done) {
            post.halt();
        }
        self.nodes_since_update += count;
        if self.nodes_since_update >= NODES_PER_UPDATE * (self.seat.workers as u64 - 1) {
            self.send_updates(post);
        }
        self.send_recalls(post);
        count + std::mem::take(&mut self.glanced)
    }

    fn receive(&mut self, message: Self::Message, post: &mut Post<Self::Message>) {
        let state: &mut WorkerState<P> = &mut self.state;
        match message {
            Message::Lend(children) if state.has_work() => {
                let loans: Vec<Loan> = children.iter().map(|(loan, ..)| *loan).collect();
                post.send(loans[0].lender, Message::Decline(loans));
            }
            Message::Lend(children) => {
                let wanted = children.into_iter().filter(|(loan, ..)| !state.recalls.contains(loan));
                state.borrowed.extend(wanted.map(|(loan, node, effort)| (loan, Task::new(node, effort, &state.cache))));
            }
            Message::Decline(loans) => {
                state.tasks().0.for_each(|task| loans.iter().for_each(|&loan| task.take_back(loan)))
            }
            Message::Recall(loan) => {
                state
                    .borrowed
                    .extract_if(.., |(held, _)| *held == loan)
                    .for_each(|(_, mut task)| task.abandon(&mut state.cache, 0));
                state.recalls.truncate(RECALLS_KEPT);
                state.recalls.push_front(loan);
            }
            Message::Repay(loan, proof, nodes) => {
                let (mut tasks, cache) = state.tasks();
                if let Some(task) = tasks.find(|task| task.has_lent(loan)) {
                    task.repay(cache, loan, proof, nodes);
                }
            }
            Message::Update(updates) => {
                for (entry, nodes) in updates {
                    state.cache.table.store(self.problem, Place::of::<P>(&entry.key), entry, nodes);
                }
            }
            Message::Lemmas(log) => state.archive.add(log),
        }
        self.send_recalls(post);
    }

    fn spare(&mut self, borrower: usize) -> Option<Self::Message> {
        // An offer may turn out to have no child left that needs a search.
        for _ in (0..OFFERS).filter(|_| !self.halted) {
            let (first, lender) = (self.state.loans_made, self.seat.index);
            let (tasks, cache) = self.state.tasks();
            let offers = tasks.filter_map(|task| task.offer(&cache.cutoffs, self.toll).map(|offer| (task, offer)));
            let (task, offer) = offers.max_by(|a, b| a.1.worth.total_cmp(&b.1.worth))?;
            // Small children go several at a time, to be worth the toll.
            let count = ((self.toll / offer.size) as usize).clamp(1, MOST_LENT) as u64;
            let lend = |loan: Loan| {
                let child = task.lend(self.problem, cache, offer, loan, &mut self.glanced)?;
                Some((loan, child.node, child.effort))
            };
            let children: Vec<_> =
                (first..first + count).map(|number| Loan { lender, borrower, number }).map_while(lend).collect();
            self.state.loans_made += count;
            if !children.is_empty() {
                return Some(Message::Lend(children));
            }
        }
        None
    }

    /// Tasks are only put aside: the next run carries on with them.
    fn halt(&mut self, post: &mut Post<Self::Message>) {
        self.halted = true;
        self.send_updates(post);
        self.send_recalls(post);
    }

    fn report(self, _: Option<()>) {}
}
