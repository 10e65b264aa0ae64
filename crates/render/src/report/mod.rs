//! The report: one HTML page that needs no network and no script. The markup is in `templates/`, which
//! escapes every text; the modules here decide how it is worded.

mod holdings;
mod model;
pub mod page;
mod ranges;
mod risks;
mod summary;
mod terms;
