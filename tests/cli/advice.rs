//! `advise` and `sites`, and the other questions where there is no target.

use serde_json::{Value, json};

use crate::helpers::*;
use crate::solve::huge_market;

fn starter<'a>(command: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&[command, "--example", "starter"], more].concat()
}

#[test]
fn a_small_market_gets_one_proved_recommendation_with_or_without_a_target() {
    for (target, winner) in [("target=70", json!("us")), ("target=none", Value::Null)] {
        let found = json(&starter("advise", &["--set", target]));
        assert_eq!((&found["buy"], &found["line"][0]["buy"]), (&json!(["harbour", "beach"]), &found["buy"]));
        assert_eq!(json!([found["floor"], found["expected"], found["ceiling"]]), json!([100, 100, 100]));
        assert_eq!(
            (&found["exact"], &found["winner"], &found["proved"]),
            (&json!(true), &winner, &json!(winner == "us"))
        );
        assert_eq!(found["playbook"][0]["rival"], found["line"][1]["buy"]);
        let text = stdout(&starter("advise", &["--set", target]));
        assert_says(&text, &["Buy 2 sites now, for 90 k€", "with 20 k€ of bonuses", "With best play on both sides"]);
        assert_eq!(text.contains("we can win"), winner == "us");
    }
    assert_says(
        &stderr(&starter("advise", &["--csv"])),
        &["Our advice: buy harbour, beach for 90 k€", "This is proved"],
    );
}

#[test]
fn there_is_nothing_to_buy_on_the_rivals_turn_or_once_the_game_is_over() {
    let waiting = starter("advise", &["--first", "rival"]);
    assert!(json(&waiting)["buy"].is_null() && json(&waiting)["playbook"][0]["ours"].is_array());
    assert_says(&stdout(&waiting), &["The rival moves first", "If the rival buys"]);
    let over = starter("advise", &["--horizon", "1", "--after", "beach"]);
    assert!(json(&over)["buy"].is_null());
    assert_says(&stdout(&over), &["The game is already over"]);
}

#[test]
fn a_large_market_is_advised_in_its_own_words_with_estimates_marked() {
    let ask = |command| stdout(&[command, "--example", "clinics", "--time-limit", "0.5"]);
    let (advice, sites) = (ask("advise"), ask("sites"));
    assert_says(
        &advice,
        &["in 2027, for", "Our EBITDA by 2031, in k$", "estimate", "Floor", "If Summit Pet Group buys"],
    );
    assert_says(&advice, &["In 2030, our EBITDA is", "2031  Northpaw"]);
    assert_says(&sites, &["~", "marks an estimate", "2028"]);
    assert!([advice, sites].iter().all(|text| !text.contains("the rival") && !text.contains("our gain")));
}

#[test]
fn a_sites_loss_is_what_barring_us_from_it_costs() {
    let found = json(&starter("sites", &[]));
    let rows = found["sites"].as_array().unwrap();
    assert_eq!(rows.len(), 5);
    assert!(rows.is_sorted_by(|one, next| one["loss"].as_f64() >= next["loss"].as_f64()));
    for row in rows {
        let barred = format!("site.{}.only=rival", row["id"].as_str().unwrap());
        let value = json(&starter("value", &["--set", &barred]))["lower"].as_f64().unwrap();
        assert_eq!((row["loss"].as_f64(), &row["exact"]), (Some(100.0 - value), &json!(true)), "{row}");
    }
    let csv = stdout(&starter("sites", &["--csv"]));
    assert!(csv.starts_with("id,region,price,gain,multiple,turn,year,loss,walk_away,substitute,exact\n"));
    assert_says(&csv, &["\nbeach,Seafront,40,10,4,1,,"]);
    assert!(!stdout(&starter("sites", &[])).contains('~'));
}

#[test]
fn with_no_target_openings_and_stress_give_gains_and_name_no_winner() {
    let [openings, stress] = ["openings", "stress"].map(|command| starter(command, &["--set", "target=none"]));
    let (best, tested) = (json(&openings)["openings"][0].clone(), json(&stress));
    assert_eq!(json!([best["expected"], best["winner"], best["proved"]]), json!([100, null, false]));
    assert_eq!(json!([tested["expected"], tested["winner"], tested["rival_cash"]]), json!([100, null, null]));
    let gains = &tested["samples"]["gains"];
    assert!(gains["low"].as_f64() < gains["high"].as_f64() && tested["shocks"][0]["expected"].is_number());
    let text = stdout(&openings) + &stdout(&stress) + &stdout(&[&openings[..], &["--csv"]].concat());
    assert!(
        ["win", "Won", "proved  ", ",rival,"].iter().all(|word| !text.replace("winner", "").contains(word)),
        "{text}"
    );
}

#[test]
fn the_commands_that_name_another_bundle_point_to_the_advice() {
    for command in ["solve", "openings", "value"] {
        assert_says(&stdout(&starter(command, &[])), &["`landgrab advise`"]);
    }
}

#[test]
fn there_is_advice_when_time_runs_out() {
    let market = huge_market(1000);
    for algorithm in ["auto", "estimate"] {
        let found = json(&["advise", &market, "--time-limit", "0", "--algorithm", algorithm]);
        let range = ["floor", "expected", "ceiling"].map(|field| found[field].as_f64().unwrap());
        assert!(range.is_sorted() && found["exact"] == false && found["buy"].is_array(), "{range:?}");
    }
    let sites = json(&["sites", &market, "--time-limit", "0"]);
    assert_eq!((sites["sites"].as_array().unwrap().len(), &sites["exact"]), (1000, &json!(false)));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_prints_what_is_known() {
    for (command, field) in [("advise", "buy"), ("sites", "sites")] {
        let run = signalled(&[command, &huge_market(200), "--time-limit", "none", "--json"], &["INT"]);
        assert!(run.status.success() && serde_json::from_slice::<Value>(&run.stdout).unwrap()[field].is_array());
    }
}
