//! One worker's share of a proof.
//!
//! A worker without work borrows a child from a busy one, and searches it as a task of its own. A
//! task that must wait for a lent child is put aside, and its worker borrows in turn. Each worker
//! has its own table, and tells the others of the results that were dear.

use std::collections::VecDeque;
use std::sync::MutexGuard;

use serde::{Deserialize, Serialize};

use super::Problem;
use super::lemmas::{Archive, Log, Steps};
use super::lore::{Lore, News};
use super::split::Loan;
use super::table::Place;
use super::task::Task;
use crate::team::{Post, Seat, Worker};

/// The most children in one loan.
const MOST_LENT: usize = 32;
/// How many frames are tried for one loan.
const OFFERS: usize = 8;
/// How many recalls are remembered, in case one has overtaken its loan.
const RECALLS_KEPT: usize = 64;
/// A result is news if it cost this many nodes for each worker that must store it.
const NEWSWORTHY: u64 = 2;
/// Each worker sends about one message of news in this many nodes.
const NODES_PER_NEWS: u64 = 128;

#[derive(Serialize, Deserialize)]
pub(super) enum Message<N, K, S> {
    /// Nodes to prove, each with its effort.
    Lend(Vec<(Loan, N, u32)>),
    /// The borrower has found other work since it asked.
    Decline(Vec<Loan>),
    Recall(Loan),
    /// A proof or a failure, and the nodes that it cost.
    Repay(Loan, Option<Steps>, u64),
    News(Vec<News<K, S>>),
    /// For worker 0 to keep.
    Lemmas(Log),
}

type MessageOf<P> = Message<<P as Problem>::Node, <P as Problem>::Key, <P as Problem>::Standing>;

/// What a worker keeps from one run to the next.
pub(super) struct Desk<P: Problem> {
    pub lore: Lore<P>,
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

impl<P: Problem> Desk<P> {
    pub fn new(memory: usize, record: bool) -> Desk<P> {
        Desk {
            lore: Lore::new(memory, record),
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
        self.lore.recalled.clear();
    }

    pub fn archive_own(&mut self) {
        self.lore.log.take().into_iter().for_each(|log| self.archive.add(log));
    }

    fn tasks(&mut self) -> (impl Iterator<Item = &mut Task<P>>, &mut Lore<P>) {
        (self.root.iter_mut().chain(self.borrowed.iter_mut().map(|(_, task)| task)), &mut self.lore)
    }

    fn has_work(&self) -> bool {
        let mut tasks = self.root.iter().chain(self.borrowed.iter().map(|(_, task)| task));
        tasks.any(|task| !task.is_done() && !task.is_blocked())
    }
}

/// A desk at work, for one run.
pub(super) struct Clerk<'a, P: Problem> {
    problem: &'a P,
    desk: MutexGuard<'a, Desk<P>>,
    seat: Seat,
    /// How many nodes a worker could search while a loan goes out and comes back.
    toll: f32,
    halted: bool,
    nodes_since_news: u64,
    /// Nodes looked at while lending, not yet counted.
    glanced: u64,
}

impl<'a, P: Problem> Clerk<'a, P> {
    pub fn new(problem: &'a P, mut desk: MutexGuard<'a, Desk<P>>, seat: Seat) -> Clerk<'a, P> {
        if !std::mem::replace(&mut desk.introduced, true) && seat.workers > 1 {
            // Every worker stores every piece of news, so a larger team must be choosier.
            let lore: &mut Lore<P> = &mut desk.lore;
            if seat.index > 0 {
                lore.log = Log::of_worker(seat.index);
            }
            lore.newsworthy = NEWSWORTHY * (seat.workers as u64 - 1);
            lore.news = lore.table.dearer_than(lore.newsworthy).collect();
        }
        Clerk { problem, desk, seat, toll: 0.0, halted: false, nodes_since_news: 0, glanced: 0 }
    }

    fn send_news(&mut self, post: &mut Post<MessageOf<P>>) {
        self.nodes_since_news = 0;
        let (lore, Seat { index, workers, .. }) = (&mut self.desk.lore, self.seat);
        if !lore.news.is_empty() {
            (1..workers).for_each(|step| post.send((index + step) % workers, Message::News(lore.news.clone())));
            lore.news.clear();
        }
        if let Some(log) = (index > 0).then(|| lore.log.take()).flatten() {
            post.send(0, Message::Lemmas(log));
        }
    }

    fn send_recalls(&mut self, post: &mut Post<MessageOf<P>>) {
        self.desk.lore.recalled.drain(..).for_each(|loan| post.send(loan.borrower, Message::Recall(loan)));
    }
}

impl<P: Problem> Worker for Clerk<'_, P> {
    type Message = MessageOf<P>;
    type Cargo = ();
    type Report = ();

    fn is_busy(&self) -> bool {
        !self.halted && (self.desk.has_work() || !self.desk.lore.recalled.is_empty())
    }

    fn work(&mut self, nodes: u64, post: &mut Post<Self::Message>) -> u64 {
        self.toll = nodes as f32 * self.seat.round_trip;
        let Desk { lore, root, borrowed, .. } = &mut *self.desk;
        let mut count: u64 = root.as_mut().map_or(0, |task| task.run(self.problem, lore, nodes, true));
        borrowed.retain_mut(|(loan, task)| {
            if count < nodes {
                count += task.run(self.problem, lore, nodes - count, false);
            }
            if task.is_done() {
                post.send(loan.lender, Message::Repay(*loan, task.take_proof(), task.nodes));
            }
            !task.is_done()
        });
        if root.as_ref().is_some_and(Task::is_done) {
            post.halt();
        }
        self.nodes_since_news += count;
        if self.nodes_since_news >= NODES_PER_NEWS * (self.seat.workers as u64 - 1) {
            self.send_news(post);
        }
        self.send_recalls(post);
        count + std::mem::take(&mut self.glanced)
    }

    fn receive(&mut self, message: Self::Message, post: &mut Post<Self::Message>) {
        let desk: &mut Desk<P> = &mut self.desk;
        match message {
            Message::Lend(children) if desk.has_work() => {
                let loans: Vec<Loan> = children.iter().map(|(loan, ..)| *loan).collect();
                post.send(loans[0].lender, Message::Decline(loans));
            }
            Message::Lend(children) => {
                let wanted = children.into_iter().filter(|(loan, ..)| !desk.recalls.contains(loan));
                desk.borrowed.extend(wanted.map(|(loan, node, effort)| (loan, Task::new(node, effort, &desk.lore))));
            }
            Message::Decline(loans) => {
                desk.tasks().0.for_each(|task| loans.iter().for_each(|&loan| task.take_back(loan)))
            }
            Message::Recall(loan) => {
                desk.borrowed
                    .extract_if(.., |(held, _)| *held == loan)
                    .for_each(|(_, mut task)| task.abandon(&mut desk.lore, 0));
                desk.recalls.truncate(RECALLS_KEPT);
                desk.recalls.push_front(loan);
            }
            Message::Repay(loan, proof, nodes) => {
                let (mut tasks, lore) = desk.tasks();
                if let Some(task) = tasks.find(|task| task.has_lent(loan)) {
                    task.repay(lore, loan, proof, nodes);
                }
            }
            Message::News(news) => {
                for (entry, nodes) in news {
                    desk.lore.table.store(self.problem, Place::of::<P>(&entry.key), entry, nodes);
                }
            }
            Message::Lemmas(log) => desk.archive.add(log),
        }
        self.send_recalls(post);
    }

    fn spare(&mut self, borrower: usize) -> Option<Self::Message> {
        // An offer may turn out to have no child left that needs a search.
        for _ in (0..OFFERS).filter(|_| !self.halted) {
            let (first, lender): (u64, usize) = (self.desk.loans_made, self.seat.index);
            let (tasks, lore) = self.desk.tasks();
            let offers = tasks.filter_map(|task| task.offer(&lore.odds, self.toll).map(|offer| (task, offer)));
            let (task, offer) = offers.max_by(|a, b| a.1.worth.total_cmp(&b.1.worth))?;
            // Small children go several at a time, to be worth the toll.
            let count: u64 = ((self.toll / offer.size) as usize).clamp(1, MOST_LENT) as u64;
            let lend = |loan: Loan| {
                let child = task.lend(self.problem, lore, offer, loan, &mut self.glanced)?;
                Some((loan, child.node, child.effort))
            };
            let children: Vec<_> =
                (first..first + count).map(|number| Loan { lender, borrower, number }).map_while(lend).collect();
            self.desk.loans_made += count;
            if !children.is_empty() {
                return Some(Message::Lend(children));
            }
        }
        None
    }

    /// Tasks are only put aside: the next run carries on with them.
    fn halt(&mut self, post: &mut Post<Self::Message>) {
        self.halted = true;
        self.send_news(post);
        self.send_recalls(post);
    }

    fn report(self, _: Option<()>) {}
}
