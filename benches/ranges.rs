//! How narrow the certified value gets in 10 s on one thread, by family and size. It redraws docs/ranges.svg.
//!
//! `cargo bench --bench ranges [-- GAMES]`, with 5 games a point by default

#[path = "common/chart.rs"]
mod chart;

use std::error::Error;
use std::time::Duration;

use landgrab_game::Game;
use landgrab_proof::{Conclusion, check};
use landgrab_solver::{Analysis, Family, Job, Options};
use plotters::style::RGBColor;

/// Nothing was fitted on it.
const SEED: u64 = 2029;
const SITES: [usize; 4] = [30, 60, 120, 200];
const FAMILIES: [(&str, Family, RGBColor); 3] = [
    ("pipeline", Family::Pipeline, RGBColor(0, 114, 178)),
    ("deals", Family::Deals, RGBColor(213, 94, 0)),
    ("market", Family::Market, RGBColor(0, 158, 115)),
];

/// The lower end over the upper, as the checker gives them.
fn ratio(game: Game) -> Result<f64, Box<dyn Error>> {
    let (mut options, start) = (Options::default(), game.start());
    (options.threads, options.time_limit) = (1, Some(Duration::from_secs(10)));
    let (value, certificate) = Analysis::new(game.clone(), start.clone()).value_certified(&options, Job::default())?;
    match check(&game, &start, certificate.to_bytes()?.as_slice())?.conclusion {
        Conclusion::Value { lower, upper, .. }
            if [lower, upper].map(|end| game.amount(end)) == [value.lower, value.upper] =>
        {
            Ok(lower as f64 / upper as f64)
        }
        other => Err(format!("{other:?} is not {value:?}").into()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(5u64).max(1);
    println!("| Suite | Lower over upper, at the median | At worst |\n|---|--:|--:|");
    let mut lines = Vec::new();
    for (name, family, colour) in FAMILIES {
        let mut points = Vec::new();
        for sites in SITES {
            let ratios = (0..games).map(|index| ratio(Game::new(family.scenario(sites, SEED, index))?));
            let mut ratios: Vec<_> = ratios.collect::<Result<_, _>>()?;
            ratios.sort_by(f64::total_cmp);
            println!("| `{name}-{sites}` | {:.3} | {:.3} |", ratios[ratios.len() / 2], ratios[0]);
            points.push((sites, (100.0 * ratios[ratios.len() / 2]).round() as usize));
        }
        lines.push((name.to_string(), colour, points));
    }
    chart::draw("ranges.svg", 20..210, "Lower end over upper, %", lines)
}
