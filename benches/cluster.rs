//! What ranks gain on long proofs, in simulation. It draws docs/scaling.svg.
//!
//! `cargo bench --bench cluster [-- SUITE...]`. It takes about half an hour.

#[path = "common/suites.rs"]
mod suites;

use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use landgrab_game::Game;
use landgrab_search::and_or::Statistics;
use landgrab_search::{Cluster, Simulation};
use landgrab_solver::{Job, Options, solve, solve_job};
use plotters::prelude::*;

use crate::suites::Case;

const RANKS: [usize; 3] = [16, 64, 256];
/// A fixed time, near the real one, so that the figures do not depend on the machine.
const NODE_TIME: Duration = Duration::from_micros(3);
const LATENCY: Duration = Duration::from_micros(300);
/// Proofs that take one simulated rank from one minute to three.
const NODES: Range<u64> = 20_000_000..60_000_000;
const GAMES: usize = 2;

fn main() {
    let cases = suites::chosen(&["market-28", "market-32"]).into_iter().flat_map(|name| suites::load(&name));
    let games: Vec<_> = cases.filter_map(long_proof).take(GAMES).collect();
    let speed_ups = RANKS.map(|ranks| {
        let runs: Vec<_> = games.iter().map(|(game, nodes)| (*nodes as f64, simulate(game, ranks))).collect();
        let each: Vec<_> =
            runs.iter().map(|(one, (time, _))| NODE_TIME.mul_f64(*one).div_duration_f64(*time)).collect();
        let speed_up = geometric_mean(each.iter().copied());
        let work = geometric_mean(runs.iter().map(|(one, (_, counts))| counts.nodes as f64 / one));
        let mut all = Statistics::default();
        runs.iter().for_each(|(_, (_, counts))| all += *counts);
        let waste =
            [all.speculation, all.repetition, all.restarts].map(|nodes| 100.0 * nodes as f64 / all.nodes as f64);
        println!(
            "{ranks} simulated ranks: {speed_up:.1} times as fast {each:.1?}, with {work:.2} times the nodes. \
             Speculation, repetition and restarts are {waste:.1?} percent of those"
        );
        (ranks as f64, speed_up)
    });
    plot(&speed_ups).expect("the plot can be written");
}

/// The game and the nodes that one thread needs for it, if those are in the range.
fn long_proof(Case { game, winner }: Case) -> Option<(Game, u64)> {
    let mut options = Options::default();
    (options.threads, options.time_limit, options.node_limit) = (1, None, Some(NODES.end));
    let found = solve(&game, &game.start(), &options);
    assert!(!found.proved || winner.is_none_or(|winner| winner == found.winner));
    println!("One rank: {} nodes{}", found.nodes, if found.proved { "" } else { ", and no proof" });
    (found.proved && NODES.contains(&found.nodes)).then_some((game, found.nodes))
}

fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}

fn simulate(game: &Game, ranks: usize) -> (Duration, Statistics) {
    let mut simulation = Simulation::with_ranks(ranks);
    (simulation.node_time, simulation.latency) = (NODE_TIME, LATENCY);
    let (cluster, counts) = (Arc::new(Cluster::simulated(simulation)), Arc::new(Mutex::default()));
    let (mut options, mut job): (Options, Job) = Default::default();
    // All the ranks' tables are in this process.
    (options.threads, options.time_limit, options.memory) = (1, None, options.memory.min((12 << 30) / ranks));
    let heard = counts.clone();
    job.profile = Some(Arc::new(move |statistics| *heard.lock().expect("nothing has panicked") = statistics));
    job.cluster = Some(cluster.clone());
    assert!(solve_job(game, &game.start(), &options, job).expect("no rank fails").0.proved);
    (cluster.simulated_time().expect("it is simulated"), *counts.lock().expect("nothing has panicked"))
}

fn plot(speed_ups: &[(f64, f64)]) -> Result<(), Box<dyn std::error::Error>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scaling.svg");
    let area = SVGBackend::new(path, (640, 400)).into_drawing_area();
    area.fill(&WHITE)?;
    let axis = || (1.0..256.0f64).log_scale().base(2.0);
    let mut chart = ChartBuilder::on(&area)
        .caption("Speed-up of proofs of one to three minutes, simulated", ("sans-serif", 20))
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(55)
        .build_cartesian_2d(axis(), axis())?;
    let whole = |value: &f64| format!("{value:.0}");
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).x_label_formatter(&whole).y_label_formatter(&whole).label_style(("sans-serif", 15));
    mesh.x_desc("Ranks, with one thread each").y_desc("Times as fast as one").draw()?;
    chart.draw_series(DashedLineSeries::new([(1.0, 1.0), (256.0, 256.0)], 6, 6, BLACK.mix(0.4).into()))?;
    let points = [(1.0, 1.0)].into_iter().chain(speed_ups.iter().copied());
    chart.draw_series(LineSeries::new(points, BLUE.filled().stroke_width(2)).point_size(4))?;
    Ok(area.present()?)
}
