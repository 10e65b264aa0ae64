//! The rules of the expansion game, in exact arithmetic. No search and no I/O.
//!
//! A [`Scenario`] is what a user writes. [`Game::new`] checks it and compiles its rules to a
//! [`Model`] in whole numbers; a [`Position`] is a moment of that game.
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
mod basket;
mod bundles;
mod compile;
mod endings;
mod formula;
mod game;
mod legality;
mod limits;
mod line;
mod model;
mod position;
mod property;
mod rules;
mod scale;
mod scenario;
mod site_set;

pub use amount::{Amount, AmountError};
pub use basket::Basket;
pub use bundles::Bundles;
pub use endings::{Ending, Endings, Outcome};
pub use formula::{Formula, Literal, NormalForm, Quantifier, Variable};
pub use game::Game;
pub use legality::IllegalTurn;
pub use limits::{MAX_BONUSES, MAX_CAPS, MAX_FROM_TURN, MAX_SITES, MAX_UNITS, ScenarioError};
pub use line::{Line, Step};
pub use model::Model;
pub use position::Position;
pub use property::Property;
pub use scenario::{Bonus, Cap, Firm, Goal, Location, Purse, Scenario, Site};
pub use site_set::SiteSet;
