//! Fits what steers the prover and the engine. Run it as `cargo xtask`; `docs/solver.md` has the method.

mod engine;
mod markets;
mod network;
mod self_play;
mod spsa;
mod tuning;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use clap::Parser;

/// Fits what steers the prover and the engine. No result can make a proof wrong.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Train the network by self-play
    Train {
        /// Where to write the weights; the solver's are crates/solver/src/prover/steering/network*.f32
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// How many games to play
        #[arg(long, default_value_t = 250_000, value_parser = clap::value_parser!(u64).range(5..))]
        games: u64,
        /// Train the network for markets with deal terms
        #[arg(long)]
        terms: bool,
    },
    /// Improve one column of the tuning table by simultaneous perturbation
    Tune {
        /// Where to write the table; the solver's is crates/solver/src/prover/steering/tuning.txt
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// The kind of market to tune for
        #[arg(value_enum)]
        column: tuning::Column,
        /// How many markets to try a change on
        #[arg(long, default_value_t = 20_000)]
        rounds: u64,
        /// How many other markets to compare the result on
        #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
        checks: u64,
    },
    /// Fit the engine's weights by games against itself, and print them for crates/solver/src/engine/style.rs
    Engine {
        /// How many markets to try a change on
        #[arg(long, default_value_t = 60_000)]
        rounds: u64,
        /// The nodes for a move in those games; with none, the engine plays as in its play-outs
        #[arg(long, default_value_t = 0)]
        nodes: u64,
        /// How many other markets of each kind to compare the result on
        #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
        checks: u64,
        /// The nodes for a move in the comparison
        #[arg(long, default_value_t = 200)]
        check_nodes: u64,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Task::parse() {
        Task::Train { output, games, terms } => {
            let (mut network, miss) = network::train(
                games,
                if terms { |r, index| markets::with_terms(r, index, 10..=64) } else { markets::for_self_play },
            );
            fs::write(output, network.weights().flat_map(|weight| weight.to_le_bytes()).collect::<Vec<_>>())?;
            println!("The network's mean miss is {miss:.3} of that of the first guess alone.");
        }
        Task::Engine { rounds, nodes, checks, check_nodes } => {
            let fitted = engine::fit(rounds, nodes);
            println!("{fitted:?}\nIts advantage in score over the built-in weights, on {checks} other markets each:");
            for (kind, name) in engine::KINDS.iter().enumerate() {
                let (mean, error) = engine::check(fitted, kind, checks, check_nodes);
                println!("{name:20} {mean:+.4} ± {error:.4}");
            }
        }
        Task::Tune { output, column, rounds, checks } => {
            let (table, ratio) = tuning::tune(column, rounds, checks);
            fs::write(output, table)?;
            println!(
                "On {checks} other markets, a proof takes {ratio:.3} of the time that it takes with the built-in table."
            );
        }
    }
    Ok(())
}
