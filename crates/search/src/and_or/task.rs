//! The depth-first search of one node by one worker. Its stack is explicit, so no problem can overflow
//! the thread's, and it can be put aside at any moment.

use super::cache::{Cache, Record};
use super::problem::{Notes, Opened, Problem, Role};
use super::steps::{Mark, Steps};
use super::table::{Known, Place};

/// The most bytes of open nodes. A path that needs more fails.
const STACK_BYTES: usize = 64 << 20;
/// A first look is repeated rather than stored, unless it cost this many nodes.
const EXPENSIVE: u64 = 4;

/// A node to prove, and the effort to give it.
pub(super) type Goal<P> = (<P as Problem>::Node, u32);

/// A node whose children are being searched.
struct Frame<P: Problem> {
    children: P::Children,
    record: Record<P>,
    nodes_before: u64,
    start: Mark,
    /// Of the child under way: its role, its chance, and where its notes start.
    role: Role,
    likely: f32,
    mark: Mark,
    /// How many children it has named.
    named: u32,
}

/// A frame that has left its task, for any worker to carry on.
pub(super) struct Shed<P: Problem> {
    pub children: P::Children,
    pub record: Record<P>,
    pub named: u32,
    /// Its proof up to the child under way.
    pub steps: Steps,
    pub running: Option<Running>,
}

/// The child of a [`Shed`] frame that was under way: the next frame shed, or what is left of the task.
pub(super) struct Running {
    pub role: Role,
    pub likely: f32,
    /// What the problem wrote when it named the child.
    pub notes: Steps,
    pub nodes: u64,
}

pub(super) struct Task<P: Problem> {
    /// The node to open next: the root at first, and later one whose opening was interrupted.
    pending: Option<Goal<P>>,
    stack: Vec<Frame<P>>,
    pub notes: Notes,
    /// Whether the node that was just left is proved.
    result: Option<bool>,
    /// The root's child under way, or the one that settled it.
    pub through: Option<P::Node>,
    nodes: u64,
}

impl<P: Problem> Task<P> {
    pub fn new(goal: Goal<P>, notes: Notes) -> Task<P> {
        Task { pending: Some(goal), stack: Vec::new(), notes, result: None, through: None, nodes: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.pending.is_none() && self.stack.is_empty()
    }

    /// The proof of a task that is done, unless it failed.
    pub fn take_proof(&mut self) -> Option<Steps> {
        (self.result == Some(true)).then(|| std::mem::take(&mut self.notes.steps))
    }

    /// The nodes that it would cost to open its unfinished nodes again.
    pub fn openings(&self) -> u64 {
        self.stack.iter().map(|frame| frame.record.opening).sum()
    }

    /// Visits about `nodes` nodes, and says how many it was.
    pub fn run(&mut self, problem: &P, cache: &mut Cache<P>, nodes: u64) -> u64 {
        let before = self.nodes;
        let mut result = self.pending.take().and_then(|(node, effort)| self.enter(problem, cache, &node, effort));
        while let Some(top) = self.stack.last() {
            result = match result {
                Some(proved) if top.role.is_settled_by(proved) => Some(self.leave(problem, cache, proved)),
                Some(true) => None,
                Some(false) => {
                    self.notes.steps.cut(top.mark);
                    None
                }
                None if self.nodes - before >= nodes || self.pending.is_some() => break,
                None => self.advance(problem, cache),
            };
        }
        self.result = result;
        self.nodes - before
    }

    /// Gives up the shallowest frames that have cost `least` nodes, but at most `most` of them. The task is
    /// then a search of the last one's running child, if it has one.
    pub fn shed(&mut self, least: u64, most: usize) -> Vec<Shed<P>> {
        let cost = |frame: &Frame<P>| self.nodes - frame.nodes_before + frame.record.opening;
        let count = self.stack.iter().take(most).take_while(|frame| cost(frame) >= least).count();
        let unopened = self.pending.as_ref().map(|_| (self.notes.steps.mark(), 0));
        let above = |depth: usize| self.stack.get(depth).map(|frame| (frame.start, cost(frame))).or(unopened);
        let children: Vec<_> = (1..=count).map(above).collect();
        let Some(last) = children.last() else { return Vec::new() };
        let kept = last.map_or(self.notes.steps.mark(), |(start, _)| start);
        let rest = self.notes.steps.split_off(kept);
        let mut steps = std::mem::replace(&mut self.notes.steps, rest);
        let shed = |(frame, child): (Frame<P>, Option<(Mark, u64)>)| {
            let Frame { children, record, start, role, likely, mark, named, .. } = frame;
            let running = child.map(|(_, nodes)| Running { role, likely, notes: steps.split_off(mark), nodes });
            Shed { children, record, named, steps: steps.split_off(start), running }
        };
        let mut frames: Vec<_> = self.stack.drain(..count).zip(children).rev().map(shed).collect();
        frames.reverse();
        for frame in &mut self.stack {
            (frame.start, frame.mark) = (frame.start - kept, frame.mark - kept);
        }
        frames
    }

    /// Starts on the top frame's next child, or fails the frame if there is none.
    fn advance(&mut self, problem: &P, cache: &mut Cache<P>) -> Option<bool> {
        let (mark, depth) = (self.notes.steps.mark(), self.stack.len());
        let top = &mut self.stack[depth - 1];
        let Some(child) = problem.next(&mut top.children, &mut cache.scratch, &mut self.notes) else {
            return Some(self.leave(problem, cache, false));
        };
        (top.role, top.likely, top.mark, top.named) = (child.role, child.likely, mark, top.named.saturating_add(1));
        if depth == 1 {
            self.through = Some(child.node.clone());
        }
        self.enter(problem, cache, &child.node, child.effort)
    }

    /// Settles `node` at once, or pushes its frame.
    #[inline]
    fn enter(&mut self, problem: &P, cache: &mut Cache<P>, node: &P::Node, effort: u32) -> Option<bool> {
        self.nodes += 1;
        let mut record = record_of(problem, node, effort);
        match record.address.as_ref().and_then(|address| cache.table.probe(problem, address, effort)) {
            Some(Known::Proved(lemma)) => {
                self.notes.cite(P::CITE, lemma);
                return Some(true);
            }
            Some(Known::Failed(_)) => return Some(false),
            None => {}
        }
        let start = self.notes.steps.mark();
        self.notes.log = cache.log.take();
        let opened = problem.open(node, effort, &mut cache.scratch, &mut self.notes);
        cache.log = self.notes.log.take();
        let spent = std::mem::take(&mut self.notes.spent);
        self.nodes += spent;
        record.opening += spent;
        if std::mem::take(&mut self.notes.gave_up) {
            cache.statistics.restarts += record.opening;
            self.notes.steps.cut(start);
            self.pending = Some((node.clone(), effort));
            return None;
        }
        match opened {
            Opened::Proved | Opened::Failed if spent >= EXPENSIVE => {
                let proved = matches!(opened, Opened::Proved);
                cache.store(problem, &record, proved.then_some((&mut self.notes.steps, start)), spent);
                Some(proved)
            }
            Opened::Proved => Some(true),
            Opened::Children(children) if self.stack.len() * size_of::<Frame<P>>() < STACK_BYTES => {
                let (nodes_before, role) = (self.nodes, Role::Must);
                self.stack.push(Frame {
                    children,
                    record,
                    nodes_before,
                    start,
                    role,
                    likely: 1.0,
                    mark: start,
                    named: 0,
                });
                None
            }
            Opened::Children(_) | Opened::Failed => Some(false),
        }
    }

    /// Pops the top frame and stores its result.
    fn leave(&mut self, problem: &P, cache: &mut Cache<P>, proved: bool) -> bool {
        let Some(Frame { record, nodes_before, start, .. }) = self.stack.last() else { return proved };
        cache.store(problem, record, proved.then_some((&mut self.notes.steps, *start)), self.nodes - nodes_before);
        self.stack.truncate(self.stack.len() - 1);
        proved
    }
}

/// The record of a node that is about to be opened.
pub(super) fn record_of<P: Problem>(problem: &P, node: &P::Node, effort: u32) -> Record<P> {
    let address = problem.file(node).map(|(key, standing)| (Place::of::<P>(&key), key, standing));
    Record { address, effort, opening: 1 }
}
