//! What a certificate costs to write, to check and to keep, beside the solving of the same game.
//! The solver has one thread, and times are processor times.
//!
//! `cargo bench --bench certificates`

use cpu_time::ProcessTime;
use landgrab_formats::{Overrides, read_scenario};
use landgrab_game::Game;
use landgrab_proof::{Verified, verify};
use landgrab_solver::{Options, certify, solve};

const EXAMPLES: [(&str, &str); 2] = [
    ("madrid", include_str!("../examples/scenarios/madrid.toml")),
    ("madrid-ebitda", include_str!("../examples/scenarios/madrid-ebitda.toml")),
];

/// The result of `job`, and the seconds that it took.
fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let started = ProcessTime::now();
    (job(), started.elapsed().as_secs_f64())
}

fn main() {
    let mut options = Options::default();
    (options.threads, options.time_limit) = (1, None);
    println!(
        "| Example | Solving, s | Solving and writing, × (goal 2) | Checking, × (goal 10) | Lemmas | MB (goal 50) |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, text) in EXAMPLES {
        let scenario = read_scenario(text, &Overrides::default()).expect("an example is well formed");
        let game = Game::new(scenario).expect("an example is within the limits");
        let start = game.start();
        let (solution, solving) = timed(|| solve(&game, &start, &options));
        let (file, writing) = timed(|| certify(&game, &start, &options).1.expect("the prover has no time limit"));
        let (verified, checking) = timed(|| verify(&game, &start, file.as_slice()));
        let Verified { winner, lemmas, .. } = verified.expect("the certificate holds");
        assert_eq!(winner, solution.winner);
        let (writing, checking, size) = (writing / solving, checking / solving, file.len() as f64 / 1e6);
        println!("| `{name}` | {solving:.2} | {writing:.2} | {checking:.2} | {lemmas} | {size:.2} |");
    }
}
