//! CPU time and peak memory of importing a table, from 400 to 4,000 rows.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use landgrab_formats::table::{self, TableOptions};
use landgrab_formats::write_toml;
use landgrab_game::{Amount, Game, Scenario};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The best of these is reported, since other work on the machine can only add time.
const RUNS: usize = 15;

/// A table with the chores that could grow faster than it does: repeated names, regions spelt in two
/// ways, subtotals and incomplete rows.
fn spreadsheet(rows: usize) -> String {
    let mut text = "Traspasos;;;\r\n\r\nNombre;Municipio;Precio (€);EBITDA (€)\r\n".to_owned();
    for row in 0..rows {
        let town = ["Móstoles", "MOSTOLES"][row % 2];
        let name = if row % 50 == 49 { "Subtotal" } else { "Gimnasio" };
        let gain = if row % 40 == 7 { "N/D".to_owned() } else { format!("{},5k", 10 + row % 30) };
        write!(text, "{name};{town} {};{}.{:03},00 €;{gain}\r\n", row / 5, 100 + row % 700, row % 1000).unwrap();
    }
    text
}

/// All that `landgrab import` does between reading the file and writing one.
fn import(text: &str) -> String {
    let mut options = TableOptions::default();
    (options.skip_incomplete, options.region_bonus) = (true, Amount::ratio(1, 10));
    let table = table::read(text.as_bytes(), &options).unwrap();
    let mut scenario = Scenario::default();
    (scenario.sites, scenario.bonuses) = (table.sites, table.bonuses);
    write_toml(Game::new(scenario).unwrap().scenario())
}

fn measure(rows: usize) -> (Duration, usize) {
    let text = spreadsheet(rows);
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let timed = |_| {
        let started = ThreadTime::now();
        black_box(import(black_box(&text)));
        started.elapsed()
    };
    ((0..RUNS).map(timed).min().unwrap_or_default(), HEAP.peak_usage() - before)
}

fn main() {
    let results = [400, 1000, 2000, 4000].map(|rows| (rows, measure(rows)));
    let (_, (first_time, first_bytes)) = results[0];
    println!("| Rows | CPU time, ms | × first | Peak heap, KiB | × first |\n|--:|--:|--:|--:|--:|");
    for (rows, (time, bytes)) in results {
        let (slower, larger) = (time.div_duration_f64(first_time), bytes as f64 / first_bytes as f64);
        println!("| {rows} | {:.1} | {slower:.1} | {} | {larger:.1} |", time.as_secs_f64() * 1e3, bytes / 1024);
    }
}
