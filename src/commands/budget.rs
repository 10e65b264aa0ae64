//! `landgrab budget`: the cash that we need.

use landgrab::Question;

use crate::args::{JobArgs, LimitArgs, ProofArgs, ScenarioArgs};
use crate::failure::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    proof: ProofArgs,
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
    args.job.narrow(
        Question::Budget,
        (&args.scenario, &args.limits, &args.proof, args.json),
        |session, job, certify| match certify {
            true => session.budget_certified(job).map(|(found, certificate)| (found.exact, found, Some(certificate))),
            false => session.budget_with(job).map(|found| (found.exact, found, None)),
        },
    )
}
