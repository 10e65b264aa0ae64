//! How many games of each suite one thread proves, and how soon.
//!
//! `cargo bench --bench frontier [-- SUITE...]`. With no suite named, it also redraws docs/frontier.svg.

#[path = "common/proving.rs"]
mod proving;
#[path = "common/suites.rs"]
mod suites;

use std::error::Error;
use std::time::Duration;

use plotters::prelude::*;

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
    let page =
        SVGBackend::new(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/frontier.svg"), (640, 360)).into_drawing_area();
    page.fill(&WHITE)?;
    let font = ("sans-serif", 16);
    let mut chart = ChartBuilder::on(&page)
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d(10..42usize, 0..105usize)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().light_line_style(TRANSPARENT).y_labels(6).label_style(font);
    mesh.x_desc("Sites").y_desc("Markets proved, %").draw()?;
    for (index, (time, colour)) in TIMES.into_iter().enumerate() {
        let points = shares.iter().map(|(sites, shares)| (*sites, shares[index]));
        chart
            .draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(4))?
            .label(format!("within {} s", time.as_secs_f64()))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::LowerLeft).label_font(font).draw()?;
    Ok(page.present()?)
}
