//! Proves who wins a race to buy up a market, and what to buy first.
//!
//! ```
//! use landgrab::{LoadOptions, Session, Source, render};
//!
//! let mut options = LoadOptions::default().target("400k").cash("900k").rival_cash("700k");
//! options.table.skip_incomplete = true;
//! let mut session = Session::load(&Source::path("examples/tutorial/gyms.csv"), &options)?;
//! let advice = session.advise();
//! # assert!(advice.buy.is_some());
//! print!("{}", render::text(&advice.into(), &Default::default()));
//! # Ok::<(), landgrab::Error>(())
//! ```
//!
//! A [`Session`] holds one market and all that has been proved about it. Each question is a method of it, and also
//! a [`Request`] for [`Session::ask`]. [`render`] shows an [`Answer`] as text, CSV, HTML or LaTeX. The other
//! modules are the crates below those two.
//!
//! The default feature `cli` builds the command, and `run_command`. A program that uses only this library can turn it off.

// The command uses the library by its name, as any other program does.
#[cfg(feature = "cli")]
extern crate self as landgrab;

#[cfg(feature = "cli")]
mod args;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod console;
#[cfg(feature = "cli")]
mod failure;
#[cfg(feature = "cli")]
mod files;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod progress;
#[cfg(feature = "cli")]
mod signals;
#[cfg(feature = "cli")]
mod spelling;
#[cfg(feature = "cli")]
mod stderr;

#[cfg(feature = "cli")]
pub use cli::run_command;
pub use landgrab_api::*;
pub use {
    landgrab_formats as formats, landgrab_game as game, landgrab_proof as proof, landgrab_render as render,
    landgrab_search as search, landgrab_solver as solver,
};
