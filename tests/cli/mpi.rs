//! `--mpi`, as real jobs on this host.

use std::fs::{self, File};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use crate::checkpoint::{await_results, game_of, hard_game, results};
use crate::helpers::{Scratch, assert_says, json};

fn mpirun(scratch: &Scratch, ranks: usize, args: &[&str]) -> Command {
    on_ranks(scratch, ranks, &[&["solve"], args].concat())
}

fn on_ranks(scratch: &Scratch, ranks: usize, args: &[&str]) -> Command {
    let mut mpirun = Command::new("mpirun");
    // Jobs that start together would race to make one session folder.
    mpirun.env("TMPDIR", scratch.path("")).args(include_str!("../data/mpirun-on-one-host.txt").split_whitespace());
    mpirun.args(["-np", &ranks.to_string(), env!("CARGO_BIN_EXE_landgrab")]).args(args).args(["--mpi", "--json"]);
    mpirun.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    mpirun
}

/// It parses only if one rank printed it.
#[track_caller]
fn result(job: Output) -> Value {
    assert!(job.status.success(), "{}", String::from_utf8_lossy(&job.stderr));
    serde_json::from_slice(&job.stdout).unwrap()
}

#[test]
fn any_number_of_ranks_prints_once_and_writes_a_certificate_that_holds() {
    let scratch = Scratch::new();
    let game = game_of(&scratch, "market-24", 12);
    let winner = &json(&["solve", &game])["winner"];
    for (ranks, threads) in [(1, "2"), (2, "1"), (3, "2"), (8, "1")] {
        let proof = scratch.path(&format!("{ranks}.proof"));
        // Only rank 0 has a standard input.
        let mut job = mpirun(&scratch, ranks, &["-", "--proof", &proof, "--threads", threads]);
        let found = result(job.stdin(File::open(&game).unwrap()).output().unwrap());
        assert_eq!((&found["winner"], &found["proved"]), (winner, &Value::Bool(true)));
        assert_eq!(&json(&["verify", &game, &proof])["winner"], winner);
    }
}

#[test]
fn the_time_limit_ends_the_job_with_an_estimate() {
    let scratch = Scratch::new();
    let found = result(mpirun(&scratch, 3, &[&hard_game(&scratch), "--time-limit", "0.5"]).output().unwrap());
    assert_eq!(found["proved"], false);
}

#[test]
fn bad_input_is_reported_once() {
    let scratch = Scratch::new();
    for command in ["solve", "value", "sites", "compare"] {
        let job = on_ranks(&scratch, 3, &[command, &scratch.path("missing.toml")]).output().unwrap();
        assert_eq!(job.status.code(), Some(2));
        assert_eq!(String::from_utf8_lossy(&job.stderr).matches("error: ").count(), 1);
    }
}

/// Leaves out the fields that differ from run to run, or between two best bundles.
fn figures(result: &Value) -> Value {
    const KEPT: &[&str] = &["lower", "upper", "exact", "floor", "ceiling", "loss", "walk_away", "winner", "count"];
    match result {
        Value::Array(items) => items.iter().map(figures).collect(),
        Value::Object(fields) => {
            let kept = |(name, value): &(&String, &Value)| {
                KEPT.contains(&name.as_str())
                    || ["sites", "cases", "samples"].contains(&name.as_str()) && !value.is_null()
            };
            fields.iter().filter(kept).map(|(name, value)| (name.clone(), figures(value))).collect()
        }
        other => other.clone(),
    }
}

#[test]
fn every_question_has_the_same_answer_on_ranks() {
    let scratch = Scratch::new();
    for (suite, question) in [
        ("market-20", &["value"][..]),
        ("market-20", &["budget", "--checkpoint", &scratch.path("saved")]),
        ("market-12", &["advise"]),
        ("market-12", &["sites"]),
        ("market-12", &["stress", "--samples", "12"]),
        ("market-12", &["compare", "--vary", "us.cash=100,300,500,700,900"]),
    ] {
        let game = game_of(&scratch, suite, 1);
        let args = [question, &[&game, "--threads", "1", "--time-limit", "none"]].concat();
        let shared = figures(&result(on_ranks(&scratch, 3, &args).output().unwrap()));
        fs::remove_file(scratch.path("saved")).ok();
        assert_ne!(shared, serde_json::json!({}));
        assert_eq!(shared, figures(&json(&args)), "{question:?}");
    }
}

#[test]
fn a_range_that_ranks_narrow_is_certified() {
    let scratch = Scratch::new();
    let (game, proof) = (game_of(&scratch, "market-20", 1), scratch.path("proof"));
    for question in ["value", "budget"] {
        let args = [question, &game, "--threads", "1", "--time-limit", "none", "--proof", &proof];
        let found = result(on_ranks(&scratch, 3, &args).output().unwrap());
        let checked = json(&["verify", &game, &proof]);
        assert_eq!([&checked["lower"], &checked["upper"]], [&found["lower"], &found["upper"]], "{question}");
    }
}

#[test]
fn every_question_on_ranks_ends_at_the_time_limit() {
    let scratch = Scratch::new();
    let game = hard_game(&scratch);
    for question in ["value", "budget", "advise", "sites", "stress", "compare"] {
        let found = result(on_ranks(&scratch, 2, &[question, &game, "--time-limit", "1.5"]).output().unwrap());
        assert!(found.is_object() && found["exact"] != true, "{question}");
    }
}

/// Sends a signal to the last rank that `mpirun` started.
fn signal_a_rank(mpirun: u32, signal: &str) {
    let ranks = fs::read_to_string(format!("/proc/{mpirun}/task/{mpirun}/children")).unwrap();
    let kill = format!("kill -{signal} {}", ranks.split_whitespace().last().unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_killed_rank_ends_the_job_and_other_ranks_resume_it() {
    let scratch = Scratch::new();
    let (game, saved) = (hard_game(&scratch), scratch.path("saved"));
    let args = [&game, "--checkpoint", &saved, "--threads", "1", "--time-limit", "none"];
    let job = mpirun(&scratch, 3, &args).spawn().unwrap();
    await_results(&saved);
    signal_a_rank(job.id(), "KILL");
    let killed = job.wait_with_output().unwrap();
    assert_eq!(killed.status.code(), Some(128 + 9));
    assert_says(&String::from_utf8_lossy(&[killed.stdout, killed.stderr].concat()), &["rank 2", "signal 9"]);

    let before = results(&saved);
    let resumed = mpirun(&scratch, 2, &args[..5]).args(["--time-limit", "0.5"]).output().unwrap();
    assert_says(&String::from_utf8_lossy(&resumed.stderr), &[&format!("holds {before} results")]);
    assert_eq!(result(resumed)["proved"], false);
    assert!(results(&saved) > before / 2);
}

#[test]
fn a_signal_to_any_rank_stops_the_job_with_what_is_known() {
    let scratch = Scratch::new();
    let (game, saved) = (hard_game(&scratch), scratch.path("saved"));
    let job = mpirun(&scratch, 2, &[&game, "--checkpoint", &saved, "--time-limit", "none"]).spawn().unwrap();
    await_results(&saved);
    signal_a_rank(job.id(), "TERM");
    assert_eq!(result(job.wait_with_output().unwrap())["proved"], false);
}
