//! `landgrab reduce`: a formula as the scenario that plays it out.

use std::path::PathBuf;

use landgrab_formats::{write_json, write_toml};
use landgrab_game::Scenario;

use crate::args::FormulaArgs;
use crate::failure::Result;
use crate::files::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    formula: FormulaArgs,
    /// Write the scenario to this file; as JSON if its name ends in .json
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write JSON in place of TOML
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let output = Output::claim_or_stdout(args.output.as_deref())?;
    let scenario: Scenario = args.formula.load()?.reduce()?;
    let named_json: bool =
        args.output.iter().filter_map(|path| path.extension()).any(|end| end.eq_ignore_ascii_case("json"));
    let text: String = if args.json || named_json { write_json(&scenario) } else { write_toml(&scenario) };
    output.write_text(&text)
}
