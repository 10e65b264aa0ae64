//! What more workers cost an easy proof, and what they gain on a long one.
//!
//! `cargo bench --bench threads [--features mpi]`. It takes about ten minutes, on an idle machine.

#[path = "common/mean.rs"]
mod mean;
#[path = "common/proving.rs"]
mod proving;
#[path = "common/suites.rs"]
mod suites;

use std::ops::Range;
use std::process::Command;
use std::time::{Duration, Instant};

use landgrab_formats::{Overrides, read_scenario, write_toml};
use landgrab_game::{Firm, Game};
use landgrab_solver::{Family, Options, solve};

use crate::mean::geometric_mean;
use crate::proving::prove;
use crate::suites::Case;

/// Nothing was fitted on it.
const SEED: u64 = 2029;
/// A long proof takes one thread from about 2 s to 20 s.
const LONG: Range<u64> = 1_000_000..10_000_000;
const LONG_GAMES: usize = 6;
const EASY: Duration = Duration::from_millis(50);
/// Short times are the median of this many.
const RUNS: usize = 9;

#[derive(Clone, Copy)]
struct Run {
    seconds: f64,
    nodes: f64,
}

fn main() {
    madrid();
    for name in suites::chosen(&["market-20"]) {
        let easy = suites::load(&name).into_iter().filter(|case| prove(case, 1).is_some_and(|time| time < EASY));
        let ratios = Vec::from_iter(easy.map(|case| alone_and_on_many(&case)).map(|[one, many]| many / one));
        let (mean, worst) = (geometric_mean(&ratios), ratios.iter().copied().fold(0.0, f64::max));
        println!(
            "{name}, {} easy games: 64 threads take {mean:.2} times as long, and {worst:.2} at worst",
            ratios.len()
        );
    }
    long_proofs();
}

/// It runs first, so that the process's peak memory is its own.
fn madrid() {
    let scenario = read_scenario(include_str!("../examples/scenarios/madrid.toml"), &Overrides::default());
    let game = Game::new(scenario.expect("the example reads")).expect("the example is within the limits");
    let case = Case { game, winner: Some(Firm::Rival) };
    prove(&case, 1);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim);
    let [one, many] = alone_and_on_many(&case);
    println!("madrid: {one:.3} s and {peak} on one thread. 64 threads take {:.2} times as long", many / one);
}

/// The seconds on one thread and on 64, taken in turn.
fn alone_and_on_many(case: &Case) -> [f64; 2] {
    let runs = [(); RUNS].map(|()| [1, 64].map(|threads| prove(case, threads).expect("an easy game is proved")));
    [0, 1].map(|side| {
        let mut times = runs.map(|run| run[side]);
        times.sort();
        times[RUNS / 2].as_secs_f64()
    })
}

fn long_proofs() {
    let markets = (0..).map(|index| Game::new(Family::Market.scenario(30, SEED, index)).expect("it is sound"));
    let long = markets.filter_map(|game| {
        let one = on_threads(&game, 1, Some(LONG.end)).filter(|run| run.nodes >= LONG.start as f64)?;
        let threads = [2, 16, 64].map(|threads| on_threads(&game, threads, None).expect("there is no limit"));
        let ranks = cfg!(feature = "mpi").then(|| on_two_ranks(&game));
        Some(Vec::from_iter(threads.into_iter().chain(ranks).map(|many| [one, many])))
    });
    let games = Vec::from_iter(long.take(LONG_GAMES));
    for (index, name) in ["2 threads", "16 threads", "64 threads", "2 ranks"].iter().enumerate().take(games[0].len()) {
        let pairs = games.iter().map(|runs| runs[index]);
        let (speed, work): (Vec<_>, Vec<_>) =
            pairs.map(|[one, many]| (one.seconds / many.seconds, many.nodes / one.nodes)).unzip();
        let [mean_speed, mean_work] = [&speed, &work].map(|ratios| geometric_mean(ratios));
        println!("{name}: {mean_speed:.2} times as fast as one {speed:.2?}, with {mean_work:.2} times the nodes");
    }
}

fn on_threads(game: &Game, threads: usize, node_limit: Option<u64>) -> Option<Run> {
    let mut options = Options::default();
    (options.threads, options.time_limit, options.node_limit) = (threads, None, node_limit);
    let started = Instant::now();
    let found = solve(game, &game.start(), &options);
    found.proved.then(|| Run { seconds: started.elapsed().as_secs_f64(), nodes: found.nodes as f64 })
}

/// As the command reports it, which leaves out starting MPI.
fn on_two_ranks(game: &Game) -> Run {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().expect("there is a temporary folder");
    std::fs::write(&file, write_toml(game.scenario())).expect("it can be written to");
    let mut mpirun = Command::new("mpirun");
    mpirun.args(include_str!("../tests/data/mpirun-on-one-host.txt").split_whitespace());
    mpirun.args(["-np", "2", env!("CARGO_BIN_EXE_landgrab"), "solve"]).arg(file.path());
    mpirun.args(["--mpi", "--json", "--threads", "1", "--time-limit", "none"]);
    let output = mpirun.output().expect("mpirun is installed");
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).expect("the job prints one result");
    let [seconds, nodes] = ["seconds", "nodes"].map(|field| result[field].as_f64().expect("it is a number"));
    Run { seconds, nodes }
}
