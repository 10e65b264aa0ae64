//! How a worker takes a job from the forest, and hands it in after a slice of work.

use std::sync::atomic::Ordering;

use super::choice::{Choice, Taker};
use super::{Branch, Forest, Id, State};
use crate::and_or::cache::Cache;
use crate::and_or::cutoff_stats::Cost;
use crate::and_or::problem::{Child, Notes, Problem};
use crate::and_or::split::Split;
use crate::and_or::steps::Steps;
use crate::and_or::task::{Running, Shed, Task};

/// Deeper frames stay in their task, since each choice walks down from the root.
const DEEPEST: usize = 512;

pub(in crate::and_or) struct Job<P: Problem> {
    vertex: Id,
    place: usize,
    pub work: Work<P>,
    /// Visited since it was taken.
    pub nodes: u64,
}

pub(in crate::and_or) enum Work<P: Problem> {
    Search(Box<Task<P>>),
    /// A branch's list and, once it is drawn, the next child with its notes.
    Draw(P::Children, Option<(Child<P::Node>, Steps)>),
}

impl<P: Problem> Job<P> {
    /// Draws the child, or visits about `nodes` nodes.
    pub fn advance(&mut self, problem: &P, cache: &mut Cache<P>, nodes: u64) {
        match &mut self.work {
            Work::Search(task) => self.nodes += task.run(problem, cache, nodes),
            Work::Draw(children, drawn) => {
                let mut notes = cache.notes();
                *drawn = problem.next(children, &mut cache.scratch, &mut notes).map(|child| (child, notes.steps));
            }
        }
    }
}

impl<P: Problem> Forest<P> {
    /// The best job for the worker in `seat`.
    pub fn take(&mut self, seat: usize, cache: &Cache<P>) -> Option<Job<P>> {
        let choice = self.choose(Taker::Thread);
        self.seats[seat].priority = choice.map_or(0.0, |choice| choice.priority);
        let mut job = self.start(choice?, State::Running(seat), cache.notes());
        if let Work::Search(task) = &mut job.work {
            self.seats[seat].interrupt.store(false, Ordering::Relaxed);
            task.notes.interrupt = Some(self.seats[seat].interrupt.clone());
        }
        Some(job)
    }

    /// Takes out the work of a choice. A leaf is `taken` from then on.
    pub(super) fn start(&mut self, Choice { vertex: id, place, .. }: Choice, taken: State<P>, notes: Notes) -> Job<P> {
        let vertex = &mut self.vertices[id];
        let work = if let State::Open(branch) = &mut vertex.state {
            branch.children.take().map(|children| Work::Draw(children, None))
        } else {
            match (std::mem::replace(&mut vertex.state, taken), &vertex.node) {
                (State::Parked(task), _) => Some(Work::Search(task)),
                (State::Fresh(effort), Some(node)) => {
                    Some(Work::Search(Box::new(Task::new((node.clone(), effort), notes))))
                }
                _ => None,
            }
        };
        self.refresh(id, Cost::default());
        Job { vertex: id, place, work: work.expect("only work that is free has any worth"), nodes: 0 }
    }

    /// Takes back a job that has been advanced. Frames that have cost `grain` nodes become branches.
    pub fn hand_in(&mut self, problem: &P, cache: &mut Cache<P>, job: Job<P>, grain: u64) {
        let Job { vertex: id, place, work, nodes } = job;
        self.statistics.nodes += nodes;
        self.attempt(place).nodes += nodes;
        match work {
            _ if !self.vertices.contains_key(id) => self.statistics.speculation += nodes,
            Work::Draw(children, drawn) => self.add_drawn(problem, cache, id, children, drawn),
            Work::Search(mut task) if task.is_done() => {
                self.refresh(id, Cost::of(nodes));
                self.note_through(id, task.through.take());
                self.settle(problem, cache, id, task.take_proof());
            }
            Work::Search(task) => self.park(id, task, nodes, grain),
        }
        self.collect(cache);
    }

    /// Takes over a worker's counts, and its results for other ranks.
    pub fn collect(&mut self, cache: &mut Cache<P>) {
        self.statistics += std::mem::take(&mut cache.statistics);
        self.updates.append(&mut cache.updates);
    }

    fn add_drawn(
        &mut self,
        problem: &P,
        cache: &mut Cache<P>,
        id: Id,
        children: P::Children,
        drawn: Option<(Child<P::Node>, Steps)>,
    ) {
        let branch = self.vertices[id].branch();
        branch.children = Some(children);
        match drawn {
            // An earlier child has ended the list meanwhile.
            _ if branch.split.ending.is_some() => {}
            Some((Child { node, role, effort, likely }, notes)) => {
                branch.named = branch.named.saturating_add(1);
                let child = self.add_child(id, (role, likely, notes), 0, State::Fresh(effort));
                self.vertices[child].node = Some(node);
            }
            None => branch.split.ending = Some(false),
        }
        self.refresh(id, Cost::default());
        if let Some(proof) = self.close(problem, cache, id) {
            self.settle(problem, cache, id, proof);
        }
    }

    fn park(&mut self, top: Id, mut task: Box<Task<P>>, nodes: u64, grain: u64) {
        let frames = task.shed(grain, DEEPEST.saturating_sub(self.vertices[top].depth));
        let mut through = task.through.take_if(|_| !frames.is_empty());
        let mut path = vec![top];
        let mut leaf = Some(top);
        for Shed { children, record, named, steps, running } in frames {
            let Some(id) = leaf else { break };
            let branch = Branch { children: Some(children), record, named, split: Split::new(steps) };
            self.vertices[id].state = State::Open(Box::new(branch));
            leaf = running.map(|Running { role, likely, notes, nodes }| {
                let child = self.add_child(id, (role, likely, notes), nodes, State::Fresh(0));
                self.vertices[child].node = through.take();
                child
            });
            path.extend(leaf);
        }
        if let Some(id) = leaf {
            self.vertices[id].state = State::Parked(task);
        }
        for &id in path[1..].iter().rev() {
            self.rate(id, Cost::default());
        }
        self.refresh(top, Cost::of(nodes));
    }
}
