//! The depth-first search of one node. Its stack is explicit, so no problem can overflow the
//! thread's, and it can be put aside at any moment.

mod lending;

use super::cache::{Address, Cache};
use super::cutoff_stats::Trial;
use super::lemmas::{Mark, Steps};
use super::problem::{Child, Notes, Opened, Problem, Role};
use super::split::{Split, Whereabouts};
use super::table::{Known, Place};

/// The most bytes of open nodes. A path that needs more fails.
const STACK_BYTES: usize = 64 << 20;
/// A first look is repeated rather than stored, unless it cost this many nodes.
const EXPENSIVE: u64 = 4;

/// A node whose children are being searched.
struct Frame<P: Problem> {
    children: P::Children,
    address: Option<Address<P>>,
    effort: u32,
    nodes_before: u64,
    start: Mark,
    /// Of the child under way: its role, its chance, and where its notes start.
    role: Role,
    likely: f32,
    mark: Mark,
    /// How many children have needed a search.
    searched: u32,
    /// Present while children are out of turn. Their notes are kept there until they are in order.
    split: Option<Box<Split<P::Node>>>,
}

pub(super) struct Task<P: Problem> {
    /// The root and its effort, until the search begins.
    root: Option<(P::Node, u32)>,
    stack: Vec<Frame<P>>,
    notes: Notes,
    /// Whether the node that was just left is proved.
    result: Option<bool>,
    /// The root's child under way, or the one that settled it.
    pub through: Option<P::Node>,
    /// What the search has cost, help included.
    pub nodes: u64,
    /// The part of `nodes` that other tasks searched.
    helped: u64,
}

impl<P: Problem> Task<P> {
    pub fn new(root: P::Node, effort: u32, cache: &Cache<P>) -> Task<P> {
        let (root, notes) = (Some((root, effort)), cache.notes());
        Task { root, stack: Vec::new(), notes, result: None, through: None, nodes: 0, helped: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.root.is_none() && self.stack.is_empty()
    }

    /// Whether nothing can be done until a lent child comes back.
    pub fn is_blocked(&self) -> bool {
        let split = self.stack.last().and_then(|top| top.split.as_deref());
        split.is_some_and(|split| {
            split.ending.is_some() && !split.slots.is_empty() && split.loans().count() == split.slots.len()
        })
    }

    /// The proof of a task that is done, unless it failed.
    pub fn take_proof(&mut self) -> Option<Steps> {
        (self.result == Some(true)).then(|| std::mem::take(&mut self.notes.steps))
    }

    /// Visits at most `nodes` nodes, and says how many it was. `needs_lemma` is for the root of
    /// the whole search.
    pub fn run(&mut self, problem: &P, cache: &mut Cache<P>, nodes: u64, needs_lemma: bool) -> u64 {
        let before = self.nodes - self.helped;
        let mut result = self.result;
        if let Some((root, effort)) = self.root.take() {
            result = self.enter(problem, cache, &root, effort);
            // A first look is as quick as the table, but the root needs a lemma to point to.
            if needs_lemma && result == Some(true) && self.notes.steps.cites.is_empty() {
                let address = file(problem, &root);
                address
                    .into_iter()
                    .for_each(|address| cache.store_proof(problem, address, &mut self.notes, Mark::default(), 1));
            }
        }
        while let Some(top) = self.stack.last() {
            result = match result {
                Some(proved) if top.split.is_some() => self.return_to_split(cache, proved),
                Some(proved) if top.role.is_settled_by(proved) => Some(self.leave(problem, cache, proved)),
                Some(true) => None,
                Some(false) => {
                    self.notes.steps.cut(top.mark);
                    None
                }
                None if self.nodes - self.helped - before >= nodes => break,
                None if top.split.is_none() => self.advance(problem, cache),
                None if self.is_blocked() => break,
                None => self.advance_split(problem, cache),
            };
        }
        self.result = result;
        self.nodes - self.helped - before
    }

    /// Starts on the top frame's next child, or fails the frame if there is none.
    fn advance(&mut self, problem: &P, cache: &mut Cache<P>) -> Option<bool> {
        let (mark, depth) = (self.notes.steps.mark(), self.stack.len());
        let top = &mut self.stack[depth - 1];
        let Some(child) = problem.next(&mut top.children, &mut cache.scratch, &mut self.notes) else {
            return Some(self.leave(problem, cache, false));
        };
        (top.role, top.likely, top.mark) = (child.role, child.likely, mark);
        if depth == 1 {
            self.through = Some(child.node.clone());
        }
        self.enter(problem, cache, &child.node, child.effort)
    }

    /// `advance` for a split frame: its waiting children come first, and its lent ones last.
    fn advance_split(&mut self, problem: &P, cache: &mut Cache<P>) -> Option<bool> {
        let top = self.stack.last_mut()?;
        if let Some(split) = top.split.take_if(|split| split.slots.is_empty()) {
            let Split { tail, ending, through, helped, .. } = *split;
            self.notes.steps.append(tail);
            (self.nodes, self.helped) = (self.nodes + helped, self.helped + helped);
            if through.is_some() && self.stack.len() == 1 {
                self.through = through;
            }
            return ending.map(|proved| self.leave(problem, cache, proved));
        }
        let index = top.waiting_child(problem, cache)?;
        let slot = &mut top.split.as_mut()?.slots[index];
        let Child { node, role, effort, likely } = slot.child.clone()?;
        (slot.whereabouts, top.role, top.likely) = (Whereabouts::Running, role, likely);
        self.enter(problem, cache, &node, effort)
    }

    /// The running child of a split frame has ended.
    fn return_to_split(&mut self, cache: &mut Cache<P>, proved: bool) -> Option<bool> {
        let depth = self.stack.len() - 1;
        let steps = self.notes.steps.split_off(self.stack[depth].mark);
        self.settle_slot(cache, depth, Whereabouts::Running, proved.then_some(steps));
        None
    }

    /// Settles `node` at once, or pushes its frame.
    #[inline]
    fn enter(&mut self, problem: &P, cache: &mut Cache<P>, node: &P::Node, effort: u32) -> Option<bool> {
        self.nodes += 1;
        let address = file(problem, node);
        match address
            .as_ref()
            .and_then(|(place, key, standing)| cache.table.probe(problem, *place, key, standing, effort))
        {
            Some(Known::Proved(lemma)) => {
                self.notes.cite(P::CITE, lemma);
                return Some(true);
            }
            Some(Known::Failed(_)) => return Some(false),
            None => {}
        }
        let start = self.notes.steps.mark();
        let opened = problem.open(node, effort, &mut cache.scratch, &mut self.notes);
        let spent = std::mem::take(&mut self.notes.spent);
        self.nodes += spent;
        match opened {
            Opened::Proved | Opened::Failed if spent >= EXPENSIVE => {
                let proved = matches!(opened, Opened::Proved);
                self.store_result(problem, cache, address, proved, (effort, start), spent);
                Some(proved)
            }
            Opened::Proved => Some(true),
            Opened::Children(children) if self.stack.len() * size_of::<Frame<P>>() < STACK_BYTES => {
                self.stack.push(Frame {
                    children,
                    address,
                    effort,
                    nodes_before: self.nodes,
                    start,
                    role: Role::Must,
                    likely: 1.0,
                    mark: start,
                    searched: 0,
                    split: None,
                });
                None
            }
            Opened::Children(_) | Opened::Failed => Some(false),
        }
    }

    /// Stores a node that was searched with `effort`, and whose notes begin at `start`.
    fn store_result(
        &mut self,
        problem: &P,
        cache: &mut Cache<P>,
        address: Option<Address<P>>,
        proved: bool,
        (effort, start): (u32, Mark),
        nodes: u64,
    ) {
        match address {
            Some(address) if proved => cache.store_proof(problem, address, &mut self.notes, start, nodes),
            Some(address) => cache.store(problem, address, Known::Failed(effort), nodes),
            None => {}
        }
    }

    /// Pops the top frame and files its result.
    fn leave(&mut self, problem: &P, cache: &mut Cache<P>, proved: bool) -> bool {
        let Some(&Frame { address, effort, nodes_before, start, .. }) = self.stack.last() else { return proved };
        self.stack.truncate(self.stack.len() - 1);
        let nodes = self.nodes - nodes_before;
        self.store_result(problem, cache, address, proved, (effort, start), nodes);
        if let Some(parent) = self.stack.last_mut() {
            cache.cutoffs.observe(parent.trial(nodes), proved);
            parent.searched = parent.searched.saturating_add(1);
        }
        proved
    }
}

impl<P: Problem> Frame<P> {
    /// The child under way, given what it has cost.
    fn trial(&self, nodes: u64) -> Trial {
        Trial { role: self.role, likely: self.likely, place: self.searched, nodes }
    }

    /// The first waiting slot of a split frame, drawn from the list if need be.
    fn waiting_child(&mut self, problem: &P, cache: &mut Cache<P>) -> Option<usize> {
        let split = self.split.as_mut()?;
        if split.ending.is_none() && split.find(Whereabouts::Waiting).is_none() {
            let mut notes = cache.notes();
            let child = problem.next(&mut self.children, &mut cache.scratch, &mut notes);
            split.push(child, notes.steps);
        }
        split.find(Whereabouts::Waiting)
    }
}

fn file<P: Problem>(problem: &P, node: &P::Node) -> Option<Address<P>> {
    problem.file(node).map(|(key, standing)| (Place::of::<P>(&key), key, standing))
}
