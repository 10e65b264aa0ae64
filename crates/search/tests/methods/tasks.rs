use std::sync::Barrier;
use std::sync::atomic::Ordering;

use landgrab_search::{Cluster, Options, Simulation, tasks};

#[test]
fn tasks_run_side_by_side_and_come_back_in_order() {
    // Each waits for two others, so this ends only if three run at once.
    let barrier = Barrier::new(3);
    let found = tasks::run(9, &Options::with_threads(3), |task| {
        barrier.wait();
        (task.index, task.at_once, task.threads, task.left)
    });
    assert!(found.into_iter().eq((0..9).map(|index| Some((index, 3, 1, 3 - index / 3)))));
    assert_eq!(tasks::run(2, &Options::with_threads(7), |task| task.threads), [Some(3); 2]);
    assert_eq!(tasks::run(0, &Options::default(), |task| task.index), []);
}

#[test]
fn no_task_begins_after_a_stop() {
    let cluster = Cluster::simulated(Simulation::with_ranks(2));
    for is_on_cluster in [false, true] {
        let options = Options::with_threads(1);
        let work = |task: tasks::Task| options.stop.store(task.index == 1, Ordering::Relaxed);
        let found = if is_on_cluster {
            tasks::run_on(&cluster, 4, &options, work).unwrap()
        } else {
            tasks::run(4, &options, work)
        };
        assert_eq!(found, [Some(()), Some(()), None, None]);
    }
}
