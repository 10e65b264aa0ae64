use crate::helpers::*;

#[test]
fn replays_the_published_madrid_game_to_the_last_digit() {
    let turns = std::fs::read_to_string(data("madrid-published-game.txt")).unwrap();
    let printed = stdout(&["show", "--example", "madrid", "--after", &turns, "--json"]);
    assert_says(&printed, &[r#""format":1"#, r#""winner":"us""#, r#""gain":250.7555013"#, r#""cash":287.3879407"#]);
}

#[test]
fn has_no_winner_while_the_game_is_open() {
    let file = Scratch::new();
    let shown = json(&["show", &file.file("game.eje", "eje:(a,1,1/3)(b,5,1)::1:0:1"), "--after", "a"]);
    assert!(shown["winner"].is_null());
    assert_eq!((&shown["mover"], &shown["us"]["gain"]), (&"rival".into(), &"1/3".into()));
}

#[test]
fn refuses_an_illegal_turn_by_its_number() {
    let message = refused(&["show", "--example", "madrid", "--after", "a1; a1"]);
    assert_says(&message, &["--after", "turn 2", "already belongs to us", "help:"]);
}

#[test]
fn wraps_a_long_note_under_its_dash() {
    let file = Scratch::new();
    let scenario =
        format!("format = 2\ntarget = 1\nnotes = [{:?}]\nus.cash = 1\nrival.cash = 1\n", ["word"; 25].join(" "));
    let scenario = scenario + "[[site]]\nid = \"a\"\ncost = 1\ngain = 1\n";
    assert_says(&stdout(&["show", &file.file("noted.toml", &scenario)]), &["\n- word word", "word\n  word"]);
}
