//! `landgrab solve`: who wins, what to buy now, and a whole game.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use landgrab_game::{Firm, Game, Position};
use landgrab_search::Cluster;
use landgrab_solver::{Algorithm as Textbook, Job, Options, Solution, solve_job, solve_with};

use crate::args::{JobArgs, LimitArgs, ScenarioArgs, assist, prepare};
use crate::failure::{Failure, Result};
use crate::files::Output;
use crate::output::{self, line, solution};

#[derive(clap::Args)]
pub struct Args {
    /// How to find the winner
    #[arg(long, value_enum, default_value_t)]
    algorithm: Algorithm,
    /// Write a certificate of the winner, which `landgrab verify` checks. A close game takes longer with it
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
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

pub fn run(args: &Args) -> Result<()> {
    let cluster: Option<Arc<Cluster>> = args.job.join()?;
    if let Some(cluster) = cluster.as_ref().filter(|cluster| cluster.rank() > 0) {
        return assist(cluster, &args.limits.options());
    }
    if args.job.is_used() && args.algorithm != Algorithm::Auto {
        return Err(Failure::new("--checkpoint and --mpi are for `--algorithm auto`\nhelp: leave out --algorithm"));
    }
    let checkpoint = args.job.claim_checkpoint()?;
    let proof = args.proof.as_deref().map(|path| claim_proof(args, path)).transpose()?;
    let (game, position) = args.scenario.load()?;
    // The clone keeps the ranks together until the result is out.
    let job = prepare(&game, &position, checkpoint.clone(), proof.is_some(), cluster.clone())?;
    let started: Instant = Instant::now();
    let (found, certificate) = args.limits.run(|options| search(args, job, &game, &position, options))?;
    print(args, &game, &position, &found, started.elapsed().as_secs_f64())?;
    if let Some(checkpoint) = checkpoint.filter(|_| !found.proved) {
        output::note(checkpoint.farewell());
    }
    match (proof, certificate) {
        (Some(file), Some(certificate)) => {
            file.write(certificate)?;
            output::note(format!("Wrote {file}; `landgrab verify` checks it."));
        }
        (Some(file), None) => output::note(format!("There is no proof, so {file} was not written.")),
        (None, _) => {}
    }
    Ok(())
}

fn claim_proof(args: &Args, path: &Path) -> Result<Output> {
    if args.algorithm != Algorithm::Auto {
        return Err(Failure::new(
            "only `--algorithm auto` writes certificates\nhelp: leave out --algorithm or --proof",
        ));
    }
    if path == Path::new("-") {
        return Err(Failure::new("standard output is for the result\nhelp: give --proof the name of a file"));
    }
    Output::claim(path, "--proof")
}

fn print(args: &Args, game: &Game, position: &Position, found: &Solution, seconds: f64) -> Result<()> {
    if args.json {
        solution::print_json(game, position, found, seconds)
    } else if args.csv {
        output::note(solution::verdict(found));
        output::note(line::ending(game, position, &game.after_line(position, &found.line)).unwrap_or_default());
        line::print_csv(game, position, &found.line)
    } else {
        output::print(solution::describe(game, position, found, seconds))?;
        if !found.proved && args.algorithm != Algorithm::Estimate {
            output::note(match args.algorithm {
                Algorithm::Auto => {
                    "The search stopped before it had a proof. A longer `--time-limit` may find one, \
                     but a close game in a large market is seldom proved."
                }
                _ => {
                    "The search ran out of time, memory or depth before it had a proof. `--algorithm auto` goes further."
                }
            });
        }
        note_if_out_of_reach(game, position);
        Ok(())
    }
}

/// Such a target is more often a slip of units than a finding about the rival.
fn note_if_out_of_reach(game: &Game, position: &Position) {
    let most: i64 = game.gain_of(&position.owned(Firm::Us).iter().chain(position.free().iter()).collect());
    if most < game.target() && game.outcome(position).is_none() {
        let most: String = output::text::money(game, game.amount(most));
        output::note(format!("Even with every free site our gain would be {most}. Check the target and its unit."));
    }
}

fn search(
    args: &Args,
    job: Job,
    game: &Game,
    position: &Position,
    options: &Options,
) -> Result<(Solution, Option<Vec<u8>>)> {
    let found: Solution = match args.algorithm {
        Algorithm::Auto => return solve_job(game, position, options, job).map_err(|error| args.job.explain(error)),
        Algorithm::Estimate => landgrab_solver::estimate(game, position, options),
        Algorithm::Minimax => solve_with(Textbook::Minimax, game, position, options),
        Algorithm::Alphabeta => solve_with(Textbook::AlphaBeta, game, position, options),
        Algorithm::Sss => solve_with(Textbook::Sss, game, position, options),
        Algorithm::Mtdf => solve_with(Textbook::Mtdf, game, position, options),
    };
    Ok((found, None))
}
