//! What ranks gain on long proofs, in simulation. It draws docs/scaling.svg.
//!
//! `cargo bench --bench cluster`. It takes about 45 minutes of processor time on two threads, and up to 18 GB.

#[path = "common/mean.rs"]
mod mean;
#[path = "common/suites.rs"]
#[allow(dead_code)]
mod suites;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use landgrab_game::Game;
use landgrab_search::and_or::Statistics;
use landgrab_search::{Cluster, Simulation};
use landgrab_solver::{Job, Options, solve, solve_job};
use plotters::prelude::*;

use crate::mean::geometric_mean;
use crate::suites::Case;

/// The threads of each rank, the numbers of workers, and a name and a colour for the plot. More ranks than these would
/// have too little memory each.
const LAYOUTS: [(usize, &[usize], &str, RGBColor); 2] =
    [(8, &[16, 64, 256], "Ranks of eight threads", RED), (1, &[16], "Ranks of one thread", BLUE)];
/// A fixed time, near the real one, so that the figures do not depend on the machine.
const NODE_TIME: Duration = Duration::from_micros(3);
const LATENCY: Duration = Duration::from_micros(300);
/// Games that take one simulated rank about a minute.
const GAMES: [(&str, usize); 2] = [("market-32", 4), ("market-32", 19)];
/// For all the ranks of one game, since their tables are in this process.
const MEMORY: usize = 8 << 30;

fn main() {
    let games = each(&GAMES, |&(suite, index)| alone(suites::load(suite).swap_remove(index)));
    let series = LAYOUTS.map(|(threads, counts, ..)| {
        Vec::from_iter(counts.iter().map(|&workers| (workers as f64, speed_up(&games, workers / threads, threads))))
    });
    plot(&series).expect("the plot can be written");
}

/// Simulated time does not depend on the machine's load, so the games run side by side.
fn each<T: Sync, R: Send>(items: &[T], run: impl Fn(&T) -> R + Sync) -> Vec<R> {
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(items.iter().map(|item| scope.spawn(|| run(item))));
        threads.into_iter().map(|thread| thread.join().expect("a run does not panic")).collect()
    })
}

/// The game, and the nodes that one thread needs for it.
fn alone(Case { game, winner }: Case) -> (Game, f64) {
    let mut options = Options::default();
    (options.threads, options.time_limit) = (1, None);
    let found = solve(&game, &game.start(), &options);
    assert!(found.proved && winner.is_none_or(|winner| winner == found.winner));
    println!("One rank: {} nodes, or {:.0?}", found.nodes, NODE_TIME.mul_f64(found.nodes as f64));
    (game, found.nodes as f64)
}

fn speed_up(games: &[(Game, f64)], ranks: usize, threads: usize) -> f64 {
    let runs = each(games, |(game, one)| (*one, simulate(game, ranks, threads)));
    let gains = Vec::from_iter(runs.iter().map(|(one, (time, _))| NODE_TIME.mul_f64(*one).div_duration_f64(*time)));
    let mean = geometric_mean(&gains);
    let work = geometric_mean(&Vec::from_iter(runs.iter().map(|(one, (_, counts))| counts.nodes as f64 / one)));
    let mut all = Statistics::default();
    runs.iter().for_each(|(_, (_, counts))| all += *counts);
    let waste = [all.speculation, all.repetition, all.restarts].map(|nodes| 100.0 * nodes as f64 / all.nodes as f64);
    println!(
        "{ranks} simulated ranks of {threads}: {mean:.1} times as fast {gains:.1?}, with {work:.2} times the nodes. \
         Speculation, repetition and restarts are {waste:.1?} percent of those"
    );
    mean
}

fn simulate(game: &Game, ranks: usize, threads: usize) -> (Duration, Statistics) {
    let mut simulation = Simulation::with_ranks(ranks);
    (simulation.threads, simulation.node_time, simulation.latency) = (threads, NODE_TIME, LATENCY);
    let (cluster, counts) = (Arc::new(Cluster::simulated(simulation)), Arc::new(Mutex::default()));
    let (mut options, mut job): (Options, Job) = Default::default();
    (options.threads, options.time_limit, options.memory) = (1, None, options.memory.min(MEMORY / ranks));
    let heard = counts.clone();
    job.profile = Some(Arc::new(move |statistics| *heard.lock().expect("nothing has panicked") = statistics));
    job.cluster = Some(cluster.clone());
    assert!(solve_job(game, &game.start(), &options, job).expect("no rank fails").0.proved);
    (cluster.simulated_time().expect("it is simulated"), *counts.lock().expect("nothing has panicked"))
}

fn plot(series: &[Vec<(f64, f64)>]) -> Result<(), Box<dyn std::error::Error>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scaling.svg");
    let area = SVGBackend::new(path, (640, 400)).into_drawing_area();
    area.fill(&WHITE)?;
    let axis = || (1.0..256.0f64).log_scale().base(2.0);
    let mut chart = ChartBuilder::on(&area)
        .caption("Speed-up of proofs of about a minute, simulated", ("sans-serif", 20))
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(55)
        .build_cartesian_2d(axis(), axis())?;
    let whole = |value: &f64| format!("{value:.0}");
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).x_label_formatter(&whole).y_label_formatter(&whole).label_style(("sans-serif", 15));
    mesh.x_desc("Workers").y_desc("Times as fast as one").draw()?;
    chart.draw_series(DashedLineSeries::new([(1.0, 1.0), (256.0, 256.0)], 6, 6, BLACK.mix(0.4).into()))?;
    for (speed_ups, (.., name, colour)) in series.iter().zip(LAYOUTS) {
        let points = [(1.0, 1.0)].into_iter().chain(speed_ups.iter().copied());
        let line = chart.draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(4))?;
        line.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperLeft).label_font(("sans-serif", 15)).background_style(WHITE).draw()?;
    Ok(area.present()?)
}
