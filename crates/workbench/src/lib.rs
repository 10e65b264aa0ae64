//! landgrab in a browser: a web app that only this user, on this machine, can reach.
//!
//! It holds no logic of the game. The page sends the [`Request`](landgrab_api::Request)s of `landgrab-api` as JSON, and
//! shows each answer as `landgrab-render` words it.
//!
//! ```no_run
//! use landgrab_workbench::{Options, Workbench};
//!
//! let workbench = Workbench::bind("saved-work", Options::default())?;
//! println!("{}", workbench.url());
//! workbench.run()?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod ask;
mod assets;
mod certificates;
mod documents;
mod given;
mod guard;
mod refusal;
mod revision;
mod routes;
mod server;
mod slots;
mod state;
mod store;
mod work;

pub use given::Given;
pub use server::{Options, Workbench};
