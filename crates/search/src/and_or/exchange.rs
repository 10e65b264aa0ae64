//! One rank's side of a shared proof, as a state machine that knows nothing of networks or threads.
//!
//! Rank 0 resumes and pauses the others, and brokers their loans. A paused rank keeps its forest and
//! holds any messages about loans, so the next run carries on where this one stopped.

use std::time::Duration;

use super::archive::Archive;
use super::broker::{Broker, Match};
use super::cache::Cache;
use super::forest::Forest;
use super::message::{Message, MessageOf, Tally};
use super::problem::Problem;
use super::table::Place;

/// The broker hears when a priority has moved by this much.
const NEWS: f32 = 0.1;
/// A rank sends its tally and its results this long apart for each rank, so that none gets too many messages.
const PERIOD_PER_RANK: Duration = Duration::from_micros(50);
const LEAST_PERIOD: Duration = Duration::from_micros(800);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Running,
    /// The run is over, but the workers' lemmas have not been sent.
    Pausing,
    Paused,
    Dismissed,
}

pub(super) struct Exchange<P: Problem> {
    rank: usize,
    ranks: usize,
    pub phase: Phase,
    /// For first looks at children to lend, and for the branches that a message settles.
    pub cache: Cache<P>,
    archive: Archive,
    /// How many slices of work pass before a message is answered.
    round_trip: f32,
    search: u64,
    held: Vec<(usize, MessageOf<P>)>,
    /// The level and the offer that the broker knows, unless it must be told anyway.
    told: Option<[f32; 2]>,
    answered: bool,
    due: Duration,
    /// Whether this rank, or on rank 0 any rank, has been asked to stop.
    pub stopped: bool,
    /// These are of use on rank 0 only.
    broker: Broker,
    pub unpaused: usize,
}

impl<P: Problem> Exchange<P> {
    pub fn new((rank, ranks): (usize, usize), round_trip: f32, cache: Cache<P>, archive: Archive) -> Exchange<P> {
        Exchange {
            rank,
            ranks,
            phase: Phase::Paused,
            cache,
            archive,
            round_trip,
            search: 0,
            held: Vec::new(),
            told: None,
            answered: false,
            due: Duration::ZERO,
            stopped: false,
            broker: Broker::new(ranks),
            unpaused: 0,
        }
    }

    fn tell_others(&self, forest: &mut Forest<P>, message: impl Fn() -> MessageOf<P>) {
        forest.outbox.extend((1..self.ranks).map(|step| ((self.rank + step) % self.ranks, message())));
    }

    /// Rank 0 begins a run.
    pub fn resume(&mut self, problem: &P, forest: &mut Forest<P>, search: u64) {
        let weights: Vec<_> = forest.attempts.iter().map(|attempt| attempt.weight).collect();
        self.tell_others(forest, || Message::Resume(search, weights.clone(), self.archive.clock()));
        (self.search, self.stopped) = (search, false);
        self.carry_on(problem, forest);
    }

    /// Rank 0 ends it.
    pub fn pause(&mut self, forest: &mut Forest<P>) {
        self.tell_others(forest, || Message::Pause);
        (self.phase, self.unpaused) = (Phase::Paused, self.ranks - 1);
    }

    /// Another rank answers that, once its workers have stopped.
    pub fn confirm_pause(&mut self, problem: &P, forest: &mut Forest<P>) {
        self.share(problem, forest);
        forest.outbox.push((0, Message::Paused));
        self.phase = Phase::Paused;
    }

    fn carry_on(&mut self, problem: &P, forest: &mut Forest<P>) {
        (self.phase, self.due) = (Phase::Running, Duration::ZERO);
        for (from, message) in std::mem::take(&mut self.held) {
            self.receive(problem, forest, from, message);
        }
    }

    pub fn receive(&mut self, problem: &P, forest: &mut Forest<P>, from: usize, message: MessageOf<P>) {
        match message {
            Message::Resume(search, weights, clock) => {
                self.archive.set_epoch(clock);
                if std::mem::replace(&mut self.search, search) != search {
                    forest.clear();
                }
                weights.into_iter().enumerate().for_each(|(place, weight)| forest.attempt(place).weight = weight);
                self.carry_on(problem, forest);
            }
            Message::Pause => self.phase = Phase::Pausing,
            Message::Paused => self.unpaused -= 1,
            Message::Lemmas(chunks) => chunks.iter().for_each(|chunk| self.archive.add(chunk.last, &chunk.bytes)),
            Message::Dismiss => self.phase = Phase::Dismissed,
            Message::Tally(Tally { statistics, nodes, stopped }) => {
                forest.statistics += statistics;
                nodes.into_iter().enumerate().for_each(|(place, nodes)| forest.attempt(place).nodes += nodes);
                self.stopped |= stopped;
            }
            Message::Update(results) => {
                for result in results {
                    self.cache.table.store(problem, Place::of::<P>(&result.0.key), result);
                }
            }
            Message::Export(bytes) => problem.import(&mut self.cache.scratch, &bytes),
            // A paused rank must make no lemma, since rank 0 takes it to have sent them all.
            message if self.phase != Phase::Running => self.held.push((from, message)),
            Message::Status { level, offer, answered } => self.broker.hear(from, level, offer, answered),
            Message::Match(borrower, least) => {
                let loan = forest.lend(problem, &mut self.cache, borrower, least);
                forest.outbox.push((borrower, Message::Lend(self.search, loan)));
                self.told = None;
            }
            Message::Lend(search, loan) => {
                loan.into_iter().filter(|_| search == self.search).for_each(|loan| forest.borrow(from, loan));
                (self.told, self.answered) = (None, true);
            }
            Message::Need(loan, need) => forest.set_need(from, loan, need),
            Message::Recall(loan, waste) => forest.recall(from, loan, waste),
            Message::Grown(loan, cost) => forest.set_cost(loan, cost),
            Message::Repay(loan, proof, cost) => forest.repay(problem, &mut self.cache, loan, proof, cost),
        }
        forest.collect(&mut self.cache);
    }

    /// Does what is due at this time, and gives the messages for other ranks.
    pub fn tick(&mut self, problem: &P, forest: &mut Forest<P>, now: Duration) -> Vec<(usize, MessageOf<P>)> {
        while self.phase == Phase::Running {
            forest.toll = forest.slice as f32 * self.round_trip;
            forest.report_on_loans();
            self.send_status(forest);
            while let Some(Match { lender, borrower, least }) =
                (self.rank == 0).then(|| self.broker.next_match()).flatten()
            {
                forest.outbox.push((lender, Message::Match(borrower, least)));
            }
            if now >= self.due {
                self.due = now + (PERIOD_PER_RANK * self.ranks as u32).max(LEAST_PERIOD);
                self.share(problem, forest);
            }
            let own: Vec<_> = forest.outbox.extract_if(.., |(to, _)| *to == self.rank).collect();
            if own.is_empty() {
                break;
            }
            own.into_iter().for_each(|(_, message)| self.receive(problem, forest, self.rank, message));
        }
        std::mem::take(&mut forest.outbox)
    }

    fn send_status(&mut self, forest: &mut Forest<P>) {
        let now @ [level, offer] = [forest.level(), forest.offer()];
        let is_news = |(old, new): (f32, f32)| (old - new).abs() >= NEWS || (old == 0.0) != (new == 0.0);
        if self.told.is_none_or(|told| told.into_iter().zip(now).any(is_news)) {
            self.told = Some(now);
            forest.outbox.push((0, Message::Status { level, offer, answered: std::mem::take(&mut self.answered) }));
        }
    }

    /// Sends the others this rank's expensive results, and rank 0 its lemmas and its tally.
    fn share(&mut self, problem: &P, forest: &mut Forest<P>) {
        let results = std::mem::take(&mut forest.updates);
        if !results.is_empty() {
            self.tell_others(forest, || Message::Update(results.clone()));
        }
        let mut bytes = Vec::new();
        problem.export(&mut self.cache.scratch, self.cache.worth_sharing, &mut bytes);
        if !bytes.is_empty() {
            self.tell_others(forest, || Message::Export(bytes.clone()));
        }
        let chunks = if self.rank > 0 { self.archive.drain() } else { Vec::new() };
        if !chunks.is_empty() {
            forest.outbox.push((0, Message::Lemmas(chunks)));
        }
        if self.rank > 0 && (forest.statistics != Default::default() || self.stopped) {
            let nodes = forest.attempts.iter_mut().map(|attempt| std::mem::take(&mut attempt.nodes)).collect();
            let tally = Tally { statistics: std::mem::take(&mut forest.statistics), nodes, stopped: self.stopped };
            forest.outbox.push((0, Message::Tally(tally)));
        }
    }
}
