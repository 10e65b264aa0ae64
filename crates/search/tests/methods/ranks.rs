//! Real MPI jobs on this host. Each test starts `mpirun` on this test program, and is then run
//! again as every rank.

use std::process::{Command, Output};
use std::time::{Duration, Instant};

use landgrab_search::and_or::Searcher;
use landgrab_search::backtracking::{Problem, Want, search_on};
use landgrab_search::branch_and_bound::minimize_on;
use landgrab_search::divide_and_conquer::solve_on;
use landgrab_search::{Cluster, ClusterError, Options};

use crate::and_or::settle;
use crate::graph::Graph;
use crate::puzzle::Puzzle;
use crate::queens::Queens;
use crate::tree::Tree;

const ON_ONE_HOST: &str = "--allow-run-as-root --oversubscribe --bind-to none --timeout 150 \
    --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo";

/// Runs `rank` as each rank of a job of each size, and gives the outputs of the jobs.
fn jobs(sizes: &[usize], rank: impl Fn(Cluster)) -> Vec<Output> {
    if std::env::var_os("OMPI_COMM_WORLD_RANK").is_some() {
        rank(Cluster::join().unwrap());
        return Vec::new();
    }
    let test = std::thread::current().name().unwrap().to_owned();
    let job = |size: &usize| {
        let mut mpirun = Command::new("mpirun");
        let session = tempfile::tempdir().unwrap();
        mpirun.env("TMPDIR", session.path()).args(ON_ONE_HOST.split_whitespace()).args(["-np", &size.to_string()]);
        mpirun.arg(std::env::current_exe().unwrap()).args(["--exact", &test, "--nocapture"]).output().unwrap()
    };
    sizes.iter().map(job).collect()
}

fn assert_passes(sizes: &[usize], rank: impl Fn(Cluster)) {
    for (job, size) in jobs(sizes, rank).iter().zip(sizes) {
        assert!(job.status.success(), "{}", String::from_utf8_lossy(&job.stderr));
        assert_eq!(String::from_utf8_lossy(&job.stdout).matches("1 passed").count(), *size);
    }
}

#[test]
fn every_rank_gets_the_same_answers_on_1_2_3_and_8() {
    assert_passes(&[1, 2, 3, 8], |cluster| {
        let options = Options::with_threads(1 + cluster.rank() % 2);
        assert_eq!(search_on(&cluster, &Queens(8), Want::Count, &options).unwrap().count, 92);
        assert_eq!(search_on(&cluster, &Queens(12), Want::All, &options).unwrap().solutions.len(), 14_200);
        assert_eq!(search_on(&cluster, &Queens(16), Want::First, &options).unwrap().solutions.len(), 1);
        for tiles in [[8, 6, 7, 2, 5, 4, 3, 0, 1], [6, 4, 7, 8, 5, 0, 3, 2, 1]] {
            let outcome = minimize_on(&cluster, &Puzzle::new(&tiles).unwrap(), &options).unwrap();
            assert_eq!((outcome.lower, outcome.best.unwrap().moves.len()), (Some(31), 31));
        }
        let tree = Tree::random(1, 50_000);
        assert_eq!(solve_on(&cluster, &tree, &options).unwrap().answer, Some(tree.preorder()));
        assert_eq!(cluster.broadcast(cluster.rank() + 7), Ok(7));
    });
}

#[test]
fn ranks_give_proofs_that_check_and_leave_the_network_clear() {
    assert_passes(&[1, 2, 5], |cluster| {
        let options = Options::with_threads(1);
        for seed in 0..3 {
            let (graph, mut searcher) =
                (Graph::random(seed, 400_000), Searcher::new(1 + cluster.rank() % 2, 1 << 22, true));
            if cluster.rank() == 0 {
                settle(&graph, searcher, 50_000, |searcher, options| {
                    searcher.run_on(&cluster, &graph, options).unwrap()
                });
                Searcher::<Graph>::new(1, 0, true).dismiss(&cluster).unwrap();
            } else {
                searcher.serve(&cluster, &graph, &options).unwrap();
            }
        }
        assert_eq!(search_on(&cluster, &Queens(8), Want::Count, &options).unwrap().count, 92);
    });
}

#[test]
fn a_rank_that_freezes_between_searches_ends_the_job_and_one_that_is_busy_does_not() {
    for job in jobs(&[3], |cluster| {
        search_on(&cluster, &Queens(8), Want::Count, &Options::with_threads(1)).unwrap();
        if cluster.rank() == 1 {
            Command::new("sh").args(["-c", "kill -STOP $PPID"]).status().unwrap();
        }
        // Its watcher is busy elsewhere, and rank 0 is waiting to leave.
        std::thread::sleep(Duration::from_secs(if cluster.rank() == 2 { 140 } else { 0 }));
    }) {
        assert_eq!(job.status.code(), Some(101));
        let complaints = String::from_utf8_lossy(&job.stderr);
        assert!(complaints.contains("rank 1 has not been heard") && !complaints.contains("rank 2 has not been heard"));
    }
}

#[test]
fn a_limit_on_one_rank_stops_all() {
    assert_passes(&[3], |cluster| {
        let mut options = Options::with_threads(1);
        options.time_limit = (cluster.rank() == 2).then_some(Duration::from_millis(50));
        assert!(!search_on(&cluster, &Endless(|| ()), Want::Count, &options).unwrap().complete);
    });
}

#[test]
fn a_rank_that_leaves_is_an_error_for_the_others() {
    assert_passes(&[3], |cluster| {
        if cluster.rank() != 1 {
            let outcome = search_on(&cluster, &Queens(8), Want::Count, &Options::default());
            assert_eq!(outcome.err(), Some(ClusterError::RankLeft(1)));
        }
    });
}

/// A binary tree too deep to finish, which calls the function at each node.
struct Endless<F>(F);

impl<F: Fn() + Sync> Problem for Endless<F> {
    type Node = u8;

    fn root(&self) -> u8 {
        0
    }

    fn children(&self, depth: u8) -> impl Iterator<Item = u8> {
        self.0();
        std::iter::repeat_n(depth + 1, if depth < 99 { 2 } else { 0 })
    }

    fn is_solution(&self, _: &u8) -> bool {
        false
    }
}

#[test]
fn a_panic_in_one_rank_ends_the_job_with_its_message() {
    for job in jobs(&[3], |cluster| {
        let problem = Endless(|| assert_ne!(cluster.rank(), 2, "a bug in the problem"));
        search_on(&cluster, &problem, Want::Count, &Options::with_threads(2)).unwrap();
    }) {
        assert_eq!(job.status.code(), Some(101));
        assert!(String::from_utf8_lossy(&job.stderr).contains("a bug in the problem"));
    }
}

/// One slow node, and nothing to share.
struct Nap;

impl Problem for Nap {
    type Node = ();

    fn root(&self) {}

    fn children(&self, (): ()) -> impl Iterator<Item = ()> {
        std::thread::sleep(Duration::from_secs(1));
        std::iter::empty()
    }

    fn is_solution(&self, (): &()) -> bool {
        false
    }
}

#[test]
#[cfg(target_os = "linux")]
fn idle_ranks_sleep() {
    let cpu_time = || {
        let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
        let fields = stat.rsplit(')').next().unwrap().split_whitespace();
        Duration::from_millis(fields.skip(11).take(2).map(|ticks| 10 * ticks.parse::<u64>().unwrap()).sum())
    };
    assert_passes(&[2], |cluster| {
        let (began, used) = (Instant::now(), cpu_time());
        search_on(&cluster, &Nap, Want::Count, &Options::with_threads(2)).unwrap();
        assert!(cpu_time() - used < began.elapsed() / 5);
    });
}
