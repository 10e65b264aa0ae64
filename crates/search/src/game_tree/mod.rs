//! The value of a two-player game, looking a number of moves ahead.
//!
//! Describe the game as a [`GameTree`] and call one of four algorithms. All find the same value.
//!
//! | Algorithm | Order | Memory |
//! |---|---|---|
//! | [`minimax`] | every position, depth first | one line |
//! | [`alpha_beta`] | depth first, without the moves that cannot matter | one line |
//! | [`sss`] | best first; never more leaves than alpha-beta | about the square root of the tree |
//! | [`mtdf`] | alpha-beta with the narrowest window, until two bounds meet | a table |
//!
//! ```
//! use landgrab_search::game_tree::{GameTree, LOSS, Options, Side, Value, WIN, alpha_beta};
//!
//! /// Take one to three sticks. Whoever takes the last one wins.
//! struct Sticks;
//!
//! impl GameTree for Sticks {
//!     type Position = (u32, Side);
//!     type Move = u32;
//!     type Moves = std::ops::RangeInclusive<u32>;
//!
//!     fn side(&self, &(_, side): &(u32, Side)) -> Side {
//!         side
//!     }
//!     fn moves(&self, &(sticks, _): &(u32, Side), _depth: u32) -> Self::Moves {
//!         1..=sticks.min(3)
//!     }
//!     fn play(&self, &(sticks, side): &(u32, Side), taken: &u32) -> (u32, Side) {
//!         (sticks - taken, side.other())
//!     }
//!     fn value(&self, position: &(u32, Side)) -> Value {
//!         match position {
//!             (0, Side::Max) => LOSS,
//!             (0, Side::Min) => WIN,
//!             _ => 0,
//!         }
//!     }
//! }
//!
//! let found = alpha_beta(&Sticks, &(10, Side::Max), &Options::to_depth(10), &mut ())?;
//! assert_eq!((found.value, found.line[0]), (WIN, 2));
//! # Ok::<(), landgrab_search::game_tree::Stopped>(())
//! ```

mod alpha_beta;
mod minimax;
mod mtdf;
mod sss;
mod types;
mod walk;

pub use alpha_beta::alpha_beta;
pub use minimax::minimax;
pub use mtdf::mtdf;
pub use sss::sss;
pub use types::{Event, Found, GameTree, LOSS, Options, Side, Sink, Step, Stopped, Value, WIN, Window};
