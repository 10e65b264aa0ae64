use std::process::{Command, Stdio};

use crate::helpers::*;

#[test]
fn a_bad_file_is_refused_by_name_with_the_cure() {
    let scratch = Scratch::new();
    let typo = stdout(&["example", "starter"]).replace("cost = 60", "cots = 60");
    for (name, contents, says) in [
        ("typo.toml", typo.as_bytes(), "did you mean \"cost\""),
        ("empty.toml", b"", "empty"),
        ("binary.toml", b"\x89PNG\r\n\x1a\n\0\0\0\r", "binary"),
        ("open.json", b"{\"site\": [", "close every bracket"),
    ] {
        assert_says(&refused(&["solve", &scratch.file(name, contents)]), &[name, says, "help:"]);
    }
    assert_says(&refused(&["solve", "market.toml", "--example", "starter"]), &["either SCENARIO or --example"]);
    assert_says(&refused(&["solve", &scratch.path("missing.toml")]), &["cannot read", "missing.toml"]);
}

#[test]
fn limits_are_refused_by_name() {
    let scratch = Scratch::new();
    let huge = scratch.path("huge.toml");
    std::fs::File::create(&huge).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_says(&refused(&["solve", &huge]), &["64 MiB"]);
    assert_says(&refused(&["solve", "eje:(a,1e15,1e-15)::1:1:1"]), &["scale would overflow", "fewer decimals"]);
    assert_eq!(json(&["solve", "eje:(a,9876543210.99,0.12345678)::9876543210.99:0:0.1"])["winner"], "us");
}

#[test]
fn a_bad_option_is_refused_with_the_cure() {
    for (option, value, says) in [
        ("--cash", "-5", "negative"),
        ("--target", "1,5", "not an amount"),
        ("--max-passes", "1.5", "whole number"),
        ("--goal", "rce", "race"),
        ("--time-limit", "-1", "seconds"),
        ("--time-limit", "nan", "seconds"),
        ("--threads", "0", "from 1"),
        ("--memory", "lots", "256M"),
    ] {
        assert_says(&refused(&["solve", "--example", "starter", option, value]), &[option, says]);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let long_game = ["solve", "eje:(a,9000,1)::0:0:1", "--funding", "1"];
    for args in [[&long_game[..], &["--json"]].concat(), [&long_game[..], &["--csv"]].concat(), vec!["example"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_landgrab"));
        assert!(command.args(args).stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_says(&stdout(&["completions", shell]), &["time-limit", "solve"]);
    }
}

/// A doc comment on a group of arguments would replace the description of each command that has it.
#[test]
fn each_command_s_help_begins_as_the_list_describes_it() {
    let overview = stdout(&["--help"]);
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = listed.take_while(|line| !line.starts_with("  help")).filter(|line| !line.starts_with("   "));
    for (name, about) in commands.map(|line| line.trim().split_once(' ').unwrap()) {
        assert!(stdout(&[name, "-h"]).starts_with(about.trim()), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_link_and_its_permissions_and_leaves_no_draft() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::new();
    let (file, link) = (scratch.file("private.toml", "old"), scratch.path("link.toml"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    stdout(&["reduce", "tqbf:x y:(x ^ y)", "-o", &link]);
    assert_says(&std::fs::read_to_string(&file).unwrap(), &["[[site]]"]);
    assert_eq!(std::fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn amounts_are_grouped_and_tables_fit_the_width() {
    let scratch = Scratch::new();
    let site = |n| format!("[[site]]\nid = 'Clinic of the long name {n}'\ncost = 1985000\ngain = 250000.5\n");
    let top = "unit = '$'\ntarget = 2500000\nus.cash = 19850000\nrival.cash = 0\n";
    let file = scratch.file("m.toml", top.to_owned() + &(0..11).map(site).collect::<String>());
    assert_says(&stdout(&["solve", &file]), &["a gain of $2,500,000", "for $19,850,000", " 19,850,000 "]);
    for command in ["solve", "openings", "show", "plan", "simulate"] {
        let output = landgrab(&[command, &file]).env("COLUMNS", "72").output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let rows: Vec<_> = text.lines().filter(|line| line.contains("  ")).collect();
        assert!(rows.len() > 5 && rows.iter().all(|row| row.chars().count() <= 72), "{text}");
    }
}

#[test]
fn float_noise_that_would_overflow_is_rounded_with_a_warning_that_reaches_the_report() {
    let scratch = Scratch::new();
    let site =
        |n: u32| serde_json::json!({"id": n, "cost": 1.1 * f64::from(3_000_000 + n), "gain": f64::from(n) / 7.0});
    let sites: Vec<_> = (1..5).map(site).collect();
    let scenario = serde_json::json!({"target": 1, "us": {"cash": 2e7}, "rival": {"cash": 0}, "site": sites});
    let (file, page) = (scratch.file("m.json", scenario.to_string()), scratch.path("m.html"));
    let output = landgrab(&["report", &file, "-o", &page]).assert().success().get_output().clone();
    assert_says(&String::from_utf8(output.stderr).unwrap(), &["warning: rounded", "we can win"]);
    assert_says(&std::fs::read_to_string(page).unwrap(), &["Notes on the figures", "for the rounded amounts"]);
    assert_says(&stdout(&["show", &file]), &["Notes on the figures", "3,300,001.1 "]);
}
