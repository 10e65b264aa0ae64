//! Groups of arguments that several commands take. Add one with `#[command(flatten)]`.

mod formula;
mod job;
mod limits;
mod overrides;
mod players;
mod scenario;
mod table;

pub use formula::{FormulaArgs, FormulaInput};
pub use job::{JobArgs, assist, prepare};
pub use limits::{LimitArgs, start_clock};
pub use overrides::{Limit, OverrideArgs, limit};
pub use players::{Contestant, PlayerArgs, Sides};
pub use scenario::ScenarioArgs;
pub use table::TableArgs;
