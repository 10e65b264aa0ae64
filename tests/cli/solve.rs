use landgrab_formats::{Overrides, read_scenario};
use landgrab_game::Game;
use serde_json::{Value, json};

use crate::helpers::*;

/// The cases of small.jsonl, each with the text of its scenario.
pub fn small_cases() -> Vec<(String, Value)> {
    cases("small.jsonl")
}

/// The cases of a file in tests/data, each with the text of its scenario.
pub fn cases(name: &str) -> Vec<(String, Value)> {
    let text = std::fs::read_to_string(data(name)).unwrap();
    let cases = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    cases.map(|case| (case["scenario"].to_string(), case)).collect()
}

/// A market that no search proves.
pub fn huge_market(sites: usize) -> String {
    let site = |n: usize| format!("(s{n},{},{})", 100 + n * 37 % 211, 10 + n * 11 % 23);
    format!("eje:{}::500:500:{}", (0..sites).map(site).collect::<String>(), sites * 10)
}

/// Asserts that the result's line is legal, and ends with its winner and its ending.
#[track_caller]
fn assert_replays(scenario: &str, result: &Value) {
    let turn = |turn: &Value| match turn["buy"].as_array().unwrap().as_slice() {
        [] => "pass".to_string(),
        ids => ids.iter().map(Value::to_string).collect::<Vec<_>>().join(","),
    };
    let turns: Vec<_> = result["line"].as_array().unwrap().iter().map(turn).collect();
    let game = Game::new(read_scenario(scenario, &Overrides::default()).unwrap()).unwrap();
    let line = landgrab_formats::read_turns(&game, &game.start(), &turns.join(";")).unwrap();
    let end = game.outcome_in_play(&game.after_line(&game.start(), &line)).unwrap();
    assert_eq!(json!([end.winner.to_string(), end.ending.to_string()]), json!([result["winner"], result["ending"]]));
}

#[test]
fn perft_counts_hold_with_and_without_deal_terms() {
    let cases = [small_cases(), cases("deals.jsonl")].concat();
    assert_eq!(cases.len(), 400 + 360);
    for (scenario, case) in cases {
        let game = Game::new(read_scenario(&scenario, &Overrides::default()).unwrap()).unwrap();
        assert_eq!(json!([1, 2, 3, 4].map(|depth| game.perft(&game.start(), depth))), case["perft"], "{scenario}");
    }
}

#[test]
fn proves_the_small_cases_from_standard_input() {
    for (scenario, case) in small_cases().into_iter().chain(cases("deals.jsonl")) {
        let run = landgrab(&["solve", "-", "--json"]).write_stdin(scenario.clone()).assert().success().stderr("");
        let result: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
        assert_eq!((&result["winner"], &result["proved"]), (&case["winner"], &json!(true)), "{scenario}");
        assert_eq!(result["move"], result["line"][0]["buy"]);
        assert_replays(&scenario, &result);
    }
}

#[test]
fn tells_a_planner_who_wins_what_to_buy_and_why() {
    let printed = stdout(&["solve", "eje:(mill,10,4)(farm,8,3)::10:0:7"]);
    let table = "Turn  Firm   Pays  Cash  Gain  Buys\n   1  us ";
    assert_says(&printed, &["We win", "This is proved", "Our winning move: buy", table, "has reached the target of 7"]);
}

#[test]
fn says_why_each_kind_of_game_ended() {
    let market = "eje:(a,1,1)(b,5,1)::1:0:3";
    assert_says(&stdout(&["solve", market]), &["Our best try", "no site is left"]);
    assert_says(&stdout(&["solve", market, "--horizon", "1"]), &["at the horizon of 1 turn,"]);
    assert_says(&stdout(&["solve", market, "--max-passes", "0"]), &["We win", "forfeit"]);
    assert_says(&stdout(&["solve", market, "--cash", "0"]), &["stalemate"]);
}

#[test]
fn overrides_change_the_answer() {
    let winner = |more: &[&str]| json(&[&["solve", "eje:(a,5,1)(b,5,1)::5:5:1"], more].concat())["winner"].clone();
    assert_eq!(winner(&[]), "us");
    for more in [["--first", "rival"], ["--cash", "4.99"], ["--target", "2"], ["--horizon", "0"], ["--after", "pass"]] {
        assert_eq!(winner(&more), "rival", "{more:?}");
    }
    assert_eq!(winner(&["--first", "rival", "--goal", "reach"]), "us");
    assert_eq!(winner(&["--cash", "0", "--rival-cash", "0", "--funding", "1"]), "us");
    assert_eq!(winner(&["--cash", "0", "--rival-cash", "0", "--funding", "1", "--rival-funding", "2"]), "rival");
}

#[test]
fn a_game_that_is_over_has_no_move() {
    let args = ["solve", "eje:(a,1,1)::1:1:1", "--after", "a"];
    let result = json(&args);
    assert_eq!(json!([result["winner"], result["move"], result["line"]]), json!(["us", null, []]));
    assert_says(&stdout(&args), &["already over"]);
}

#[test]
fn folds_a_billion_rounds_of_saving() {
    let args = ["solve", "eje:(a,1000000000,1)::0:0:1", "--funding", "1"];
    let expected = json!([
        {"firm": "us", "buy": [], "cash": 1_000_000_000, "gain": 0, "repeat": 1_000_000_000},
        {"firm": "rival", "buy": [], "cash": 0, "gain": 0, "repeat": 1_000_000_000},
        {"firm": "us", "buy": ["a"], "cash": 2, "gain": 1},
    ]);
    assert_eq!(json(&args)["line"], expected);
    assert_says(&stdout(&args), &["1-1000000000  us", "pass, 1000000000 times"]);
    let shorter = json(&["solve", "eje:(a,1000,1)::0:0:1", "--funding", "1"]);
    assert_eq!(shorter["line"].as_array().unwrap().len(), 2001);
}

#[test]
fn names_stay_text_in_csv_and_on_a_terminal() {
    let market = "eje:(=1+1\u{1b}[2J,2.5,1)::3:0:1";
    let expected = "turn,firm,buy,paid,cash,gain,repeat\n1,us,'=1+1\\u001B[2J,2.5,1.5,1,1\n";
    assert_eq!(stdout(&["solve", market, "--csv"]), expected);
    assert!(!stdout(&["solve", market]).contains('\u{1b}'));
    assert_eq!(json(&["solve", market])["move"][0], "=1+1\u{1b}[2J");
}

#[test]
fn at_the_time_limit_gives_a_whole_game_as_an_estimate() {
    let market = huge_market(300);
    let result = json(&["solve", &market, "--time-limit", "0.2", "--memory", "8M", "--threads", "2"]);
    assert_eq!(result["proved"], false);
    assert_replays(&market, &result);
    assert_says(&stdout(&["solve", &market, "--time-limit", "0"]), &["an estimate, not a proof"]);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_and_sigterm_print_what_is_known() {
    for signal in ["INT", "TERM"] {
        let market = huge_market(300);
        let output = crate::helpers::signalled(&["solve", &market, "--json", "--time-limit", "none"], &[signal]);
        assert!(output.status.success());
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(result["proved"], false);
        assert_replays(&market, &result);
    }
}

#[test]
fn one_thread_gives_the_same_answer_every_time() {
    let run = || json(&["solve", "--example", "roll-up", "--threads", "1"]);
    let (first, second) = (run(), run());
    assert_eq!(first["proved"], true);
    assert_eq!((&first["nodes"], &first["line"]), (&second["nodes"], &second["line"]));
}

#[test]
fn passes_that_were_played_before_end_nothing() {
    for after in ["pass", "pass; pass", "pass; pass; pass"] {
        let found = json(&["solve", "eje:(a,1,1)::1:0:1", "--after", after]);
        assert_eq!([&found["winner"], &found["ending"]], ["us", "target"], "{after}");
        assert_eq!(json(&["simulate", "eje:(a,1,1)::1:0:1", "--after", after])["winner"], "us", "{after}");
    }
    assert_says(&stdout(&["solve", "eje:(a,1,1)::1:0:1", "--after", "pass; pass"]), &["Our winning move: buy a"]);
    let played =
        landgrab(&["play", "eje:(a,1,1)::1:0:1", "--after", "pass; pass", "--save", "-"]).write_stdin("a\n").assert();
    assert_says(&String::from_utf8_lossy(&played.success().get_output().stdout), &["We win"]);
}
