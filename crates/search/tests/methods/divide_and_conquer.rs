use landgrab_search::Options;
use landgrab_search::divide_and_conquer::solve;

use crate::tree::Tree;

#[test]
fn answers_are_combined_in_order_on_any_number_of_threads() {
    for seed in 0..100 {
        let tree = Tree::random(seed, 5000);
        let outcome = solve(&tree, &Options::with_threads(1 + seed as usize % 4));
        assert_eq!((outcome.answer, outcome.nodes), (Some(tree.preorder()), tree.costs.len() as u64));
    }
}

#[test]
fn a_run_cut_short_has_no_answer() {
    let tree = Tree::random(1, 5000);
    let mut options = Options::with_threads(2);
    options.node_limit = Some(tree.costs.len() as u64 / 2);
    assert_eq!(solve(&tree, &options).answer, None);
}
