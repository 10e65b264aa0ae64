//! The rules of the expansion game, in exact arithmetic. No search and no I/O.
//!
//! A [`Scenario`] is what a user writes. [`Game::new`] checks it and puts every amount on one
//! integer scale; a [`Position`] is a moment of that game.
//!
//! ```
//! use landgrab_game::{Firm, Game, Scenario, Site};
//!
//! let mut scenario = Scenario::new(3.into());
//! scenario.us.cash = 10.into();
//! scenario.sites.push(Site::new("mill", 10.into(), 3.into()));
//! let game = Game::new(scenario)?;
//! let end = game.play(&game.start(), &[0].into_iter().collect())?;
//! assert_eq!(game.outcome(&end).map(|outcome| outcome.winner), Some(Firm::Us));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amount;
mod bundles;
mod formula;
mod game;
mod line;
mod position;
mod rules;
mod scenario;
mod site_set;

pub use amount::{Amount, AmountError};
pub use bundles::Bundles;
pub use formula::{Formula, Literal, NormalForm, Quantifier, Variable};
pub use game::{Game, MAX_BONUSES, MAX_SITES, MAX_UNITS, ScenarioError};
pub use line::{Line, Step};
pub use position::Position;
pub use rules::{Ending, IllegalTurn, Outcome};
pub use scenario::{Bonus, Firm, Goal, Purse, Scenario, Site};
pub use site_set::SiteSet;
