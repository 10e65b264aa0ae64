//! `landgrab advise`: the one recommendation.

use landgrab::{Advised, Job, Session};

use crate::args::{AdviceArgs, LimitArgs, ProofArgs, RankArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output::{self, Form};
use crate::stderr;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    advice: AdviceArgs,
    #[command(flatten)]
    proof: ProofArgs,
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
    args.ranks.lead(&args.limits, |cluster| {
        let (proof, mut session) = (args.proof.claim(args.advice.seeks_proof())?, args.scenario.load()?);
        let advise = |session: &mut Session| match &proof {
            Some(file) => session.advise_certified(file.keeping(Job::default())).map(|(found, it)| (found, Some(it))),
            None => session.advise_with(&args.advice.options()).map(|found| (found, None)),
        };
        let (found, certificate) = args.limits.ask(&mut session, |session| session.shared(cluster, advise))??;
        print(args, found)?;
        proof.map_or(Ok(()), |file| file.write(certificate))
    })
}

fn print(args: &Args, found: Advised) -> Result<()> {
    let (form, may_narrow) = (Form::of(args.json, args.csv), !found.exact && args.advice.seeks_proof());
    output::answer(found, form)?;
    if may_narrow && form == Form::Text {
        stderr::note("A longer `--time-limit` may bring the floor and the ceiling closer.");
    }
    Ok(())
}
