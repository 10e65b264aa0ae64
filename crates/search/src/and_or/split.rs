//! The children of a node while several of them are under way at once.
//!
//! Results come in any order. This works out what the node comes to, which children no longer
//! matter, and the proof in the order of the list.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::lemmas::Steps;
use super::problem::{Child, Role};

/// A child that one worker searches for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Loan {
    pub lender: usize,
    pub borrower: usize,
    pub number: u64,
}

/// Where an unsettled child is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whereabouts {
    Waiting,
    /// On the stack, above its parent.
    Running,
    Lent(Loan),
}

pub(super) struct Slot<N> {
    pub whereabouts: Whereabouts,
    pub role: Role,
    pub likely: f32,
    /// Not kept for the child that was running when the node was split.
    pub child: Option<Child<N>>,
    /// What the problem wrote when it named the child.
    notes: Steps,
    /// The proofs of the `Must` children between the last slot and this one.
    before: Steps,
}

pub(super) struct Split<N> {
    /// The unsettled children that still matter, in order.
    pub slots: VecDeque<Slot<N>>,
    /// The proof of what follows the last slot.
    pub tail: Steps,
    /// Whether the node is proved if no slot settles it. Unknown while the list goes on.
    pub ending: Option<bool>,
    /// The child that gave the ending.
    pub through: Option<N>,
    /// Nodes searched for these children by other tasks.
    pub helped: u64,
}

impl<N> Split<N> {
    /// For a node with one child running.
    pub fn new(role: Role, likely: f32) -> Split<N> {
        let (notes, before) = Default::default();
        let running = Slot { whereabouts: Whereabouts::Running, role, likely, child: None, notes, before };
        Split { slots: VecDeque::from([running]), tail: Steps::default(), ending: None, through: None, helped: 0 }
    }

    /// Adds the next child of the list, or ends the list.
    pub fn push(&mut self, child: Option<Child<N>>, notes: Steps) {
        let Some(Child { role, likely, .. }) = child else { return self.ending = Some(false) };
        let before = std::mem::take(&mut self.tail);
        self.slots.push_back(Slot { whereabouts: Whereabouts::Waiting, role, likely, child, notes, before });
    }

    pub fn find(&self, whereabouts: Whereabouts) -> Option<usize> {
        self.slots.iter().position(|slot| slot.whereabouts == whereabouts)
    }

    /// Takes in a child's proof, or its failure, and gives the children that no longer matter.
    pub fn settle(&mut self, index: usize, proof: Option<Steps>) -> Vec<Whereabouts> {
        let Some(Slot { role, child, notes, before: mut steps, .. }) = self.slots.remove(index) else {
            return Vec::new();
        };
        let proved = proof.is_some();
        if let Some(proof) = proof {
            steps.append(notes);
            steps.append(proof);
        }
        if !role.is_settled_by(proved) {
            self.slots.get_mut(index).map_or(&mut self.tail, |next| &mut next.before).prepend(steps);
            return Vec::new();
        }
        (self.tail, self.ending, self.through) = (steps, Some(proved), child.map(|child| child.node));
        let mut dropped: Vec<_> = self.slots.drain(index..).map(|slot| slot.whereabouts).collect();
        // An earlier child of the same role can only settle the node the same way, or lead on to
        // this one. But one of the other role could still settle it the other way.
        while self.slots.back().is_some_and(|slot| slot.role == role)
            && let Some(slot) = self.slots.pop_back()
        {
            self.tail.prepend(slot.before);
            dropped.push(slot.whereabouts);
        }
        dropped
    }

    pub fn loans(&self) -> impl Iterator<Item = Loan> {
        self.slots.iter().filter_map(|slot| slot.whereabouts.loan())
    }
}

impl Whereabouts {
    pub fn loan(self) -> Option<Loan> {
        match self {
            Whereabouts::Lent(loan) => Some(loan),
            Whereabouts::Waiting | Whereabouts::Running => None,
        }
    }
}
