//! Answers in each format.

use landgrab_api::{Answer, LoadOptions, Request, Session, Source};
use landgrab_render::{PageOptions, Period, TextOptions, caption, csv, html, latex, panel, text};
use serde_json::json;

/// Every label holds something that a terminal, a spreadsheet or a browser would obey.
const ODD_NAMES: &str = r#"{
    "name": "<script>\u001b[2J", "unit": "<i>\u202e", "notes": ["<b>note\u0007"], "target": 5,
    "us": {"name": "<u>us\u001b", "cash": 4}, "rival": {"cash": 1},
    "site": [
        {"id": "=1+1<b>\u001b", "cost": 4, "gain": 5, "region": "<u>north"},
        {"id": "plain", "cost": 2, "gain": 1}
    ],
    "bonus": [{"name": "<i>\u001b", "gain": 1, "sites": ["plain"]}]
}"#;

fn open(source: Source) -> Session {
    let mut session = Session::load(&source, &LoadOptions::default()).unwrap();
    (session.limits_mut().time_limit, session.limits_mut().threads) = (None, 1);
    session
}

fn answers(session: &mut Session) -> Vec<Answer> {
    let requests = json!(["show", {"solve": {}}, {"openings": {"top": 1}}, "value", "budget", "plan",
        {"stress": {"samples": 2}}, "report", {"simulate": {"contestants": ["greedy", "greedy"]}}, {"advise": {}}, "sites",
        {"compare": {"sources": [{"text": ODD_NAMES}], "how": {"vary": ["name==a,\u{1b}", "site.=1+1<b>\u{1b}.cost=1,2"]}}}, "play_machine"]);
    let requests = serde_json::from_value::<Vec<Request>>(requests).unwrap();
    requests.into_iter().map(|request| session.ask(request).unwrap()).collect()
}

#[test]
fn an_answer_that_was_sent_as_json_looks_the_same() {
    for answer in answers(&mut open(Source::example("starter"))) {
        let sent = serde_json::from_str(&serde_json::to_string(&answer).unwrap()).unwrap();
        assert_eq!(text(&sent, &TextOptions::default()), text(&answer, &TextOptions::default()));
        assert_eq!(csv(&sent), csv(&answer));
    }
}

#[test]
fn only_the_callers_hints_name_a_command() {
    let (answers, mut options) = (answers(&mut open(Source::example("starter"))), TextOptions::default());
    let all = |options: &TextOptions| answers.iter().map(|answer| text(answer, options)).collect::<String>();
    assert!(!all(&options).contains('`') && !all(&options).contains("--"));
    options.hints.list_all = Some("press More".into());
    assert!(all(&options).contains("bundles; press More.\n"));
    assert!(caption(&answers[2], &options).unwrap().ends_with("press More."));
}

#[test]
fn tables_fit_the_width_that_is_given() {
    let (shown, mut options) = (Answer::from(open(Source::example("madrid")).show()), TextOptions::default());
    let widest_bonus_row = |options: &TextOptions| {
        let text = text(&shown, options);
        text.lines().skip_while(|line| !line.starts_with("Bonus")).map(|line| line.chars().count()).max().unwrap()
    };
    options.width = widest_bonus_row(&options) - 5;
    assert!(widest_bonus_row(&options) <= options.width);
}

#[test]
fn names_stay_text_on_a_terminal_and_in_a_spreadsheet() {
    let answers = answers(&mut open(Source::text(ODD_NAMES)));
    for answer in &answers {
        let all = text(answer, &TextOptions::default()) + &csv(answer).unwrap_or_default();
        assert!(!all.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'), "{all}");
    }
    assert!(csv(&answers[1]).unwrap().contains("\n1,us,'=1+1<b>\\u001B,4,5,5,1\n"));
    assert_eq!(csv(&answers[0]), None);
}

#[test]
fn names_stay_text_in_the_report() {
    let mut options = PageOptions::default();
    options.period = Period::Quarter;
    let page = html(&open(Source::text(ODD_NAMES)).report().unwrap(), &options);
    for markup in ["<script>", "<b>note", "1<b>", "<u>", "<i>", "\u{1b}"] {
        assert!(!page.contains(markup), "{markup}");
    }
    assert!(page.contains("north") && page.contains("Quarter 1"));
}

#[test]
fn a_study_is_a_whole_latex_document_with_its_text_escaped() {
    let request = json!({"experiment": {"markets": 1, "formulas": 0, "sites": 4, "depth": 1, "times": false}});
    let answer = landgrab_api::ask(serde_json::from_value(request).unwrap(), &Default::default()).unwrap();
    assert!(csv(&answer).unwrap().starts_with("kind,player,truth,games,correct,percent\nall,h1:1,all,1,"));
    let Answer::Study(mut study) = answer else { panic!("{answer:?}") };
    study.origin = "\\emph{a_b} 5%".into();
    let document = latex(&study, &TextOptions::default());
    assert!(document.contains("\\textbackslash{}emph\\{a\\_b\\} 5\\%") && document.ends_with("\\end{document}\n"));
}

#[test]
fn a_route_that_was_not_found_is_not_called_out_of_reach() {
    let mut report = open(Source::text("eje:(a,1,1)(b,1,1)::0:9:2")).report().unwrap();
    let shown = |report: &landgrab_api::Report| {
        text(&report.plan.clone().into(), &TextOptions::default()) + &html(report, &PageOptions::default())
    };
    assert!(shown(&report).contains("out of reach"));
    (report.plan.lower, report.plan.exact) = (Some(3), false);
    let shown = shown(&report);
    assert!(shown.contains("none takes less than 3 turns") && shown.contains("At least 3 years"));
    assert!(!shown.to_lowercase().contains("out of reach") && !shown.contains("cannot reach"));
}

#[test]
fn a_panel_keeps_text_as_text_and_has_the_sections_of_the_report() {
    let mut session = open(Source::text(ODD_NAMES));
    let tree = session.ask(Request::Tree(Default::default())).unwrap();
    let all = answers(&mut session).into_iter().chain([tree]).collect::<Vec<_>>();
    let panels = all.iter().filter_map(|answer| panel(answer, &PageOptions::default())).collect::<Vec<_>>();
    assert_eq!(panels.len(), 5);
    for html in panels.iter().flat_map(|panel| [&panel.html].into_iter().chain(&panel.summary)) {
        assert!(["<script>", "<u>", "1<b>", "<i>\\", "\u{1b}"].iter().all(|odd| !html.contains(odd)), "{html}");
    }
    let Some(Answer::Report(report)) = all.iter().find(|answer| matches!(answer, Answer::Report(_))) else { panic!() };
    let mut parts = panels[1].html.split(" data-sites=\"");
    let unlinked =
        parts.next().unwrap().to_owned() + &parts.map(|part| part.split_once('"').unwrap().1).collect::<String>();
    assert!(unlinked.len() < panels[1].html.len() && html(report, &PageOptions::default()).contains(&unlinked));
}
