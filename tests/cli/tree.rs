use serde_json::Value;

use crate::helpers::*;

const ALGORITHMS: [&str; 4] = ["minimax", "alphabeta", "sss", "mtdf"];
const PAIR: &str = "eje:(mill,2,2),(quay,2,1)::2:2:3";

/// The reference games that `tree` takes with these options, each with its tree.
fn trees(file: &str, step: usize, options: &[&str]) -> Vec<(Value, Value)> {
    let tree = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut run = landgrab(&[&["tree", "-", "--json"], options].concat());
        let output = run.write_stdin(case["scenario"].to_string()).output().unwrap();
        if !output.status.success() {
            assert_says(&String::from_utf8(output.stderr).unwrap(), &["--depth", "fits"]);
            return None;
        }
        Some((case, serde_json::from_slice(&output.stdout).unwrap()))
    };
    std::fs::read_to_string(data(file)).unwrap().lines().step_by(step).filter_map(tree).collect()
}

#[test]
fn every_algorithm_names_the_winner_of_the_reference_games() {
    for (file, algorithm) in ["small.jsonl", "deals.jsonl"].into_iter().flat_map(|file| ALGORITHMS.map(|it| (file, it)))
    {
        let trees = trees(file, 7, &["--algorithm", algorithm]);
        assert!(trees.len() >= 10, "{algorithm} took {} of {file}", trees.len());
        for (case, tree) in trees {
            assert_eq!(tree["winner"], case["winner"], "{algorithm}: {}", case["scenario"]);
        }
    }
}

#[test]
fn minimax_has_every_sequence_of_turns() {
    for (case, tree) in trees("deals.jsonl", 9, &["--algorithm", "minimax", "--depth", "3", "--max-nodes", "100000"]) {
        let sequences: u64 = (0..3).map(|depth| case["perft"][depth].as_u64().unwrap()).sum();
        assert_eq!(tree["nodes"].as_array().unwrap().len() as u64, 1 + sequences, "{}", case["scenario"]);
    }
}

#[test]
fn snapshots_of_each_algorithm_and_format() {
    for algorithm in ALGORITHMS {
        let text = stdout(&["tree", PAIR, "--depth", "2", "--algorithm", algorithm]);
        insta::assert_snapshot!(algorithm, text);
    }
    for format in ["dot", "efg"] {
        insta::assert_snapshot!(format, stdout(&["tree", PAIR, "--depth", "2", "--format", format]));
    }
}

#[test]
fn a_large_tree_is_refused_with_the_last_depth_that_fits() {
    for format in ["text", "efg"] {
        let args = ["tree", "--example", "starter", "--format", format, "--algorithm", "minimax", "--max-nodes", "900"];
        let message = refused(&args);
        assert_says(&message, &["whole game", "900 nodes", "--max-nodes"]);
        let depth: u32 = message.split("--depth ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        stdout(&[&args[..], &["--depth", &depth.to_string()]].concat());
        assert_says(&refused(&[&args[..], &["--depth", &(depth + 1).to_string()]].concat()), &["900 nodes"]);
    }
    assert_says(
        &refused(&["tree", "--example", "madrid", "--cash", "2000", "--algorithm", "minimax"]),
        &["even one turn"],
    );
    assert_says(&refused(&["tree", "eje:(a,9000,1)::0:0:1", "--funding", "1"]), &["200 turns", "--depth 200 fits"]);
}

#[test]
fn bad_options_are_refused_by_name() {
    for (option, value, says) in [
        ("--depth", "0", "1 or more"),
        ("--heuristic", "6", "1 to 5"),
        ("--max-nodes", "2000000", "1,000,000"),
        ("--algorithm", "auto", "alphabeta"),
        ("-o", "tree.svg", "dot -Tsvg"),
    ] {
        assert_says(&refused(&["tree", PAIR, option, value]), &[option, says]);
    }
}

#[test]
fn a_file_s_name_chooses_its_format() {
    let scratch = Scratch::new();
    for (name, start) in [("t.gv", "digraph"), ("t.EFG", "EFG 2 R"), ("t.json", "{\"format\":1"), ("t.txt", "2 sites")]
    {
        stdout(&["tree", PAIR, "-o", &scratch.path(name)]);
        assert!(std::fs::read_to_string(scratch.path(name)).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn names_stay_text() {
    let site = serde_json::json!({"id": "é \\N\"]; &lt;\u{1b}[2J", "cost": 1, "gain": 1});
    let scenario = serde_json::json!({"target": 1, "us": {"cash": 1}, "rival": {"cash": 0}, "site": [site]});
    let scratch = Scratch::new();
    let file = scratch.file("m.json", scenario.to_string());
    let tree = |format| stdout(&["tree", &file, "--format", format]);
    assert_says(&tree("text"), &[r#"é \N""]; &lt;\u001B[2J"#]);
    assert_says(&tree("dot"), &[r#"é \\N\"\"]; &amp;lt;\\u001B[2J"#]);
    assert_says(&tree("efg"), &[r"\u00E9 \u005CN\u0022\u0022]; &lt;\u001B[2J"]);
}
