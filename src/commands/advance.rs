//! `landgrab advance`: this year's scenario as next year's.

use std::path::PathBuf;

use crate::args::ScenarioArgs;
use crate::failure::Result;
use crate::files::Output;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Write the new scenario to this file, not to standard output; what it held is kept as FILE.bak
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write JSON, not TOML; a FILE that ends in .json does the same
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let file = Output::claim_or_stdout(args.output.as_deref())?;
    let next = landgrab::advance(&args.scenario.source()?, &args.scenario.changes.options(), file.format(args.json))?;
    output::document(&next, &file)
}
