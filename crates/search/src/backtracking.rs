//! Depth-first search for one solution, or all of them.
//!
//! Worker 0 opens the top of the tree and deals many subtrees to each worker, so that large and
//! small ones even out. A worker that still runs out is given a neighbour's shallowest open node.
//! The stack is on the heap, so a tree may be of any depth.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::options::Options;
use crate::team::{self, Cluster, ClusterError, Portable, Post, Reports, Seat, Worker};

/// How many subtrees each worker is dealt.
const HAND: usize = 16;

/// A tree in which some nodes are solutions.
pub trait Problem: Sync {
    /// A partial or whole solution.
    type Node: Clone + Send;

    /// The node that all others descend from.
    fn root(&self) -> Self::Node;

    /// The nodes just below `node`, made as they are needed. A dead end has none.
    fn children(&self, node: Self::Node) -> impl Iterator<Item = Self::Node>;

    /// Whether `node` is a solution. Its children, if it has any, are searched too.
    fn is_solution(&self, node: &Self::Node) -> bool;
}

/// What to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Want {
    /// One solution. On one thread it is the first in depth-first order.
    First,
    /// Every solution. On one thread they are in depth-first order.
    All,
    /// The number of solutions, without keeping them.
    Count,
}

/// What a search found.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome<N> {
    /// The solutions that were wanted.
    pub solutions: Vec<N>,
    /// How many were found.
    pub count: u64,
    /// False if a limit ended the search before it had what was wanted.
    pub complete: bool,
    /// Nodes visited, by all workers.
    pub nodes: u64,
}

/// Searches on the threads of this process.
pub fn search<P: Problem>(problem: &P, want: Want, options: &Options) -> Outcome<P::Node> {
    conclude(want, team::run(&options.start(), |seat| searcher(problem, want, seat)))
}

/// Like [`search`], on every rank of `cluster`.
pub fn search_on<P: Problem<Node: Portable>>(
    cluster: &Cluster,
    problem: &P,
    want: Want,
    options: &Options,
) -> Result<Outcome<P::Node>, ClusterError> {
    cluster.run(&options.start(), |seat| searcher(problem, want, seat)).map(|team| conclude(want, team))
}

fn conclude<N>(want: Want, team: Reports<Outcome<N>>) -> Outcome<N> {
    let mut all = Outcome { solutions: Vec::new(), count: 0, complete: true, nodes: team.nodes };
    for report in team.reports {
        all.solutions.extend(report.solutions);
        all.count += report.count;
        all.complete &= report.complete;
    }
    if want == Want::First && all.count > 0 {
        all.solutions.truncate(1);
        (all.count, all.complete) = (1, true);
    }
    all
}

/// `children` is the problem's own, as a closure, since its iterator's type has no name.
struct Searcher<'a, P: Problem, F, I> {
    problem: &'a P,
    children: F,
    want: Want,
    /// Among how many workers the tree is still to be dealt.
    deal_among: usize,
    /// Subtrees not yet begun.
    hand: VecDeque<P::Node>,
    /// The children still to visit at each level of the current subtree.
    stack: Vec<I>,
    found: Outcome<P::Node>,
}

fn searcher<P: Problem>(
    problem: &P,
    want: Want,
    seat: Seat,
) -> impl Worker<Message = Vec<P::Node>, Cargo = (), Report = Outcome<P::Node>> {
    Searcher {
        problem,
        children: |node| problem.children(node),
        want,
        deal_among: if seat.index == 0 { seat.workers } else { 0 },
        hand: (seat.index == 0).then(|| problem.root()).into_iter().collect(),
        stack: Vec::new(),
        found: Outcome { solutions: Vec::new(), count: 0, complete: true, nodes: 0 },
    }
}

impl<P: Problem, F: Fn(P::Node) -> I, I: Iterator<Item = P::Node>> Searcher<'_, P, F, I> {
    fn is_satisfied(&self) -> bool {
        self.want == Want::First && self.found.count > 0
    }

    /// Keeps `node` if it is a solution, and says whether that ends the search.
    fn visit(&mut self, node: &P::Node) -> bool {
        if !self.problem.is_solution(node) {
            return false;
        }
        self.found.count += 1;
        if self.want != Want::Count {
            self.found.solutions.push(node.clone());
        }
        self.is_satisfied()
    }

    /// Opens one node, breadth first, and deals once there are enough subtrees.
    fn prepare_deal(&mut self, post: &mut Post<Vec<P::Node>>) -> u64 {
        let Some(node) = self.hand.pop_front().filter(|node| !self.visit(node)) else { return 1 };
        let enough = HAND * self.deal_among;
        let mut children = (self.children)(node);
        self.hand.extend(children.by_ref().take(enough - self.hand.len()));
        if self.hand.len() == enough {
            self.stack.push(children);
            let workers = std::mem::take(&mut self.deal_among);
            // Round the table, since neighbouring subtrees tend to be alike in size.
            let mut hands = vec![Vec::new(); workers];
            self.hand.drain(..).enumerate().for_each(|(card, node)| hands[card % workers].push(node));
            self.hand.extend(std::mem::take(&mut hands[0]));
            hands.into_iter().enumerate().skip(1).for_each(|(worker, hand)| post.send(worker, hand));
        }
        1
    }

    /// Visits at most `nodes` nodes under the stack, or one from the hand.
    fn dive(&mut self, nodes: u64) -> u64 {
        let Some(mut level) = self.stack.pop() else {
            if let Some(node) = self.hand.pop_front().filter(|node| !self.visit(node)) {
                self.stack.push((self.children)(node));
            }
            return 1;
        };
        let mut left = nodes;
        while left > 0 {
            if let Some(node) = level.next() {
                left -= 1;
                if self.visit(&node) {
                    break;
                }
                self.stack.push(std::mem::replace(&mut level, (self.children)(node)));
            } else if let Some(parent) = self.stack.pop() {
                level = parent;
            } else {
                return nodes - left;
            }
        }
        self.stack.push(level);
        nodes - left
    }
}

impl<P: Problem, F: Fn(P::Node) -> I, I: Iterator<Item = P::Node>> Worker for Searcher<'_, P, F, I> {
    type Message = Vec<P::Node>;
    type Cargo = ();
    type Report = Outcome<P::Node>;

    fn is_busy(&self) -> bool {
        !self.stack.is_empty() || !self.hand.is_empty()
    }

    fn work(&mut self, nodes: u64, post: &mut Post<Self::Message>) -> u64 {
        let mut count: u64 = 0;
        while count < nodes && self.is_busy() && !self.is_satisfied() {
            count += if self.deal_among > 1 { self.prepare_deal(post) } else { self.dive(nodes - count) };
        }
        if self.is_satisfied() {
            post.halt();
        }
        count
    }

    fn receive(&mut self, subtrees: Self::Message, _: &mut Post<Self::Message>) {
        self.hand.extend(subtrees);
    }

    fn spare(&mut self, _: usize) -> Option<Self::Message> {
        if self.deal_among > 1 {
            return None;
        }
        let keep = (self.hand.len() + usize::from(self.stack.is_empty())) / 2;
        if keep < self.hand.len() {
            return Some(self.hand.drain(keep..).collect());
        }
        // The deepest level stays, so that the work is shared and not just moved.
        let shallow = self.stack.len().checked_sub(1)?;
        let open = self.stack[..shallow].iter_mut().enumerate().find_map(|(depth, level)| Some((depth, level.next()?)));
        self.stack.drain(..open.as_ref().map_or(shallow, |(depth, _)| *depth));
        open.map(|(_, node)| vec![node])
    }

    fn halt(&mut self, _: &mut Post<Self::Message>) {
        self.found.complete &= !self.is_busy();
        self.stack.clear();
        self.hand.clear();
    }

    fn report(self, _: Option<()>) -> Self::Report {
        self.found
    }
}
