//! What the library costs on one thread, what it gains on two, and how it scales in simulation.

#[path = "../examples/puzzle/problem.rs"]
mod puzzle;
#[path = "../examples/queens/problem.rs"]
mod queens;

use std::hint::black_box;
use std::time::{Duration, Instant};

use landgrab_search::backtracking::{Problem, Want, search, search_on};
use landgrab_search::branch_and_bound::{minimize, minimize_on};
use landgrab_search::{Cluster, Options, Simulation};

use puzzle::Puzzle;
use queens::{Queens, Rows};

const RANKS: [usize; 6] = [2, 4, 8, 16, 32, 64];
const FIFTEEN: [u8; 16] = [1, 3, 5, 6, 0, 13, 14, 9, 11, 4, 8, 12, 10, 7, 15, 2];

fn recurse(queens: &Queens, rows: Rows) -> u64 {
    let mut count = u64::from(queens.is_solution(&rows));
    for child in queens.children(rows) {
        count += recurse(queens, child);
    }
    count
}

/// The best of several runs, which is the least disturbed.
fn time<T>(run: impl Fn() -> T) -> Duration {
    let once = |_| {
        let began = Instant::now();
        black_box(run());
        began.elapsed()
    };
    (0..9).map(once).min().unwrap_or_default()
}

/// Prints the times of a search on threads and its simulated speed-ups. `run` gives the nodes.
fn scale(name: &str, run: impl Fn(usize) -> u64, simulate: impl Fn(&Cluster)) {
    let [one, two] = [1, 2].map(|threads| time(|| run(threads)));
    println!("{name}: {one:.0?} on one thread, {:.2} times as fast on two", one.div_duration_f64(two));
    let node_time = one.div_f64(run(1) as f64);
    let simulated = |ranks: usize| {
        let mut simulation = Simulation::with_ranks(ranks);
        simulation.node_time = node_time;
        let cluster = Cluster::simulated(simulation);
        simulate(&cluster);
        cluster.simulated_time().unwrap_or_default()
    };
    let alone = simulated(1);
    println!("  simulated on {RANKS:?} ranks: {:.1?}", RANKS.map(|ranks| alone.div_duration_f64(simulated(ranks))));
}

fn main() {
    let (queens, one) = (Queens(black_box(13)), Options::with_threads(1));
    assert_eq!(recurse(&queens, queens.root()), search(&queens, Want::Count, &one).count);
    let ratio = time(|| search(&queens, Want::Count, &one)).div_duration_f64(time(|| recurse(&queens, queens.root())));
    println!("13 queens: the library takes {ratio:.2} times as long as plain recursion");

    let queens = Queens(14);
    scale(
        "14 queens",
        |threads| search(&queens, Want::Count, &Options::with_threads(threads)).nodes,
        |cluster| assert!(search_on(cluster, &queens, Want::Count, &one).is_ok_and(|found| found.count == 365_596)),
    );

    let puzzle = Puzzle::new(&FIFTEEN).filter(Puzzle::is_solvable).expect("the board can be solved");
    let moves = minimize(&puzzle, &one).best.map(|best| best.moves.len());
    scale(
        &format!("15-puzzle, {} moves", moves.unwrap_or_default()),
        |threads| minimize(&puzzle, &Options::with_threads(threads)).nodes,
        |cluster| assert!(minimize_on(cluster, &puzzle, &one).is_ok_and(|found| found.lower == moves)),
    );
}
