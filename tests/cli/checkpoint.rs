//! `--checkpoint`.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use landgrab_solver::Checkpoint;

use crate::helpers::{Scratch, assert_says, data, json, landgrab, refused, stdout};

/// A file with this game of a suite.
pub fn game_of(scratch: &Scratch, suite: &str, index: usize) -> String {
    let suite = fs::read_to_string(format!("{}/benches/suites/{suite}.jsonl", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let case: serde_json::Value = serde_json::from_str(suite.lines().nth(index).unwrap()).unwrap();
    scratch.file("game.eje", case["instance"].as_str().unwrap())
}

/// A game far too hard to prove in a test.
pub fn hard_game(scratch: &Scratch) -> String {
    game_of(scratch, "market-40", 4)
}

/// How many results the checkpoint holds. It must be readable if it is there.
pub fn results(path: &str) -> usize {
    fs::read(path).map_or(0, |bytes| Checkpoint::from_bytes(&bytes).unwrap().results())
}

pub fn await_results(path: &str) {
    let began = Instant::now();
    while results(path) == 0 {
        assert!(began.elapsed() < Duration::from_secs(60), "nothing was saved");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn a_search_carries_on_where_it_stopped_and_its_certificate_holds() {
    let scratch = Scratch::new();
    let (saved, proof) = (scratch.path("madrid.checkpoint"), scratch.path("madrid.proof"));
    let solve = ["solve", "--example", "madrid", "--checkpoint", &saved, "--proof", &proof];
    landgrab(&solve).args(["--time-limit", "0.05", "--threads", "1"]).assert().success();
    let resumed = landgrab(&solve).args(["--threads", "3", "--time-limit", "none"]).assert().success();
    assert_says(&String::from_utf8_lossy(&resumed.get_output().stderr), &["Resuming from", "madrid.checkpoint"]);
    assert_eq!(json(&["verify", "--example", "madrid", &proof])["winner"], "rival");
}

#[test]
fn a_kill_leaves_the_last_periodic_save() {
    let scratch = Scratch::new();
    let (game, saved) = (hard_game(&scratch), scratch.path("saved"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_landgrab"));
    let mut search = command.args(["solve", &game, "--checkpoint", &saved]).stdout(Stdio::null()).spawn().unwrap();
    await_results(&saved);
    search.kill().unwrap();
    assert!(!search.wait().unwrap().success());
    let before = results(&saved);
    stdout(&["solve", &game, "--checkpoint", &saved, "--time-limit", "0.2"]);
    assert!(results(&saved) > before / 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_saves_and_says_how_to_carry_on() {
    let scratch = Scratch::new();
    let game = hard_game(&scratch);
    for signal in ["INT", "TERM"] {
        let saved = scratch.path(signal);
        let output = crate::helpers::signalled(&["solve", &game, "--checkpoint", &saved], &[signal]);
        assert!(output.status.success());
        assert_says(&String::from_utf8_lossy(&output.stderr), &["The same command carries on from"]);
        assert!(Checkpoint::from_bytes(&fs::read(saved).unwrap()).is_ok());
    }
}

#[test]
fn a_checkpoint_of_version_1_still_opens() {
    let scratch = Scratch::new();
    let saved = scratch.file("saved", fs::read(data("version-1.checkpoint")).unwrap());
    let (game, proof) = (data("version-1-checkpoint.eje"), scratch.path("proof"));
    assert!(results(&saved) > 0);
    let afresh = json(&["solve", &game, "--threads", "1"]);
    let resumed = json(&["solve", &game, "--threads", "1", "--checkpoint", &saved, "--proof", &proof]);
    assert!(resumed["nodes"].as_u64() < afresh["nodes"].as_u64());
    assert_eq!(json(&["verify", &game, &proof])["winner"], afresh["winner"]);
}

#[test]
fn a_checkpoint_of_version_2_opens_only_for_its_own_terms() {
    let scratch = Scratch::new();
    let saved = scratch.file("saved", fs::read(data("version-2.checkpoint")).unwrap());
    let (game, proof) = (data("version-2-checkpoint.json"), scratch.path("proof"));
    let before = results(&saved);
    assert!(before > 0);
    let refusal = landgrab(&["solve", &game, "--checkpoint", &saved, "--max-deals", "1"]).assert().code(2);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("the deal terms differ"));
    let afresh = json(&["solve", &game, "--threads", "1", "--proof", &scratch.path("first")]);
    json(&["solve", &game, "--threads", "1", "--checkpoint", &saved, "--proof", &proof]);
    assert!(results(&saved) >= before);
    assert_eq!(json(&["verify", &game, &proof])["winner"], afresh["winner"]);
}

#[test]
fn a_range_carries_on_from_its_checkpoint_on_other_threads_and_no_other_question_takes_it() {
    let scratch = Scratch::new();
    let game = hard_game(&scratch);
    for (question, other) in [("value", "budget"), ("budget", "solve")] {
        let args = [question, &game, "--checkpoint", &scratch.path(question)];
        let first = json(&[&args[..], &["--time-limit", "1", "--threads", "1"]].concat());
        let [afresh, resumed] =
            [2, 4].map(|count| json(&[&args[..count], &["--time-limit", "0", "--threads", "3"]].concat()));
        assert_ne!((&first["lower"], &first["upper"]), (&afresh["lower"], &afresh["upper"]));
        assert_eq!((&first["lower"], &first["upper"]), (&resumed["lower"], &resumed["upper"]));
        assert_says(&refused(&[&[other], &args[1..]].concat()), &["another question", question]);
    }
}

#[test]
fn a_checkpoint_of_version_3_still_opens() {
    let scratch = Scratch::new();
    let saved = scratch.file("saved", fs::read(data("version-3.checkpoint")).unwrap());
    let resumed = json(&["value", "--example", "madrid", "--checkpoint", &saved, "--time-limit", "0"]);
    assert_eq!((&resumed["lower"], &resumed["upper"]), (&134.into(), &230.into()));
}

#[test]
fn a_checkpoint_of_version_4_still_opens_with_its_proofs() {
    let scratch = Scratch::new();
    let (saved, proof) =
        (scratch.file("saved", fs::read(data("version-4.checkpoint")).unwrap()), scratch.path("proof"));
    let args = ["value", "--example", "roll-up", "--threads", "1", "--proof", &proof, "--checkpoint", &saved];
    let [afresh, resumed] = [7, 9].map(|count| json(&args[..count]));
    assert!(resumed["nodes"].as_u64() < afresh["nodes"].as_u64());
    let checked = json(&["verify", "--example", "roll-up", &proof]);
    assert_eq!((&checked["lower"], &checked["upper"]), (&619.into(), &619.into()));
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    let (game, good) = (data("version-1-checkpoint.eje"), fs::read(data("version-1.checkpoint")).unwrap());
    let changed = |place: usize| [&good[..place], &[good[place] ^ 2], &good[place + 1..]].concat();
    let cases: [(Vec<u8>, &[&str], &str); 9] = [
        (changed(good.len() / 2), &[], "corrupt"),
        (good[..good.len() - 1].to_vec(), &[], "truncated"),
        ([&good[..20], &[9], &good[21..]].concat(), &[], "version 9"),
        (Vec::new(), &[], "not a landgrab checkpoint"),
        (b"target = 5\n".to_vec(), &[], "not a landgrab checkpoint"),
        (good.clone(), &["--target", "77"], "another scenario: the targets differ"),
        (good.clone(), &["--cash", "1"], "cash"),
        (good.clone(), &["--goal", "reach"], "goals"),
        (good.clone(), &["--after", "pass"], "turns played"),
    ];
    for (bytes, options, message) in cases {
        let saved = scratch.file("saved", &bytes);
        assert_says(&refused(&[&["solve", &game, "--checkpoint", &saved], options].concat()), &[&saved, message]);
        assert_eq!(fs::read(saved).unwrap(), bytes);
    }
}

#[test]
fn a_checkpoint_that_could_not_be_kept_is_refused_before_the_search() {
    let scratch = Scratch::new();
    let (game, saved) = (hard_game(&scratch), scratch.path("saved"));
    let with = |options: &[&str]| refused(&[&["solve", &game, "--checkpoint"], options].concat());
    assert_says(&with(&[&scratch.path("no/such/folder")]), &["cannot write"]);
    assert_says(&with(&[&scratch.path("")]), &["not a file"]);
    assert_says(&with(&["-"]), &["name of a file"]);
    assert_says(&with(&[&saved, "--proof", &saved]), &["replace the file of --checkpoint"]);
    assert_says(&with(&[&saved, "--algorithm", "sss"]), &["--algorithm auto"]);
}

#[test]
#[cfg(not(feature = "mpi"))]
fn a_build_without_mpi_says_how_to_get_it() {
    assert_says(&refused(&["solve", "--example", "starter", "--mpi"]), &["--features mpi", "libopenmpi-dev"]);
}
