//! The `landgrab` command: it reads a scenario, asks a library, and prints the answer.

mod args;
mod commands;
mod console;
mod failure;
mod files;
mod output;
mod progress;
mod signals;
mod spelling;
mod stderr;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::commands::Command;

/// Proves who wins a race to buy up a market, and what to buy first.
#[derive(Parser)]
#[command(name = "landgrab", version, max_term_width = 110, after_help = FIRST_STEPS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const FIRST_STEPS: &str = "\
First steps:
  landgrab solve --example madrid          Prove the Madrid case study
  landgrab example starter > market.toml   Write a small scenario to edit
  landgrab advise market.toml              Ask what to buy";

fn main() -> ExitCode {
    args::start_clock();
    Cli::parse_from(commands::legacy::arguments()).command.run(Cli::command).unwrap_or_else(failure::Failure::report)
}
