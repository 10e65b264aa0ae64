//! What a problem tells the search.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::lemmas::{LemmaId, Log};
use super::steps::Steps;
use crate::sync::AtomicBool;

/// What a child's result means for its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The parent fails if this child does, and otherwise goes on to the next.
    Must,
    /// The parent is proved if this child is, and otherwise goes on to the next.
    May,
}

impl Role {
    /// Whether this result of a child is also its parent's.
    pub(super) fn is_settled_by(self, proved: bool) -> bool {
        proved == (self == Role::May)
    }
}

/// The next thing to try at a node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Child<N> {
    /// What to prove.
    pub node: N,
    /// What its result means.
    pub role: Role,
    /// How hard to try.
    pub effort: u32,
    /// A guess, from 0 to 1, at the chance that it will be proved.
    pub likely: f32,
}

impl<N> Child<N> {
    /// A child with all its fields.
    pub fn new(node: N, role: Role, effort: u32, likely: f32) -> Child<N> {
        Child { node, role, effort, likely }
    }
}

/// What a first look at a node shows.
#[derive(Clone, Debug)]
pub enum Opened<C> {
    /// It holds, for a reason that needs no search.
    Proved,
    /// It is false, or not worth this effort.
    Failed,
    /// It depends on these children.
    Children(C),
}

/// Where a problem writes down its reasons, as bytes, and any work of its own. The bytes are dropped
/// unless a proof is being recorded.
#[derive(Debug, Default)]
pub struct Notes {
    pub(super) recording: bool,
    pub(super) hurried: bool,
    pub(super) steps: Steps,
    /// The worker's own, while it opens a node.
    pub(super) log: Option<Box<Log>>,
    /// Nodes that the search has yet to count.
    pub(super) spent: u64,
    /// Set when the worker's task is cancelled, or its run ends.
    pub(super) interrupt: Option<Arc<AtomicBool>>,
    /// Whether the problem has been told of that.
    pub(super) gave_up: bool,
}

impl Notes {
    /// Whether a proof is being recorded.
    pub fn is_recording(&self) -> bool {
        self.recording
    }

    /// Whether another worker is waiting for this node. If [`Problem::open`] would take long, it should
    /// give any children at once: they are dropped, and that worker opens the node again.
    pub fn is_hurried(&self) -> bool {
        self.hurried
    }

    /// Whether a long [`Problem::open`] should give up, because the node is no longer wanted or the run is over.
    /// Once this has said so, what `open` returns is ignored. A later run may open the node again.
    pub fn should_give_up(&mut self) -> bool {
        self.gave_up |= self.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
        self.gave_up
    }

    /// Counts a long [`Problem::open`] as this many more nodes, so that limits and the sharing of work
    /// allow for it.
    pub fn spend(&mut self, nodes: u64) {
        self.spent += nodes;
    }

    /// Calls `write` with the bytes to append to, if a proof is being recorded.
    #[inline]
    pub fn write(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.recording {
            write(&mut self.steps.bytes);
        }
    }

    /// Records a lemma that [`Problem::open`] has proved by work of its own. Its name holds on every worker and for
    /// every later node, even if this one gives up. Gives `None` if no proof is being recorded, and outside `open`.
    #[inline]
    pub fn lemma(&mut self, claim: &[u8], steps: &[u8], cites: &[LemmaId]) -> Option<LemmaId> {
        Some(self.log.as_mut()?.push(claim, steps, cites))
    }

    /// Adds these lemmas to those that the node's proof cites. What it writes must say where each is used.
    pub fn rest_on(&mut self, lemmas: &[LemmaId]) {
        if self.recording {
            self.steps.cites.extend_from_slice(lemmas);
        }
    }

    pub(super) fn cite(&mut self, byte: u8, lemma: LemmaId) {
        if self.recording {
            self.steps.cite(byte, lemma);
        }
    }
}

/// Something to prove.
///
/// A node's recorded proof is what [`Problem::open`] wrote, then for each `Must` child and for the
/// `May` child that was proved, in order, what [`Problem::next`] wrote and that child's proof.
pub trait Problem: Sync {
    /// A statement to prove.
    type Node: Clone + Send;
    /// The state of a node's list of children.
    type Children: Send;
    /// Working memory, one for each worker. Calls for different nodes share it in any order.
    type Scratch: Default + Send;
    /// The part of a node that must be equal for two nodes to be compared.
    type Key: Copy + Eq + Hash + Send + Sync;
    /// The part of a node by which one can imply another of the same key.
    type Standing: Copy + Send + Sync;

    /// The byte that stands in a proof for the next of its [`Lemma::cites`](super::Lemma::cites).
    const CITE: u8;

    /// How `node` is stored in the table, or `None` to keep it out.
    fn file(&self, node: &Self::Node) -> Option<(Self::Key, Self::Standing)>;

    /// Whether a proof for `proved` is also one for `other`.
    fn implies(&self, key: &Self::Key, proved: &Self::Standing, other: &Self::Standing) -> bool;

    /// Writes down the statement of a stored node, for [`Lemma::claim`](super::Lemma::claim).
    fn write_claim(&self, key: &Self::Key, standing: &Self::Standing, bytes: &mut Vec<u8>);

    /// Takes a first look at `node`.
    fn open(
        &self,
        node: &Self::Node,
        effort: u32,
        scratch: &mut Self::Scratch,
        notes: &mut Notes,
    ) -> Opened<Self::Children>;

    /// The next child, supposing that no earlier one has settled the node.
    fn next(
        &self,
        children: &mut Self::Children,
        scratch: &mut Self::Scratch,
        notes: &mut Notes,
    ) -> Option<Child<Self::Node>>;

    /// Working memory for one more thread of the process that has `first`. The two may share a part, such as a
    /// table of the problem's own.
    fn fork_scratch(&self, _first: &Self::Scratch) -> Self::Scratch {
        Self::Scratch::default()
    }

    /// Writes down, for other ranks, what the scratches of this process have learnt since the last call at a cost of
    /// at least `nodes` apiece. `scratch` is a fork that does no long work of its own.
    fn export(&self, _scratch: &mut Self::Scratch, _nodes: u64, _bytes: &mut Vec<u8>) {}

    /// Takes in what [`Problem::export`] wrote on another rank.
    fn import(&self, _scratch: &mut Self::Scratch, _bytes: &[u8]) {}
}
