//! The `landgrab` command: it reads a scenario, asks a library, and prints the answer.

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use crate::args::start_clock;
use crate::commands::{Command, legacy};
use crate::failure::Failure;

/// Proves who wins a race to buy up a market, and what to buy first.
#[derive(Parser)]
#[command(name = "landgrab", version, max_term_width = 110, after_help = FIRST_STEPS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const FIRST_STEPS: &str = "\
First steps:
  landgrab serve --example clinics         Try it in a browser
  landgrab solve --example madrid          Prove the Madrid case study
  landgrab example starter > market.toml   Write a small scenario to edit
  landgrab advise market.toml              Ask what to buy";

/// Runs the `landgrab` command on these arguments, of which the first is the program's name, and gives its exit status.
///
/// It is for a program that does nothing else: it takes over the standard streams, Ctrl-C and SIGTERM, and a signal
/// may end the process. Call it once.
pub fn run_command(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    start_clock();
    match Cli::try_parse_from(legacy::arguments(arguments.into_iter().collect())) {
        Ok(cli) => cli.command.run(Cli::command).unwrap_or_else(Failure::report),
        // Help and the version come this way too.
        Err(message) => {
            let _ = message.print();
            if message.use_stderr() { 2 } else { 0 }
        }
    }
}
