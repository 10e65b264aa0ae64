//! Groups of arguments that several commands take. Add one with `#[command(flatten)]`.

mod formula;
mod limits;
mod overrides;
mod scenario;
mod table;

pub use formula::{FormulaArgs, FormulaInput};
pub use limits::LimitArgs;
pub use overrides::OverrideArgs;
pub use scenario::ScenarioArgs;
pub use table::TableArgs;
