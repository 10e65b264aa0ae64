//! Which work is best to do next: that which is likeliest to be needed.
//!
//! A child is needed if its parent is, and no earlier child settles the parent. The first
//! unfinished leaf of a root is sure to be, so one worker alone searches depth first.

use super::{Branch, Forest, Id, State, Vertex};
use crate::and_or::cutoff_stats::Cost;
use crate::and_or::problem::Problem;

/// A worker would rather sleep than do work that has less chance than this of being needed.
pub(super) const LEAST_NEED: f32 = 0.25;

/// Who the work is for.
#[derive(Clone, Copy)]
pub(super) enum Taker {
    Thread,
    /// Another rank. It can take only a child that has not begun, and gains little from a small one.
    Rank,
}

/// A leaf to search, or a branch to draw the next child from.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub vertex: Id,
    pub place: usize,
    pub priority: f32,
}

impl<P: Problem> Forest<P> {
    /// The worth of the best work at or under `vertex`. A child that has not begun is worth `fresh`.
    fn worth(vertex: &Vertex<P>, taker: Taker, fresh: f32) -> f32 {
        match (&vertex.state, taker) {
            (State::Open(_), _) => vertex.best[taker as usize],
            (State::Fresh(_), _) => fresh,
            (State::Parked(_), Taker::Thread) => 1.0,
            (State::Parked(_), Taker::Rank) | (State::Running(_) | State::Lent(..), _) => 0.0,
        }
    }

    /// The child with the best work, or none for the next of the list, and that work's worth.
    fn best_in(&self, branch: &Branch<P>, nodes: u64, taker: Taker) -> (Option<Id>, f32) {
        let fresh = match taker {
            Taker::Thread => 1.0,
            Taker::Rank => nodes as f32 / (nodes as f32 + self.toll * branch.named as f32 + 1.0),
        };
        let (mut best, mut need) = ((None, 0.0), 1.0);
        for id in branch.split.children() {
            let child = &self.vertices[id];
            let worth = need * Self::worth(child, taker, fresh);
            if worth > best.1 {
                best = (Some(id), worth);
            }
            need *= child.passes;
        }
        let can_draw = branch.children.is_some() && branch.split.ending.is_none();
        if can_draw && need * fresh > best.1 { (None, need * fresh) } else { best }
    }

    /// Adds to the cost of a vertex and works out its best work again. Says whether that could affect its parent.
    pub(super) fn rate(&mut self, id: Id, change: Cost) -> bool {
        let vertex = &mut self.vertices[id];
        if vertex.trial.grow(change) {
            vertex.passes = self.cutoffs.passes(&vertex.trial);
        }
        let Vertex { state: State::Open(branch), trial, .. } = &self.vertices[id] else { return true };
        let worth = |taker| self.best_in(branch, trial.cost.count(), taker).1;
        let best = [worth(Taker::Thread), if self.toll > 0.0 { worth(Taker::Rank) } else { 0.0 }];
        std::mem::replace(&mut self.vertices[id].best, best) != best || change != Cost::default()
    }

    /// Rates a vertex that has changed, and those above it.
    pub(super) fn refresh(&mut self, mut id: Id, change: Cost) {
        self.rate(id, change);
        while let Some(parent) = self.vertices[id].parent
            && self.rate(parent, change)
        {
            id = parent;
        }
    }

    /// The root with the best work for `taker`, if any is likely enough to be needed.
    pub(super) fn best_root(&self, taker: Taker) -> Option<Choice> {
        let fresh = if let Taker::Thread = taker { 1.0 } else { 0.0 };
        let choices = self.roots.iter().filter_map(|root| {
            let worth = root.need * Self::worth(&self.vertices[root.vertex], taker, fresh);
            let priority = worth * self.attempts[root.place].weight;
            (worth >= LEAST_NEED && priority > 0.0).then_some(Choice {
                vertex: root.vertex,
                place: root.place,
                priority,
            })
        });
        choices.reduce(|best, choice| if choice.priority > best.priority { choice } else { best })
    }

    pub(super) fn choose(&self, taker: Taker) -> Option<Choice> {
        let mut choice = self.best_root(taker)?;
        while let Vertex { state: State::Open(branch), trial, .. } = &self.vertices[choice.vertex]
            && let (Some(child), _) = self.best_in(branch, trial.cost.count(), taker)
        {
            choice.vertex = child;
        }
        Some(choice)
    }

    /// Whether a worker that asked would get a job.
    pub fn has_work(&self) -> bool {
        self.best_root(Taker::Thread).is_some()
    }

    /// The chance that a vertex is needed.
    pub(super) fn need(&self, mut id: Id) -> f32 {
        let mut need = 1.0;
        while let Some(parent) = self.vertices[id].parent {
            if let State::Open(branch) = &self.vertices[parent].state {
                let earlier = branch.split.children().take_while(|&child| child != id);
                need *= earlier.map(|child| self.vertices[child].passes).product::<f32>();
            }
            id = parent;
        }
        self.roots.iter().find(|root| root.vertex == id).map_or(0.0, |root| need * root.need)
    }
}
