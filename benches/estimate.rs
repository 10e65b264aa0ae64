//! How often the estimate names the known winner.
//!
//! `cargo bench --bench estimate`

#[path = "common/suites.rs"]
mod suites;

use std::time::Duration;

use landgrab_solver::{Options, estimate};

use crate::suites::Case;

fn limited(seconds: f64) -> Options {
    let mut options = Options::default();
    options.time_limit = Some(Duration::from_secs_f64(seconds));
    options
}

fn main() {
    println!(
        "Known winners named by the estimate:\n{:<10} {:>6} {:>6} {:>6} {:>6}",
        "suite", "known", "greedy", "0.01 s", "0.5 s"
    );
    for name in suites::chosen(&["market-20", "market-24", "slow-24", "thesis-60"]) {
        let known: Vec<_> = suites::load(&name).into_iter().filter(|case| case.winner.is_some()).collect();
        // With no time at all, both firms play greedily.
        let [greedy, quick, slow] = [0.0, 0.01, 0.5].map(|seconds| {
            let named = |case: &Case| estimate(&case.game, &case.game.start(), &limited(seconds)).winner;
            known.iter().filter(|case| Some(named(case)) == case.winner).count()
        });
        println!("{name:<10} {:>6} {greedy:>6} {quick:>6} {slow:>6}", known.len());
    }
}
