//! Scenarios as TOML, JSON and `eje:` instances.

mod draft;
mod eje;
mod field;
mod fields;
mod market;
mod noise;
mod outline;
mod overrides;
mod read;
mod setting;
mod terms;
mod tree;
mod write;

pub use draft::{Draft, DraftSet, Part, Problem, Values};
pub use eje::{is_eje, read_eje, write_eje};
pub use noise::round_float_noise;
pub use overrides::Overrides;
pub use read::{read_market, read_scenario};
pub use setting::{Setting, apply_settings};
pub(crate) use terms::YEARS;
pub use write::{Exact, write_draft_json, write_draft_toml, write_json, write_toml};
