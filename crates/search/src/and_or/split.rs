//! The children of a node while several of them are under way at once.
//!
//! Results come in any order. This works out what the node comes to, which children no longer
//! matter, and the proof in the order of the list.

use super::cutoff_stats::Cost;
use super::problem::Role;
use super::steps::Steps;

/// An unsettled child, which `I` names.
struct Slot<I> {
    child: I,
    role: Role,
    /// What the problem wrote when it named the child.
    notes: Steps,
    before: Stretch,
}

/// Consecutive children that left the node unsettled.
#[derive(Default)]
struct Stretch {
    /// The proofs of the `Must` children among them.
    steps: Steps,
    cost: Cost,
}

pub(super) struct Split<I> {
    /// The unsettled children that still matter, in order.
    slots: Vec<Slot<I>>,
    /// What follows the last slot.
    tail: Stretch,
    /// Whether the node is proved if no slot settles it. Unknown while the list goes on.
    pub ending: Option<bool>,
}

/// The work that a result has made needless.
pub(super) struct Needless<I> {
    pub children: Vec<I>,
    /// What the children cost that were already settled.
    pub cost: Cost,
}

impl<I: Copy + PartialEq> Split<I> {
    /// For a node whose proof begins with `steps`.
    pub fn new(steps: Steps) -> Split<I> {
        Split { slots: Vec::new(), tail: Stretch { steps, cost: Cost::default() }, ending: None }
    }

    pub fn children(&self) -> impl ExactSizeIterator<Item = I> {
        self.slots.iter().map(|slot| slot.child)
    }

    /// Adds the next child of the list.
    pub fn push(&mut self, child: I, role: Role, notes: Steps) {
        self.slots.push(Slot { child, role, notes, before: std::mem::take(&mut self.tail) });
    }

    /// Takes in the proof or the failure of a child that had this `cost`.
    pub fn settle(&mut self, child: I, proof: Option<Steps>, cost: Cost) -> Needless<I> {
        let mut needless = Needless { children: Vec::new(), cost: Cost::default() };
        let Some(index) = self.slots.iter().position(|slot| slot.child == child) else { return needless };
        let Slot { role, notes, mut before, .. } = self.slots.remove(index);
        let proved = proof.is_some();
        before.cost += cost;
        if let Some(proof) = proof {
            before.steps.append(notes);
            before.steps.append(proof);
        }
        if !role.is_settled_by(proved) {
            self.slots.get_mut(index).map_or(&mut self.tail, |next| &mut next.before).prepend(before);
            return needless;
        }
        self.ending = Some(proved);
        needless.cost = std::mem::replace(&mut self.tail, before).cost;
        for slot in self.slots.drain(index..) {
            needless.children.push(slot.child);
            needless.cost += slot.before.cost;
        }
        // An earlier child of the same role can only settle the node the same way, or lead on to
        // this one. But one of the other role could still settle it the other way.
        while let Some(slot) = self.slots.pop_if(|slot| slot.role == role) {
            self.tail.prepend(slot.before);
            needless.children.push(slot.child);
        }
        needless
    }

    /// Once the node is settled, takes out its proof or its failure.
    pub fn take_result(&mut self) -> Option<Option<Steps>> {
        let proved = self.ending.filter(|_| self.slots.is_empty())?;
        Some(proved.then(|| std::mem::take(&mut self.tail.steps)))
    }
}

impl Stretch {
    fn prepend(&mut self, earlier: Stretch) {
        self.steps.prepend(earlier.steps);
        self.cost += earlier.cost;
    }
}
