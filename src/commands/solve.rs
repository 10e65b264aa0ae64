//! `landgrab solve`: who wins, what to buy now, and a whole game.

use std::sync::Arc;

use landgrab::render::parts::out_of_reach;
use landgrab::{Cluster, Question, SolveOptions, Solved};

use crate::args::{JobArgs, LimitArgs, ProofArgs, ScenarioArgs};
use crate::failure::{Failure, Result};
use crate::output::{self, Form};
use crate::stderr;

#[derive(clap::Args)]
pub struct Args {
    /// How to find the winner
    #[arg(long, value_enum, default_value_t)]
    algorithm: Algorithm,
    #[command(flatten)]
    proof: ProofArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the game as CSV, and the verdict on standard error
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    job: JobArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq, Eq)]
enum Algorithm {
    /// A proof if the limits allow one, and an estimate if not
    #[default]
    Auto,
    /// The best guess, with no search for a proof
    Estimate,
    /// Plain minimax, deeper each round: for teaching and for tiny markets
    Minimax,
    /// Minimax with alpha-beta cuts, as in the thesis
    #[value(alias = "alpha-beta")]
    Alphabeta,
    /// SSS*, best first, within --memory
    Sss,
    /// MTD(f): alpha-beta with the narrowest window and a table
    Mtdf,
}

impl From<Algorithm> for landgrab::Algorithm {
    fn from(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Auto => Self::Auto,
            Algorithm::Estimate => Self::Estimate,
            Algorithm::Minimax => Self::Minimax,
            Algorithm::Alphabeta => Self::Alphabeta,
            Algorithm::Sss => Self::Sss,
            Algorithm::Mtdf => Self::Mtdf,
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    args.job.ranks.lead(&args.limits, |cluster| solve(args, cluster))
}

fn solve(args: &Args, cluster: Option<Arc<Cluster>>) -> Result<()> {
    if args.job.is_used() && args.algorithm != Algorithm::Auto {
        return Err(Failure::new("--checkpoint and --mpi are for `--algorithm auto`\nhelp: leave out --algorithm"));
    }
    let checkpoint = args.job.claim_checkpoint()?;
    let proof = args.proof.claim(args.algorithm == Algorithm::Auto)?;
    let mut session = args.scenario.load()?;
    // Before a checkpoint is begun for it.
    session.check_target()?;
    let mut how = SolveOptions::default();
    how.algorithm = args.algorithm.into();
    let job = checkpoint.clone().map(|file| file.job(&session, Question::Winner, proof.is_some()));
    let mut job = job.transpose()?.unwrap_or_default();
    job.cluster = cluster;
    let found = args.limits.ask(&mut session, |session| match &proof {
        Some(file) => session.solve_certified(file.keeping(job)),
        None => session.solve_with(&how, job).map(|found| (found, None)),
    });
    let (found, certificate) = found.map_err(|error| args.job.explain(error))?;
    let is_proved = found.proved;
    print(args, found)?;
    if let Some(checkpoint) = checkpoint.filter(|_| !is_proved) {
        stderr::note(checkpoint.farewell());
    }
    proof.map_or(Ok(()), |file| file.write(certificate))
}

fn print(args: &Args, found: Solved) -> Result<()> {
    let unproved = match args.algorithm {
        _ if found.proved => None,
        Algorithm::Estimate => None,
        Algorithm::Auto => Some(
            "The search stopped before it had a proof. A longer `--time-limit` may find one, \
             but a close game in a large market is seldom proved.",
        ),
        _ => {
            Some("The search ran out of time, memory or depth before it had a proof. `--algorithm auto` goes further.")
        }
    };
    let (form, notes) = (Form::of(args.json, args.csv), [unproved.map(String::from), out_of_reach(&found)]);
    output::answer(found, form)?;
    notes.into_iter().flatten().filter(|_| form == Form::Text).for_each(stderr::note);
    Ok(())
}
