//! The deal terms through the command.

use serde_json::{Value, json as value};

use crate::helpers::*;
use crate::report::page;

fn market() -> String {
    data("terms.toml")
}

fn changed(scratch: &Scratch, from: &str, to: &str) -> String {
    scratch.file("changed.toml", std::fs::read_to_string(market()).unwrap().replace(from, to))
}

/// What two people see when they type these lines.
fn play(scratch: &Scratch, args: &[&str], typed: &str) -> String {
    let mut command = landgrab(&[&["play", "--us", "human", "--rival", "human"], args].concat());
    let done = command.current_dir(scratch.path("")).write_stdin(typed).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

#[test]
fn a_term_that_makes_no_sense_is_refused_with_its_line_and_the_cure() {
    let scratch = Scratch::new();
    for (from, to, line, cure) in [
        ("need = 1", "need = 4", "line 19", "from 1 to 3"),
        ("need = 1", "need = 0", "line 19", "from 1 to 3"),
        ("reinvest = 0.5", "reinvest = 1.5", "line 6", "from 0 to 1"),
        ("max_deals = 2", "max_deals = 0", "line 6", "1 or more"),
        ("max_deals = 2", "target = 2", "line 6", "top of the file"),
        ("from_turn = 3", "from_turn = 0", "line 13", "count turns from 1"),
        ("from_turn = 3", "from_turn = 2029", "line 13", "from_turn = 3"),
        ("from_turn = 3", "lat = 3", "line 13", "give both"),
        ("from_turn = 3", "lat = 91, lon = 0", "line 13", "decimal degrees"),
        ("[\"b\", \"c\"]", "[\"b\", \"bug\"]", "line 22", "did you mean \"big\""),
        ("[\"b\", \"c\"]", "[\"b\", \"b\"]", "line 22", "remove one"),
    ] {
        assert_says(&refused(&["show", &changed(&scratch, from, to)]), &[line, cure]);
    }
}

#[test]
fn options_set_and_remove_terms() {
    let options = "--max-deals none --rival-max-deals 3 --leverage 0 --rival-leverage 2.5x --reinvest 55% \
                   --rival-reinvest 0.25 --rival-target 1k";
    let shown = json(&[&["show", &market()], &options.split(' ').collect::<Vec<_>>()[..]].concat());
    let terms = |firm: &str| value!(["max_deals", "leverage", "reinvest", "target"].map(|key| &shown[firm][key]));
    assert_eq!((terms("us"), terms("rival")), (value!([null, 0, 0.55, null]), value!([3, 2.5, 0.25, 1000])));
    for (option, wrong, cure) in [
        ("--max-deals", "0", "1 or more"),
        ("--rival-leverage", "-1", "0 for no debt"),
        ("--reinvest", "55", "55% or 0.55"),
        ("--rival-reinvest", "120%", "0% to 100%"),
        ("--rival-target", "much", "600k"),
    ] {
        assert_says(&refused(&["show", &market(), option, wrong]), &[option, cure]);
    }
}

#[test]
fn only_a_question_about_winning_needs_a_target() {
    let scratch = Scratch::new();
    let (file, written) = (changed(&scratch, "target = 60\n", ""), scratch.path("written"));
    let table = scratch.file("sites.csv", "name,price,gain\na,9,1\nb,20,3");
    let of_a_winner = scratch.path("proof");
    stdout(&["solve", &market(), "--proof", &of_a_winner]);
    for scenario in [&[file.as_str()][..], &[&table, "--cash", "30", "--rival-cash", "0"]] {
        assert_eq!(json(&[&["show"], scenario].concat())["target"], Value::Null);
        assert_eq!(json(&[&["value"], scenario].concat())["exact"], true);
        assert_eq!(json(&[&["solve", "--target", "1"], scenario].concat())["winner"], "us");
        for command in ["advise", "sites", "compare", "openings", "stress"] {
            assert_eq!(json(&[&[command], scenario].concat())["format"], 1);
        }
        assert!(!page(scenario).contains("id=\"verdict\""));
        for command in ["solve", "budget", "plan", "play", "simulate"] {
            assert_says(&refused(&[&[command], scenario].concat()), &["no target", "--target AMOUNT"]);
        }
        for [command, rest @ ..] in [["solve", "--checkpoint", &written], ["verify", "--", &of_a_winner]] {
            assert_says(&refused(&[&[command], scenario, &rest].concat()), &["no target", "--target AMOUNT"]);
        }
        assert!(!std::fs::exists(&written).unwrap());
    }
    let over = ["show", &file, "--horizon", "1", "--after", "a"];
    assert_says(&stdout(&over), &["The game is over: at the horizon of 1 turn, our EBITDA is 15."]);
    assert_eq!((&json(&over)["winner"], &json(&over)["ending"]), (&Value::Null, &value!("horizon")));
}

#[test]
fn an_illegal_turn_names_its_term_and_the_cure() {
    for (turn, cause, cure) in [
        ("a, b, mine", "max_deals is 2", "at most 2"),
        ("held", "third party", "leave that site out"),
        ("theirs", "only the rival may", "leave that site out"),
        ("late", "from_turn", "turn 3 or later"),
        ("b, c", "the cap \"Town <b>\"", "fewer"),
        ("big", "440 in cash beyond what leverage lends", "buy less"),
    ] {
        assert_says(&refused(&["show", &market(), "--after", turn]), &["turn 1 (ours)", cause, cure]);
        assert_says(&play(&Scratch::new(), &[&market()], &format!("{turn}\n")), &["Refused", cause, cure]);
    }
}

#[test]
fn a_price_is_the_buyers_own_and_debt_is_told_from_cash() {
    let scratch = Scratch::new();
    let printed = play(&scratch, &[&market(), "--json"], "b, mine\na\n");
    let line = &serde_json::from_str::<Value>(&printed).unwrap()["line"];
    let figures = |turn: usize| value!(["price", "paid", "cash"].map(|key| &line[turn][key]));
    assert_eq!((figures(0), figures(1)), (value!([70, 30, 82.5]), value!([70, 55, 65])));

    let theirs = ["openings", &market(), "--first", "rival", "--all"];
    let listed = json(&theirs);
    let only_a = listed["openings"].as_array().unwrap().iter().find(|opening| opening["buy"] == value!(["a"])).unwrap();
    assert_eq!((&only_a["price"], &only_a["paid"]), (&value!(70), &value!(55)));
    assert_says(&stdout(&[&theirs[..], &["--csv"]].concat()), &["reply,paid,expected\n", ",a,70,"]);
    let won = [
        "solve",
        &market(),
        "--first",
        "rival",
        "--rival-cash",
        "470",
        "--rival-target",
        "30",
        "--after",
        "pass; b, mine",
    ];
    assert_says(&stdout(&won), &["is cash", "Price  Pays", "has reached its target of 30"]);
}

#[test]
fn show_lists_the_terms_and_who_can_earn_each_bonus() {
    let shown = |after: &str| stdout(&["show", &market(), "--after", after]);
    let heading =
        ["at most 2 deals a turn, debt of 2 times EBITDA, 50% of EBITDA reinvested", "a target of 45", "EBITDA"];
    assert_says(&shown(""), &heading);
    assert_says(&shown(""), &["other", "from 2029", "rival only", "Town <b>", "open to us"]);
    assert_says(&shown("b"), &["ours, open to the rival", "blocked"]);
    assert_says(&shown("b; a"), &["earned by both", "capped for us"]);
    let position = json(&["show", &market(), "--after", "b; pass"]);
    assert_eq!((&position["on_sale"], &position["other"]), (&value!(["a", "mine", "big"]), &value!(["held"])));
    assert_eq!(position["caps"][0]["held"], value!([1, 0]));
}

#[test]
fn a_game_waits_for_a_late_site_resumes_with_its_terms_and_stops_when_we_are_shut_out() {
    let scratch = Scratch::new();
    let sites =
        "{ id = 'late', cost = 1, gain = 1, from_turn = 4 }, { id = 'x', cost = 900, gain = 1, only = 'rival' }";
    let file = scratch.file("late.toml", format!("target = 2\nus.cash = 1\nrival.cash = 0\nsite = [{sites}]"));
    assert_says(
        &play(&scratch, &[&file, "--save", "game"], "wait\nhint\n"),
        &["6 turns passed", "The rival wins, whatever"],
    );
    let printed = play(&scratch, &["--resume", "game"], "x\nlate\nwait\n");
    assert_says(&printed, &["only the rival may", "stalemate, with no site left that we may buy"]);
}

#[test]
fn the_report_states_each_term_and_no_limit_that_they_lift() {
    let html = page(&[&market()]).replace("&#39;", "'").replace("&#x27;", "'");
    let stated = [
        "before the rival's reaches 45",
        "We buy at most 2 sites a year, borrow 2 times a site's EBITDA toward its price, and keep 50% of our EBITDA as cash.",
        "For sale later: late (2029).",
        "mine (us); theirs (the rival)",
        "own price or EBITDA for 1 site",
        "Held by others",
        "1 of the 2 in Town",
        "EBITDA in the game that we expect",
        "The rival's target 45",
    ];
    assert_says(&html, &stated);
    assert!(
        ["growth, debt", "for sale at all times", "owns every site", "Town <b>"]
            .iter()
            .all(|words| !html.contains(words))
    );
}

#[test]
fn a_table_gives_terms() {
    let scratch = Scratch::new();
    let rows = "Name,Price,EBITDA,Region,Owner,Opens,North,East\nA,90,10,N,Acme,,1,2\nB,80,11,N,Bolt,,1,3\n\
                C,70,12,N,,2029,1,4\nD,60,13,N,,,1,5";
    let table = scratch.file("sites.csv", rows);
    let options = "--us-name Acme --rival-name Zed --from-column Opens --lat-column North --lon-column East \
                   --region-bonus 10% --region-need 2 --region-cap 3 --max-deals 2";
    let import = [&["import", &table], &options.split(' ').collect::<Vec<_>>()[..]].concat();
    assert_says(&refused(&import), &["row 4", "--start-year YEAR"]);
    let file = json(&[&import[..], &["--start-year", "2027"]].concat());
    let (sites, sets) = (&file["site"], [&file["bonus"][0]["need"], &file["cap"][0]["most"], &file["us"]["max_deals"]]);
    assert_eq!(value!([sites[1]["owner"], sites[2]["from_turn"], sites[3]["lon"]]), value!(["other", 3, 5.0]));
    assert_eq!(value!([file["format"], file["start_year"], sets]), value!([2, 2027, [2, 3, 2]]));
}

#[test]
fn generated_pipelines_are_lines_of_json_with_no_target() {
    for family in ["pipeline", "deals"] {
        let lines = stdout(&["generate", family, "--count", "2"]);
        assert_eq!(lines.lines().count(), 2);
        let shown = json(&["show", &Scratch::new().file("market", lines.lines().last().unwrap())]);
        assert_eq!((shown["target"].is_null(), shown["us"]["max_deals"].is_null()), (true, family == "pipeline"));
    }
}
