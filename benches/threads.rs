//! Madrid's time and memory, then what a second thread gains on whole suites.
//!
//! `cargo bench --bench threads [-- SUITE...]`

#[path = "common/proving.rs"]
mod proving;
#[path = "common/suites.rs"]
mod suites;

use landgrab_formats::{Overrides, read_scenario};
use landgrab_game::{Firm, Game};

use crate::proving::prove;
use crate::suites::Case;

/// Threads do not repeat themselves, so each time is the median of this many.
const RUNS: usize = 3;

fn main() {
    madrid();
    for name in suites::chosen(&["market-24", "slow-24"]) {
        let runs: Vec<_> = suites::load(&name).iter().filter_map(seconds).collect();
        let [one, two] = [0, 1].map(|side| runs.iter().map(|run| run[side]).sum::<f64>());
        let count = runs.len();
        println!(
            "{name}: {count} games proved, in {one:.2} s on one thread and {two:.2} s on two: {:.2} times",
            one / two
        );
    }
}

/// It runs first, so that the process's peak memory is its own.
fn madrid() {
    let scenario = read_scenario(include_str!("../examples/scenarios/madrid.toml"), &Overrides::default());
    let game = Game::new(scenario.expect("the example reads")).expect("the example is within the limits");
    let [one, two] = seconds(&Case { game, winner: Some(Firm::Rival) }).expect("Madrid is proved in time");
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim);
    println!("madrid: {one:.3} s on one thread and {two:.3} s on two; peak memory {peak}");
}

/// On one thread and on two, taken in turn, if every run has a proof.
fn seconds(case: &Case) -> Option<[f64; 2]> {
    let runs: Vec<_> = (0..RUNS).map(|_| Some([prove(case, 1)?, prove(case, 2)?])).collect::<Option<_>>()?;
    Some([0, 1].map(|side| {
        let mut times: Vec<_> = runs.iter().map(|run| run[side]).collect();
        times.sort();
        times[RUNS / 2].as_secs_f64()
    }))
}
