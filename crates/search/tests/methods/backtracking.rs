use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::time::Duration;

use landgrab_search::Options;
use landgrab_search::backtracking::{Problem, Want, search};

use crate::tree::Tree;

#[test]
fn one_thread_goes_in_depth_first_order() {
    for seed in 0..100 {
        let (tree, options) = (Tree::random(seed, 300), Options::with_threads(1));
        assert_eq!(search(&tree, Want::All, &options).solutions, tree.solutions());
        assert_eq!(search(&tree, Want::First, &options).solutions.first(), tree.solutions().first());
    }
}

#[test]
fn threads_visit_every_node_once() {
    for seed in 0..100 {
        let (tree, options) = (Tree::random(seed, 20_000), Options::with_threads(2 + seed as usize % 3));
        let all = search(&tree, Want::All, &options);
        assert_eq!((all.complete, all.nodes), (true, tree.costs.len() as u64));
        assert_eq!(BTreeSet::from_iter(all.solutions), BTreeSet::from_iter(tree.solutions()));
        let counted = search(&tree, Want::Count, &options);
        assert_eq!((counted.count, counted.solutions.len()), (tree.solutions().len() as u64, 0));
    }
}

/// A tree without end, whose solutions are at one depth.
struct Bottomless {
    width: usize,
    depth: u64,
}

impl Problem for Bottomless {
    type Node = u64;

    fn root(&self) -> u64 {
        0
    }

    fn children(&self, depth: u64) -> impl Iterator<Item = u64> {
        std::iter::repeat_n(depth + 1, self.width)
    }

    fn is_solution(&self, depth: &u64) -> bool {
        *depth == self.depth
    }
}

#[test]
fn the_first_solution_stops_every_worker_however_deep_or_wide_the_tree() {
    for (width, threads) in [(1, 1), (1, 3), (2, 3), (usize::MAX, 3)] {
        let outcome = search(&Bottomless { width, depth: 300_000 }, Want::First, &Options::with_threads(threads));
        assert_eq!((outcome.solutions, outcome.complete), (vec![300_000], true));
    }
}

#[test]
fn each_limit_leaves_the_search_incomplete() {
    let mut options = [(); 3].map(|()| Options::with_threads(2));
    options[0].time_limit = Some(Duration::from_millis(5));
    options[1].node_limit = Some(1000);
    options[2].stop.store(true, Ordering::Relaxed);
    for options in options {
        assert!(!search(&Bottomless { width: 2, depth: 3 }, Want::Count, &options).complete);
    }
}
