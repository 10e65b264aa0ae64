//! The `landgrab` command. It lives in the library, so that the Python package can install it too.

use std::process::ExitCode;

fn main() -> ExitCode {
    landgrab::run_command(std::env::args_os()).into()
}
