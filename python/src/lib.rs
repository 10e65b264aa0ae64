//! `landgrab._native`, which only the Python package uses. Requests and answers cross as JSON, and
//! `landgrab/_native.pyi` declares what is here.

mod answer;
mod failure;
mod keywords;
mod market;
mod proof;
mod repeat;
mod requests;
mod search;
mod spelling;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::answer::Answer;
    #[pymodule_export]
    use crate::market::Market;
    #[pymodule_export]
    use crate::proof::{certify, verify_bytes, verify_file};
    #[pymodule_export]
    use crate::requests::{ask, compare, decide, player};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
        Ok(py.detach(|| crate::failure::guarded(|| Ok(landgrab::run_command(arguments))))?)
    }
}
