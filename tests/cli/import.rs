use serde_json::{Value, json};

use crate::helpers::*;

const MONEY: [&str; 6] = ["--cash", "500000", "--rival-cash", "200000", "--target", "90000"];

fn table(name: &str) -> String {
    data(&format!("tables/{name}"))
}

fn field(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().map_or(Vec::new(), |items| items.iter().map(|item| item[key].clone()).collect())
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

#[test]
fn reads_or_refuses_each_sample_as_expected() {
    check_samples("");
}

#[test]
fn reads_or_refuses_each_sample_that_is_easy_to_misread() {
    check_samples("misread/");
}

fn check_samples(folder: &str) {
    let table = |name: &str| table(&format!("{folder}{name}"));
    let cases = serde_json::from_slice::<Value>(&std::fs::read(table("expected.json")).unwrap()).unwrap();
    for (name, case) in cases.as_object().unwrap() {
        let path = table(name);
        let args = [&["import", &path], &strings(&case["args"])[..]].concat();
        if !case["error"].is_null() {
            assert_says(&refused(&args), &strings(&case["error"]));
            continue;
        }
        let scenario = json(&args);
        if !case["says"].is_null() {
            assert_says(&scenario["notes"].to_string(), &strings(&case["says"]));
            continue;
        }
        assert!(case["owners"].is_null() || Value::from(field(&scenario["site"], "owner")) == case["owners"], "{name}");
        let sites = scenario["site"].as_array().unwrap().iter().map(|site| json!([site["cost"], site["gain"]]));
        assert_eq!(sites.collect::<Value>(), case["sites"], "{name}");
        let mut bonuses = field(&scenario["bonus"], "gain");
        bonuses.sort_by(|a, b| a.as_f64().partial_cmp(&b.as_f64()).unwrap());
        assert_eq!(bonuses, case["bonuses"].as_array().cloned().unwrap_or_default(), "{name}");
        assert!(case["ids"].is_null() || Value::from(field(&scenario["site"], "id")) == case["ids"], "{name}");
    }
}

#[test]
fn reads_xls_and_ods_as_it_reads_xlsx() {
    let import = |name| stdout(&["import", &table(name), "--region-bonus", "10%"]);
    assert_says(&import("pipeline.xlsx"), &["id = \"Móstoles Sur\"\ncost = 190000\ngain = 30000\n", "gain = 8550.05"]);
    assert_eq!(import("pipeline.xls"), import("pipeline.xlsx"));
    // Only the ODS file marks its prices as euros.
    assert_eq!(import("pipeline.ods").replace("unit = \"€\"\n", ""), import("pipeline.xlsx"));
}

#[test]
fn says_what_it_chose_changed_and_left_out() {
    let run = landgrab(&["import", &table("pipeline.xlsx")]).assert().success();
    let notes = String::from_utf8_lossy(&run.get_output().stderr);
    assert_says(
        &notes,
        &[
            "5 sites",
            "row 3 of sheet \"Targets\"",
            "cost is \"Purchase price\"",
            "noise in \"Móstoles Sur\" (row 6)",
            "left out as a total",
        ],
    );
}

#[test]
fn asks_which_sheet_when_two_visible_ones_would_do() {
    let path = table("several-sheets.xlsx");
    assert_says(&refused(&["import", &path]), &["\"North\" and \"South\" could", "--sheet"]);
    assert_says(&refused(&["import", &path, "--sheet", "West"]), &["West", "\"Old\""]);
    assert_eq!(json(&["import", &path, "--sheet", "3"])["site"][0]["id"], "Shed");
}

#[test]
fn reads_stored_percentages_and_merged_cells_past_a_stray_one() {
    let scenario = json(&["import", &table("several-sheets.xlsx"), "--sheet", "north"]);
    assert_eq!(field(&scenario["site"], "gain"), [json!(72), json!(0.09)]);
    assert_eq!(field(&scenario["site"], "region"), ["Leeds", "Leeds"]);
}

#[test]
fn takes_neither_a_date_nor_a_failed_formula_for_an_amount() {
    let message = refused(&["import", &table("several-sheets.xlsx"), "--sheet", "South"]);
    assert_says(&message, &["sheet \"South\": row 2", "2026-01-02", "row 3", "#DIV/0!", "--skip-incomplete"]);
}

#[test]
fn refuses_a_workbook_that_is_cut_short() {
    let folder = Scratch::new();
    for name in ["pipeline.xlsx", "pipeline.xls", "pipeline.ods"] {
        let cut = folder.file(name, &std::fs::read(table(name)).unwrap()[..900]);
        let message = refused(&["import", &cut]);
        assert!(message.starts_with("error:") && message.contains("damaged"), "{message}");
    }
}

#[test]
fn a_table_is_the_same_scenario_as_its_import() {
    let folder = Scratch::new();
    let (path, saved) = (table("excel-unicode.txt"), folder.path("market.toml"));
    stdout(&[&["import", &path, "--region-bonus", "10%", "-o", &saved], &MONEY[..]].concat());
    let after = ["--after", "Móstoles Sur, Móstoles Norte"];
    let direct = json(&[&["show", &path, "--region-bonus", "10%"], &after[..], &MONEY[..]].concat());
    assert_eq!(direct["us"]["gain"], 37510);
    assert_eq!(direct, json(&[&["show", &saved], &after[..]].concat()));
}

#[test]
fn recognises_a_table_on_standard_input() {
    for name in ["excel-spain.csv", "pipeline.ods"] {
        let mut command = landgrab(&[&["solve", "-", "--json"], &MONEY[..]].concat());
        let run = command.write_stdin(std::fs::read(table(name)).unwrap()).assert().success();
        assert_says(&String::from_utf8_lossy(&run.get_output().stdout), &["\"proved\":true", "Centro"]);
    }
}

#[test]
fn invents_no_target_or_cash() {
    let folder = Scratch::new();
    let saved = folder.path("draft.toml");
    stdout(&["import", &table("clean.csv"), "--cash", "9", "-o", &saved]);
    assert_says(&std::fs::read_to_string(&saved).unwrap(), &["# target = ", "[us]\ncash = 9", "[rival]\n# cash = "]);
    assert_says(&refused(&["show", &saved]), &["--rival-cash"]);
    assert_eq!(json(&["show", &saved, "--target", "5", "--rival-cash", "7"])["us"]["cash"], 9);
    assert_says(&refused(&["show", &table("clean.csv"), "--cash", "9"]), &["--target", "--rival-cash"]);
}

#[test]
fn loses_no_file() {
    let folder = Scratch::new();
    let (sites, old) = (folder.file("sites.csv", "name,price,gain\nA,9,1\n"), folder.file("old.toml", "kept"));
    assert_says(&refused(&["import", &sites, "-o", &sites]), &["this is the input"]);
    refused(&["import", &table("loss-making.csv"), "-o", &old]);
    assert_eq!(std::fs::read_to_string(old).unwrap(), "kept");
}

#[test]
fn refuses_options_that_are_unclear_or_would_do_nothing() {
    assert_says(&refused(&["import", &table("clean.csv"), "--region-bonus", "10"]), &["10%"]);
    assert_says(&refused(&["import", &table("clean.csv"), "--multiple", "0"]), &["--multiple"]);
    assert_says(&refused(&["show", "--example", "madrid", "--region-bonus", "10%"]), &["no table"]);
}

fn stderr(args: &[&str]) -> String {
    String::from_utf8(landgrab(args).assert().success().get_output().stderr.clone()).unwrap()
}

#[test]
fn a_sheet_that_names_the_owners_gets_the_right_verdict_from_import_to_report() {
    let folder = Scratch::new();
    let sheet = folder.file(
        "clinics.csv",
        "Clinic,Price,EBITDA,Owner\n\
         Alder Vets,400000,60000,Northpaw Ltd\n\
         Birch Vets,300000,50000,\n\
         Cedar Vets,200000,30000,SUMMIT GROUP\n\
         Elm Vets,350000,45000,Dr Hale\n",
    );
    let (saved, report) = (folder.path("clinics.toml"), folder.path("clinics.html"));
    let import = ["import", &sheet, "--cash", "300k", "--rival-cash", "$750,000", "--target", "100k", "-o", &saved];
    assert_says(&refused(&import), &["\"Owner\" names neither firm", "--us-name", "--owner-column none"]);

    // With Alder ours already, Birch takes us to 110,000 on the first turn.
    stdout(&[&import[..], &["--us-name", "Northpaw", "--rival-name", "Summit Group", "--name", "Vets"]].concat());
    let answer = json(&["solve", &saved]);
    assert_eq!((&answer["winner"], &answer["proved"]), (&json!("us"), &json!(true)));
    assert_says(&stdout(&["solve", &saved]), &["Birch Vets"]);
    stdout(&["report", &saved, "-o", &report]);
    let page = std::fs::read_to_string(&report).unwrap();
    assert_says(&page, &["<h1>Vets</h1>", "We can win", ">Birch Vets</th>", "Dr Hale"]);

    // With every clinic for sale, we reach 50,000 at best, and the rival buys Alder and Elm for 105,000.
    stdout(&[&import[..], &["--owner-column", "none"]].concat());
    let answer = json(&["solve", &saved]);
    assert_eq!((&answer["winner"], &answer["proved"]), (&json!("rival"), &json!(true)));
}

#[test]
fn spells_the_way_out_of_an_absurd_multiple_as_a_flag() {
    let folder = Scratch::new();
    let sheet = folder.file("sites.csv", "name,price,gain\nA,420000,60\nB,300000,50\n");
    assert_says(&refused(&["import", &sheet]), &["different units", "--trust-units"]);
    assert_eq!(json(&["import", &sheet, "--trust-units"])["site"][0]["gain"], 60);
}

#[test]
fn labels_any_scenario_but_relabels_no_table() {
    let shown = stdout(&["show", "--example", "starter", "--us-name", "Northpaw", "--name", "Vets", "--unit", "k£"]);
    assert_says(&shown, &["Northpaw", "Vets", "£"]);
    assert_eq!(json(&["import", &table("clean.csv"), "--unit", "€"])["unit"], "€");
    assert_says(&refused(&["import", &table("excel-spain.csv"), "--unit", "k€"]), &["in €", "--unit", "k€"]);
}

#[test]
fn takes_typed_amounts_in_the_unit_of_the_scenario_and_warns_where_that_surprises() {
    let show = |cash| ["show", "--example", "starter", "--cash", cash];
    assert_eq!(json(&show("1.2M"))["us"]["cash"], 1_200_000);
    assert_says(&stderr(&show("1.2M")), &["warning: --cash", "1200000 k€", "write 1200"]);
    assert_says(&stderr(&show("$600")), &["warning: --cash", "$ is not converted"]);
    assert_eq!(stderr(&show("€600")), "");
    assert_says(&refused(&show("1,200")), &["--cash", "1200 or as 1.2"]);
}
