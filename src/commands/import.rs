//! `landgrab import`: a table of sites as a scenario file.

use std::path::PathBuf;

use crate::args::{OverrideArgs, TableArgs};
use crate::failure::Result;
use crate::files::{self, Output};
use crate::{spelling, stderr};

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
    stderr::notes(&scenario.notes);
    let text = scenario.text;
    let backup = file.back_up_unless(text.as_bytes())?;
    file.write_text(&text)?;
    if !file.is_stdout() {
        stderr::note(format!("Wrote {file}."));
    }
    if let Some(backup) = backup {
        stderr::note(format!("What it held before, with any edits, is kept as the backup {}.", backup.display()));
    }
    if !scenario.lacks.is_empty() {
        let options =
            scenario.lacks.iter().map(|name| spelling::flag(name, Some("AMOUNT"))).collect::<Vec<_>>().join(" ");
        stderr::note(format!("Before it can be solved it needs {options}, or the same written into the file."));
    }
    Ok(())
}
