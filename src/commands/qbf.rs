//! `landgrab qbf`: whether a formula is true, by who wins its reduction.

use landgrab::QbfOptions;

use crate::args::{FormulaArgs, LimitArgs};
use crate::failure::Result;
use crate::output::{self, Form};
use crate::stderr;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    formula: FormulaArgs,
    /// Search every legal move, not only those of the thesis's restricted strategy. Only this
    /// search uses --threads and --memory
    #[arg(long)]
    every_move: bool,
    /// Also print the game in the market, turn by turn
    #[arg(long, conflicts_with = "json")]
    line: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<u8> {
    let formula = args.formula.load()?;
    let mut how = QbfOptions::default();
    (how.every_move, how.line) = (args.every_move, args.line || args.json);
    let found = args.limits.run(|limits| formula.decide(&how, limits))?;
    let (truth, is_qdimacs) = (found.truth, found.qdimacs.is_some());
    output::answer(found, Form::of(args.json, false))?;
    if truth.is_none() {
        stderr::note("The search stopped first. `--time-limit none` lets it run on, but a QBF solver will be faster.");
    }
    Ok(match truth.filter(|_| is_qdimacs) {
        Some(true) => 10,
        Some(false) => 20,
        None => 0,
    })
}
