//! Best-first branch and bound: the cheapest solution in a tree, with a proof that it is.
//!
//! Each worker has a queue of open nodes, least bound first. Workers pass promising nodes to each
//! other, so that none labours in a poor corner of the tree, and announce each better cost. The
//! best solution itself travels with the [termination](crate::termination) token.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::options::{Allowance, Options};
use crate::team::{self, Cluster, ClusterError, Portable, Post, Reports, Seat, Worker};
use crate::termination::Bounds;

/// The most nodes in a message.
const PARCEL: usize = 8;
/// The same, for a worker whose own nodes are all worse. Each has little under it, so a few would not keep it busy.
const LARGE_PARCEL: usize = 1024;
/// A worker passes on some of its best nodes once in this many slices of work.
const EXCHANGE_EVERY: usize = 4;
/// A node may have millions of children, so the limits are looked at once in this many.
const CHILDREN_PER_CHECK: u64 = 256;

/// A minimisation over a tree. To maximise, use [`std::cmp::Reverse`] costs.
pub trait Problem: Sync {
    /// A partial or whole solution.
    type Node: Clone + Send;
    /// What is minimised.
    type Cost: Ord + Copy + Send;

    /// The node that all others descend from.
    fn root(&self) -> Self::Node;

    /// The nodes just below `node`. Among equal bounds, the one made last is expanded first.
    fn children(&self, node: Self::Node) -> impl Iterator<Item = Self::Node>;

    /// A cost that no solution at or below `node` can beat.
    fn bound(&self, node: &Self::Node) -> Self::Cost;

    /// The cost of `node`, if it is a solution. It is still expanded if its bound is less.
    fn cost(&self, node: &Self::Node) -> Option<Self::Cost>;

    /// A solution known beforehand, such as a greedy one, to prune with from the start.
    fn incumbent(&self) -> Option<Self::Node> {
        None
    }
}

/// What a search found, and how far that is proved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<N, C> {
    /// The best solution found.
    pub best: Option<N>,
    /// The cost of `best`.
    pub upper: Option<C>,
    /// No solution costs less. `None` means that there is proved to be no solution.
    pub lower: Option<C>,
    /// Nodes generated, by all workers.
    pub nodes: u64,
}

impl<N, C: PartialEq> Outcome<N, C> {
    /// Whether `best` is proved optimal or, if there is none, no solution exists. That is so when
    /// nothing dropped from a queue, or left open at a limit, could have been better.
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }
}

/// Finds the cheapest solution, on the threads of this process.
pub fn minimize<P: Problem>(problem: &P, options: &Options) -> Outcome<P::Node, P::Cost> {
    let allowance = options.start();
    conclude(team::run(&allowance, |seat| Searcher::new(problem, seat, options, &allowance)))
}

/// Like [`minimize`], on every rank of `cluster`.
pub fn minimize_on<P: Problem<Node: Portable, Cost: Portable>>(
    cluster: &Cluster,
    problem: &P,
    options: &Options,
) -> Result<Outcome<P::Node, P::Cost>, ClusterError> {
    let allowance = options.start();
    cluster.run(&allowance, |seat| Searcher::new(problem, seat, options, &allowance)).map(conclude)
}

fn conclude<N, C: Ord + Copy>(team: Reports<Report<N, C>>) -> Outcome<N, C> {
    let dropped = team.reports.iter().filter_map(|report| report.dropped).min();
    let (upper, best) = team.reports.into_iter().find_map(|report| report.best).unzip();
    Outcome { best, upper, lower: least(upper, dropped), nodes: team.nodes }
}

/// The lesser, where `None` is infinite.
fn least<C: Ord>(a: Option<C>, b: Option<C>) -> Option<C> {
    a.into_iter().chain(b).min()
}

#[derive(Serialize, Deserialize)]
enum Message<N, C> {
    /// Open nodes, with their bounds.
    Nodes(Vec<(C, N)>),
    /// This worker has no node with a lower bound than this.
    Level(usize, C),
    /// Someone has a solution of this cost.
    Incumbent(C),
}

#[derive(Serialize, Deserialize)]
struct Report<N, C> {
    best: Option<(C, N)>,
    dropped: Option<C>,
}

struct Searcher<'a, P: Problem> {
    problem: &'a P,
    seat: Seat,
    allowance: &'a Allowance,
    /// By bound, and then newest first, which dives toward a solution among equals.
    queue: BTreeMap<(P::Cost, Reverse<u64>), P::Node>,
    queue_limit: usize,
    queued: u64,
    /// A solution found here that the token has not yet collected.
    found: Option<(P::Cost, P::Node)>,
    /// The least cost heard of. Every node in the queue has a lower bound.
    upper: Option<P::Cost>,
    /// The least bound of any node given up unsearched.
    dropped: Option<P::Cost>,
    slices: usize,
}

impl<'a, P: Problem> Searcher<'a, P> {
    fn new(problem: &'a P, seat: Seat, options: &Options, allowance: &'a Allowance) -> Searcher<'a, P> {
        let mut searcher = Searcher {
            problem,
            seat,
            allowance,
            queue: BTreeMap::new(),
            queue_limit: options.queue_limit.unwrap_or(usize::MAX),
            queued: 0,
            found: None,
            upper: None,
            dropped: None,
            slices: 0,
        };
        if seat.index == 0 {
            let root = problem.root();
            problem.incumbent().iter().chain([&root]).for_each(|node| searcher.keep_if_best(node));
            searcher.enqueue(problem.bound(&root), root);
        }
        searcher
    }

    fn could_improve(&self, cost: P::Cost) -> bool {
        self.upper.is_none_or(|upper| cost < upper)
    }

    fn keep_if_best(&mut self, node: &P::Node) {
        if let Some(cost) = self.problem.cost(node).filter(|&cost| self.could_improve(cost)) {
            self.found = Some((cost, node.clone()));
            self.prune(cost);
        }
    }

    /// A solution of this cost exists, so nodes that cannot beat it are of no use.
    fn prune(&mut self, cost: P::Cost) {
        self.upper = least(self.upper, Some(cost));
        self.queue.split_off(&(cost, Reverse(u64::MAX)));
    }

    fn enqueue(&mut self, bound: P::Cost, node: P::Node) {
        if self.could_improve(bound) {
            self.queued += 1;
            self.queue.insert((bound, Reverse(self.queued)), node);
        }
        if self.queue.len() > self.queue_limit {
            self.dropped = least(self.dropped, self.queue.pop_last().map(|((worst, _), _)| worst));
        }
    }

    fn least_open(&self) -> Option<P::Cost> {
        self.queue.first_key_value().map(|((bound, _), _)| *bound)
    }

    /// Takes out every other one of the best nodes, so that both workers have good ones. Their bounds are `below` this.
    fn parcel(&mut self, below: Option<P::Cost>, most: usize) -> Option<Message<P::Node, P::Cost>> {
        let best = self.queue.keys().take_while(|(bound, _)| below.is_none_or(|below| *bound < below));
        let keys: Vec<_> = best.skip(1).step_by(2).take(most).copied().collect();
        let nodes: Vec<_> = keys.iter().filter_map(|key| Some((key.0, self.queue.remove(key)?))).collect();
        (!nodes.is_empty()).then_some(Message::Nodes(nodes))
    }

    /// Queues the children of `node`, and says how many it looked at.
    fn expand(&mut self, bound: P::Cost, node: P::Node) -> u64 {
        let (problem, mut count) = (self.problem, 0);
        for child in problem.children(node) {
            count += 1;
            self.keep_if_best(&child);
            // What bounds a node bounds its children too.
            self.enqueue(problem.bound(&child).max(bound), child);
            if !self.could_improve(bound) {
                break;
            }
            if count % CHILDREN_PER_CHECK == 0 && (count >= self.allowance.nodes || self.allowance.is_spent()) {
                self.dropped = least(self.dropped, Some(bound));
                break;
            }
        }
        count
    }
}

impl<P: Problem> Worker for Searcher<'_, P> {
    type Message = Message<P::Node, P::Cost>;
    type Cargo = Bounds<P::Cost, P::Node>;
    type Report = Report<P::Node, P::Cost>;

    const STAMPS_WORK: bool = true;

    fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }

    fn work(&mut self, nodes: u64, post: &mut Post<Self::Message>) -> u64 {
        let (before, mut count) = (self.upper, 0);
        for _ in 0..nodes {
            let Some(((bound, _), node)) = self.queue.pop_first() else { break };
            count += self.expand(bound, node);
            if count >= nodes {
                break;
            }
        }
        let Seat { index, workers, .. } = self.seat;
        if let Some(cost) = self.upper.filter(|_| self.upper != before) {
            (1..workers).for_each(|step| post.send((index + step) % workers, Message::Incumbent(cost)));
        }
        self.slices += 1;
        if workers > 1 && self.slices.is_multiple_of(EXCHANGE_EVERY) {
            let to = (index + 1 + self.slices / EXCHANGE_EVERY % (workers - 1)) % workers;
            self.spare(to).into_iter().for_each(|parcel| post.send(to, parcel));
            // Two workers keep level through the small parcels alone, and a large one only breaks off a dive.
            if let Some(bound) = self.least_open().filter(|_| workers > 2) {
                post.send(to, Message::Level(index, bound));
            }
        }
        count
    }

    fn receive(&mut self, message: Self::Message, post: &mut Post<Self::Message>) {
        match message {
            Message::Nodes(nodes) => nodes.into_iter().rev().for_each(|(bound, node)| self.enqueue(bound, node)),
            Message::Level(from, bound) => {
                self.parcel(Some(bound), LARGE_PARCEL).into_iter().for_each(|parcel| post.send(from, parcel));
            }
            Message::Incumbent(cost) => self.prune(cost),
        }
    }

    fn spare(&mut self, _: usize) -> Option<Self::Message> {
        self.parcel(None, PARCEL)
    }

    fn halt(&mut self, _: &mut Post<Self::Message>) {
        self.dropped = least(self.dropped, self.least_open());
        self.queue.clear();
    }

    fn stamp(&mut self, cargo: &mut Self::Cargo) {
        cargo.cost().into_iter().for_each(|cost| self.prune(cost));
        cargo.visit(self.found.take(), self.least_open());
    }

    fn merge(cargo: &mut Self::Cargo, other: Self::Cargo) {
        cargo.merge(other);
    }

    fn report(self, cargo: Option<Self::Cargo>) -> Self::Report {
        Report { best: cargo.and_then(Bounds::into_best), dropped: self.dropped }
    }
}
