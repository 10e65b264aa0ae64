//! How a task lends children to other workers, and takes in their results.

use super::super::cache::Cache;
use super::super::cutoff_stats::{CutoffStats, Trial};
use super::super::lemmas::Steps;
use super::super::problem::{Child, Problem};
use super::super::split::{Loan, Split, Whereabouts};
use super::{Frame, Task};

/// Only this many of the shallowest frames are considered for lending.
const DEEPEST: usize = 256;
/// How many children a lender settles by a first look before it gets back to its own work.
const GLANCES: usize = 64;

/// A frame whose next children could be lent.
#[derive(Clone, Copy)]
pub(in super::super) struct Offer {
    depth: usize,
    /// The expected share of the borrower's time that will be of use.
    pub worth: f32,
    /// The expected nodes in each child.
    pub size: f32,
}

impl<P: Problem> Task<P> {
    /// The best frame to lend from, if a loan costs as much as `toll` nodes.
    pub fn offer(&self, cutoffs: &CutoffStats, toll: f32) -> Option<Offer> {
        let offers = self.stack.windows(2).take(DEEPEST).enumerate().filter_map(|(depth, pair)| {
            let (frame, running) = (&pair[0], self.nodes - pair[1].nodes_before);
            let earlier = pair[1].nodes_before - frame.nodes_before;
            let size = (earlier + running) as f32 / (frame.searched as f32 + 1.0);
            let mut needed = cutoffs.passes(frame.trial(running));
            if let Some(split) = &frame.split {
                if split.ending.is_some() && split.find(Whereabouts::Waiting).is_none() {
                    return None;
                }
                let lent =
                    split.slots.iter().filter(|slot| slot.whereabouts.loan().is_some()).zip(frame.searched + 1..);
                let trials =
                    lent.map(|(slot, place)| Trial { role: slot.role, likely: slot.likely, place, nodes: size as u64 });
                needed *= trials.map(|trial| cutoffs.passes(trial)).product::<f32>();
            }
            Some(Offer { depth, worth: needed * size / (size + toll), size })
        });
        offers.max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    /// Lends the next child of the offered frame that needs a search. Adds the nodes that it
    /// looks at to `nodes`.
    pub fn lend(
        &mut self,
        problem: &P,
        cache: &mut Cache<P>,
        offer: Offer,
        loan: Loan,
        nodes: &mut u64,
    ) -> Option<Child<P::Node>> {
        for _ in 0..GLANCES {
            let below_top = self.stack.len().checked_sub(1)?;
            let frame = self.stack[..below_top].get_mut(offer.depth)?;
            frame.split.get_or_insert_with(|| Box::new(Split::new(frame.role, frame.likely)));
            let index = frame.waiting_child(problem, cache)?;
            let slot = &mut frame.split.as_mut()?.slots[index];
            let child = slot.child.clone()?;
            slot.whereabouts = Whereabouts::Lent(loan);
            let mut glance = Task::new(child.node.clone(), child.effort, cache);
            glance.notes.hurried = true;
            *nodes += glance.run(problem, cache, 1, false);
            if !glance.is_done() {
                return Some(child);
            }
            self.settle_slot(cache, offer.depth, Whereabouts::Lent(loan), glance.take_proof());
        }
        None
    }

    fn find(&mut self, loan: Loan) -> Option<(usize, &mut Split<P::Node>, usize)> {
        self.stack.iter_mut().enumerate().find_map(|(depth, frame)| {
            let split: &mut Split<P::Node> = frame.split.as_mut()?;
            split.find(Whereabouts::Lent(loan)).map(|index| (depth, split, index))
        })
    }

    pub fn has_lent(&self, loan: Loan) -> bool {
        loans(&self.stack).any(|lent| lent == loan)
    }

    /// A lent child is proved or has failed, at a cost of `nodes`.
    pub fn repay(&mut self, cache: &mut Cache<P>, loan: Loan, proof: Option<Steps>, nodes: u64) {
        if let Some((depth, split, _)) = self.find(loan) {
            split.helped += nodes;
            self.settle_slot(cache, depth, Whereabouts::Lent(loan), proof);
        }
    }

    /// A lent child has come back unsearched.
    pub fn take_back(&mut self, loan: Loan) {
        if let Some((_, split, index)) = self.find(loan) {
            split.slots[index].whereabouts = Whereabouts::Waiting;
        }
    }

    pub(super) fn settle_slot(&mut self, cache: &mut Cache<P>, depth: usize, which: Whereabouts, proof: Option<Steps>) {
        let Some(split) = &mut self.stack[depth].split else { return };
        let Some(index) = split.find(which) else { return };
        for dropped in split.settle(index, proof) {
            cache.recalled.extend(dropped.loan());
            if dropped == Whereabouts::Running {
                self.abandon(cache, depth + 1);
                self.notes.steps.cut(self.stack[depth].mark);
            }
        }
    }

    /// Drops the frames from `depth` up. They are unfinished, so nothing of them is stored.
    pub fn abandon(&mut self, cache: &mut Cache<P>, depth: usize) {
        cache.recalled.extend(loans(&self.stack[depth..]));
        self.stack.truncate(depth);
    }
}

fn loans<P: Problem>(frames: &[Frame<P>]) -> impl Iterator<Item = Loan> {
    frames.iter().filter_map(|frame| frame.split.as_deref()).flat_map(Split::loans)
}
