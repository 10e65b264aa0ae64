//! `landgrab sites`: what each free site is worth to us.

use landgrab::Session;

use crate::args::{LimitArgs, ScenarioArgs};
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
}

pub fn run(args: &Args) -> Result<()> {
    let found = args.limits.ask(&mut args.scenario.load()?, Session::sites);
    output::answer(found, Form::of(args.json, args.csv))
}
