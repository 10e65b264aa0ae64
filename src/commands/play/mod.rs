//! `landgrab play`: a game at the keyboard, against a person or a machine.

mod command;
mod dialogue;
mod save_file;

pub use command::{Args, hold, run};
pub use dialogue::Dialogue;
pub use save_file::SaveFile;
