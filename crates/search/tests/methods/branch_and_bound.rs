use std::time::Duration;

use landgrab_search::Options;
use landgrab_search::branch_and_bound::{Outcome, Problem, minimize};

use crate::tree::Tree;

/// The bounds hold the optimum between them, and the solution has the cost that is claimed.
pub fn assert_honest(tree: &Tree, outcome: &Outcome<usize, u32>) {
    let [lower, optimum, upper] = [outcome.lower, tree.optimum(), outcome.upper].map(|cost| cost.unwrap_or(u32::MAX));
    assert!(lower <= optimum && optimum <= upper, "{outcome:?} against {optimum}");
    assert_eq!(outcome.best.and_then(|node| tree.costs[node]), outcome.upper);
}

#[test]
fn finds_the_optimum_on_any_number_of_threads() {
    for seed in 0..200 {
        let tree = Tree::random(seed, 3000);
        let outcome = minimize(&tree, &Options::with_threads(1 + seed as usize % 4));
        assert_honest(&tree, &outcome);
        assert!(outcome.is_exact());
    }
}

#[test]
fn a_bounded_queue_claims_only_what_it_has_proved() {
    let (mut exact, mut missed) = (0, 0);
    for seed in 0..500 {
        let tree = Tree::random(seed, 500);
        let mut options = Options::with_threads(1);
        options.queue_limit = Some(seed as usize % 8);
        let outcome = minimize(&tree, &options);
        assert_honest(&tree, &outcome);
        exact += u32::from(outcome.is_exact());
        missed += u32::from(outcome.upper != tree.optimum());
    }
    assert!(exact > 50 && missed > 50, "{exact} exact, {missed} missed");
}

#[test]
fn a_search_cut_short_reports_both_bounds() {
    let mut open = 0;
    for seed in 0..200 {
        let tree = Tree::random(seed, 3000);
        let mut options = Options::with_threads(1 + seed as usize % 3);
        options.node_limit = Some(seed);
        let outcome = minimize(&tree, &options);
        assert_honest(&tree, &outcome);
        open += u32::from(!outcome.is_exact());
    }
    assert!(open > 20, "{open}");
}

/// A root with children without end, of which the one given panics.
struct Endless(u64);

impl Problem for Endless {
    type Node = u64;
    type Cost = u64;

    fn root(&self) -> u64 {
        0
    }

    fn children(&self, _: u64) -> impl Iterator<Item = u64> {
        (1..).inspect(|&child| assert_ne!(child, self.0, "a bug in the problem"))
    }

    fn bound(&self, _: &u64) -> u64 {
        7
    }

    fn cost(&self, _: &u64) -> Option<u64> {
        None
    }
}

#[test]
fn the_time_limit_holds_inside_one_expansion() {
    let mut options = Options::with_threads(2);
    (options.time_limit, options.queue_limit) = (Some(Duration::from_millis(20)), Some(100));
    let outcome = minimize(&Endless(0), &options);
    assert_eq!((outcome.lower, outcome.upper), (Some(7), None));
}

#[test]
#[should_panic(expected = "a bug in the problem")]
fn a_panic_reaches_the_caller() {
    minimize(&Endless(10), &Options::with_threads(3));
}
