//! The parts of the page, put into its template.

use askama::Template;
use landgrab_api::{Advised, Firm, Report};

use crate::figures::chart::Chart;
use crate::figures::map::Map;
use crate::options::PageOptions;
use crate::report::purchases::Purchases;
use crate::report::{advice, holdings, model, openings, ranges, risks, sites, verdict};
use crate::wording::Wording;
use crate::words::{count, safe};

#[derive(Template)]
#[template(path = "report.html", blocks = ["sections"])]
struct Page<'a> {
    words: Wording<'a>,
    title: String,
    market: String,
    firms: [String; 2],
    /// Whether any turn is left to play.
    is_open: bool,
    is_our_turn: bool,
    has_debt: bool,
    advice: advice::Recommendation,
    outlook: [ranges::Figure; 3],
    verdict: Option<verdict::Verdict>,
    needs: [ranges::Figure; 2],
    notes: Vec<String>,
    playbook: Vec<advice::Answer>,
    sites: sites::KeySites,
    chart: Chart,
    /// What the game shown is.
    standing: String,
    map: Option<Map>,
    purchases: Purchases<'a>,
    regions: Vec<holdings::Region>,
    ranking: openings::Ranking,
    risks: risks::Risks,
    assumptions: Vec<String>,
    limits: Vec<String>,
}

/// A report as one HTML page that needs no network and no script.
pub fn html(report: &Report, options: &PageOptions) -> String {
    let words = Wording::new(&report.advice.heading, options.period);
    page(words, report, options.title.as_deref()).render().expect("a string takes any text")
}

/// The sections of that page alone.
pub fn sections(words: Wording, report: &Report) -> String {
    page(words, report, None).as_sections().render().expect("a string takes any text")
}

fn page<'a>(words: Wording<'a>, report: &Report, title: Option<&str>) -> Page<'a> {
    let (advice, scenario) = (&report.advice, &report.advice.heading);
    Page {
        words,
        title: safe(title.or(scenario.name.as_deref()).unwrap_or("Expansion report")).into_owned(),
        market: market(words, report),
        firms: Firm::BOTH.map(|firm| words.firm(firm)),
        is_open: advice.line.turns > 0,
        is_our_turn: advice.buy.is_some(),
        has_debt: scenario.terms.has_debt(),
        advice: advice::Recommendation::new(words, report),
        outlook: ranges::outlook(words, advice),
        verdict: verdict::Verdict::new(words, report),
        needs: [ranges::budget(words, &report.budget), ranges::plan(words, &report.plan)],
        notes: scenario.notes.iter().map(|note| safe(note).into_owned()).collect(),
        playbook: advice::playbook(words, report),
        sites: sites::KeySites::new(words, &report.sites),
        chart: Chart::new(words, &advice.line),
        standing: standing(words, advice),
        map: Map::new(words, &report.places, &advice.buy.clone().unwrap_or_default()),
        purchases: Purchases::new(words, &advice.line),
        regions: holdings::regions(words, &report.regions),
        ranking: openings::Ranking::new(words, report),
        risks: risks::Risks::new(words, &report.stress),
        assumptions: model::assumptions(words, report),
        limits: model::limits(words),
    }
}

/// The line under the title.
fn market(words: Wording, report: &Report) -> String {
    let later = report.offers.iter().filter(|site| site.from_turn.is_some()).count();
    let when = if later > 0 { format!(" now and {later} later") } else { String::new() };
    let parts = [
        words.about.firm_names[0].as_deref().map(|name| format!("{} against {}", safe(name), words.say("the rival"))),
        Some(format!("{} for sale{when}", count((report.free - later) as u64, "site"))),
        words
            .about
            .target
            .map(|aim| format!("target: {} of {} a {}", words.say("a gain"), words.cash(aim), words.period)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn standing(words: Wording, advice: &Advised) -> String {
    let start = if advice.buy.is_some() { ", which begins with the recommendation" } else { "" };
    if advice.line.end.gain[0] == advice.expected {
        return format!("One likely game of many{start}.");
    }
    let expected = words.gain(advice.expected, Firm::Us);
    format!(
        "One likely game of many{start}. Its later turns are estimates, so it does not end at the {expected} that we expect."
    )
}
