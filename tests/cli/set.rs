use serde_json::json;

use crate::helpers::*;

#[test]
fn settings_come_after_the_other_options_and_before_the_turns() {
    let options = ["--set", "us.cash=1k", "--cash", "5", "--set", "site.market.owner=rival", "--after", "station"];
    let shown = json(&[&["show", "--example", "starter"], &options[..]].concat());
    assert_eq!((&shown["us"]["cash"], &shown["rival"]["sites"]), (&json!(930), &json!(["market"])));
}

#[test]
fn settings_complete_a_table_and_are_imported_with_it() {
    let scratch = Scratch::new();
    let table = scratch.file("sites.csv", "name,price,gain\n\"St. Mary's, East\",9,1\nb,20,3");
    let set = ["--set=us.cash=30", "--set=rival.cash=0", "--set=target=4", "--set=site.St. Mary's, East.cost=10"];
    assert_eq!(json(&[&["solve", &table], &set[..]].concat())["winner"], "us");
    let file = json(&[&["import", &table], &set[..]].concat());
    assert_eq!(json!([file["us"]["cash"], file["target"], file["site"][0]["cost"]]), json!([30, 4, 10]));
    assert_says(&refused(&["show", &table, "--set=us.cash=lots", "--set=rival.cash=0"]), &["--set", "not an amount"]);
}

#[test]
fn a_slip_names_the_option_the_place_and_the_nearest_id() {
    let message = refused(&["advise", "--example", "starter", "--set", "site.harbor.cost=5"]);
    assert_says(&message, &["--set: line 1, column 6: no site has the id", "^^^^^^", "did you mean \"harbour\"?"]);
    assert_says(&stderr(&["show", "--example", "clinics", "--set", "us.cash=25M"]), &["warning: us.cash", "25000"]);
}
