//! The depth-first search. Its stack is explicit, so no problem can overflow the thread's.

use super::lemmas::Log;
use super::table::{Entry, Known, Place, Table};
use super::{Lemma, LemmaId, Notes, Opened, Problem, Role};

/// The most bytes of open nodes. A path that needs more fails.
const STACK_BYTES: usize = 64 << 20;

/// How one search ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome<N> {
    /// The root holds.
    #[non_exhaustive]
    Proved {
        /// The `May` child that settled it, unless the table or a first look did.
        through: Option<N>,
        /// Where its proof is, if one is being recorded and the root is filed.
        lemma: Option<LemmaId>,
    },
    /// This effort was not enough.
    Failed,
    /// The caller stopped it. Nothing unfinished was stored.
    Stopped,
}

/// How much had been written at some moment, to cut back to.
#[derive(Clone, Copy)]
struct Mark {
    bytes: usize,
    cites: usize,
}

/// A node whose children are being searched.
struct Frame<P: Problem> {
    children: P::Children,
    filed: Option<(Place, P::Key, P::Standing)>,
    effort: u32,
    nodes_before: u64,
    start: Mark,
    /// The role of the child under way, and where its notes start.
    child: (Role, Mark),
}

/// Searches one problem, and keeps what it learns from one search to the next.
pub struct Searcher<P: Problem> {
    table: Table<P>,
    log: Log,
    notes: Notes,
    cites: Vec<LemmaId>,
    stack: Vec<Frame<P>>,
    scratch: P::Scratch,
    nodes: u64,
}

impl<P: Problem> Searcher<P> {
    /// The table grows as needed, up to `memory` bytes. With `record`, proofs are kept besides.
    pub fn new(memory: usize, record: bool) -> Searcher<P> {
        Searcher {
            table: Table::new(memory),
            log: Log::default(),
            notes: Notes { recording: record, bytes: Vec::new() },
            cites: Vec::new(),
            stack: Vec::new(),
            scratch: P::Scratch::default(),
            nodes: 0,
        }
    }

    /// Nodes visited by all searches so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The lemmas that `root` rests on, each after those it cites, and `root` last.
    pub fn proof(&self, root: LemmaId) -> impl Iterator<Item = Lemma<'_>> {
        self.log.proof(root)
    }

    /// Tries to prove `root`. `go_on` hears [`Searcher::nodes`] at each node, and can stop it.
    pub fn search(
        &mut self,
        problem: &P,
        root: &P::Node,
        effort: u32,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Outcome<P::Node> {
        self.stack.clear();
        self.cut(Mark { bytes: 0, cites: 0 });
        let mut through: Option<P::Node> = None;
        let mut result: Option<bool> = self.enter(problem, root, effort);
        while let Some(top) = self.stack.last() {
            result = match (result, top.child) {
                (Some(true), (Role::May, _)) => Some(self.leave(problem, true)),
                (Some(false), (Role::Must, _)) => Some(self.leave(problem, false)),
                (_, (_, mark)) => {
                    if result == Some(false) {
                        self.cut(mark);
                    }
                    if !go_on(self.nodes) {
                        return Outcome::Stopped;
                    }
                    self.advance(problem, &mut through)
                }
            };
        }
        match result {
            Some(true) => Outcome::Proved { through, lemma: problem.file(root).and(self.cites.last().copied()) },
            _ => Outcome::Failed,
        }
    }

    /// Starts on the top frame's next child, or fails the frame if there is none.
    fn advance(&mut self, problem: &P, through: &mut Option<P::Node>) -> Option<bool> {
        let (mark, depth) = (self.mark(), self.stack.len());
        let top: &mut Frame<P> = &mut self.stack[depth - 1];
        let Some(child) = problem.next(&mut top.children, &mut self.scratch, &mut self.notes) else {
            return Some(self.leave(problem, false));
        };
        top.child = (child.role, mark);
        if depth == 1 {
            *through = Some(child.node.clone());
        }
        self.enter(problem, &child.node, child.effort)
    }

    /// Settles `node` at once, or pushes its frame.
    fn enter(&mut self, problem: &P, node: &P::Node, effort: u32) -> Option<bool> {
        self.nodes += 1;
        let filed = problem.file(node).map(|(key, standing)| (Place::of::<P>(&key), key, standing));
        match filed.as_ref().and_then(|(place, key, standing)| self.table.probe(problem, *place, key, standing, effort))
        {
            Some(Known::Proved(lemma)) => {
                self.cite(lemma);
                return Some(true);
            }
            Some(Known::Failed(_)) => return Some(false),
            None => {}
        }
        let start: Mark = self.mark();
        match problem.open(node, effort, &mut self.scratch, &mut self.notes) {
            // A first look is as quick as the table, but the root needs a lemma to point to.
            Opened::Proved if self.stack.is_empty() => Some(self.settle(problem, filed, start, None, 1)),
            Opened::Proved => Some(true),
            Opened::Children(children) if self.stack.len() * size_of::<Frame<P>>() < STACK_BYTES => {
                let child: (Role, Mark) = (Role::Must, start);
                self.stack.push(Frame { children, filed, effort, nodes_before: self.nodes, start, child });
                None
            }
            Opened::Children(_) | Opened::Failed => Some(false),
        }
    }

    fn leave(&mut self, problem: &P, proved: bool) -> bool {
        let Some(frame) = self.stack.pop() else { return proved };
        let failed_with: Option<u32> = (!proved).then_some(frame.effort);
        self.settle(problem, frame.filed, frame.start, failed_with, self.nodes - frame.nodes_before)
    }

    /// Files a node's result. Its notes, if it is proved, become a lemma and a citation of it.
    fn settle(
        &mut self,
        problem: &P,
        filed: Option<(Place, P::Key, P::Standing)>,
        start: Mark,
        failed_with: Option<u32>,
        nodes: u64,
    ) -> bool {
        if let Some((place, key, standing)) = filed {
            let known: Known = match failed_with {
                Some(effort) => Known::Failed(effort),
                None if self.notes.recording => {
                    let claim = |bytes: &mut Vec<u8>| problem.write_claim(&key, &standing, bytes);
                    let lemma = self.log.push(claim, &self.notes.bytes[start.bytes..], &self.cites[start.cites..]);
                    self.cut(start);
                    self.cite(lemma);
                    Known::Proved(lemma)
                }
                None => Known::Proved(LemmaId(0)),
            };
            self.table.store(problem, place, Entry { key, standing, known }, nodes);
        }
        failed_with.is_none()
    }

    fn cite(&mut self, lemma: LemmaId) {
        if self.notes.recording {
            self.notes.bytes.push(P::CITE);
            self.cites.push(lemma);
        }
    }

    fn mark(&self) -> Mark {
        Mark { bytes: self.notes.bytes.len(), cites: self.cites.len() }
    }

    fn cut(&mut self, mark: Mark) {
        self.notes.bytes.truncate(mark.bytes);
        self.cites.truncate(mark.cites);
    }
}
