//! The real workers on 2 to 64 simulated ranks, with messages delayed and reordered.

use std::collections::BTreeSet;
use std::time::Duration;

use landgrab_search::backtracking::{Want, search_on};
use landgrab_search::branch_and_bound::minimize_on;
use landgrab_search::divide_and_conquer::solve_on;
use landgrab_search::{Cluster, Options, Simulation};

use crate::branch_and_bound::assert_honest;
use crate::tree::Tree;

/// From a network far faster than a node to one far slower.
pub fn cluster(seed: u64) -> Cluster {
    let mut simulation = Simulation::with_ranks(2 + seed as usize % 63);
    simulation.node_time = Duration::from_micros(100);
    simulation.latency = Duration::from_micros(1 << (seed % 13));
    simulation.seed = seed;
    Cluster::simulated(simulation)
}

#[test]
fn ten_thousand_runs_all_stop_with_the_optimum() {
    let options = Options::with_threads(1);
    for seed in 0..10_000 {
        let tree = Tree::random(seed, 200);
        let outcome = minimize_on(&cluster(seed), &tree, &options).unwrap();
        assert_honest(&tree, &outcome);
        assert!(outcome.is_exact(), "seed {seed}");
    }
}

#[test]
fn limits_never_lose_a_bound_that_is_in_a_message() {
    for seed in 0..1000 {
        let (tree, mut options) = (Tree::random(seed, 400), Options::with_threads(1));
        (options.node_limit, options.queue_limit) = (Some(seed), Some(2 + seed as usize % 20));
        assert_honest(&tree, &minimize_on(&cluster(seed), &tree, &options).unwrap());
    }
}

#[test]
fn backtracking_misses_nothing() {
    for seed in 0..300 {
        let (tree, options) = (Tree::random(seed, 5000), Options::with_threads(1));
        let solutions = BTreeSet::from_iter(tree.solutions());
        let all = search_on(&cluster(seed), &tree, Want::All, &options).unwrap();
        assert_eq!((all.complete, all.nodes), (true, tree.costs.len() as u64));
        assert_eq!(BTreeSet::from_iter(all.solutions), solutions);
        let first = search_on(&cluster(seed), &tree, Want::First, &options).unwrap();
        assert_eq!((first.complete, first.solutions.len()), (true, solutions.len().min(1)));
        assert!(first.solutions.iter().all(|node| solutions.contains(node)));
    }
}

#[test]
fn divide_and_conquer_keeps_the_order() {
    for seed in 0..300 {
        let tree = Tree::random(seed, 1000);
        assert_eq!(solve_on(&cluster(seed), &tree, &Options::default()).unwrap().answer, Some(tree.preorder()));
    }
}

#[test]
fn a_simulation_repeats_itself() {
    let run = |seed| {
        let cluster = cluster(seed);
        solve_on(&cluster, &Tree::random(5, 1000), &Options::default()).unwrap();
        cluster.simulated_time().unwrap()
    };
    assert_eq!(run(7), run(7));
    assert_ne!(run(7), run(7 + 63 * 13));
}
