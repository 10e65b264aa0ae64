//! `landgrab import`: a table of sites as a scenario file.

use std::path::PathBuf;

use landgrab_formats::{Overrides, write_draft_json, write_draft_toml};
use landgrab_game::{Game, Scenario};

use crate::args::{OverrideArgs, TableArgs};
use crate::failure::{Failure, Result};
use crate::files::{self, Output};
use crate::output;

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
    if args.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml") || end.eq_ignore_ascii_case("json")) {
        let why: &str =
            "this is named as a scenario, not a table\nhelp: a scenario needs no import; give it to `solve`";
        return Err(Failure::within(files::name(&args.path), why));
    }
    let given: Overrides = args.overrides.overrides();
    let scenario: Scenario = args.table.scenario(&args.path, &files::read(&args.path)?, &given)?;
    // A scenario that is past a limit is better refused now than at its first use.
    let game: Game = Game::new(scenario).map_err(|error| Failure::within(files::name(&args.path), error))?;
    let is_json: bool = args.json || file.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
    let write = if is_json { write_draft_json } else { write_draft_toml };
    let text: String = write(game.scenario(), &given);
    let backup = file.back_up_unless(text.as_bytes())?;
    file.write_text(&text)?;
    if !file.is_stdout() {
        output::note(format!("Wrote {file}."));
    }
    if let Some(backup) = backup {
        output::note(format!("What it held before, with any edits, is kept as the backup {}.", backup.display()));
    }
    if let Some(options) = TableArgs::still_needed(&given) {
        output::note(format!("Before it can be solved it needs {options}, or the same written into the file."));
    }
    Ok(())
}
