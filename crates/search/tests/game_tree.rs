//! The four game-tree algorithms, against each other and against the two texts.

#[path = "../examples/trace/trees.rs"]
mod trees;

use std::collections::BTreeSet;

use landgrab_search::game_tree::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trees::Tree;

const ALGORITHMS: [&str; 4] = ["minimax", "alphabeta", "sss", "mtdf"];

fn run(name: &str, tree: &Tree, options: &Options, sink: &mut impl Sink<usize>) -> Result<Found<usize>, Stopped> {
    match name {
        "minimax" => minimax(&tree, &tree, options, sink),
        "alphabeta" => alpha_beta(&tree, &tree, options, sink),
        "sss" => sss(&tree, &tree, options, sink),
        _ => mtdf(&tree, &tree, options, sink),
    }
}

/// The paths of the leaves that an algorithm evaluates.
fn leaves(name: &str, tree: &Tree) -> BTreeSet<Vec<usize>> {
    let mut seen = BTreeSet::new();
    let sink = &mut |step: Step<usize>| {
        if let Event::Leaf(_) = step.event {
            seen.insert(step.path.to_vec());
        }
    };
    run(name, tree, &Options::default(), sink).unwrap();
    seen
}

/// Ragged, with ties, wins, losses and sides that move twice.
fn random_tree(r: &mut ChaCha8Rng, side: Side, height: u32, spread: Value) -> Tree {
    let value = match r.random_range(0..12) {
        0 => WIN,
        1 => LOSS,
        _ => r.random_range(-spread..=spread),
    };
    let width = if height == 0 || r.random_bool(0.1) { 0 } else { r.random_range(1..=4) };
    let child = |_| {
        let next = if r.random_bool(0.15) { side } else { side.other() };
        random_tree(r, next, height - 1, spread)
    };
    Tree { side, value, children: (0..width).map(child).collect() }
}

fn seeded_tree(seed: u64) -> Tree {
    let side = [Side::Max, Side::Min][seed as usize % 2];
    random_tree(&mut ChaCha8Rng::seed_from_u64(seed), side, 6, [0, 2, 1000][seed as usize % 3])
}

fn value_of(tree: &Tree, depth: u32) -> Value {
    let values = tree.children.iter().filter(|_| depth > 0).map(|child| value_of(child, depth - 1));
    if tree.side == Side::Max { values.max() } else { values.min() }.unwrap_or(tree.value)
}

#[test]
fn every_algorithm_finds_the_value_and_a_line_that_keeps_it() {
    for seed in 0..1500 {
        let tree = seeded_tree(seed);
        let mut options = Options::to_depth(seed as u32 % 7);
        options.guess = [0, WIN, LOSS, 7, -300][seed as usize % 5];
        for name in ALGORITHMS {
            let found = run(name, &tree, &options, &mut ()).unwrap();
            let (mut at, mut depth) = (&tree, options.depth);
            assert_eq!(found.value, value_of(at, depth), "{name}, seed {seed}");
            for &chosen in &found.line {
                (at, depth) = (&at.children[chosen], depth - 1);
                assert_eq!(found.value, value_of(at, depth), "{name}, seed {seed}");
            }
            assert!(depth == 0 || at.children.is_empty(), "{name} ends its line early, seed {seed}");
        }
    }
}

#[test]
fn sss_evaluates_no_leaf_that_alpha_beta_skips() {
    let mut fewer = 0;
    for seed in 0..500 {
        let tree = seeded_tree(seed);
        let (best_first, depth_first) = (leaves("sss", &tree), leaves("alphabeta", &tree));
        assert!(best_first.is_subset(&depth_first), "seed {seed}");
        fewer += usize::from(best_first.len() < depth_first.len());
    }
    assert!(fewer > 50);
}

#[test]
fn the_worked_trees_come_out_as_in_the_texts() {
    for (tree, value, cut) in
        [(trees::pantoja(), 4, vec![vec![1, 1]]), (trees::gonella(), 15, vec![vec![0, 1, 1], vec![1, 1, 2]])]
    {
        for name in ALGORITHMS {
            assert_eq!(run(name, &tree, &Options::default(), &mut ()).unwrap().value, value);
        }
        assert_eq!(&leaves("minimax", &tree) - &leaves("alphabeta", &tree), cut.into_iter().collect());
    }
}

#[test]
fn alpha_beta_reports_the_windows_of_gonellas_cuts() {
    let mut cuts = Vec::new();
    let sink = &mut |step: Step<usize>| {
        if let Event::Cut(value) = step.event {
            cuts.push((value, step.window.alpha, step.window.beta));
        }
    };
    let found = run("alphabeta", &trees::gonella(), &Options::default(), sink).unwrap();
    assert_eq!((cuts, found.line, found.nodes), (vec![(7, 7, 4), (17, 17, 15)], vec![1, 0, 1], 14));
}

#[test]
fn short_of_memory_sss_gives_up_and_mtdf_carries_on() {
    let mut options = Options::default();
    options.positions = 3;
    assert_eq!(run("sss", &trees::gonella(), &options, &mut ()), Err(Stopped::OutOfMemory));
    for seed in 0..100 {
        let tree = seeded_tree(seed);
        assert_eq!(run("mtdf", &tree, &options, &mut ()).unwrap().value, value_of(&tree, 6));
    }
}

#[test]
fn a_stopped_search_gives_no_value() {
    struct StopAfter(u32);
    impl Sink<usize> for StopAfter {
        fn should_stop(&mut self) -> bool {
            self.0 -= 1;
            self.0 == 0
        }
    }
    for name in ALGORITHMS {
        assert_eq!(run(name, &trees::gonella(), &Options::default(), &mut StopAfter(8)), Err(Stopped::Asked));
    }
}
