//! How many games of each suite one thread proves, and how soon.
//!
//! `cargo bench --bench frontier [-- SUITE...]`. With no suite named, it also redraws docs/frontier.svg.

#[path = "common/chart.rs"]
mod chart;
#[path = "common/proving.rs"]
mod proving;
#[path = "common/suites.rs"]
mod suites;

use std::error::Error;
use std::time::Duration;

use plotters::style::RGBColor;

use crate::proving::{LIMIT, prove};

const MARKETS: [&str; 6] = ["market-12", "market-20", "market-24", "market-28", "market-32", "market-40"];
const OTHERS: [&str; 3] = ["slow-24", "thesis-60", "thesis-120"];
/// Each time with its colour, darker for longer.
const TIMES: [(Duration, RGBColor); 3] = [
    (LIMIT, RGBColor(8, 48, 107)),
    (Duration::from_secs(1), RGBColor(49, 130, 189)),
    (Duration::from_millis(100), RGBColor(158, 202, 225)),
];

/// The sites of a suite's games, and the percentage of them proved within each of `TIMES`.
type Shares = (usize, [usize; 3]);

fn main() -> Result<(), Box<dyn Error>> {
    let usual = [&MARKETS[..], &OTHERS].concat();
    let names = suites::chosen(&usual);
    println!("| Suite | Games | Proved in 10 s | In 1 s | In 0.1 s |\n|---|--:|--:|--:|--:|");
    let shares: Vec<_> = names.iter().map(|name| measure(name)).collect();
    if names == usual { plot(&shares[..MARKETS.len()]) } else { Ok(()) }
}

fn measure(name: &str) -> Shares {
    let suite = suites::load(name);
    let times: Vec<_> = suite.iter().filter_map(|case| prove(case, 1)).collect();
    let counts = TIMES.map(|(most, _)| times.iter().filter(|&&time| time <= most).count());
    println!("| `{name}` | {} | {} | {} | {} |", suite.len(), counts[0], counts[1], counts[2]);
    (suite[0].game.costs().len(), counts.map(|count| 100 * count / suite.len()))
}

fn plot(shares: &[Shares]) -> Result<(), Box<dyn Error>> {
    let line = |(index, (time, colour)): (usize, (Duration, RGBColor))| {
        let points = shares.iter().map(|(sites, shares)| (*sites, shares[index])).collect();
        (format!("within {} s", time.as_secs_f64()), colour, points)
    };
    chart::draw("frontier.svg", 10..42, "Markets proved, %", TIMES.into_iter().enumerate().map(line).collect())
}
