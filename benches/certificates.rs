//! What a certificate costs to write, to check and to keep, beside the solving of the same game, and how much of the
//! search it needs. The solver has one thread, and times are processor times.
//!
//! `cargo bench --bench certificates`

use std::error::Error;
use std::io::{BufWriter, Seek};
use std::time::Duration;

use cpu_time::ProcessTime;
use landgrab_formats::{Overrides, read_scenario};
use landgrab_game::Game;
use landgrab_proof::{Conclusion, check};
use landgrab_solver::{Analysis, Family, Job, Options, solve};

const MADRID: &str = include_str!("../examples/scenarios/madrid.toml");
/// Nothing was fitted on it.
const SEED: u64 = 2029;
/// A near tie takes between these times to solve, and each suite has this many.
const NEAR_TIE: [f64; 2] = [0.3, 4.0];
const NEAR_TIES: usize = 4;
/// An answer of the endgame is a node for each firm, and the solver counts twelve of those as one.
const ANSWERS_PER_NODE: f64 = 6.0;

/// The result of `job`, and the seconds that it took.
fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let started = ProcessTime::now();
    (job(), started.elapsed().as_secs_f64())
}

/// Prints a row for `games` together, each with the seconds that it took to solve.
fn report(name: &str, games: impl Iterator<Item = (Game, f64)>) -> Result<(), Box<dyn Error>> {
    let (mut options, mut job) = (Options::default(), Job::default());
    (options.threads, options.time_limit, job.folder) = (1, None, Some(std::env::temp_dir()));
    let (mut sums, mut worst) = ([0.0; 6], 0.0f64);
    for (game, solving) in games {
        let mut file = tempfile::tempfile()?;
        let (solution, writing) = timed(|| -> Result<_, Box<dyn Error>> {
            let (solution, certificate) =
                Analysis::new(game.clone(), game.start()).solve_certified(&options, job.clone())?;
            certificate.ok_or("there is no proof")?.write_to(BufWriter::new(&file))?;
            Ok(solution)
        });
        let (solution, bytes) = (solution?, file.stream_position()?);
        file.rewind()?;
        let (checked, checking) = timed(|| check(&game, &game.start(), &file));
        let checked = checked?;
        assert_eq!(checked.conclusion, Conclusion::Winner(solution.winner));
        let certified = checked.steps as f64 + checked.answers as f64 / ANSWERS_PER_NODE;
        let figures = [solving, writing, checking, bytes as f64 / 1e6, solution.nodes as f64, certified];
        sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
        worst = worst.max(writing / solving);
    }
    let [solving, writing, checking, size, searched, certified] = sums;
    let (writing, checking, nodes) = (writing / solving, checking / solving, searched / certified);
    println!("| {name} | {solving:.2} | {writing:.2} | {worst:.2} | {checking:.2} | {size:.2} | {nodes:.1} |");
    Ok(())
}

/// `game` with the seconds that it takes to solve, unless those are too many.
fn solved(game: Game) -> Option<(Game, f64)> {
    let mut options = Options::default();
    (options.threads, options.time_limit) = (1, Some(Duration::from_secs_f64(NEAR_TIE[1])));
    let (solution, seconds) = timed(|| solve(&game, &game.start(), &options));
    solution.proved.then_some((game, seconds))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "| Games | Solving, s | Certifying, × | At worst | Checking, × | MB | Nodes searched per node certified |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    report("Madrid", solved(Game::new(read_scenario(MADRID, &Overrides::default())?)?).into_iter())?;
    for sites in [22, 30] {
        let games = (0..).filter_map(|index| solved(Game::new(Family::Market.scenario(sites, SEED, index)).ok()?));
        report(
            &format!("Near ties of `market-{sites}`"),
            games.filter(|(_, seconds)| *seconds >= NEAR_TIE[0]).take(NEAR_TIES),
        )?;
    }
    Ok(())
}
