use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::helpers::*;
use crate::solve::{huge_market, small_cases};

fn starter(command: &str, more: &[&str]) -> String {
    stdout(&[&[command, "--example", "starter"], more].concat())
}

#[test]
fn answers_the_small_cases_as_the_reference_does() {
    let bundle = |ids: &Value| ids.as_array().unwrap().iter().map(Value::to_string).collect::<BTreeSet<_>>();
    for (scenario, case) in small_cases().into_iter().step_by(3) {
        let ask = |args: &[&str]| -> Value {
            let run = landgrab(&[args, &["-", "--json"]].concat()).write_stdin(scenario.clone()).assert().success();
            serde_json::from_slice(&run.get_output().stdout).unwrap()
        };
        for question in ["value", "budget"] {
            let range = ask(&[question]);
            let found = (range["lower"].as_f64(), range["upper"].as_f64(), &range["exact"]);
            assert_eq!(found, (case[question].as_f64(), case[question].as_f64(), &json!(true)), "{scenario}");
        }
        assert_eq!(ask(&["plan"])["turns"], case["unopposed_turns"], "{scenario}");
        let all = ask(&["openings", "--all"]);
        let openings = all["openings"].as_array().unwrap();
        let wins = openings.iter().filter(|opening| opening["proved"] == true && opening["winner"] == all["mover"]);
        let expected: BTreeSet<_> = case["winning_moves"].as_array().unwrap().iter().map(bundle).collect();
        assert_eq!(wins.map(|opening| bundle(&opening["buy"])).collect::<BTreeSet<_>>(), expected, "{scenario}");
        assert_eq!((json!(openings.len()), &all["complete"]), (case["perft"][0].clone(), &json!(true)));
    }
}

#[test]
fn openings_put_the_soonest_win_first() {
    let text = starter("openings", &["--top", "2"]);
    assert_says(
        &text,
        &["1  we win within 3 turns  proved       100    90  harbour, beach", "the best 2 of all 8 bundles"],
    );
    let csv = starter("openings", &["--csv", "--all"]);
    assert!(
        csv.starts_with("rank,buy,price,winner,proved,within,reply,expected\n1,\"harbour, beach\",90,us,true,3,"),
        "{csv}"
    );
    assert_eq!(csv.lines().count(), 9);
    assert_says(&refused(&["openings", "--example", "starter", "--top", "0"]), &["--top", "from 1 up"]);
}

#[test]
fn openings_advise_whoever_is_to_move_after_some_turns() {
    let found = json(&["openings", "--example", "starter", "--after", "beach"]);
    assert_eq!((&found["mover"], &found["openings"][0]["winner"]), (&json!("rival"), &json!("rival")));
    let over = starter("openings", &["--after", "harbour, beach", "--target", "45"]);
    assert_says(&over, &["The game is already over. We win"]);
}

#[test]
fn a_site_named_like_a_formula_stays_text_in_csv() {
    for command in ["openings", "plan"] {
        assert_says(&stdout(&[command, "eje:(=cmd,1,5)(b,9,1)::1:0:5", "--csv"]), &[",'=cmd,"]);
    }
}

#[test]
fn value_and_budget_say_what_is_proved() {
    assert_says(&starter("value", &[]), &["guarantee a gain of 100 k€, and no more", "buy harbour, beach for 90 k€"]);
    assert_says(&starter("budget", &[]), &["cash of 90 k€ or more", "We have 100 k€: 10 k€ to spare"]);
    assert_says(&starter("budget", &["--target", "1000"]), &["We lose with any cash"]);
}

#[test]
fn a_newcomers_slips_are_pointed_out() {
    assert_says(&starter("value", &[]), &["It meets the target, but `solve` says who gets there first"]);
    let folder = Scratch::new();
    let scenario = folder.file("market.toml", stdout(&["example", "starter"]));
    assert_says(&refused(&["import", &scenario]), &["needs no import"]);
    let notes = |target| landgrab(&["solve", &scenario, "--target", target]).output().unwrap().stderr;
    assert_says(&String::from_utf8(notes("70000")).unwrap(), &["Check the target and its unit"]);
    assert!(notes("70").is_empty());
}

#[test]
fn plan_ignores_the_horizon_and_says_so() {
    assert_says(&starter("plan", &["--horizon", "2"]), &["in 3 turns. No route is faster", "after the horizon of 2"]);
    assert_says(&starter("plan", &["--cash", "0"]), &["We cannot reach the target"]);
    let slow = json(&["plan", "eje:(a,1,1)(b,5000000000,1)::1:0:2"]);
    assert_eq!((&slow["turns"], &slow["exact"]), (&json!(5_000_000_001u64), &json!(true)));
}

#[test]
fn openings_never_recommends_a_pass_that_only_repeats_the_position() {
    // The win takes too long to be timed within the limit, so the free pass cannot be told apart by speed.
    for top in ["1", "2"] {
        let found = json(&["openings", "eje:(a,1,1)(b,1000000000,1)::1:0:2", "--time-limit", "0.1", "--top", top]);
        assert_eq!(found["openings"][0]["buy"], json!(["a"]));
    }
}

#[test]
fn stress_tests_the_recommended_opening_or_the_one_given() {
    let text = starter("stress", &["--samples", "5"]);
    assert_says(&text, &["overpay for it by 10 k€", "The rival wins with cash of 160 k€", "-30%", "In 5 markets"]);
    let found = json(&["stress", "--example", "starter", "--opening", "station", "--error", "20%", "--seed", "7"]);
    let samples = &found["samples"];
    assert_eq!((&found["opening"], &found["overpay"]), (&json!(["station"]), &Value::Null));
    assert_eq!((&samples["count"], &samples["error"], &samples["seed"]), (&json!(100), &json!(20), &json!(7)));
    // The station takes all our cash, so any rise in its price puts it out of reach.
    assert!((30..70).contains(&samples["unaffordable"].as_u64().unwrap()), "{samples}");
}

#[test]
fn stress_and_the_report_say_that_estimated_shocks_show_no_trend() {
    let (market, warning) = (huge_market(200), "Each estimate is a separate guess");
    assert_says(&stdout(&["stress", &market, "--time-limit", "0.5"]), &[warning]);
    assert!(!starter("stress", &["--samples", "1"]).contains(warning));
    assert_says(&crate::report::page(&[&market, "--time-limit", "1.5"]), &[warning]);
}

#[test]
fn stress_refuses_what_it_cannot_test() {
    let message = |more: &[&str]| refused(&[&["stress", "--example", "starter"], more].concat());
    assert_says(&message(&["--opening", "station, beach"]), &["--opening", "costs 140"]);
    assert_says(&message(&["--opening", "beach; harbour"]), &["--opening", "one turn"]);
    assert_says(&message(&["--opening", "beach", "--first", "rival"]), &["--opening", "--after"]);
    assert_says(&message(&["--error", "150"]), &["--error", "0 to 100"]);
}

#[test]
fn every_question_has_an_answer_when_time_runs_out() {
    let market = huge_market(1000);
    for limit in ["0", "0.2"] {
        let ask = |command| json(&[command, &market, "--time-limit", limit]);
        let value = ask("value");
        assert!(0.0 < value["lower"].as_f64().unwrap() && value["lower"].as_f64() < value["upper"].as_f64());
        assert!(value["exact"] == false && value["opening"].is_array());
        assert_eq!(ask("budget")["exact"], false);
        let (plan, openings) = (ask("plan"), ask("openings"));
        assert!(plan["lower"].as_u64().unwrap() <= plan["turns"].as_u64().unwrap());
        assert!(openings["complete"] == false && openings["openings"][0]["buy"].is_array());
        assert!(ask("stress")["opening"].is_array());
    }
}
