use serde_json::{Value, json};

use crate::helpers::*;
use crate::solve::huge_market;

fn starter<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["compare", "--example", "starter"], more].concat()
}

#[test]
fn each_case_of_a_grid_is_the_advice_with_those_settings() {
    let grid =
        starter(&["--set", "horizon=3", "--vary", "us.cash=50, 0.15k", "--vary", "site.beach.owner=none,rival,us"]);
    let found = json(&grid);
    let cases = found["cases"].as_array().unwrap();
    assert_eq!((cases.len(), &cases[4]["values"]), (6, &json!(["0.15k", "rival"])));
    for case in cases {
        let set = |path: &str, value: &Value| format!("--set={path}={}", value.as_str().unwrap());
        let (cash, owner) = (set("us.cash", &case["values"][0]), set("site.beach.owner", &case["values"][1]));
        let alone = json(&["advise", "--example", "starter", "--horizon", "3", &cash, &owner]);
        assert_eq!((&case["expected"], &case["buy"]), (&alone["expected"], &alone["buy"]), "{case}");
    }
    let text = stdout(&grid);
    assert_says(&text, &["with site.beach.owner across", "us.cash  none  rival", "Every figure is proved"]);
    let csv = stdout(&[&grid[..], &["--csv"]].concat());
    assert!(csv.starts_with("scenario,us.cash,site.beach.owner,buy,price,") && csv.lines().count() == 7, "{csv}");
}

#[test]
fn scenarios_go_side_by_side_and_a_sweep_may_complete_a_table() {
    let scratch = Scratch::new();
    let table = scratch.file("sites.csv", "name,price,gain\na,900,100\nb,2000,300");
    let both = starter(&[&table, "--rival-cash", "0", "--horizon", "1", "--vary", "us.cash=$1,000; $3,000"]);
    let cases = json(&both)["cases"].as_array().unwrap().clone();
    assert_eq!(Vec::from_iter(cases.iter().map(|case| &case["expected"])), [100, 400, 120, 120]);
    assert_eq!((&cases[0]["scenario"], &cases[2]["scenario"]), (&json!(table), &json!("starter")));
    // Amounts in different units have no percentage between them.
    assert!(stdout(&both).contains("Unit") && !stdout(&both).contains('%'));
}

#[test]
fn a_slip_in_any_case_is_refused_before_the_search() {
    let market = huge_market(200);
    let message = |more: &[&str]| refused(&[&["compare", &market, "--time-limit", "none"], more].concat());
    assert_says(&message(&["--vary", "us.cash=1,2,lots"]), &["--vary", "cash is \"lots\"", "in the case"]);
    assert_says(&message(&["--vary", "us.cash=1,500,000"]), &["may mark thousands", "semicolons"]);
    assert_says(&message(&["--vary", "us.cash=1,2", "--vary", "US.cash=3"]), &["varied twice"]);
    let many = |path| format!("--vary={path}={}", ["1"; 15].join(","));
    assert_says(&message(&[&many("us.cash"), &many("rival.cash")]), &["225 cases", "the most is 200"]);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_gives_every_case() {
    let run =
        signalled(&["compare", &huge_market(200), "--vary=horizon=4,5,6", "--time-limit=none", "--json"], &["INT"]);
    assert!(run.status.success());
    assert_eq!(serde_json::from_slice::<Value>(&run.stdout).unwrap()["cases"].as_array().unwrap().len(), 3);
}
