//! Answers as parts of a page that has a script, in the report's words and with its figures.

mod compared;
mod game;
mod hint;
mod report;
mod tree;

use landgrab_api::Answer;
use serde::Serialize;

pub use self::report::SiteFigures;
use crate::options::PageOptions;
use crate::wording::Wording;

/// The style sheet of every [`Panel`].
pub const PANEL_STYLE: &str = concat!(
    include_str!("../../templates/report.css"),
    include_str!("../../templates/figures.css"),
    include_str!("../../templates/panels.css"),
);

/// An answer as a part of a page. Whatever shows a site has the attribute `data-sites`, with a list of ids in JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Panel {
    /// The whole answer.
    pub html: String,
    /// For a report, its headline figures in a line of HTML.
    pub summary: Option<String>,
    /// For a report, what it says of each free site.
    pub sites: Vec<SiteFigures>,
}

/// A report, a comparison, a played game, a verdict or a search tree as a panel. Other answers have none.
pub fn panel(answer: &Answer, options: &PageOptions) -> Option<Panel> {
    let words = |about| Wording::live(about, options.period);
    let html = match answer {
        Answer::Report(found) => return Some(report::panel(words(&found.advice.heading), found)),
        Answer::Compared(found) => compared::html(found, options)?,
        Answer::Played(played) => game::html(words(&played.heading), &played.line),
        Answer::Solved(found) => hint::html(found),
        Answer::Tree(found) => tree::html(found),
        _ => return None,
    };
    Some(Panel { html, ..Panel::default() })
}
