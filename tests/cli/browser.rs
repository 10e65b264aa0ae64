//! The report as a real browser lays it out.

use std::process::Command;

use serde_json::Value;

use crate::helpers::*;
use crate::report::{large_market, markup_names, page};

/// What headless Chromium prints. `CHROMIUM` names another binary.
fn chromium(folder: &Scratch, args: &[&str]) -> String {
    let mut command = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
    command.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    command.args(["--disable-background-networking", "--disable-component-update"]);
    // It will not start as root with its sandbox on.
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
        command.arg("--no-sandbox");
    }
    let run = command.arg(format!("--user-data-dir={}", folder.path("profile"))).args(args).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8(run.stdout).unwrap()
}

/// What tests/data/measure.html finds in each page, at the widths of a phone, a tablet and a desktop.
fn measure(pages: &[String]) -> Vec<Value> {
    let folder = Scratch::new();
    let frame = |page: &String, width: u32| {
        let escaped = page.replace('&', "&amp;").replace('"', "&quot;");
        format!("<iframe width={width} height=600 srcdoc=\"{escaped}\"></iframe>")
    };
    let frames = pages.iter().flat_map(|page| [320, 730, 1200].map(|width| frame(page, width))).collect::<String>();
    let harness = folder.file("measure.html", std::fs::read_to_string(data("measure.html")).unwrap() + &frames);
    let dom = chromium(&folder, &["--dump-dom", &harness]);
    serde_json::from_str(dom.split_once("<output>").unwrap().1.split_once("</output>").unwrap().0).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn fits_a_phone_and_a_desktop_and_draws_the_winner_over_the_target() {
    let folder = Scratch::new();
    let market = large_market(&folder);
    let large = [&market.iter().map(String::as_str).collect::<Vec<_>>()[..], &["--time-limit", "1"]].concat();
    let lost = ["--example", "starter", "--cash", "0", "--rival-cash", "200"];
    let clinics = ["--example", "clinics", "--time-limit", "2"];
    let views = measure(&[
        page(&["--example", "starter"]),
        page(&lost),
        page(&[&markup_names(&folder)]),
        page(&large),
        page(&clinics),
    ]);
    assert_eq!(views.len(), 15);
    for view in &views {
        assert_eq!((&view["overflow"], &view["foreign"]), (&0.into(), &0.into()), "{view}");
        assert!(
            view["smallestText"].as_f64().unwrap() >= 12.0 && view["chartWidth"].as_f64().unwrap() > 180.0,
            "{view}"
        );
        assert_ne!(view["dashes"][0], view["dashes"][1], "the lines must differ in more than colour");
    }
    for (view, reached) in views.iter().step_by(3).zip([[true, false], [false, true]]) {
        assert_eq!(view["reached"], serde_json::json!(reached), "{view}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn prints_a_small_market_on_a_few_pages() {
    let folder = Scratch::new();
    let (report, pdf) = (folder.file("report.html", page(&["--example", "starter"])), folder.path("report.pdf"));
    chromium(&folder, &[&format!("--print-to-pdf={pdf}"), &report]);
    let pages = String::from_utf8_lossy(&std::fs::read(pdf).unwrap()).matches("/Type /Page\n").count();
    assert!((2..=4).contains(&pages), "{pages} pages");
}
