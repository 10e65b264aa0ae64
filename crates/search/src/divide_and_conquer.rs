//! Split a problem into parts, solve the small ones, and combine the answers.
//!
//! A worker goes depth first and gives its largest waiting part to a worker that has none. Each
//! answer goes back to the worker that made the split, so combining is spread out too.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::options::Options;
use crate::team::{self, Cluster, ClusterError, Portable, Post, Reports, Seat, Worker};

/// A problem whose answer follows from the answers to its parts.
pub trait Problem: Sync {
    /// The whole problem, or a part of it.
    type Part: Send;
    /// The answer to a part.
    type Answer: Send;

    /// The whole problem.
    fn whole(&self) -> Self::Part;

    /// The parts of `part`, or none if it is small enough to solve.
    fn split(&self, part: &Self::Part) -> Vec<Self::Part>;

    /// Solves a part that was not split. Limits are looked at only between calls.
    fn solve(&self, part: Self::Part) -> Self::Answer;

    /// The answer to `part`, from the answers to its parts in the order that `split` gave them.
    fn combine(&self, part: Self::Part, answers: Vec<Self::Answer>) -> Self::Answer;
}

/// What a run came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<A> {
    /// The answer to the whole problem, unless a limit came first.
    pub answer: Option<A>,
    /// Parts split or solved, by all workers.
    pub nodes: u64,
}

/// Solves the problem on the threads of this process.
pub fn solve<P: Problem>(problem: &P, options: &Options) -> Outcome<P::Answer> {
    conclude(team::run(&options.start(), |seat| Divider::new(problem, seat)))
}

/// Like [`solve`], on every rank of `cluster`.
pub fn solve_on<P: Problem<Part: Portable, Answer: Portable>>(
    cluster: &Cluster,
    problem: &P,
    options: &Options,
) -> Result<Outcome<P::Answer>, ClusterError> {
    cluster.run(&options.start(), |seat| Divider::new(problem, seat)).map(conclude)
}

fn conclude<A>(team: Reports<Option<A>>) -> Outcome<A> {
    Outcome { answer: team.reports.into_iter().flatten().next(), nodes: team.nodes }
}

/// Where the answer to a part belongs.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Slot {
    worker: usize,
    split: usize,
    place: usize,
}

#[derive(Serialize, Deserialize)]
enum Message<T, A> {
    /// The whole problem has no slot.
    Part(T, Option<Slot>),
    Answer(A, Slot),
}

/// A part that waits for the answers to its own parts.
struct Split<P: Problem> {
    part: P::Part,
    slot: Option<Slot>,
    answers: Vec<Option<P::Answer>>,
    missing: usize,
}

struct Divider<'a, P: Problem> {
    problem: &'a P,
    index: usize,
    /// Largest first.
    waiting: VecDeque<(P::Part, Option<Slot>)>,
    splits: Vec<Option<Split<P>>>,
    /// Places in `splits` that can be used again.
    vacant: Vec<usize>,
    answer: Option<P::Answer>,
}

type PostOf<P> = Post<Message<<P as Problem>::Part, <P as Problem>::Answer>>;

impl<'a, P: Problem> Divider<'a, P> {
    fn new(problem: &'a P, seat: Seat) -> Divider<'a, P> {
        let waiting = (seat.index == 0).then(|| (problem.whole(), None)).into_iter().collect();
        Divider { problem, index: seat.index, waiting, splits: Vec::new(), vacant: Vec::new(), answer: None }
    }

    fn take_on(&mut self, part: P::Part, slot: Option<Slot>, post: &mut PostOf<P>) {
        let parts = self.problem.split(&part);
        if parts.is_empty() {
            return self.deliver(self.problem.solve(part), slot, post);
        }
        let split = self.vacant.pop().unwrap_or_else(|| {
            self.splits.push(None);
            self.splits.len() - 1
        });
        let answers: Vec<_> = parts.iter().map(|_| None).collect();
        self.splits[split] = Some(Split { part, slot, answers, missing: parts.len() });
        let slots = (0..parts.len()).map(|place| Some(Slot { worker: self.index, split, place }));
        self.waiting.extend(parts.into_iter().zip(slots).rev());
    }

    /// Puts an answer in its slot, and combines upward for as long as that completes a split.
    fn deliver(&mut self, mut answer: P::Answer, mut slot: Option<Slot>, post: &mut PostOf<P>) {
        while let Some(to) = slot {
            if to.worker != self.index {
                return post.send(to.worker, Message::Answer(answer, to));
            }
            let entry = &mut self.splits[to.split];
            let split = entry.as_mut().expect("a split stays until its last answer has come");
            split.answers[to.place] = Some(answer);
            split.missing -= 1;
            let Some(done) = entry.take_if(|split| split.missing == 0) else { return };
            self.vacant.push(to.split);
            (answer, slot) = (self.problem.combine(done.part, done.answers.into_iter().flatten().collect()), done.slot);
        }
        self.answer = Some(answer);
    }
}

impl<P: Problem> Worker for Divider<'_, P> {
    type Message = Message<P::Part, P::Answer>;
    type Cargo = ();
    type Report = Option<P::Answer>;

    fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    fn work(&mut self, nodes: u64, post: &mut PostOf<P>) -> u64 {
        for count in 0..nodes {
            let Some((part, slot)) = self.waiting.pop_back() else { return count };
            self.take_on(part, slot, post);
        }
        nodes
    }

    fn receive(&mut self, message: Self::Message, post: &mut PostOf<P>) {
        match message {
            Message::Part(part, slot) => self.waiting.push_front((part, slot)),
            Message::Answer(answer, slot) => self.deliver(answer, Some(slot), post),
        }
    }

    fn spare(&mut self, _: usize) -> Option<Self::Message> {
        let (part, slot) = (self.waiting.len() > 1).then(|| self.waiting.pop_front())??;
        Some(Message::Part(part, slot))
    }

    fn halt(&mut self, _: &mut PostOf<P>) {
        self.waiting.clear();
    }

    fn report(self, _: Option<()>) -> Self::Report {
        self.answer
    }
}
