//! `landgrab plan`: the fastest route to the target if the rival never buys.

use landgrab::Session;

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output::{self, Form};

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the route as CSV, and the verdict on standard error
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<()> {
    output::answer(args.limits.ask(&mut args.scenario.load()?, Session::plan)?, Form::of(args.json, args.csv))
}
