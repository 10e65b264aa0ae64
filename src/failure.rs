//! Why a command gave no answer, and its exit status.

use std::fmt::Display;

use crate::{spelling, stderr};

/// What every command returns.
pub type Result<T> = std::result::Result<T, Failure>;

/// A message for standard error.
#[derive(Debug)]
pub struct Failure {
    message: String,
    status: u8,
}

impl Failure {
    /// Bad usage or input: exit status 2. The message names the place, the cause and the cure.
    pub fn new(message: impl Display) -> Failure {
        Failure { message: message.to_string(), status: 2 }
    }

    /// A certificate whose argument does not hold: exit status 1.
    pub fn rejection(message: impl Display) -> Failure {
        Failure { status: 1, ..Failure::new(message) }
    }

    /// Bad input in the file or option called `source`.
    pub fn within(source: impl Display, error: impl Display) -> Failure {
        Failure::new(format!("{source}: {error}"))
    }

    /// Prints the message of a failure that the command outlives.
    pub fn warn(self) {
        stderr::note(format!("warning: {}", self.message));
    }

    /// Prints the message and gives the exit status.
    pub fn report(self) -> u8 {
        stderr::note(format!("error: {}", self.message));
        self.status
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<landgrab::Error> for Failure {
    /// What had been noted by then is printed at once, since it may explain the error.
    fn from(error: landgrab::Error) -> Failure {
        stderr::notes(error.notes());
        Failure::new(spelling::message(error))
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Failure {
        Failure::new(error)
    }
}
