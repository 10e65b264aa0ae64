//! The report's sections, its headline figures, and its words on each site.

use std::collections::HashMap;

use askama::Template;
use landgrab_api::{Firm, Report, SiteWorth};
use serde::Serialize;

use super::Panel;
use crate::report::ranges::{Figure, outlook};
use crate::report::verdict::Mark;
use crate::report::{advice, page, sites};
use crate::wording::{Round, Wording};
use crate::words::multiple;

/// What a report says of a free site, as plain text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SiteFigures {
    /// The site.
    pub id: String,
    /// Who buys it in the game that we expect.
    pub buyer: Option<Firm>,
    /// On which of its turns,
    pub turn: Option<u64>,
    /// and those two in words.
    pub fate: String,
    /// Its price for each unit of gain.
    pub multiple: String,
    /// What we lose without it.
    pub loss: String,
    /// The most to pay for it now.
    pub walk_away: String,
}

#[derive(Template)]
#[template(path = "summary.html")]
struct Summary {
    headline: String,
    expected: Figure,
    /// `None` if the figure is exact.
    range: Option<String>,
    mark: Option<Mark>,
}

pub fn panel(words: Wording, report: &Report) -> Panel {
    let (advice, [expected, ..]) = (&report.advice, outlook(words, &report.advice));
    let summary = Summary {
        headline: words.say(&advice::lead(words, report).0),
        expected,
        range: (!advice.exact).then(|| words.range(advice.floor, advice.ceiling, Round::Down)),
        mark: Mark::of(advice),
    };
    let purchases = advice.line.rows.iter().flat_map(|row| row.buy.iter().map(move |id| (id, row)));
    let purchases = purchases.collect::<HashMap<_, _>>();
    let figures = |row: &SiteWorth| {
        let bought = purchases.get(&row.site.id);
        SiteFigures {
            id: row.site.id.clone(),
            buyer: bought.map(|turn| turn.firm),
            turn: bought.map(|turn| turn.round),
            fate: bought
                .map_or("Unsold".into(), |it| format!("{}, {}", words.turn_title(it.round), words.firm(it.firm))),
            multiple: multiple(&row.site),
            loss: sites::loss(words, row),
            walk_away: sites::walk_away(words, row),
        }
    };
    Panel {
        html: page::sections(words, report),
        summary: Some(summary.to_string()),
        sites: report.sites.sites.iter().map(figures).collect(),
    }
}
