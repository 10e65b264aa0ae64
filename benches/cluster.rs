//! What ranks gain on a proof: two real ones against one, and up to 64 in simulation.
//!
//! `cargo bench --features mpi --bench cluster [-- SUITE...]`. Without the feature, only the simulation runs.

#[path = "common/suites.rs"]
mod suites;

use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use landgrab_formats::write_toml;
use landgrab_search::{Cluster, Simulation};
use landgrab_solver::{Job, Options, Solution, solve_job};

use crate::suites::Case;

const LIMIT: Duration = Duration::from_secs(10);
/// Quicker proofs are left out of the simulation: nobody needs a cluster for them.
const HARD_NODES: u64 = 100_000;
/// Simulated ranks, each with the mean delay of a message in microseconds. The first is like two threads.
const CLUSTERS: [(usize, u64); 5] = [(2, 25), (2, 300), (4, 300), (16, 300), (64, 300)];

fn main() {
    for name in suites::chosen(&["market-24"]) {
        let suite = suites::load(&name);
        if cfg!(feature = "mpi") {
            let both = suite.iter().filter_map(|case| Some([on_mpi(case, 1)?, on_mpi(case, 2)?]));
            let [one, two] = both.fold([0.0; 2], |sum, run| [sum[0] + run[0], sum[1] + run[1]]);
            println!("{name}: {one:.3} s on one rank and {two:.3} s on two: {:.2} times as fast", one / two);
        }
        simulate(&name, &suite);
    }
}

/// The seconds that the command reports, which leave out starting MPI, if it has a proof.
fn on_mpi(case: &Case, ranks: usize) -> Option<f64> {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().expect("there is a temporary folder");
    std::fs::write(&file, write_toml(case.game.scenario())).expect("it can be written to");
    let mut mpirun = Command::new("mpirun");
    mpirun.args(include_str!("../tests/data/mpirun-on-one-host.txt").split_whitespace());
    mpirun.args(["-np", &ranks.to_string(), env!("CARGO_BIN_EXE_landgrab"), "solve"]).arg(file.path());
    mpirun.args(["--mpi", "--json", "--threads", "1", "--time-limit", &LIMIT.as_secs().to_string()]);
    let output = mpirun.output().expect("mpirun is installed");
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).expect("the job prints one result");
    result["seconds"].as_f64().filter(|_| result["proved"] == true)
}

fn prove(case: &Case, cluster: Option<Arc<Cluster>>) -> Solution {
    let (mut options, mut job): (Options, Job) = Default::default();
    (options.threads, options.time_limit) = (1, cluster.is_none().then_some(LIMIT));
    job.cluster = cluster;
    let found = solve_job(&case.game, &case.game.start(), &options, job).expect("no rank fails").0;
    assert!(!found.proved || case.winner.is_none_or(|winner| winner == found.winner));
    found
}

fn simulate(name: &str, suite: &[Case]) {
    let alone = suite.iter().filter_map(|case| {
        let (began, found) = (Instant::now(), prove(case, None));
        (found.proved && found.nodes >= HARD_NODES).then(|| (case, found.nodes, began.elapsed()))
    });
    let hard: Vec<_> = alone.collect();
    let nodes: u64 = hard.iter().map(|(_, nodes, _)| nodes).sum();
    let took: Duration = hard.iter().map(|(.., time)| time).sum();
    println!("{name}: {} hard games, {nodes} nodes and {took:.1?} on one thread", hard.len());
    for (ranks, latency) in CLUSTERS.into_iter().filter(|_| nodes > 0) {
        let mut simulation = Simulation::with_ranks(ranks);
        // A fixed time, near the real one, so that the figures do not depend on the machine.
        (simulation.node_time, simulation.latency) = (Duration::from_micros(3), Duration::from_micros(latency));
        let one = simulation.node_time.mul_f64(nodes as f64);
        let cluster = Arc::new(Cluster::simulated(simulation));
        let shared: u64 = hard.iter().map(|(case, ..)| prove(case, Some(cluster.clone())).nodes).sum();
        let speed_up = one.div_duration_f64(cluster.simulated_time().unwrap_or_default());
        let work = shared as f64 / nodes as f64;
        println!(
            "  simulated, {ranks} ranks, {latency} µs a message: {speed_up:.2} times as fast, with {work:.2} times the nodes"
        );
    }
}
