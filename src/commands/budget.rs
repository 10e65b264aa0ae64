//! `landgrab budget`: the cash that we need.

use landgrab::Session;

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let found = args.limits.ask(&mut args.scenario.load()?, Session::budget)?;
    output::range(found.exact, found, args.json)
}
