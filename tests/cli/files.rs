//! What every command that writes a file keeps to.

use std::fs;

use crate::helpers::*;

const FORMULA: &str = "tqbf:x1 x2:(x1 ^ x2)";
const TABLE: &str = "name,price,ebitda\nAlder,400,60\nBirch,300,50\n";

fn names(scratch: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(scratch.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn no_command_writes_over_its_input_by_any_name() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("sub")).unwrap();
    let (formula, table) = (scratch.file("q.txt", FORMULA), scratch.file("t.csv", TABLE));
    fs::hard_link(&formula, scratch.path("linked.txt")).unwrap();
    for alias in [&formula, &scratch.path("sub/../q.txt"), &scratch.path("linked.txt")] {
        for [command, option] in [["reduce", "-o"], ["report", "-o"], ["solve", "--proof"], ["solve", "--checkpoint"]] {
            assert_says(&refused(&[command, &formula, option, alias]), &["this is the input", option]);
        }
        refused(&["play", &formula, "--save", alias]);
    }
    assert_says(&refused(&["import", &table, "-o", &scratch.path("sub/../t.csv")]), &["this is the input"]);
    let mut piped = std::process::Command::new(env!("CARGO_BIN_EXE_landgrab"));
    piped.args(["reduce", "-", "-o", &formula]).stdin(fs::File::open(&formula).unwrap());
    assert_eq!(piped.output().unwrap().status.code(), Some(2));
    assert_eq!([formula, table].map(|path| fs::read_to_string(path).unwrap()), [FORMULA, TABLE]);
}

#[test]
fn two_outputs_never_share_a_file_even_before_it_exists() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("sub")).unwrap();
    let mut aliases = vec![scratch.path("sub/../c")];
    #[cfg(unix)]
    aliases.extend(std::os::unix::fs::symlink("c", scratch.path("link")).map(|()| scratch.path("link")));
    for alias in aliases {
        let said = refused(&["solve", "--example", "starter", "--checkpoint", &scratch.path("c"), "--proof", &alias]);
        assert_says(&said, &["--proof would replace the file of --checkpoint"]);
    }
    assert!(!names(&scratch).contains(&"c".to_owned()));
}

/// Each of these would run for far longer than a test may.
#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let scratch = Scratch::new();
    let game = crate::checkpoint::hard_game(&scratch);
    for bad in [
        scratch.path("missing/out"),
        scratch.path("game.eje/out"),
        scratch.path("new/"),
        scratch.path(&"n".repeat(300)),
    ] {
        for [command, option] in [["report", "-o"], ["solve", "--proof"], ["solve", "--checkpoint"], ["play", "--save"]]
        {
            assert_says(&refused(&[command, &game, "--time-limit", "none", option, &bad]), &["cannot write", "folder"]);
        }
        refused(&["generate", "market", "--count", "999999999999", "-o", &bad]);
    }
    fs::create_dir(scratch.path("out.txt")).unwrap();
    let legacy = landgrab(&["legacy", &fs::read_to_string(&game).unwrap()]).current_dir(scratch.path("")).assert();
    legacy.code(2).stdout("");
}

#[test]
fn import_keeps_every_version_that_it_replaces() {
    let scratch = Scratch::new();
    let (table, file) = (scratch.file("t.csv", TABLE), scratch.path("m.toml"));
    let import = || String::from_utf8(landgrab(&["import", &table, "-o", &file]).output().unwrap().stderr).unwrap();
    assert!(!import().contains("backup") && !import().contains("backup"));
    for (edit, backup) in [("# first edit", "m.toml.bak"), ("# second edit", "m.toml.bak2")] {
        let edited = fs::read_to_string(&file).unwrap() + edit;
        fs::write(&file, &edited).unwrap();
        assert_says(&import(), &["backup", backup]);
        assert_eq!(fs::read_to_string(scratch.path(backup)).unwrap(), edited);
    }
    assert_eq!(names(&scratch), ["m.toml", "m.toml.bak", "m.toml.bak2", "t.csv"]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_write_leaves_the_old_file_and_nothing_else() {
    let scratch = Scratch::new();
    let file = scratch.file("markets.txt", "old");
    for signal in ["INT", "TERM"] {
        let output = signalled(&["generate", "market", "--count", "999999999999", "-o", &file], &[signal]);
        assert!(!output.status.success());
        assert_eq!((names(&scratch), fs::read_to_string(&file).unwrap()), (vec!["markets.txt".into()], "old".into()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_second_ctrl_c_ends_a_command_that_the_first_did_not() {
    use std::os::unix::process::ExitStatusExt;
    // Nobody reads this long game, so the command waits for ever to print it.
    let output = signalled(&["solve", "eje:(a,40000,1)::0:0:1", "--funding", "1", "--json"], &["INT", "INT"]);
    assert_eq!(output.status.signal(), Some(2));
}

#[test]
#[cfg(target_os = "linux")]
fn a_checkpoint_that_could_not_be_saved_is_not_offered() {
    let scratch = Scratch::new();
    let game = crate::checkpoint::hard_game(&scratch);
    // A blank checkpoint fits in the size allowed, and one with results does not.
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" solve \"$1\" --checkpoint \"$2\" --time-limit 2";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_landgrab"), &game, &scratch.path("c")]).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("could not be saved") && !said.contains("carries on"), "{said}");
    assert_eq!(names(&scratch), ["c", "game.eje"]);
}
