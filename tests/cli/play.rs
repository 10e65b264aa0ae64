use std::path::Path;

use serde_json::{Value, json as value};

use crate::helpers::*;

/// What `play` prints in the folder of `scratch` when these lines are typed.
fn play(scratch: &Scratch, args: &[&str], typed: &str) -> String {
    let done =
        landgrab(&[&["play"], args].concat()).current_dir(scratch.path("")).write_stdin(typed).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn play_json(scratch: &Scratch, args: &[&str], typed: &str) -> Value {
    serde_json::from_str(&play(scratch, &[args, &["--json"]].concat(), typed)).unwrap()
}

fn purchases(result: &Value) -> Value {
    result["line"].as_array().unwrap().iter().map(|turn| turn["buy"].clone()).collect()
}

const TWO_PEOPLE: [&str; 6] = ["--example", "starter", "--us", "human", "--rival", "human"];

#[test]
fn two_people_play_to_the_end_and_leave_no_file() {
    let scratch = Scratch::new();
    let printed = play(&scratch, &TWO_PEOPLE, "harbour beach\r\nbuy market\n\npass\nPASS\ncampus\n");
    assert_says(&printed, &["Free site", "Bonus", "We win: our gain, 70"]);
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn an_illegal_purchase_is_refused_with_its_reason() {
    let printed = play(&Scratch::new(), &TWO_PEOPLE, "harbor\nharbour, beach, campus\nbeach\nbeach\nquit\n");
    assert_says(&printed, &["did you mean \"harbour\"", "this costs 180", "already belongs to us"]);
}

#[test]
fn a_person_takes_either_side_and_undo_takes_back_the_reply_too() {
    let scratch = Scratch::new();
    let as_rival = play_json(&scratch, &["--example", "starter", "--us", "h5:3"], "undo\npass\nundo\n");
    assert_eq!((&as_rival["rival"], purchases(&as_rival)), (&value!("human"), value!([["harbour", "beach"]])));
    let as_us = play_json(&scratch, &["--example", "starter"], "pass\nundo\n");
    assert_eq!((&as_us["winner"], purchases(&as_us)), (&Value::Null, value!([])));
}

#[test]
fn a_hint_says_whether_it_is_proved() {
    let printed = play(&Scratch::new(), &["eje:(a,1,1)(b,1,5)::1:1:5"], "hint\n");
    assert_says(&printed, &["We win, whatever the rival does. This is proved.", "Try: b"]);
}

#[test]
fn the_end_of_input_loses_no_game_and_replaces_no_other() {
    let scratch = Scratch::new();
    assert_says(&play(&scratch, &TWO_PEOPLE, "harbour, beach\nmarket"), &["--resume landgrab-game.toml"]);
    assert_says(&play(&scratch, &TWO_PEOPLE, "campus\n"), &["--resume landgrab-game-2.toml"]);
    assert_eq!(play_json(&scratch, &["--resume", "landgrab-game.toml"], "pass\npass\ncampus\n")["winner"], "us");
}

#[test]
fn save_keeps_a_moment_and_never_replaces_a_scenario() {
    let scratch = Scratch::new();
    let scenario = scratch.file("market.toml", "target = 1");
    let printed = play(&scratch, &TWO_PEOPLE, "beach\nsave my game.toml\nsave market.toml\nmarket\n");
    assert_says(&printed, &["Saved.", "is not a saved game"]);
    assert_eq!(std::fs::read_to_string(&scenario).unwrap(), "target = 1");
    assert_eq!(purchases(&play_json(&scratch, &["--resume", "my game.toml"], "")), value!([["beach"]]));
    assert_says(&refused(&["play", "--resume", &scenario]), &["not a saved game"]);
}

#[test]
fn resumes_a_game_saved_in_version_1() {
    let scratch = Scratch::new();
    let result = play_json(&scratch, &["--resume", &data("saved-game-1.toml"), "--save", "next.toml"], "campus\n");
    assert_eq!((&result["winner"], &result["rival"]), (&value!("us"), &value!("h5:2")));
    assert_eq!(purchases(&result), value!([["harbour", "beach"], ["market"], [], [], ["campus"]]));
    assert!(Path::new(&scratch.path("next.toml")).exists());
}

#[test]
fn wait_skips_a_billion_turns_of_saving() {
    let scratch = Scratch::new();
    play(&scratch, &["eje:(a,1,0.000000001)(b,1,1)::1:0:1", "--save", "long.toml"], "a\nwait\n");
    assert_eq!(play_json(&scratch, &["--resume", "long.toml"], "b\n")["winner"], "us");
}
