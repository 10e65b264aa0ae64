//! Reads and writes scenarios, tables and formulas of the expansion game.
//!
//! Amounts are taken from the digits of the text and never pass through a float.
//!
//! ```
//! use landgrab_formats::{Overrides, decode, read_scenario, write_toml};
//!
//! let text = decode(b"eje:(mill,10,0.3)::10:0:0.3")?;
//! let scenario = read_scenario(&text, &Overrides::default())?;
//! assert!(write_toml(&scenario).contains("gain = 0.3"));
//! # Ok::<(), landgrab_formats::ReadError>(())
//! ```

pub mod as_text;
mod error;
mod formula;
mod names;
mod numerals;
mod saved_game;
mod scenario;
pub mod table;
mod text;
mod turns;

pub use error::ReadError;
pub use formula::{Qdimacs, is_qdimacs, is_tqbf, read_qdimacs, read_tqbf, write_tqbf};
pub use names::nearest;
pub use numerals::{write_amount, write_count};
pub use saved_game::{SavedGame, read_saved_game, write_saved_game};
pub use scenario::{
    Draft, DraftSet, Exact, Overrides, Part, Problem, Setting, Values, apply_settings, is_eje, read_eje, read_market,
    read_scenario, round_float_noise, write_draft_json, write_draft_toml, write_eje, write_json, write_toml,
};
pub use table::typed::{TypedAmount, read_amount, read_share};
pub use text::{MAX_INPUT_BYTES, decode};
pub use turns::{explain_illegal_turn, read_bundle, read_turns, read_turns_with, write_bundle, write_ids};
