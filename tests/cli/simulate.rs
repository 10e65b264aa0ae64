use serde_json::json as value;

use crate::helpers::*;
use crate::solve::huge_market;

#[test]
fn each_firm_has_its_own_player() {
    // Only holding money back wins this market for us, and greedy never does.
    let market = "eje:(small,1,0.1)(big,2,5)(far,99,0)::1:0:5";
    let game = |us| json(&["simulate", market, "--funding", "1", "--horizon", "2", "--us", us, "--rival", "h1:1"]);
    let (patient, hasty) = (game("h5:3"), game("greedy"));
    assert_eq!(
        (&patient["winner"], &patient["ending"], &patient["us"]),
        (&value!("us"), &value!("target"), &value!("h5:3"))
    );
    assert_eq!((&patient["line"][0]["buy"], &patient["line"][2]["buy"]), (&value!([]), &value!(["big"])));
    assert_eq!((&hasty["winner"], &hasty["ending"]), (&value!("rival"), &value!("horizon")));
}

#[test]
fn one_game_is_never_called_a_proof() {
    assert_says(&stdout(&["simulate", "--example", "starter"]), &["engine plays us", "no proof"]);
}

#[test]
fn a_game_cut_short_says_so() {
    let args = ["simulate", &huge_market(300), "--us", "h5:9", "--time-limit", "0.05"];
    assert_eq!(json(&args)["hurried_after"], 0);
    assert_says(&stdout(&args), &["the rest is greedy play"]);
}

#[test]
fn refuses_bad_players() {
    let with = |more: &[&str]| refused(&[&["simulate", "--example", "starter"], more].concat());
    assert_says(&with(&["--us", "h5"]), &["needs a depth"]);
    assert_says(&with(&["--rival", "h6:1"]), &["human", "greedy"]);
    assert_says(&with(&["--restricted"]), &["formula's reduction"]);
}

#[test]
fn solve_takes_each_textbook_algorithm() {
    let nodes = ["minimax", "alphabeta", "sss", "mtdf"].map(|name| {
        let result = json(&["solve", "--example", "starter", "--algorithm", name]);
        assert_eq!((&result["winner"], &result["proved"]), (&value!("us"), &value!(true)));
        let hurried = json(&["solve", &huge_market(300), "--algorithm", name, "--time-limit", "0.05"]);
        assert_eq!(hurried["proved"], false);
        result["nodes"].as_u64().unwrap()
    });
    assert!(nodes[1] < nodes[0]);
}
