//! Random AND/OR graphs, against plain evaluation and a checker of the recorded proofs.

use std::io::{Cursor, ErrorKind};
use std::time::Duration;

use landgrab_search::and_or::{Archive, Outcome, Searcher};
use landgrab_search::{Cluster, Options, Simulation};

use crate::graph::Graph;
use crate::simulated::cluster;

/// Settles four roots with one searcher, in runs of at most `nodes`. A search left half done
/// comes before each, and must do no harm.
pub fn settle(
    graph: &Graph,
    mut searcher: Searcher<Graph>,
    nodes: u64,
    run: impl Fn(&mut Searcher<Graph>, &Options) -> Outcome<u32>,
) -> u64 {
    let mut options = Options::with_threads(1);
    options.node_limit = Some(nodes);
    for root in 0..4 {
        searcher.begin(root + 5, 0);
        run(&mut searcher, &options);
        searcher.begin(root, 0);
        let outcome = std::iter::repeat_with(|| run(&mut searcher, &options))
            .find(|outcome| !matches!(outcome, Outcome::Stopped));
        graph.assert_right(root, outcome.unwrap(), &mut searcher);
    }
    searcher.nodes()
}

#[test]
fn one_thread_is_right_and_repeats_itself_with_any_table() {
    for seed in 0..50 {
        let graph = Graph::random(seed, 1000);
        let memory = 1 << (8 + seed % 12);
        let nodes = || {
            settle(&graph, Searcher::new(1, memory, true), 1 + seed, |searcher, options| searcher.run(&graph, options))
        };
        assert_eq!(nodes(), nodes());
    }
}

#[test]
fn threads_give_proofs_that_check() {
    for seed in 0..6 {
        let graph = Graph::random(seed, 100_000);
        let searcher = Searcher::new(2 + seed as usize % 3, 1 << 20, true);
        settle(&graph, searcher, 20_000 << seed, |searcher, options| searcher.run(&graph, options));
    }
}

#[test]
fn proofs_in_a_file_check() {
    let mut bytes = 0;
    for seed in 0..4 {
        let (graph, archive) = (Graph::random(seed, 100_000), Archive::new(tempfile::tempfile().unwrap()));
        let searcher = Searcher::with_archive(1 + seed as usize % 2, 1 << 20, Some(archive.clone()));
        settle(&graph, searcher, u64::MAX, |searcher, options| searcher.run(&graph, options));
        bytes += archive.bytes();
    }
    assert!(bytes > 0);
}

#[test]
fn a_full_disk_costs_the_proof_and_not_the_answer() {
    let mut lost = 0;
    for seed in 0..20 {
        let (graph, full) = (Graph::random(seed, 1000), Archive::new(Cursor::new([0; 4])));
        let mut searcher = Searcher::with_archive(1, 1 << 20, Some(full));
        searcher.begin(0, 0);
        match searcher.run(&graph, &Options::with_threads(1)) {
            Outcome::Proved { lemma, .. } => {
                assert_eq!(searcher.archive().proof(&[lemma.unwrap()]).unwrap_err().kind(), ErrorKind::WriteZero);
                lost += 1;
            }
            failed => graph.assert_right(0, failed, &mut searcher),
        }
    }
    assert!(lost > 0);
}

#[test]
fn simulated_ranks_give_proofs_that_check() {
    for seed in 0..200 {
        let (graph, cluster) = (Graph::random(seed, 3000), cluster(seed));
        let searcher = Searcher::new(1, 1 << (12 + seed % 7), true);
        settle(&graph, searcher, 1000 << (seed % 8), |searcher, options| {
            searcher.run_on(&cluster, &graph, options).unwrap()
        });
    }
}

#[test]
fn two_simulated_ranks_share_the_work() {
    let time = |ranks| {
        let mut simulation = Simulation::with_ranks(ranks);
        simulation.node_time = Duration::from_micros(100);
        let cluster = Cluster::simulated(simulation);
        for seed in 0..5 {
            let graph = Graph::random(seed, 50_000);
            settle(&graph, Searcher::new(1, 1 << 24, true), u64::MAX, |searcher, options| {
                searcher.run_on(&cluster, &graph, options).unwrap()
            });
        }
        cluster.simulated_time().unwrap()
    };
    let (one, two) = (time(1), time(2));
    assert!(two.mul_f64(1.3) < one, "{one:?} {two:?}");
}

#[test]
fn a_snapshot_spares_work_on_any_number_of_ranks() {
    let read_claim = |claim: &[u8]| Some((u32::from_le_bytes(claim.try_into().ok()?), ()));
    let (mut afresh, mut resumed) = (0, 0);
    for seed in 0..40 {
        let (graph, options) = (Graph::random(seed, 3000), Options::with_threads(1));
        let (before, after) = (cluster(seed % 4), cluster(seed / 4));
        let mut first = Searcher::new(1, 1 << 20, true);
        afresh +=
            settle(&graph, Searcher::new(1, 1 << 20, true), u64::MAX, |searcher, _| searcher.run(&graph, &options));
        for root in 0..9 {
            let mut short = options.clone();
            short.node_limit = Some(100 << (seed % 8));
            first.begin(root, 0);
            first.run_on(&before, &graph, &short).unwrap();
        }
        let snapshot = first.snapshot(&graph, 200, |_| true);
        assert!(snapshot.len() <= 200);
        let restored = || {
            let mut searcher = Searcher::new(1, 1 << 20, true);
            assert!(searcher.restore(&graph, &snapshot, read_claim));
            searcher
        };
        settle(&graph, restored(), u64::MAX, |searcher, options| searcher.run_on(&after, &graph, options).unwrap());
        resumed += settle(&graph, restored(), u64::MAX, |searcher, options| searcher.run(&graph, options));
    }
    assert!(resumed < afresh * 3 / 4, "{resumed} against {afresh}");
}

/// Ranks of several threads, whose nodes are slow enough that even a small graph is shared.
fn threaded(ranks: usize, threads: usize, seed: u64) -> Cluster {
    let mut simulation = Simulation::with_ranks(ranks);
    (simulation.threads, simulation.node_time, simulation.seed) = (threads, Duration::from_micros(100), seed);
    Cluster::simulated(simulation)
}

#[test]
fn roots_side_by_side_are_all_settled_whatever_their_weights_and_restarts() {
    for seed in 0..120 {
        let (graph, cluster) =
            (Graph::random(seed, 5000), threaded(1 + seed as usize % 4, 1 + seed as usize % 7, seed));
        let (mut searcher, mut options) = (Searcher::new(1, 1 << 20, true), Options::with_threads(1));
        options.node_limit = Some(50 + seed);
        searcher.begin(0, 0);
        (1..3).for_each(|place| searcher.begin_in(place, place as u32, 0));
        let mut open = vec![0, 1, 2];
        for round in 0.. {
            let Some(&some) = open.get(round % open.len().max(1)) else { break };
            (0..3).for_each(|place| searcher.set_weight(place, [1.0, 0.0, 0.6][(place + round) % 3]));
            if round == 4 {
                searcher.begin_in(some, some as u32, 0);
            }
            let first = searcher.run_on(&cluster, &graph, &options).unwrap();
            for (place, outcome) in [first, searcher.outcome(1), searcher.outcome(2)].into_iter().enumerate() {
                if !matches!(outcome, Outcome::Stopped) {
                    graph.assert_right(place as u32, outcome, &mut searcher);
                    open.retain(|&other| other != place);
                }
            }
        }
        assert_eq!((0..3).map(|place| searcher.nodes_in(place)).sum::<u64>(), searcher.nodes());
    }
}

#[test]
fn a_root_that_rests_loses_nothing_and_one_that_is_replaced_counts_as_a_restart() {
    let (graph, whole) = (Graph::random(3, 20_000), Options::with_threads(1));
    let [mut straight, mut broken] = [(); 2].map(|()| Searcher::new(1, 1 << 24, false));
    straight.begin(0, 0);
    straight.run(&graph, &whole);
    let mut short = whole.clone();
    short.node_limit = Some(10);
    broken.begin(0, 0);
    while matches!(broken.run(&graph, &short), Outcome::Stopped) {
        broken.set_weight(0, 0.0);
        assert!(matches!(broken.run(&graph, &whole), Outcome::Stopped));
        broken.set_weight(0, 1.0);
    }
    assert!(straight.nodes() > 100);
    assert_eq!(broken.statistics(), straight.statistics());

    let mut replaced = Searcher::new(1, 1 << 24, false);
    replaced.begin(0, 0);
    replaced.run(&graph, &short);
    replaced.begin(0, 0);
    assert!((1..=10).contains(&replaced.statistics().restarts));
}

#[test]
fn the_statistics_tell_one_worker_from_many() {
    let statistics = |ranks, threads| {
        let (graph, cluster) = (Graph::random(1, 50_000), threaded(ranks, threads, 0));
        let mut searcher = Searcher::new(1, 1 << 24, false);
        for root in 0..4 {
            searcher.begin(root, 0);
            searcher.run_on(&cluster, &graph, &Options::with_threads(1)).unwrap();
        }
        searcher.statistics()
    };
    let (one, threads, ranks) = (statistics(1, 1), statistics(1, 16), statistics(16, 1));
    assert_eq!((one.speculation, one.repetition, one.restarts, one.loans, threads.loans), (0, 0, 0, 0, 0));
    assert!(threads.repetition > 0 && ranks.loans > 0, "{threads:?} {ranks:?}");
    for many in [threads, ranks] {
        assert!((1..many.nodes).contains(&many.speculation), "{many:?}");
    }
}
