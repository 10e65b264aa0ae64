//! `landgrab sites`: what each free site is worth to us.

use crate::args::{LimitArgs, RankArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output::{self, Form};

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the table as CSV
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
    let print = |found| output::answer(found, Form::of(args.json, args.csv));
    args.ranks.ask((&args.scenario, &args.limits), |session| Ok(session.sites()), print)
}
