//! `landgrab advise`: the one recommendation.

use landgrab::{Advised, Session};

use crate::args::{AdviceArgs, LimitArgs, RankArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output::{self, Form};
use crate::stderr;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    advice: AdviceArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the game that we expect as CSV, and the advice on standard error
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    ranks: RankArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let advise = |session: &mut Session| session.advise_with(&args.advice.options());
    args.ranks.ask((&args.scenario, &args.limits), advise, |found| print(args, found))
}

fn print(args: &Args, found: Advised) -> Result<()> {
    let (form, may_narrow) = (Form::of(args.json, args.csv), !found.exact && args.advice.seeks_proof());
    output::answer(found, form)?;
    if may_narrow && form == Form::Text {
        stderr::note("A longer `--time-limit` may bring the floor and the ceiling closer.");
    }
    Ok(())
}
