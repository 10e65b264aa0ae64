//! The report: one HTML page that needs no network and no script. The markup is in `templates/`, which
//! escapes every text; the modules here decide how it is worded.

mod advice;
mod holdings;
mod model;
mod openings;
pub mod page;
mod ranges;
mod risks;
mod sites;
mod terms;
mod verdict;
