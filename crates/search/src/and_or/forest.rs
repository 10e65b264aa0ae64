//! The tops of the searches in one process, which all its workers share.
//!
//! A worker searches one leaf as a task of its own. Frames of the task that grow expensive become
//! branches here, and any worker may then draw their next children. So no two workers take the same
//! child, none waits for another, and a search that stops loses nothing.

mod choice;
mod jobs;
mod loans;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};
use slotmap::SlotMap;

pub(super) use self::jobs::{Job, Work};
use super::cache::{Cache, Record};
use super::cutoff_stats::{Cost, CutoffStats, Trial};
use super::message::{Message, MessageOf};
use super::problem::{Problem, Role};
use super::shared_table::Costed;
use super::split::Split;
use super::statistics::Statistics;
use super::steps::{Mark, Steps};
use super::task::{Goal, Task, record_of};
use crate::sync::AtomicBool;

slotmap::new_key_type! {
    /// Names a vertex. It is never used again, so news of a vertex that has gone does no harm.
    pub(super) struct Id;
}

struct Vertex<P: Problem> {
    parent: Option<Id>,
    depth: usize,
    /// Unknown for most children that were named inside a task.
    node: Option<P::Node>,
    state: State<P>,
    trial: Trial,
    /// The chance that its parent will need the next child.
    passes: f32,
    /// For a branch, the worth of the best work under it for each `Taker`.
    best: [f32; 2],
}

enum State<P: Problem> {
    /// Not begun. It is to get this effort.
    Fresh(u32),
    Parked(Box<Task<P>>),
    /// With the worker in this seat.
    Running(usize),
    /// With this rank, which was last told this chance that it is needed.
    Lent(usize, f32),
    Open(Box<Branch<P>>),
}

struct Branch<P: Problem> {
    /// Absent while a worker draws from it.
    children: Option<P::Children>,
    record: Record<P>,
    named: u32,
    split: Split<Id>,
}

struct Root {
    vertex: Id,
    /// Which of the caller's roots it is, or serves.
    place: usize,
    /// The chance that its result is needed.
    need: f32,
    /// For a borrowed one, the rank that lent it and its name there.
    lender: Option<(usize, Id)>,
    /// Its cost when the lender last heard of it.
    told: Cost,
}

/// What is known about one of the caller's roots.
pub(super) struct Attempt<N> {
    pub weight: f32,
    pub nodes: u64,
    /// The child that last settled it.
    through: Option<N>,
    /// Its proof or its failure, until the caller takes it.
    result: Option<Option<Steps>>,
}

/// What the others know of a worker.
struct Seat {
    interrupt: Arc<AtomicBool>,
    /// Of its job, or 0 if it has none.
    priority: f32,
}

/// Why unfinished work is dropped.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Waste {
    Speculation,
    Restart,
}

pub(super) struct Forest<P: Problem> {
    vertices: SlotMap<Id, Vertex<P>>,
    roots: Vec<Root>,
    seats: Vec<Seat>,
    cutoffs: Box<CutoffStats>,
    /// The vertices that have been lent. Some may have gone.
    lent: Vec<Id>,
    /// By place.
    pub attempts: Vec<Attempt<P::Node>>,
    pub statistics: Statistics,
    /// How many nodes a worker could search while a loan goes out and comes back.
    pub toll: f32,
    /// The nodes in a worker's slice of time, as last measured.
    pub slice: u64,
    /// For other ranks.
    pub outbox: Vec<(usize, MessageOf<P>)>,
    pub updates: Vec<Costed<P>>,
}

impl<P: Problem> Vertex<P> {
    fn root((node, effort): Goal<P>, place: usize) -> Vertex<P> {
        let trial = Trial::new(Role::Must, 1.0, 0, place, Cost::default());
        let state = State::Fresh(effort);
        Vertex { parent: None, depth: 0, node: Some(node), state, trial, passes: 1.0, best: [0.0; 2] }
    }

    fn branch(&mut self) -> &mut Branch<P> {
        match &mut self.state {
            State::Open(branch) => branch,
            _ => unreachable!("only a branch has children"),
        }
    }
}

impl<P: Problem> Forest<P> {
    pub fn new() -> Forest<P> {
        Forest {
            vertices: SlotMap::with_key(),
            roots: Vec::new(),
            seats: Vec::new(),
            cutoffs: Box::default(),
            lent: Vec::new(),
            attempts: Vec::new(),
            statistics: Statistics::default(),
            toll: 0.0,
            slice: 1,
            outbox: Vec::new(),
            updates: Vec::new(),
        }
    }

    /// Makes room for one more worker.
    pub fn add_seat(&mut self) {
        self.seats.push(Seat { interrupt: Arc::new(AtomicBool::new(false)), priority: 0.0 });
    }

    pub fn interrupt_all(&self) {
        self.seats.iter().for_each(|seat| seat.interrupt.store(true, Ordering::Relaxed));
    }

    pub fn attempt(&mut self, place: usize) -> &mut Attempt<P::Node> {
        if place >= self.attempts.len() {
            self.attempts.resize_with(place + 1, || Attempt { weight: 1.0, nodes: 0, through: None, result: None });
        }
        &mut self.attempts[place]
    }

    /// Drops every root.
    pub fn clear(&mut self) {
        while let Some(root) = self.roots.pop() {
            self.cancel(root.vertex, Waste::Restart);
        }
        self.attempts.clear();
    }

    /// Makes `goal` the caller's root in `place`.
    pub fn plant(&mut self, place: usize, goal: Goal<P>) {
        if let Some(root) = self.remove_root(|root| root.place == place && root.lender.is_none()) {
            self.cancel(root.vertex, Waste::Restart);
        }
        let attempt = self.attempt(place);
        (attempt.through, attempt.result) = (None, None);
        let vertex = self.vertices.insert(Vertex::root(goal, place));
        self.roots.push(Root { vertex, place, need: 1.0, lender: None, told: Cost::default() });
    }

    /// Whether the caller waits for a root, and has no result to take.
    pub fn is_open(&self) -> bool {
        self.attempts.iter().all(|attempt| attempt.result.is_none())
            && self.roots.iter().any(|root| root.lender.is_none() && self.attempts[root.place].weight > 0.0)
    }

    /// The proof or the failure of the root in `place`, and the child that settled it.
    pub fn take_result(&mut self, place: usize) -> Option<(Option<Steps>, Option<P::Node>)> {
        let attempt = self.attempts.get_mut(place)?;
        Some((attempt.result.take()?, attempt.through.take()))
    }

    fn remove_root(&mut self, is_it: impl FnMut(&Root) -> bool) -> Option<Root> {
        self.roots.iter().position(is_it).map(|index| self.roots.remove(index))
    }

    /// Adds the next child of the branch `parent`. The caller must refresh it.
    fn add_child(&mut self, parent: Id, (role, likely, notes): (Role, f32, Steps), nodes: u64, state: State<P>) -> Id {
        let above = &mut self.vertices[parent];
        let trial = Trial::new(role, likely, above.branch().named - 1, above.trial.place, Cost::of(nodes));
        let (depth, passes) = (above.depth + 1, self.cutoffs.passes(&trial));
        let vertex = Vertex { parent: Some(parent), depth, node: None, state, trial, passes, best: [0.0; 2] };
        let id = self.vertices.insert(vertex);
        self.vertices[parent].branch().split.push(id, role, notes);
        id
    }

    /// Takes in the proof or the failure of a vertex, and settles what follows from it.
    fn settle(&mut self, problem: &P, cache: &mut Cache<P>, mut id: Id, mut proof: Option<Steps>) {
        while let Some(Vertex { parent, node, trial, .. }) = self.vertices.remove(id) {
            let Some(parent) = parent else { return self.settle_root(problem, cache, id, (node, trial.cost), proof) };
            self.cutoffs.observe(&trial, proof.is_some());
            if trial.role.is_settled_by(proof.is_some()) {
                self.note_through(parent, node);
            }
            let cost = if proof.is_some() { trial.cost } else { Cost { failed: trial.cost.nodes, ..trial.cost } };
            let needless = self.vertices[parent].branch().split.settle(id, proof, cost);
            self.statistics.speculation += needless.cost.count();
            let cancelled = needless.children.into_iter().map(|id| self.cancel(id, Waste::Speculation));
            let change = cancelled.fold(cost - trial.cost - needless.cost, |change, cancelled| change - cancelled);
            self.refresh(parent, change);
            let Some(result) = self.close(problem, cache, parent) else { return };
            (id, proof) = (parent, result);
        }
    }

    /// Stores a branch if it is settled, and gives its proof or its failure.
    fn close(&mut self, problem: &P, cache: &mut Cache<P>, id: Id) -> Option<Option<Steps>> {
        let vertex = &mut self.vertices[id];
        let (nodes, branch) = (vertex.trial.cost.count(), vertex.branch());
        let mut proof = branch.split.take_result()?;
        cache.store(problem, &branch.record, proof.as_mut().map(|steps| (steps, Mark::default())), nodes);
        Some(proof)
    }

    /// `node` has settled the vertex `id`, which matters if that is one of the caller's roots.
    fn note_through(&mut self, id: Id, node: Option<P::Node>) {
        if let Some(root) = self.roots.iter().find(|root| root.vertex == id && root.lender.is_none()) {
            self.attempts[root.place].through = node;
        }
    }

    fn settle_root(
        &mut self,
        problem: &P,
        cache: &mut Cache<P>,
        id: Id,
        (node, cost): (Option<P::Node>, Cost),
        mut proof: Option<Steps>,
    ) {
        let Some(root) = self.remove_root(|root| root.vertex == id) else { return };
        if let Some((lender, loan)) = root.lender {
            return self.outbox.push((lender, Message::Repay(loan, proof, cost)));
        }
        // A first look is as quick as the table, but the caller needs a lemma to point to.
        if let (Some(node), Some(steps)) = (node, proof.as_mut().filter(|steps| steps.bytes != [P::CITE]))
            && cache.is_recording()
        {
            cache.store(problem, &record_of(problem, &node, 0), Some((steps, Mark::default())), 1);
        }
        self.attempts[root.place].result = Some(proof);
    }

    /// Drops a vertex and all under it, and says what they had cost. They are unfinished, so
    /// nothing of them is stored.
    fn cancel(&mut self, id: Id, waste: Waste) -> Cost {
        let cost = self.vertices[id].trial.cost;
        let (mut doomed, mut elsewhere, mut openings) = (vec![id], 0, 0);
        while let Some(id) = doomed.pop() {
            let Some(Vertex { state, trial, .. }) = self.vertices.remove(id) else { continue };
            match state {
                State::Fresh(_) => {}
                State::Parked(task) => openings += task.openings(),
                State::Running(seat) => self.seats[seat].interrupt.store(true, Ordering::Relaxed),
                State::Lent(borrower, _) => {
                    elsewhere += trial.cost.count();
                    self.outbox.push((borrower, Message::Recall(id, waste)));
                }
                State::Open(branch) => {
                    openings += branch.record.opening;
                    doomed.extend(branch.split.children());
                }
            }
        }
        match waste {
            // A borrower counts its own.
            Waste::Speculation => self.statistics.speculation += cost.count().saturating_sub(elsewhere),
            Waste::Restart => self.statistics.restarts += openings,
        }
        cost
    }
}
