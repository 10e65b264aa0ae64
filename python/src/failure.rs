//! Errors and panics as the package's exceptions.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use landgrab::{Error, ErrorKind};
use pyo3::prelude::*;

use crate::spelling::keyword;

pub type Result<T> = std::result::Result<T, Failure>;

pub enum Failure {
    Library(Error),
    /// What only the binding can find wrong.
    Own {
        kind: ErrorKind,
        source: String,
        cause: String,
        help: String,
    },
    Bug(String),
}

impl Failure {
    pub fn new(kind: ErrorKind, source: impl Display, cause: impl Display, help: impl Display) -> Failure {
        Failure::Own { kind, source: source.to_string(), cause: cause.to_string(), help: help.to_string() }
    }

    fn exception(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let errors = py.import("landgrab._errors")?;
        match self {
            Failure::Library(error) => {
                let spelt = |text: &str| error.respelt(text, keyword);
                let (source, help) = (error.place().source.as_deref().map(spelt), error.help().map(spelt));
                errors.call_method1(
                    "from_library",
                    (serde_json::json!(error).to_string(), source, spelt(error.cause()), help),
                )
            }
            Failure::Own { kind, source, cause, help } => {
                errors.call_method1("from_binding", (serde_json::json!(kind).as_str(), source, cause, help))
            }
            Failure::Bug(message) => errors.call_method1("from_bug", (message,)),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Library(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        Python::attach(|py| failure.exception(py).map_or_else(|error| error, PyErr::from_value))
    }
}

/// Runs `work`, with a panic as an error. PyO3's own exception for one escapes `except Exception`.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::Bug(message.unwrap_or("a panic with no message").into()))
    })
}
