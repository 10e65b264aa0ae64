use std::fs;

use crate::helpers::*;

/// The page that `report` writes with these arguments.
#[track_caller]
pub fn page(args: &[&str]) -> String {
    let folder = Scratch::new();
    let file = folder.path("report.html");
    let limit: &[&str] = if args.contains(&"--time-limit") { &[] } else { &["--time-limit", "none"] };
    assert_eq!(stdout(&[&["report", "-o", &file], args, limit].concat()), "");
    fs::read_to_string(file).unwrap().replace('\u{a0}', " ")
}

/// The markup of the section with this id.
#[track_caller]
fn section<'a>(page: &'a str, id: &str) -> &'a str {
    page.split_once(&format!("<section id=\"{id}\"")).unwrap().1.split_once("</section>").unwrap().0
}

/// A table of 200 sites in 40 towns, which is far too large to prove, and the options that complete it.
pub fn large_market(folder: &Scratch) -> Vec<String> {
    let row = |n: u64| {
        format!("Clinic {n},Town {},{},{}\n", n % 40, 200_000 + n * 7919 % 400_000, 40_000 + n * 104_729 % 50_000)
    };
    let table =
        folder.file("clinics.csv", format!("name,town,price,ebitda\n{}", (0..200).map(row).collect::<String>()));
    let options = "--region-bonus 10% --cash 1500000 --rival-cash 1700000 --target 6000000";
    [table].into_iter().chain(options.split(' ').map(String::from)).collect()
}

/// A scenario whose every name is markup, and one of them too long for any line.
pub fn markup_names(folder: &Scratch) -> String {
    let name = serde_json::to_string("\"><img src=x onerror=alert(1)></style><script>").unwrap();
    let sites = format!(
        r#"[{{"id":{name},"cost":1,"gain":1,"region":{name}}},{{"id":"{}","cost":2,"gain":1}},{{"id":"c","cost":9,"gain":0}}]"#,
        "W".repeat(120)
    );
    let firms = format!(r#""us":{{"cash":1,"name":{name}}},"rival":{{"cash":0,"name":{name}}}"#);
    folder.file("names.json", format!(r#"{{"name":{name},"unit":"<img>","target":2,{firms},"site":{sites}}}"#))
}

#[test]
fn gives_the_answers_of_the_other_commands() {
    let starter = ["--example", "starter"];
    let (page, ask) = (page(&starter), |question| json(&[&[question], &starter[..]].concat()));
    let advice = ask("advise");
    let deals = advice["buy"].as_array().unwrap().iter().map(|id| format!(">{}</th>", id.as_str().unwrap()));
    let deals = Vec::from_iter(deals.chain([format!("Buy 2 sites for {} k€", advice["price"])]));
    assert_says(section(&page, "advice"), &Vec::from_iter(deals.iter().map(String::as_str)));
    assert_says(
        section(&page, "outlook"),
        &[&format!(">{} k€<", advice["floor"]), &format!("≈{} k€", advice["naive"])],
    );
    let needs = [format!(">{} k€<", ask("budget")["upper"]), format!(">{} years<", ask("plan")["turns"])];
    assert_says(section(&page, "verdict"), &["We can win, whatever", ">Proved<", &needs[0], &needs[1]]);
    let worst = &ask("sites")["sites"][0];
    let first_row = section(&page, "sites").split("<tr>").nth(2).unwrap();
    assert_says(first_row, &[worst["id"].as_str().unwrap(), &format!("\"Loss\">{} k€", worst["loss"])]);
    assert_says(section(&page, "playbook"), &[advice["playbook"][0]["rival"][0].as_str().unwrap()]);
    assert_says(section(&page, "stress"), &["30% lower", "30% higher", "100 random markets", "won, proved"]);
    assert_says(section(&page, "model"), &["reaches 70 k€ a year", "no bidding"]);
}

#[test]
fn lists_holdings_by_region_and_period() {
    let folder = Scratch::new();
    let table = folder.file("t.csv", "name,town,price,gain,owner\nOld,Leeds,,1,us\nMill,Leeds,2,3,\nDock,York,50,1,\n");
    let page = page(&[
        &table,
        "--region-bonus",
        "50%",
        "--cash=1",
        "--rival-cash=0",
        "--target=6",
        "--period=month",
        "--horizon=3",
    ]);
    let (leeds, york) = section(&page, "holdings").split_once("York").unwrap();
    assert_says(leeds, &["Today</b> Old", "Month 2</b> Mill", "We earn a bonus of 2"]);
    assert_says(york, &["\"Unsold\">Dock"]);
}

#[test]
fn calls_nothing_proved_when_time_runs_out() {
    let folder = Scratch::new();
    let market = large_market(&folder);
    for limit in ["0", "0.5"] {
        let page =
            page(&[&market.iter().map(String::as_str).collect::<Vec<_>>()[..], &["--time-limit", limit]].concat());
        assert_says(section(&page, "verdict"), &[">Estimate<", "expected to win", "not a proof"]);
        assert_says(section(&page, "outlook"), &["class=\"figure\">≈", "An estimate"]);
        assert_says(section(&page, "advice"), &["The sign ≈ marks an estimate"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn writes_what_is_known_on_ctrl_c() {
    let folder = Scratch::new();
    let (market, file) = (large_market(&folder), folder.path("report.html"));
    let market: Vec<&str> = market.iter().map(String::as_str).collect();
    assert!(
        signalled(&[&["report", "--time-limit", "none", "-o", &file], &market[..]].concat(), &["INT"]).status.success()
    );
    assert_says(&fs::read_to_string(file).unwrap(), &[">Estimate<", "</html>"]);
}

#[test]
fn uses_the_scenarios_own_words_and_compares_the_firms_in_the_same_year() {
    let page = page(&["--example", "clinics", "--time-limit", "1"]);
    let text = regex::Regex::new("<[^>]*>").unwrap().replace_all(page.split_once("<body>").unwrap().1, " ");
    let generic = regex::Regex::new(r"(?i)\b(the rival|gains?|year \d)\b").unwrap();
    assert_eq!(generic.find(&text).map(|found| &text[found.start() - 40..found.end()]), None);
    assert_says(&text, &["Recommendation for 2027", "Our EBITDA by 2031", "How to answer Summit Pet Group", "Austin"]);
    let key =
        regex::Regex::new(r"Northpaw</b>: \S+ k\$ in 2030, then \S+ k\$ in 2031<(?s:.*)Group</b>: \S+ k\$ in 2030<");
    assert!(key.unwrap().is_match(section(&page, "chart")));
}

#[test]
fn says_so_when_the_rival_moves_first_or_forfeits_or_the_game_is_over() {
    let rival_first = page(&["--example", "starter", "--after", "pass"]);
    assert_says(&rival_first, &["The rival moves first", "s openings, ranked"]);
    let forfeit = page(&["eje:(a,1,1)(b,90,9)::1:0:5", "--max-passes", "0"]);
    assert_says(section(&forfeit, "verdict"), &["win by forfeit"]);
    assert_says(&page(&["eje:(a,1,1)::1:0:5"]), &["out of reach, even with no rival"]);
    let over = page(&["eje:(a,1,1)::1:0:1", "--after", "a"]);
    assert!(over.contains("We have already won") && !over.contains("id=\"opening"));
}

#[test]
fn stays_small_over_a_billion_years_of_saving() {
    let page = page(&["eje:(a,1,1)(b,1000000000,1)::1:0:2"]);
    assert!(page.contains("in year 1,000,000,001") && page.len() < 50_000);
}

#[test]
fn names_stay_text_and_nothing_is_fetched() {
    let page = page(&[&markup_names(&Scratch::new())]);
    assert_says(&page, &["onerror=alert(1)", "default-src 'none'"]);
    assert!(["<img", "<script", "://", "url(", "@import"].iter().all(|part| !page.contains(part)));
    assert_eq!(page.matches("</style>").count(), 1);
}

#[test]
fn refuses_a_bad_destination_before_it_searches() {
    let folder = Scratch::new();
    let market = large_market(&folder);
    let report = |to: &str| {
        refused(
            &[
                &["report", "--time-limit", "none", "-o", to],
                &market.iter().map(String::as_str).collect::<Vec<_>>()[..],
            ]
            .concat(),
        )
    };
    assert_says(&report(&folder.path("missing/report.html")), &["cannot write"]);
    assert_says(&report(&market[0]), &["this is the input"]);
}

#[test]
fn a_game_that_is_over_has_a_report() {
    let scratch = Scratch::new();
    let no_target = scratch.file("sites.csv", "name,price,ebitda\nmill,50,10\ninn,40,9\n");
    for args in [&["--example", "starter"][..], &[&no_target, "--cash", "60", "--rival-cash", "60"]] {
        assert!(page(&[args, &["--horizon", "0"]].concat()).contains("over"));
    }
    assert!(page(&["--example", "starter", "--target", "0"]).contains("over"));
}
