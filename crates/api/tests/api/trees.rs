use std::collections::HashMap;
use std::sync::atomic::Ordering;

use landgrab_api::{
    Amount, Answer, Bound, LoadOptions, NodeKind, Request, SearchTree, Session, Source, TreeAlgorithm, TreeNode,
    TreeOptions, TreeValue,
};

use crate::helpers::*;

const PRUNING: [TreeAlgorithm; 3] = [TreeAlgorithm::Alphabeta, TreeAlgorithm::Sss, TreeAlgorithm::Mtdf];

fn search(session: &Session, algorithm: TreeAlgorithm, depth: Option<u32>) -> SearchTree {
    let mut how = TreeOptions::for_export();
    (how.algorithm, how.depth) = (algorithm, depth);
    session.tree(&how).unwrap()
}

/// Each node after the turns that lead to it.
fn paths(tree: &SearchTree) -> Vec<(String, &TreeNode)> {
    let mut paths = vec![String::new(); tree.nodes.len()];
    for (index, node) in tree.nodes.iter().enumerate() {
        for &child in &node.children {
            paths[child] = format!("{};{}", paths[index], tree.nodes[child].buy.as_ref().unwrap());
        }
    }
    paths.into_iter().zip(&tree.nodes).collect()
}

fn holds(bound: Bound, stated: TreeValue, truth: TreeValue) -> bool {
    match bound {
        Bound::Exact => truth == stated,
        Bound::Lower => truth >= stated,
        Bound::Upper => truth <= stated,
    }
}

#[test]
fn every_bound_and_every_move_agrees_with_minimax() {
    let mut kinds = Vec::new();
    for (seed, depth) in (0..12).flat_map(|seed| [(seed, 2), (seed, 5)]) {
        let session = market(6, seed);
        let full = search(&session, TreeAlgorithm::Minimax, Some(depth));
        let truth: HashMap<_, _> = paths(&full).into_iter().collect();
        for tree in PRUNING.map(|algorithm| search(&session, algorithm, Some(depth))) {
            assert_eq!(tree.value, full.value);
            assert!(tree.passes.iter().all(|pass| holds(pass.bound, pass.value, full.value)));
            for (path, node) in paths(&tree) {
                assert!(holds(node.bound, node.value, truth[&path].value), "{seed} {:?} {path}", tree.algorithm);
                if node.kind != NodeKind::Recalled {
                    assert_eq!(node.children.len() + node.unsearched_count.unwrap(), truth[&path].children.len());
                }
                kinds.push(node.kind);
            }
        }
    }
    assert!([NodeKind::Cut, NodeKind::Recalled, NodeKind::Open].iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn with_no_target_the_whole_tree_has_the_value_of_the_game() {
    for changes in [&["horizon=2"][..], &["horizon=3", "max_passes=0", "us.leverage=2"], &["us.cash=340"]] {
        let options = changes.iter().fold(LoadOptions::default().set("target=none"), |all, one| all.set(*one));
        let mut session = Session::load(&Source::example("starter"), &options).unwrap();
        let value = TreeValue::Number(session.value().lower);
        for algorithm in PRUNING {
            assert_eq!(search(&session, algorithm, None).value, value, "{changes:?}");
        }
    }
}

#[test]
fn leaves_have_the_thesis_s_heuristics() {
    // We hold the station, 30 of a target of 70 and of a market of 120; the rival holds the market, with 20.
    let mut options = LoadOptions::default();
    options.after = Some("station".into());
    let session = Session::load(&Source::example("starter"), &options).unwrap();
    for (heuristic, expected) in (1..).zip(["0.429", "0.571", "0.25", "0.542", "0.557"]) {
        let mut how = TreeOptions::for_export();
        (how.depth, how.heuristic) = (Some(1), heuristic);
        let tree = session.tree(&how).unwrap();
        let (_, leaf) = paths(&tree).into_iter().find(|(path, _)| path == ";market").unwrap();
        assert_eq!(leaf.value, TreeValue::Number(expected.parse::<Amount>().unwrap()), "h{heuristic}");
    }
}

#[test]
fn a_tree_is_a_serde_value_and_can_be_stopped() {
    let mut session = starter();
    let request: Request = serde_json::from_str(r#"{"tree": {"algorithm": "mtdf", "depth": 3}}"#).unwrap();
    let answer = session.ask(request.clone()).unwrap();
    assert_eq!(serde_json::from_value::<Answer>(serde_json::to_value(&answer).unwrap()).unwrap(), answer);
    session.limits().stop.store(true, Ordering::Relaxed);
    assert!(session.ask(request).unwrap_err().cause().contains("stopped"));
}
