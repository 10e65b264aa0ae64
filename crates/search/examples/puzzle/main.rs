//! Solves the 8-puzzle or the 15-puzzle in the fewest moves, by branch and bound.
//!
//! `cargo run --release -p landgrab-search --example puzzle -- 8 6 7 2 5 4 3 0 1`

mod problem;

use std::time::Duration;

use anyhow::Context;
use clap::Parser;
use landgrab_search::branch_and_bound::{minimize, minimize_on};
use landgrab_search::{Cluster, Options};

use problem::Puzzle;

#[derive(Parser)]
struct Arguments {
    /// The 9 or 16 tiles, row by row, with 0 for the gap
    #[arg(required = true)]
    tiles: Vec<u8>,
    /// The most boards in each worker's queue
    #[arg(long, default_value_t = 2_000_000)]
    queue: usize,
    /// Seconds after which to give up
    #[arg(long, default_value_t = 60)]
    time_limit: u64,
    /// Threads in each process [default: all cores]
    #[arg(long)]
    threads: Option<usize>,
    /// Share the search among the ranks of an MPI job
    #[arg(long)]
    mpi: bool,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let puzzle = Puzzle::new(&arguments.tiles).context("give each of 0 to 8, or of 0 to 15, once")?;
    let mut options = arguments.threads.map_or_else(Options::default, Options::with_threads);
    options.queue_limit = Some(arguments.queue);
    options.time_limit = Some(Duration::from_secs(arguments.time_limit));
    let cluster = arguments.mpi.then(Cluster::join).transpose()?;
    let answer = solve(&puzzle, cluster.as_ref(), &options)?;
    if cluster.as_ref().is_none_or(|cluster| cluster.rank() == 0) {
        println!("{answer}");
    }
    Ok(())
}

fn solve(puzzle: &Puzzle, cluster: Option<&Cluster>, options: &Options) -> anyhow::Result<String> {
    if !puzzle.is_solvable() {
        return Ok("This board cannot be solved.".into());
    }
    let outcome = match cluster {
        Some(cluster) => minimize_on(cluster, puzzle, options)?,
        None => minimize(puzzle, options),
    };
    let lower = outcome.lower.unwrap_or(0);
    Ok(match &outcome.best {
        Some(best) if outcome.is_exact() => format!("{lower} moves, the fewest possible. The gap goes {}", best.moves),
        Some(best) => format!("{} moves; at least {lower} are needed. The gap goes {}", best.moves.len(), best.moves),
        None => format!("No solution found. At least {lower} moves are needed."),
    })
}
