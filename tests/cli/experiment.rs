use serde_json::{Value, json as value};

use crate::helpers::*;

const SMALL: [&str; 8] = ["--markets", "6", "--formulas", "4", "--depth", "2", "--players", "greedy,engine:500"];

fn row<'a>(result: &'a Value, kind: &str, player: &str, group: (&str, &str)) -> &'a Value {
    let fits = |row: &&Value| row["kind"] == kind && row["player"] == player && row[group.0] == group.1;
    result["results"].as_array().unwrap().iter().find(fits).unwrap()
}

#[test]
fn generate_repeats_itself_and_every_form_is_the_same_scenario() {
    let scratch = Scratch::new();
    for family in ["thesis", "formula", "market", "slow"] {
        let draw = |more: &[&str]| stdout(&[&["generate", family, "--sites", "7"], more].concat());
        let three = draw(&["--count", "3", "--seed", "5"]);
        assert!(
            three.lines().count() == 3 && three.starts_with(&draw(&["--seed", "5"])) && !three.starts_with(&draw(&[]))
        );
        let shown = [&[][..], &["--toml"], &["--json"]].map(|form| json(&["show", &scratch.file("drawn", draw(form))]));
        assert!(shown[0] == shown[1] && shown[1] == shown[2]);
    }
    assert_says(&refused(&["generate", "market", "--sites", "5000"]), &["4096"]);
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    for study in ["accuracy", "tournament"] {
        let run = |more: &[&str]| stdout(&[&["experiment", study, "--no-times", "--csv"], &SMALL[..], more].concat());
        assert_eq!(run(&["--threads", "1"]), run(&["--threads", "3"]));
        assert_ne!(run(&[]), run(&["--seed", "2"]));
    }
}

#[test]
fn accuracy_counts_what_solve_and_simulate_say() {
    let markets = stdout(&["generate", "market", "--sites", "8", "--count", "8"]);
    let winner = |args: &[&str]| json(args)["winner"].clone();
    let agrees =
        |market: &&str| winner(&["solve", market]) == winner(&["simulate", market, "--us", "h1:1", "--rival", "h1:1"]);
    let file = Scratch::new();
    for source in
        [&["--family", "market", "--sites", "8", "--markets", "8"][..], &["--instances", &file.file("list", &markets)]]
    {
        let result = json(&[&["experiment", "accuracy", "--depth", "1"], source].concat());
        let total = row(&result, "market", "h1:1", ("truth", "all"));
        assert_eq!((&total["games"], &total["correct"]), (&value!(8), &value!(markets.lines().filter(agrees).count())));
    }
}

#[test]
fn a_tournament_plays_both_seats_and_splits_by_kind() {
    let result = json(&[&["experiment", "tournament"], &SMALL[..]].concat());
    let against = |kind, player, opponent, field: &str| {
        row(&result, kind, player, ("opponent", opponent))[field].as_u64().unwrap()
    };
    assert_eq!(["all", "market", "formula"].map(|kind| against(kind, "greedy", "h5:2", "games")), [20, 12, 8]);
    assert_eq!(against("all", "greedy", "h5:2", "wins") + against("all", "h5:2", "greedy", "wins"), 20);
    assert_eq!((against("all", "h3:1", "h3:1", "wins"), against("all", "h3:1", "all", "games")), (10, 240));
}

#[test]
fn a_study_cut_short_says_so() {
    let args = ["experiment", "tournament", "--time-limit", "0"];
    assert_eq!((&json(&args)["complete"], &json(&args)["unfinished"]), (&value!(false), &value!(100)));
    assert_says(&stdout(&args), &["Incomplete"]);
    assert_says(&refused(&["experiment", "accuracy", "--depth", "0"]), &["no players"]);
}

#[test]
#[ignore = "needs LaTeX"]
fn the_latex_compiles_and_fits_its_page() {
    let scratch = Scratch::new();
    for study in ["accuracy", "tournament"] {
        scratch.file(
            "study.tex",
            stdout(&["experiment", study, "--latex", "--markets", "3", "--formulas", "3", "--depth", "4"]),
        );
        let mut pdflatex = assert_cmd::Command::new("pdflatex");
        let done = pdflatex.args(["-halt-on-error", "study.tex"]).current_dir(scratch.path("")).assert().success();
        assert!(!String::from_utf8_lossy(&done.get_output().stdout).contains("Overfull"));
    }
}
