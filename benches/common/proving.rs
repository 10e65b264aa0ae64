//! Timing one proof.

use std::time::{Duration, Instant};

use landgrab_solver::Options;

use crate::suites::Case;

/// The time limit on each game.
pub const LIMIT: Duration = Duration::from_secs(10);

/// The time to the proof and its printed game, if there is a proof.
pub fn prove(case: &Case, threads: usize) -> Option<Duration> {
    let mut options = Options::default();
    (options.threads, options.time_limit) = (threads, Some(LIMIT));
    let started = Instant::now();
    let solution = landgrab_solver::solve(&case.game, &case.game.start(), &options);
    assert!(!solution.proved || case.winner.is_none_or(|known| known == solution.winner), "the prover is wrong");
    solution.proved.then(|| started.elapsed().min(LIMIT))
}
