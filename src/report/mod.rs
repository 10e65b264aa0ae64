//! The report: one HTML page that needs no network and no script. The markup is in `templates/`, which
//! escapes every text; the modules here decide what it says.

mod chart;
mod findings;
mod holdings;
mod ranges;
mod risks;
mod summary;
mod wording;

use askama::Template;
use landgrab_game::{Firm, Game, Position, Scenario};

pub use self::findings::Findings;
pub use self::wording::Period;
use self::wording::{Round, Wording};
use crate::failure::Result;
use crate::output::line::{self, Row};
use crate::output::text;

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
    ranking: summary::Ranking,
    risks: risks::Risks,
    assumptions: Vec<String>,
    notes: Vec<String>,
    purchases: Vec<Purchase>,
}

struct Purchase {
    round: u64,
    firm: Firm,
    sites: String,
    paid: String,
    cash: String,
    gain: String,
}

/// The page for `findings` about `start`.
pub fn render(
    game: &Game,
    start: &Position,
    findings: &Findings,
    title: Option<&str>,
    period: Period,
) -> Result<String> {
    let (words, scenario): (Wording, &Scenario) = (Wording::new(game, period), game.scenario());
    let solution = &findings.solution;
    let rows: Vec<Row> = line::rows(game, start, &solution.line, true);
    let end: Position = game.after_line(start, &solution.line);
    let purchase = |row: &Row| Purchase {
        round: row.round,
        firm: row.firm,
        sites: words.bundle(&row.buy),
        paid: words.money(row.paid, Round::Nearest),
        cash: words.money(row.cash, Round::Nearest),
        gain: words.gain(row.gain),
    };
    let page = Page {
        words,
        title: text::safe(title.or(scenario.name.as_deref()).unwrap_or("Expansion report")).into_owned(),
        market: format!(
            "{} for sale · target: a gain of {} a {}",
            text::count(start.free().len() as u64, "site"),
            words.target(),
            words.period
        ),
        firms: Firm::BOTH.map(|firm| words.firm(firm)),
        verdict: summary::Verdict::new(words, start, findings),
        opening: summary::Move::new(words, start, solution),
        figures: [
            ranges::value(words, &findings.value),
            ranges::budget(words, start, &findings.budget),
            ranges::plan(words, &findings.plan),
        ],
        chart: chart::Chart::new(words, start, &rows, &end),
        standing: match solution.proved && solution.proved_turns >= solution.line.turns() {
            true => "One game of many: the winner's moves are proved to keep the win, and the loser resists sensibly.",
            false => "One plausible game of many. Not all of its moves are proved to be the best.",
        },
        regions: holdings::regions(words, &rows, &end),
        ranking: summary::Ranking::new(words, start, findings),
        risks: risks::Risks::new(words, start, &findings.stress),
        assumptions: risks::assumptions(words, start),
        notes: scenario.notes.iter().map(|note| text::safe(note).into_owned()).collect(),
        purchases: rows.iter().filter(|row| !row.buy.is_empty()).map(purchase).collect(),
    };
    Ok(page.render()?)
}
