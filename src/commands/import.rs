//! `landgrab import`: a table of sites as a scenario file.

use std::path::PathBuf;

use crate::args::{OverrideArgs, TableArgs};
use crate::failure::Result;
use crate::files::{self, Output};
use crate::{output, spelling, stderr};

#[derive(clap::Args)]
pub struct Args {
    /// A CSV, TSV, XLSX, XLS or ODS file, or - for standard input
    #[arg(value_name = "TABLE")]
    path: PathBuf,
    /// Write the scenario to this file, not to standard output; what it held is kept as FILE.bak
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write JSON, not TOML; a FILE that ends in .json does the same
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    overrides: OverrideArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let file = Output::claim_or_stdout(args.output.as_deref())?;
    let mut options = args.overrides.load_options();
    options.table = args.table.options();
    let scenario = landgrab::import(&files::read(&args.path)?, &options, file.format(args.json))?;
    output::document(&scenario, &file)?;
    let flags = scenario.lacks.iter().map(|name| spelling::flag(name, Some("AMOUNT"))).collect::<Vec<_>>();
    let (options, or_file) = (flags.join(" "), "or the same written into the file");
    if scenario.lacks == ["target"] {
        stderr::note(format!(
            "It is ready for `landgrab advise`. A question about winning needs {options}, {or_file}."
        ));
    } else if !flags.is_empty() {
        stderr::note(format!("Before it can be solved it needs {options}, {or_file}."));
    }
    Ok(())
}
