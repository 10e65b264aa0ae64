//! How much the prover proves: Madrid's time and memory, then whole suites on one thread and on two.
//!
//! `cargo bench --bench markets [-- SUITE...]`

#[path = "common/suites.rs"]
mod suites;

use std::time::{Duration, Instant};

use landgrab_formats::{Overrides, read_scenario};
use landgrab_game::{Firm, Game};
use landgrab_solver::{Options, Solution};

use crate::suites::Case;

/// The time limit on each game of a suite.
const LIMIT: Duration = Duration::from_secs(10);

fn main() {
    madrid();
    for name in suites::chosen(&["market-20", "market-24", "thesis-60"]) {
        let suite: Vec<Case> = suites::load(&name);
        let runs: Vec<[Option<Duration>; 2]> =
            suite.iter().map(|case| [1, 2].map(|threads| prove(case, threads, Some(LIMIT)))).collect();
        let [one, two] = [0, 1].map(|side| runs.iter().filter(|run| run[side].is_some()).count());
        println!("{name}: of {} games, proved {one} on one thread and {two} on two", suite.len());
        let both = || runs.iter().filter_map(|&[one, two]| Some([one?, two?]));
        let [one, two] = [0, 1].map(|side| both().map(|run| run[side].as_secs_f64()).sum::<f64>());
        println!("  those proved both ways took {one:.3} s and {two:.3} s: {:.2} times as fast on two", one / two);
    }
}

/// It runs first, so that the process's peak memory is its own.
fn madrid() {
    let scenario = read_scenario(include_str!("../examples/scenarios/madrid.toml"), &Overrides::default());
    let game: Game = Game::new(scenario.expect("the example reads")).expect("the example is within the limits");
    let case: Case = Case { game, winner: Some(Firm::Rival) };
    for threads in [1, 2] {
        let time: Duration = prove(&case, threads, None).expect("there is no time limit");
        println!("madrid on {threads} thread(s): {:.3} s", time.as_secs_f64());
    }
    let status: String = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak: Option<&str> = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("  peak memory: {}", peak.map_or("known only on Linux", str::trim));
}

/// The time to the proof and its printed game, if there is a proof.
fn prove(case: &Case, threads: usize, time_limit: Option<Duration>) -> Option<Duration> {
    let mut options: Options = Options::default();
    (options.threads, options.time_limit) = (threads, time_limit);
    let started: Instant = Instant::now();
    let solution: Solution = landgrab_solver::solve(&case.game, &case.game.start(), &options);
    assert!(!solution.proved || case.winner.is_none_or(|known| known == solution.winner), "the prover is wrong");
    solution.proved.then(|| started.elapsed())
}
