//! Groups of arguments that several commands take. Add one with `#[command(flatten)]`.

mod advice;
mod formula;
mod job;
mod limits;
mod overrides;
mod players;
mod proof;
mod ranks;
mod scenario;
mod sizes;
mod table;

pub use advice::AdviceArgs;
pub use formula::FormulaArgs;
pub use job::JobArgs;
pub use limits::{LimitArgs, start_clock};
pub use overrides::{Limit, OverrideArgs, limit};
pub use players::PlayerArgs;
pub use proof::ProofArgs;
pub use ranks::RankArgs;
pub use scenario::{ChangeArgs, ScenarioArgs, source};
pub use sizes::size;
pub use table::TableArgs;
