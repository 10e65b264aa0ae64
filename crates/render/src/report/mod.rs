//! The report: one HTML page that needs no network and no script. The markup is in `templates/`, which
//! escapes every text; the modules here decide how it is worded.

pub mod advice;
mod holdings;
mod model;
mod openings;
pub mod page;
pub mod purchases;
pub mod ranges;
mod risks;
pub mod sites;
mod terms;
pub mod verdict;
