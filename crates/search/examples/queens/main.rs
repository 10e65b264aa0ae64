//! Counts the solutions of the n-queens problem by backtracking, or shows one.
//!
//! `cargo run --release -p landgrab-search --example queens -- 12`

mod problem;

use clap::Parser;
use landgrab_search::backtracking::{Want, search, search_on};
use landgrab_search::{Cluster, Options};

use problem::Queens;

#[derive(Parser)]
struct Arguments {
    /// The side of the board
    #[arg(value_parser = clap::value_parser!(u32).range(1..=16))]
    size: u32,
    /// Show one solution instead of counting all
    #[arg(long)]
    first: bool,
    /// Threads in each process [default: all cores]
    #[arg(long)]
    threads: Option<usize>,
    /// Share the search among the ranks of an MPI job
    #[arg(long)]
    mpi: bool,
}

fn main() -> anyhow::Result<()> {
    let Arguments { size, first, threads, mpi } = Arguments::parse();
    let options = threads.map_or_else(Options::default, Options::with_threads);
    let want = if first { Want::First } else { Want::Count };
    let cluster = mpi.then(Cluster::join).transpose()?;
    let outcome = match &cluster {
        Some(cluster) => search_on(cluster, &Queens(size), want, &options)?,
        None => search(&Queens(size), want, &options),
    };
    if cluster.as_ref().is_some_and(|cluster| cluster.rank() > 0) {
        return Ok(());
    }
    let Some(board) = outcome.solutions.first() else {
        println!("{} solutions", outcome.count);
        return Ok(());
    };
    for row in (0..size).rev() {
        let column = (board.queens >> (4 * row) & 15) as usize;
        println!("{}Q{}", ". ".repeat(column), " .".repeat(size as usize - 1 - column));
    }
    Ok(())
}
