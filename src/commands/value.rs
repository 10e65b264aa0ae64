//! `landgrab value`: the gain that we can count on.

use landgrab::Question;

use crate::args::{JobArgs, LimitArgs, ScenarioArgs};
use crate::failure::Result;

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    job: JobArgs,
}

pub fn run(args: &Args) -> Result<()> {
    args.job.narrow(Question::Value, (&args.scenario, &args.limits, args.json), |session, job| {
        session.value_with(job).map(|found| (found.exact, found))
    })
}
