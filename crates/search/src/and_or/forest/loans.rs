//! Children that one rank searches for another. A lent child is a leaf of the lender's forest, and a
//! root of the borrower's.

use super::choice::{LEAST_NEED, Taker};
use super::{Forest, Id, Root, State, Vertex, Waste, Work};
use crate::and_or::cache::Cache;
use crate::and_or::cutoff_stats::Cost;
use crate::and_or::message::{Loan, Message};
use crate::and_or::problem::{Notes, Problem};
use crate::and_or::steps::Steps;

/// How many children a lender draws or looks at before it gives up.
const GLANCES: usize = 128;
/// A borrower hears when the chance that its loan is needed has moved by this much.
const NEWS: f32 = 0.1;

impl<P: Problem> Forest<P> {
    /// The priority of the best child to lend.
    pub fn offer(&self) -> f32 {
        self.best_root(Taker::Rank).map_or(0.0, |choice| choice.priority)
    }

    /// The priority that a loan must beat to be searched here at once.
    pub fn level(&self) -> f32 {
        let lowest = self.seats.iter().map(|seat| seat.priority).fold(f32::MAX, f32::min);
        self.best_root(Taker::Thread).map_or(lowest, |choice| choice.priority.max(lowest))
    }

    /// Lends the best child that a first look does not settle, if it has the `least` priority.
    pub fn lend(&mut self, problem: &P, cache: &mut Cache<P>, borrower: usize, least: f32) -> Option<Loan<P::Node>> {
        for _ in 0..GLANCES {
            let choice = self.choose(Taker::Rank).filter(|choice| choice.priority >= least)?;
            let (id, need) = (choice.vertex, self.need(choice.vertex));
            let effort = if let State::Fresh(effort) = self.vertices[id].state { effort } else { 0 };
            let mut job = self.start(choice, State::Lent(borrower, need), Notes { hurried: true, ..cache.notes() });
            job.advance(problem, cache, 1);
            if matches!(&job.work, Work::Search(task) if !task.is_done()) {
                self.statistics.nodes += job.nodes;
                self.statistics.loans += 1;
                self.attempts[choice.place].nodes += job.nodes;
                self.lent.push(id);
                return self.vertices[id].node.clone().map(|node| Loan { id, node, effort, place: choice.place, need });
            }
            self.hand_in(problem, cache, job, u64::MAX);
        }
        None
    }

    pub fn borrow(&mut self, lender: usize, Loan { id, node, effort, place, need }: Loan<P::Node>) {
        self.attempt(place);
        let vertex = self.vertices.insert(Vertex::root((node, effort), place));
        self.roots.push(Root { vertex, place, need, lender: Some((lender, id)), told: Cost::default() });
    }

    pub fn recall(&mut self, lender: usize, loan: Id, waste: Waste) {
        if let Some(root) = self.remove_root(|root| root.lender == Some((lender, loan))) {
            self.cancel(root.vertex, waste);
        }
    }

    pub fn set_need(&mut self, lender: usize, loan: Id, need: f32) {
        self.roots.iter_mut().filter(|root| root.lender == Some((lender, loan))).for_each(|root| root.need = need);
    }

    /// A lent child has cost this much so far.
    pub fn set_cost(&mut self, loan: Id, cost: Cost) {
        if let Some(vertex) = self.vertices.get(loan) {
            self.refresh(loan, cost - vertex.trial.cost);
        }
    }

    /// A lent child is proved or has failed.
    pub fn repay(&mut self, problem: &P, cache: &mut Cache<P>, loan: Id, proof: Option<Steps>, cost: Cost) {
        if !self.vertices.contains_key(loan) {
            self.statistics.speculation += cost.count();
        }
        self.set_cost(loan, cost);
        self.settle(problem, cache, loan, proof);
    }

    /// Tells borrowers how likely their loans now are to be needed, and lenders how large theirs have grown.
    pub fn report_on_loans(&mut self) {
        self.lent.retain(|&id| self.vertices.contains_key(id));
        for index in 0..self.lent.len() {
            let (id, need) = (self.lent[index], self.need(self.lent[index]));
            let grade = |need: f32| (need >= LEAST_NEED, need >= 1.0);
            if let State::Lent(borrower, told) = &mut self.vertices[id].state
                && ((need - *told).abs() >= NEWS || grade(need) != grade(*told))
            {
                *told = need;
                self.outbox.push((*borrower, Message::Need(id, need)));
            }
        }
        for root in &mut self.roots {
            let cost = self.vertices[root.vertex].trial.cost;
            let has_grown = cost.nodes > root.told.nodes * 3 / 2 + self.toll as i64;
            if let Some((lender, loan)) = root.lender.filter(|_| has_grown) {
                root.told = cost;
                self.outbox.push((lender, Message::Grown(loan, cost)));
            }
        }
    }
}
