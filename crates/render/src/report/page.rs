//! The parts of the page, put into its template.

use askama::Template;
use landgrab_api::{Firm, LineBasis, Report, Turn};

use crate::figures::chart;
use crate::figures::map::Map;
use crate::options::PageOptions;
use crate::report::{holdings, model, ranges, risks, summary};
use crate::wording::{Round, Wording};
use crate::words::{count, safe};

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    words: Wording<'a>,
    title: String,
    market: String,
    firms: [String; 2],
    verdict: summary::Verdict,
    opening: Option<summary::Move>,
    figures: [ranges::Figure; 3],
    chart: chart::Chart,
    /// How much of the game shown is proved.
    standing: &'static str,
    regions: Vec<holdings::Region>,
    map: Option<Map>,
    ranking: summary::Ranking,
    risks: risks::Risks,
    assumptions: Vec<String>,
    limits: Vec<String>,
    has_debt: bool,
    notes: Vec<String>,
    purchases: Vec<Purchase>,
}

struct Purchase {
    when: String,
    firm: Firm,
    sites: String,
    price: String,
    paid: String,
    cash: String,
    gain: String,
}

/// A report as one HTML page that needs no network and no script.
pub fn html(report: &Report, options: &PageOptions) -> String {
    let (solution, scenario) = (&report.solved, &report.solved.heading);
    let (words, title) = (Wording::new(scenario, options.period), options.title.as_deref());
    let purchase = |row: &Turn| Purchase {
        when: words.turn_title(row.round),
        firm: row.firm,
        sites: words.bundle(&row.buy),
        price: words.cash(row.price),
        paid: words.money(row.paid, Round::Nearest),
        cash: words.money(row.cash, Round::Nearest),
        gain: words.gain(row.gain, row.firm),
    };
    let later = report.offers.iter().filter(|site| site.from_turn.is_some()).count();
    let page = Page {
        words,
        title: safe(title.or(scenario.name.as_deref()).unwrap_or("Expansion report")).into_owned(),
        market: format!(
            "{} for sale{} · target: {} of {} a {}",
            count((report.free - later) as u64, "site"),
            if later > 0 { format!(" now and {later} later") } else { String::new() },
            safe(scenario.gain_label.as_deref().unwrap_or("a gain")),
            words.target(),
            words.period
        ),
        firms: Firm::BOTH.map(|firm| words.firm(firm)),
        verdict: summary::Verdict::new(words, report),
        opening: summary::Move::new(words, solution),
        figures: [
            ranges::value(words, &report.value),
            ranges::budget(words, &report.budget),
            ranges::plan(words, &report.plan),
        ],
        chart: chart::Chart::new(words, &solution.line),
        standing: match solution.basis == LineBasis::Proved {
            true => "One game of many: the winner's moves are proved to keep the win, and the loser resists sensibly.",
            false => "One plausible game of many. Not all of its moves are proved to be the best.",
        },
        regions: holdings::regions(words, &report.regions),
        map: Map::new(words, &report.places, &solution.r#move.clone().map(|it| it.buy).unwrap_or_default()),
        ranking: summary::Ranking::new(words, report),
        risks: risks::Risks::new(words, &report.stress),
        assumptions: model::assumptions(words, report),
        limits: model::limits(words),
        has_debt: scenario.terms.has_debt(),
        notes: scenario.notes.iter().map(|note| safe(note).into_owned()).collect(),
        purchases: solution.line.rows.iter().filter(|row| !row.buy.is_empty()).map(purchase).collect(),
    };
    page.render().expect("a string takes any text")
}
