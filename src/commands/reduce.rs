//! `landgrab reduce`: a formula as the scenario that plays it out.

use std::path::PathBuf;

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
    let file = Output::claim_or_stdout(args.output.as_deref())?;
    file.write_text(&args.formula.load()?.reduce(file.format(args.json))?.text)
}
