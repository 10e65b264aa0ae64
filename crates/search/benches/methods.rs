//! What the library costs on one thread, what it gains on two, and how it scales in simulation.

#[path = "../examples/puzzle/problem.rs"]
mod puzzle;
#[path = "../examples/queens/problem.rs"]
mod queens;

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use landgrab_search::backtracking::{Problem, Want, search, search_on};
use landgrab_search::branch_and_bound::{minimize, minimize_on};
use landgrab_search::{Cluster, Options, Simulation};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use puzzle::Puzzle;
use queens::{Queens, Rows};

const RANKS: [usize; 3] = [4, 16, 64];
const SEED: u64 = 2029;
/// One thread takes about a second on such a board.
const PUZZLE_NODES: Range<u64> = 2_000_000..8_000_000;
const PUZZLES: usize = 6;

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

fn simulated(ranks: usize, node_time: Duration) -> Cluster {
    let mut simulation = Simulation::with_ranks(ranks);
    simulation.node_time = node_time;
    Cluster::simulated(simulation)
}

fn overhead() {
    let (queens, one) = (Queens(black_box(13)), Options::with_threads(1));
    assert_eq!(recurse(&queens, queens.root()), search(&queens, Want::Count, &one).count);
    let ratio = time(|| search(&queens, Want::Count, &one)).div_duration_f64(time(|| recurse(&queens, queens.root())));
    println!("13 queens: the library takes {ratio:.2} times as long as plain recursion");
}

fn queens() {
    let run = |threads| search(&Queens(14), Want::Count, &Options::with_threads(threads)).nodes;
    let [one, two] = [1, 2].map(|threads| time(|| run(threads)));
    println!("14 queens: {one:.0?} on one thread, {:.2} times as fast on two", one.div_duration_f64(two));
    let node_time = one.div_f64(run(1) as f64);
    let speed_up = |ranks| {
        let cluster = simulated(ranks, node_time);
        let found = search_on(&cluster, &Queens(14), Want::Count, &Options::with_threads(1));
        assert!(found.is_ok_and(|found| found.count == 365_596));
        one.div_duration_f64(cluster.simulated_time().unwrap_or_default())
    };
    println!("  simulated on {RANKS:?} ranks: {:.1?}", RANKS.map(speed_up));
}

fn main() {
    overhead();
    queens();
    puzzles();
}

/// Luck among equal bounds can change one board's time several times over, so this is the mean of some.
fn puzzles() {
    let (random, one) = (&mut ChaCha8Rng::seed_from_u64(SEED), Options::with_threads(1));
    let mut limited = one.clone();
    limited.node_limit = Some(PUZZLE_NODES.end);
    let boards = std::iter::repeat_with(|| shuffled(random)).filter_map(|puzzle| {
        let (began, alone) = (Instant::now(), minimize(&puzzle, &limited));
        let took = began.elapsed();
        (alone.is_exact() && PUZZLE_NODES.contains(&alone.nodes)).then(|| {
            let began = Instant::now();
            assert_eq!(minimize(&puzzle, &Options::with_threads(2)).lower, alone.lower);
            let two = took.div_duration_f64(began.elapsed());
            let many = RANKS.map(|ranks| {
                let cluster = simulated(ranks, took.div_f64(alone.nodes as f64));
                assert!(minimize_on(&cluster, &puzzle, &one).is_ok_and(|found| found.lower == alone.lower));
                took.div_duration_f64(cluster.simulated_time().unwrap_or_default())
            });
            Vec::from_iter([two].into_iter().chain(many))
        })
    });
    let runs = Vec::from_iter(boards.take(PUZZLES));
    let mean = |index: usize| (runs.iter().map(|run| run[index].ln()).sum::<f64>() / PUZZLES as f64).exp();
    println!("15-puzzles: {:.2} times as fast on two threads", mean(0));
    println!("  simulated on {RANKS:?} ranks: {:.1?}", Vec::from_iter((1..=RANKS.len()).map(mean)));
}

/// The board after a random walk of the gap.
fn shuffled(random: &mut ChaCha8Rng) -> Puzzle {
    let (mut tiles, mut gap) = (Vec::from_iter((1..16).chain([0])), 15usize);
    for _ in 0..200 {
        let beside = (0..16usize).filter(|to| (to / 4).abs_diff(gap / 4) + (to % 4).abs_diff(gap % 4) == 1);
        let to = beside.choose(random).expect("every square has a neighbour");
        tiles.swap(std::mem::replace(&mut gap, to), to);
    }
    Puzzle::new(&tiles).filter(Puzzle::is_solvable).expect("the walk can be undone")
}
