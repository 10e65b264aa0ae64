//! The threads' shared state under shuttle, which tries many interleavings of every lock, wait and flag.

#[path = "../../tests/common/graph.rs"]
mod graph;

use shuttle::rand::{Rng, thread_rng};
use shuttle::scheduler::{PctScheduler, RandomScheduler};
use shuttle::{Config, Runner, thread};

use self::graph::Graph;
use super::lemmas::LemmaId;
use super::shared_table::SharedTable;
use super::table::{Entry, Known, Place};
use super::{Outcome, Searcher};
use crate::Options;

/// Under uniformly random schedules, and under those that starve a thread for long.
fn explore(schedules: usize, test: fn()) {
    let mut config = Config::new();
    config.stack_size = 1 << 18;
    Runner::new(RandomScheduler::new_from_seed(1, schedules), config.clone()).run(test);
    Runner::new(PctScheduler::new_from_seed(1, 3, schedules), config).run(test);
}

/// A lost wake-up would be a deadlock. A cancelled or interrupted opening lies, so storing it would give a wrong answer,
/// now or for a later root.
#[test]
fn work_that_is_cancelled_or_stopped_leaves_nothing_false() {
    explore(1000, || {
        let graph = Graph::random(thread_rng().gen_range(0..1000), 150);
        let (mut searcher, mut options) = (Searcher::new(3, 1 << 16, true), Options::with_threads(1));
        options.node_limit = Some(thread_rng().gen_range(5..80));
        // Every fifth node is kept out of the table, and so has no lemma.
        for root in (0..7).filter(|root| root % 5 != 4) {
            searcher.begin(root + 1, 0);
            searcher.run_all(&graph, &options);
            searcher.begin(root, 0);
            let mut outcomes = std::iter::repeat_with(|| searcher.run_all(&graph, &options));
            let outcome = outcomes.find(|outcome| !matches!(outcome, Outcome::Stopped));
            graph.assert_right(root, outcome.unwrap(), &mut searcher);
        }
    });
}

#[test]
fn the_table_keeps_every_result_while_it_grows_and_one_thread_finds_each_to_be_news() {
    const KEYS: u32 = 300;
    explore(50, || {
        let (graph, table) = (Graph::random(0, 1), SharedTable::<Graph>::new(1 << 16, 2));
        let known =
            |key: u32| if key.is_multiple_of(2) { Known::Proved(LemmaId::default()) } else { Known::Failed(key) };
        let store = |&key: &u32| {
            let place = Place::of::<Graph>(&key);
            let before = table.probe(&graph, &(place, key, ()), 0);
            let is_news = table.store(&graph, place, (Entry { key, standing: (), known: known(key) }, 1));
            assert!(before.is_none_or(|before| before == known(key) && !is_news));
            assert_eq!(table.probe(&graph, &(place, key, ()), 0), Some(known(key)));
            is_news
        };
        let news = thread::scope(|scope| {
            let other = scope.spawn(|| (0..KEYS).filter(store).count());
            (0..KEYS).filter(store).count() + other.join().unwrap()
        });
        assert_eq!(news, KEYS as usize);
    });
}
