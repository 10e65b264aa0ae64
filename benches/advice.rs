//! How good the advice is on markets with deal terms, and how steady its estimates are.
//!
//! `cargo bench --bench advice`

use std::time::{Duration, Instant};

use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_solver::{Advice, Analysis, Family, Lineup, Options, Player, choose, value};

/// Nothing was fitted on it.
const SEED: u64 = 2028;

fn options(seconds: f64) -> Options {
    let mut options = Options::default();
    (options.threads, options.time_limit) = (1, Some(Duration::from_secs_f64(seconds)));
    options
}

fn games(family: Family, sites: usize, count: u64) -> impl Iterator<Item = Game> {
    (0..count).map(move |index| Game::new(family.scenario(sites, SEED, index)).expect("a generated scenario is sound"))
}

fn estimate(game: &Game, position: &Position, seconds: f64) -> Advice {
    Analysis::new(game.clone(), position.clone()).advise_by_estimate(&options(seconds))
}

/// Prints the mean and the worst of some shares.
fn report(what: &str, shares: &[f64]) {
    let [least, most] = [f64::min, f64::max].map(|pick| 100.0 * shares.iter().copied().reduce(pick).unwrap_or(0.0));
    let mean = 100.0 * shares.iter().sum::<f64>() / shares.len() as f64;
    println!("{what}: {mean:.2}% on average, from {least:.2}% to {most:.2}%");
}

/// Our gain at the end, against a rival that plays its likeliest move of each turn's playbook.
fn played(game: &Game, ours: impl Fn(&Position) -> SiteSet) -> f64 {
    let mut now = game.start();
    while game.outcome(&now).is_none() {
        let bundle = match now.mover() {
            Firm::Us => ours(&now),
            Firm::Rival => estimate(game, &now, 0.3).playbook.swap_remove(0).rival,
        };
        now = game.after(&now, &bundle);
    }
    now.gain(Firm::Us) as f64
}

fn accuracy(name: &str, family: Family, sites: usize) {
    let error = |game: Game| {
        let (found, truth) = (estimate(&game, &game.start(), 1.0), value(&game, &game.start(), &options(20.0)));
        let off = [truth.lower, truth.upper].map(|end| (found.expected.to_f64() / end.to_f64() - 1.0).abs());
        off[0].max(off[1])
    };
    report(
        &format!("{name}, the estimate's distance from the proved range's far end"),
        &Vec::from_iter(games(family, sites, 8).map(error)),
    );
}

fn against_greedy() {
    let lead = |game: Game| {
        let advised = played(&game, |now| estimate(&game, now, 0.3).buy.expect("it is our turn"));
        advised
            / played(&game, |now| {
                choose(&game, now, &Lineup::new(Player::Greedy, Player::Greedy), &options(1.0)).bundle
            })
            - 1.0
    };
    report("deals-60, advised play over greedy play", &Vec::from_iter(games(Family::Deals, 60, 10).map(lead)));
}

fn steadiness() {
    let moved = |game: Game| {
        let [quick, slow] = [1.0, 10.0].map(|seconds| estimate(&game, &game.start(), seconds).expected.to_f64());
        (quick / slow - 1.0).abs()
    };
    report("deals-60, the expected gain from 1 s to 10 s", &Vec::from_iter(games(Family::Deals, 60, 8).map(moved)));
    let (mut losses, mut prices) = (Vec::new(), Vec::new());
    for game in games(Family::Deals, 60, 2) {
        let [quick, slow, full] = [1.0, 10.0, 60.0].map(|seconds| {
            let started = Instant::now();
            (Analysis::new(game.clone(), game.start()).sites(&options(seconds)), started.elapsed())
        });
        let (gain, rows) = (full.0.expected.to_f64(), &full.0.sites);
        let largest = rows.iter().map(|row| row.loss.to_f64()).fold(0.0, f64::max);
        println!(
            "  a table of {} sites in {:.0?}; the largest loss is {:.1}% of the gain",
            rows.len(),
            full.1,
            100.0 * largest / gain
        );
        for ((quick, slow), full) in quick.0.sites.iter().zip(&slow.0.sites).zip(rows) {
            losses.push([quick, full].map(|row| (row.loss.to_f64() - slow.loss.to_f64()).abs() / gain));
            let asked = game.scenario().sites[full.site].cost.to_f64();
            let [quick, slow, full] =
                [quick, slow, full].map(|row| row.walk_away.map_or(0.0, |price| price.to_f64() / asked));
            prices.extend((full > 0.0).then_some([(quick - slow).abs(), (full - slow).abs()]));
        }
    }
    for (index, between) in ["1 s to 10 s", "10 s to 60 s"].into_iter().enumerate() {
        report(
            &format!("A loss from {between}, of the gain"),
            &Vec::from_iter(losses.iter().map(|moves| moves[index])),
        );
        report(
            &format!("A walk-away price from {between}, of the price"),
            &Vec::from_iter(prices.iter().map(|moves| moves[index])),
        );
    }
}

fn main() {
    steadiness();
    against_greedy();
    accuracy("deals-20", Family::Deals, 20);
    accuracy("pipeline-30", Family::Pipeline, 30);
}
