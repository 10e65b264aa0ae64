//! Shows an [`Answer`](landgrab_api::Answer) as text, CSV, HTML or LaTeX, and a search tree as DOT or `.efg`.
//!
//! It knows nothing of the rules, does no I/O, and reads no environment. Users' text stays text in every format.
//!
//! ```
//! use landgrab_api::{LoadOptions, Session, Source};
//! use landgrab_render::{TextOptions, text};
//!
//! let mut session = Session::load(&Source::example("starter"), &LoadOptions::default())?;
//! assert!(text(&session.solve()?.into(), &TextOptions::default()).contains("This is proved."));
//! # Ok::<(), landgrab_api::Error>(())
//! ```

mod csv;
mod figures;
mod link;
mod naming;
mod notebook;
mod options;
mod panels;
mod report;
mod sheet;
mod study;
mod table;
mod text;
mod tree;
mod wording;
mod words;

pub use self::csv::csv;
pub use notebook::notebook;
pub use options::{Hints, PageOptions, Period, TextOptions};
pub use panels::{PANEL_STYLE, Panel, SiteFigures, panel};
pub use report::page::html;
pub use study::latex;
pub use text::answer::{caption, text};
pub use tree::dot::dot;
pub use tree::efg::efg;

/// Pieces of the text, for a front end that holds a dialogue.
pub mod parts {
    pub use crate::text::advice::recommendation;
    pub use crate::text::line::{ending, line};
    pub use crate::text::played::thesis_verdict;
    pub use crate::text::position::{heading, position};
    pub use crate::text::solved::{out_of_reach, verdict};
    pub use crate::tree::labels::{NodeLabels, node_labels, pass_labels, tree_legend, tree_verdict};
    pub use crate::words::{money, safe, safe_lines};
}
