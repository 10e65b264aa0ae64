//! Random AND/OR graphs, against plain evaluation and a checker of the recorded proofs.

use landgrab_search::Options;
use landgrab_search::and_or::{Child, Lemma, Notes, Opened, Outcome, Problem, Role, Searcher};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::simulated::cluster;

const LEAF: u8 = 1;
const CHILD: u8 = 2;

/// Children have higher numbers than their parents, and may be shared. Roles are mixed freely.
struct Graph {
    children: Vec<Vec<(Role, u32)>>,
    /// Right for every node, but the search may look only at a leaf's.
    truth: Vec<bool>,
}

impl Graph {
    fn random(seed: u64, size: u32) -> Graph {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut graph = Graph { children: vec![Vec::new(); size as usize], truth: vec![false; size as usize] };
        for node in (0..size as usize).rev() {
            let below = 2 * node as u32 + 1..(4 * node as u32 + 20).min(size);
            graph.truth[node] = rng.random();
            while !below.is_empty() && graph.children[node].len() < 6 {
                let child = rng.random_range(below.clone());
                // Most children leave their parent unsettled, or the searches would be tiny.
                let settles = rng.random_bool(0.15);
                let role = if graph.truth[child as usize] == settles { Role::May } else { Role::Must };
                graph.children[node].push((role, child));
                let settled = graph.children[node]
                    .iter()
                    .find(|(role, child)| graph.truth[*child as usize] == (*role == Role::May));
                graph.truth[node] = settled.is_some_and(|(role, _)| *role == Role::May);
            }
        }
        graph
    }

    /// Reads one proof of `node`. `cited` gives the claims of the lemmas cited.
    fn check(&self, node: u32, steps: &mut impl Iterator<Item = u8>, cited: &mut impl Iterator<Item = u32>) {
        let mut step = steps.next().unwrap();
        match step {
            Graph::CITE => return assert_eq!(cited.next(), Some(node)),
            LEAF => return assert!(self.children[node as usize].is_empty() && self.truth[node as usize]),
            _ => {}
        }
        for (place, &(role, child)) in self.children[node as usize].iter().enumerate() {
            if step != CHILD + place as u8 {
                assert_eq!(role, Role::May, "a Must child of {node} is missing");
                continue;
            }
            self.check(child, steps, cited);
            if role == Role::May {
                return;
            }
            step = steps.next().unwrap();
        }
        panic!("the proof of {node} has no end");
    }

    fn assert_right(&self, root: u32, outcome: Outcome<u32>, searcher: &mut Searcher<Graph>) {
        let Outcome::Proved { through, lemma, .. } = outcome else {
            return assert!(matches!(outcome, Outcome::Failed) && !self.truth[root as usize], "{outcome:?}");
        };
        assert!(self.truth[root as usize]);
        if let Some(child) = through {
            assert!(self.truth[child as usize] && self.children[root as usize].contains(&(Role::May, child)));
        }
        let mut claims = Vec::new();
        for Lemma { claim, steps, cites, .. } in searcher.proof(lemma.unwrap()) {
            let (node, mut steps) = (u32::from_le_bytes(claim.try_into().unwrap()), steps.iter().copied());
            self.check(node, &mut steps, &mut cites.iter().map(|&place| claims[place]));
            assert_eq!(steps.next(), None);
            claims.push(node);
        }
        assert_eq!(claims.last(), Some(&root));
    }
}

impl Problem for Graph {
    type Node = u32;
    type Children = (u32, u8);
    type Scratch = ();
    type Key = u32;
    type Standing = ();

    const CITE: u8 = 0;

    fn file(&self, &node: &u32) -> Option<(u32, ())> {
        (node % 5 != 4).then_some((node, ()))
    }

    fn implies(&self, _: &u32, (): &(), (): &()) -> bool {
        true
    }

    fn write_claim(&self, node: &u32, (): &(), bytes: &mut Vec<u8>) {
        bytes.extend(node.to_le_bytes());
    }

    fn open(&self, &node: &u32, _: u32, (): &mut (), notes: &mut Notes) -> Opened<(u32, u8)> {
        if !self.children[node as usize].is_empty() {
            return Opened::Children((node, 0));
        }
        notes.write(|bytes| bytes.push(LEAF));
        if self.truth[node as usize] { Opened::Proved } else { Opened::Failed }
    }

    fn next(&self, (node, place): &mut (u32, u8), (): &mut (), notes: &mut Notes) -> Option<Child<u32>> {
        let &(role, child) = self.children[*node as usize].get(*place as usize)?;
        notes.write(|bytes| bytes.push(CHILD + *place));
        *place += 1;
        Some(Child::new(child, role, 0, 0.5))
    }
}

/// Settles four roots with one searcher, in runs of at most `nodes`. A search left half done
/// comes before each, and must do no harm.
fn settle(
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
        let mut simulation = landgrab_search::Simulation::with_ranks(ranks);
        simulation.node_time = std::time::Duration::from_micros(100);
        let cluster = landgrab_search::Cluster::simulated(simulation);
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
