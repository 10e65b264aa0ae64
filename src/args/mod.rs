//! Groups of arguments that several commands take. Add one with `#[command(flatten)]`.

mod limits;
mod overrides;
mod scenario;

pub use limits::LimitArgs;
pub use overrides::OverrideArgs;
pub use scenario::ScenarioArgs;
