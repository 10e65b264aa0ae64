//! `landgrab legacy`: the command line of the thesis's program (its section 5.3).

mod command;
mod questions;
mod settings;

pub use command::{Args, arguments, run};
