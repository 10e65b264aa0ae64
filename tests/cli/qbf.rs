use serde_json::json;

use crate::helpers::{Scratch, assert_says, json, landgrab, refused, stdout};

const EXAMPLE: &str = "tqbf:x1 x2:(x1 ^ x2) v (!x1)";

/// The exit status, the lines that are no comments, and the warnings of `qbf` on QDIMACS.
pub fn on_qdimacs(text: &str, options: &[&str]) -> (i32, Vec<String>, String) {
    let run = landgrab(&[&["qbf", "-"], options].concat()).write_stdin(text).output().unwrap();
    let lines = str::from_utf8(&run.stdout).unwrap().lines().filter(|line| !line.starts_with("c "));
    (run.status.code().unwrap(), lines.map(String::from).collect(), String::from_utf8(run.stderr).unwrap())
}

/// Twenty pigeons in nineteen holes: false, and far beyond any search by cases.
fn pigeons() -> String {
    let sits = |pigeon: usize, hole: usize| pigeon * 19 + hole + 1;
    let mut text = "p cnf 380 3630\n".to_owned();
    for pigeon in 0..20 {
        text.extend((0..19).map(|hole| format!("{} ", sits(pigeon, hole))));
        text.push_str("0\n");
        for other in 0..pigeon {
            text.extend((0..19).map(|hole| format!("-{} -{} 0\n", sits(pigeon, hole), sits(other, hole))));
        }
    }
    text
}

#[test]
fn names_the_winning_values() {
    let formula = "tqbf:open rain café:(!open ^ rain ^ café) v (!open ^ !rain ^ !café)";
    for options in [&[][..], &["--every-move"]] {
        let args = [&["qbf", formula], options].concat();
        assert_says(&stdout(&args), &["The formula is true", "Witness: open = false\n", "∃open = false, ∀rain = "]);
        let result = json(&args);
        assert_eq!((&result["truth"], &result["witness"]), (&json!(true), &json!({"open": false})));
        assert_eq!(result["assignment"]["rain"], result["assignment"]["café"]);
        assert_eq!(result["line"][4]["buy"], json!(["m_1"]));
    }
}

#[test]
fn a_false_formula_has_a_refutation_but_no_witness() {
    let result = json(&["qbf", "tqbf:a b:(a ^ b) v (!a ^ b)"]);
    assert_eq!((&result["truth"], &result["winner"]), (&json!(false), &json!("rival")));
    assert_eq!((&result["witness"], &result["assignment"]["b"]), (&json!(null), &json!(false)));
}

#[test]
fn shows_the_game_on_request() {
    assert_says(&stdout(&["qbf", EXAMPLE, "--line"]), &["ini_a", "m_1", "fin_a"]);
    assert_eq!(on_qdimacs("p cnf 1 1\n-1 0\n", &["--line"]).1, ["s cnf 1 1 1", "V -1 0"]);
}

#[test]
fn answers_qdimacs_by_its_custom() {
    for (text, status, lines) in [
        ("p cnf 9 3\ne 9 0\na 2 0\n-9 2 0\n9 4 0\n4 -2 0\n", 10, &["s cnf 1 9 3", "V 4 0", "V -9 0"][..]),
        ("p cnf 3 2\na 1 2 0\ne 3 0\n1 -2 3 0\n-3 0\n", 20, &["s cnf 0 3 2", "V -1 0", "V 2 0"]),
        ("p cnf 2 2\na 1 0\ne 2 0\n1\n-2 0 -1\n2 0", 10, &["s cnf 1 2 2"]),
        ("p cnf 2 2\na 1 0\n1 -2 0\n-1 2 0\n", 20, &["s cnf 0 2 2"]),
        ("p cnf 0 0\n", 10, &["s cnf 1 0 0"]),
        ("p cnf 0 1\n0\n", 20, &["s cnf 0 0 1"]),
    ] {
        for options in [&[][..], &["--every-move"]] {
            let (code, said, warnings) = on_qdimacs(text, options);
            assert_eq!((code, said.join("\n"), warnings), (status, lines.join("\n"), String::new()), "{text}");
        }
    }
}

#[test]
fn a_wrong_header_is_a_warning() {
    let (status, lines, warning) = on_qdimacs("p cnf 1 5\n2 0\n", &[]);
    assert_eq!((status, lines[0].as_str()), (10, "s cnf 1 2 1"));
    assert_says(&warning, &["warning", "p cnf 1 5", "p cnf 2 1"]);
}

#[test]
fn refuses_bad_formulas_with_the_place_and_the_cure() {
    assert_says(&refused(&["qbf", "tqbf:rain sun:(rian)"]), &["column 16", "not declared", "did you mean \"rain\""]);
    assert_says(&refused(&["qbf", "a b:(a ^ b)"]), &["expected \"tqbf:\""]);
    let scratch = Scratch::new();
    let file = scratch.file("twice.qdimacs", "p cnf 1 1\ne 1 0\na 1 0\n1 0\n");
    assert_says(&refused(&["qbf", &file]), &["twice.qdimacs", "line 3", "quantified twice"]);
}

#[test]
fn says_unknown_at_the_time_limit() {
    for options in [&["--time-limit", "0.2"][..], &["--time-limit", "0.2", "--every-move"]] {
        let (status, lines, _) = on_qdimacs(&pigeons(), options);
        assert_eq!((status, lines.join("\n").as_str()), (0, "s cnf -1 380 3630"));
    }
}

#[test]
fn reading_counts_toward_the_time_limit() {
    use std::io::Write;
    use std::process::{Command, Stdio};
    let mut command = Command::new(env!("CARGO_BIN_EXE_landgrab"));
    command.args(["qbf", "-", "--time-limit", "0.2", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut run = command.spawn().unwrap();
    let mut input = run.stdin.take().unwrap();
    // This is more than a pipe holds, so the command is reading by the time that it is all written.
    input.write_all((pigeons() + &"c a comment\n".repeat(100_000)).as_bytes()).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    drop(input);
    let answer: serde_json::Value = serde_json::from_slice(&run.wait_with_output().unwrap().stdout).unwrap();
    // One descent sets each variable at most once.
    assert!(answer["truth"].is_null() && answer["nodes"].as_u64().unwrap() <= 381, "{answer}");
}

#[cfg(target_os = "linux")]
#[test]
fn says_unknown_on_ctrl_c() {
    let scratch = Scratch::new();
    let run =
        crate::helpers::signalled(&["qbf", &scratch.file("pigeons.cnf", pigeons()), "--time-limit", "none"], &["INT"]);
    assert!(run.status.success());
    assert_says(str::from_utf8(&run.stdout).unwrap(), &["s cnf -1 380 3630"]);
}

#[test]
fn reduce_writes_the_worked_example() {
    let scenario = json(&["reduce", EXAMPLE]);
    let count = |key: &str| scenario[key].as_array().unwrap().len();
    assert_eq!((count("site"), count("bonus"), &scenario["target"]), (12, 23, &json!(19)));
    let scratch = Scratch::new();
    for (name, start) in [("market.toml", "format"), ("market.json", "{")] {
        stdout(&["reduce", EXAMPLE, "-o", &scratch.path(name)]);
        assert!(std::fs::read_to_string(scratch.path(name)).unwrap().starts_with(start));
        assert_eq!(json(&["solve", &scratch.path(name)])["winner"], "us");
    }
}

#[test]
fn a_formula_is_a_scenario_for_any_command() {
    let scratch = Scratch::new();
    for source in [EXAMPLE, &scratch.file("formula.txt", format!("\u{feff}{EXAMPLE}\r\n"))] {
        assert_eq!(json(&["solve", source])["winner"], "us");
        assert_eq!(json(&["solve", source, "--after", "ini_a; ini_b; ini_c; aux_1; n_1"])["winner"], "rival");
        assert_eq!(json(&["show", source, "--cash", "7"])["us"]["cash"], 7);
    }
    assert_eq!(json(&["solve", &scratch.file("true.qdimacs", "p cnf 1 1\n1 0\n")])["winner"], "rival");
}

#[test]
fn a_formula_too_large_for_a_market_is_still_decided() {
    let text = format!("p cnf 700 700\n{}", (1..=700).map(|variable| format!("{variable} 0\n")).collect::<String>());
    let (status, lines, _) = on_qdimacs(&text, &[]);
    assert_eq!((status, lines.len()), (10, 701));
    let scratch = Scratch::new();
    let (file, kept) = (scratch.file("wide.cnf", text), scratch.file("kept.toml", "mine"));
    assert_says(&refused(&["reduce", &file, "-o", &kept]), &["4206 sites", "limit of 4,096 sites"]);
    assert_eq!(std::fs::read_to_string(kept).unwrap(), "mine");
    assert_says(&refused(&["solve", &file]), &["limit of 4,096 sites", "landgrab qbf"]);
    assert_says(&refused(&["qbf", &file, "--every-move"]), &["limit of 4,096 sites", "leave out --every-move"]);
}
