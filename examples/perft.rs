//! Counts the sequences of turns in the expansion game, by divide and conquer.
//!
//! `cargo run --release --example perft -- examples/scenarios/starter.toml 6`

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use landgrab_formats::{Overrides, decode, read_market};
use landgrab_game::{Game, Position};
use landgrab_search::divide_and_conquer::{Problem, solve, solve_on};
use landgrab_search::{Cluster, Options};

struct Perft {
    game: Game,
    depth: u32,
}

/// The bundles bought so far.
type Turns = Vec<Vec<usize>>;

impl Perft {
    fn position(&self, turns: &Turns) -> Position {
        turns.iter().fold(self.game.start(), |at, bundle| self.game.after(&at, &bundle.iter().copied().collect()))
    }

    fn turns_left(&self, turns: &Turns) -> u32 {
        self.depth - turns.len() as u32
    }
}

impl Problem for Perft {
    type Part = Turns;
    type Answer = u64;

    fn whole(&self) -> Turns {
        Turns::new()
    }

    fn split(&self, turns: &Turns) -> Vec<Turns> {
        if self.turns_left(turns) <= 2 {
            return Vec::new();
        }
        let bundles = self.game.bundles(&self.position(turns));
        bundles.map(|bundle| [turns.clone(), vec![bundle.iter().collect()]].concat()).collect()
    }

    fn solve(&self, turns: Turns) -> u64 {
        self.game.perft(&self.position(&turns), self.turns_left(&turns))
    }

    fn combine(&self, _: Turns, counts: Vec<u64>) -> u64 {
        counts.iter().sum()
    }
}

#[derive(Parser)]
struct Arguments {
    /// A scenario file
    scenario: PathBuf,
    /// How many turns
    depth: u32,
    /// Threads in each process [default: all cores]
    #[arg(long)]
    threads: Option<usize>,
    /// Share the count among the ranks of an MPI job
    #[arg(long)]
    mpi: bool,
}

fn read_game(bytes: &[u8]) -> Result<Game, Box<dyn Error>> {
    Ok(Game::new(read_market(&decode(bytes)?, &Overrides::default())?)?)
}

fn count(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let perft = Perft { game: read_game(&std::fs::read(&arguments.scenario)?)?, depth: arguments.depth };
    let options = arguments.threads.map_or_else(Options::default, Options::with_threads);
    let cluster = arguments.mpi.then(Cluster::join).transpose()?;
    let outcome = match &cluster {
        Some(cluster) => solve_on(cluster, &perft, &options)?,
        None => solve(&perft, &options),
    };
    if let Some(count) = outcome.answer.filter(|_| cluster.as_ref().is_none_or(|cluster| cluster.rank() == 0)) {
        println!("{count}");
    }
    Ok(())
}

fn main() {
    if let Err(error) = count(&Arguments::parse()) {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}

#[test]
fn the_count_is_that_of_plain_recursion() {
    let game = read_game(include_bytes!("scenarios/starter.toml")).unwrap();
    let cluster = Cluster::simulated(landgrab_search::Simulation::with_ranks(8));
    for depth in 0..6 {
        let (perft, expected) = (Perft { game: game.clone(), depth }, Some(game.perft(&game.start(), depth)));
        assert_eq!(solve(&perft, &Options::with_threads(1)).answer, expected);
        assert_eq!(solve(&perft, &Options::with_threads(3)).answer, expected);
        assert_eq!(solve_on(&cluster, &perft, &Options::default()).unwrap().answer, expected);
    }
}
