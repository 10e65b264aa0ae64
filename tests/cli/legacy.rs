use serde_json::Value;

use crate::helpers::*;

/// What a run in the folder of `scratch` prints.
fn legacy(scratch: &Scratch, args: &[&str], typed: &str) -> String {
    let done = landgrab(args).current_dir(scratch.path("")).write_stdin(typed).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn read(scratch: &Scratch, name: &str) -> String {
    std::fs::read_to_string(scratch.path(name)).unwrap()
}

#[test]
fn gives_the_right_winner_for_each_recorded_command() {
    let scratch = Scratch::new();
    for line in std::fs::read_to_string(data("legacy.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let args: Vec<_> = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        let printed = legacy(&scratch, &args, "");
        assert_says(&printed, &[case["says"].as_str().unwrap(), "This is proved"]);
        assert_eq!(read(&scratch, "out.txt"), printed);
    }
}

#[test]
fn a_true_formula_comes_with_its_values() {
    let printed = legacy(&Scratch::new(), &["estr:y", "tqbf:rain wind:(rain ^ wind) v (!rain)"], "");
    assert_says(&printed, &["Gana J1\nValoración: rain = false, wind = "]);
}

#[test]
fn the_madrid_command_opens_as_in_the_thesis_and_claims_no_proof() {
    let madrid = std::fs::read_to_string(data("madrid.eje")).unwrap();
    let printed = legacy(&Scratch::new(), &["pa:10", "he:5", "pr:5", &madrid], "");
    assert_says(&printed, &["m6, m7, mo5, a3, l3", "h5:5 against h5:5, not a proof"]);
}

#[test]
fn the_examples_that_take_turns_from_a_person_run() {
    let scratch = Scratch::new();
    let market = "eje:(a, 1, 2) (b, 1.5, 2.5)(c,2,0.5):(3, a, b) (1, b, c):1:1.5:3";
    assert_says(&legacy(&scratch, &["modo:m", market], "a\n\nb\n"), &["Gana J1"]);
    let typed = "ini_b\naux_1\nm_1\nn_1\nn_2\naux_3\nfin_a\nfin_b\n";
    let alternate = |formula| legacy(&scratch, &["estrategia:y", "modo:a", formula], typed);
    assert_says(&alternate("tqbf:x1 x2:(x1 ^ x2) v (!x2)"), &["buys ini_a", "Gana J1", "x1 = true"]);
    assert_says(&alternate("tqbf:x1 x2 x3 x4 x5 x6:(x1 ^ x2) v (x3 ^ x4) v (x5 ^ x6)"), &["--resume"]);
}

#[test]
fn testing_writes_both_files() {
    let scratch = Scratch::new();
    legacy(&scratch, &["escala:8:6", "test:1:2"], "");
    assert_says(
        &read(&scratch, "out.txt"),
        &["Accuracy", "8 sites", "6 variables", "1 market:", "2 formulas:", "h5:3"],
    );
    legacy(&scratch, &["prof:3", "pas:1", "esc:12:9", "mod:e", "analizar:5", "test:5:5"], "");
    assert_says(&read(&scratch, "out.txt"), &["Tournament", "at most 0 passes", "By heuristic"]);
    assert_says(&read(&scratch, "latex.txt"), &["\\begin{document}", "Head to head", "50.0\\%"]);
}

#[test]
fn with_no_arguments_it_asks_and_asks_again_after_a_slip() {
    let typed = "\nx\ns\n4\n3\n2\n1\n\neje\n(a,1,2)(b,2,2)\n\n1\n0\n4\n";
    assert_says(&legacy(&Scratch::new(), &["legacy"], typed), &["h4:2 against h3:1", "Gana J1"]);
    assert_says(&refused(&["legacy"]), &["unanswered"]);
}

#[test]
fn unknown_arguments_and_values_are_errors() {
    for (word, why) in [
        ("profundiad:3", "did you mean profundidad?"),
        ("prof:10", "from 0 to 9"),
        ("heuristica:4:6", "from 1 to 5"),
        ("pases:-1", "from 0 up"),
        ("modo:z", "s, m or a"),
        ("modo:e", "is for testing"),
        ("estrategia:y", "is for formulas"),
        ("test:1:1", "an input already"),
        ("verbose", "name:value"),
    ] {
        assert_says(&refused(&["eje:(a,1,1)::1:1:1", word]), &[why]);
    }
    assert_says(&refused(&["pases:3"]), &["no input"]);
}
