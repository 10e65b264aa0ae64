use std::fs;

use crate::helpers::*;

#[test]
fn next_years_file_gets_the_advice_that_this_years_gets_after_those_turns() {
    let scratch = Scratch::new();
    let (this, next) = (["--example", "starter", "--horizon", "4", "--after", "harbour; market"], scratch.path("next"));
    assert_says(
        &stderr(&[&["advance", "-o", &next], &this[..]].concat()),
        &["Recorded 2 turns", "3 sites free", "Wrote"],
    );
    let (before, after) = (json(&[&["advise"], &this[..]].concat()), json(&["advise", &next]));
    for field in ["buy", "floor", "expected", "ceiling", "winner"] {
        assert_eq!(before[field], after[field], "{field}");
    }
    assert_eq!(json(&[&["advance"], &this[..]].concat())["horizon"], 3);
}

#[test]
fn a_rival_that_overspends_is_a_warning_and_our_own_overspending_a_slip() {
    let advance = |turns| ["advance", "--example", "starter", "--after", turns];
    assert_says(&stderr(&advance("beach; station")), &["warning: on its turn 1 the rival paid 100", "it had 80"]);
    assert_says(&refused(&advance("beach, station; pass")), &["--after", "turn 1 (ours)", "--set site.ID.cost=AMOUNT"]);
    assert_says(&refused(&["advance", "--example", "starter"]), &["no turns to record", "--after"]);
}

#[test]
fn it_never_replaces_its_input_and_keeps_what_another_file_held() {
    let scratch = Scratch::new();
    let text = stdout(&["example", "starter"]);
    let (this, next) = (scratch.file("this.toml", &text), scratch.file("next.toml", "my edits"));
    assert_says(&refused(&["advance", &this, "--after", "beach; pass", "-o", &this]), &["this is the input"]);
    assert_eq!(fs::read_to_string(&this).unwrap(), text);
    stdout(&["advance", &this, "--after", "beach; pass", "-o", &next]);
    assert_eq!(fs::read_to_string(next + ".bak").unwrap(), "my edits");
}
