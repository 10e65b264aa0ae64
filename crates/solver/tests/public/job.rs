//! Proofs that are shared, broken off and resumed, against one thread and the checker.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use landgrab_game::Game;
use landgrab_search::{Cluster, Simulation};
use landgrab_solver::*;

use crate::common::changed;

fn on_threads(threads: usize) -> Options {
    changed(Options::default(), |it| {
        it.threads = threads;
        it.time_limit = None;
    })
}

fn on_ranks(ranks: usize) -> Job {
    let mut simulation = Simulation::with_ranks(ranks);
    simulation.latency = Duration::from_micros(50);
    changed(Job::default(), |it| {
        it.certify = true;
        it.cluster = Some(Arc::new(Cluster::simulated(simulation)));
    })
}

/// Games that are long enough to be shared, each with what one thread makes of it.
fn games(count: usize) -> impl Iterator<Item = (Game, Solution)> {
    let solved = (0..).map(|index| {
        let game = Game::new(Family::Market.scenario(24, 6, index)).unwrap();
        let alone = solve(&game, &game.start(), &changed(on_threads(1), |it| it.node_limit = Some(36_000)));
        (alone.proved && alone.nodes < 32_000).then_some((game, alone))
    });
    solved.flatten().filter(|(_, alone)| alone.nodes > 5000).take(count)
}

fn assert_certified(game: &Game, alone: &Solution, options: &Options, job: Job) -> Solution {
    let (found, certificate) = solve_job(game, &game.start(), options, job).unwrap();
    let verified = landgrab_proof::verify(game, &game.start(), certificate.unwrap().as_slice()).unwrap();
    assert_eq!((found.winner, verified.winner), (alone.winner, alone.winner));
    found
}

#[test]
fn any_number_of_workers_gives_a_certificate_that_holds() {
    for (index, (game, alone)) in games(4).enumerate() {
        let small = changed(on_threads(2 + index), |it| it.memory = 1 << 18);
        assert_certified(&game, &alone, &small, changed(Job::default(), |it| it.certify = true));
        assert_certified(&game, &alone, &on_threads(1), on_ranks([2, 3, 8, 24][index]));
    }
}

/// The checkpoint, through its bytes, of a job that gets only so many nodes.
fn broken_off(game: &Game, nodes: u64, mut job: Job) -> Checkpoint {
    let (saved, options) = (Arc::new(Mutex::new(Vec::new())), changed(on_threads(1), |it| it.node_limit = Some(nodes)));
    let file = saved.clone();
    job.save = Some(Arc::new(move |checkpoint| *file.lock().unwrap() = checkpoint.to_bytes()));
    solve_job(game, &game.start(), &options, job).unwrap();
    Checkpoint::from_bytes(&saved.lock().unwrap()).unwrap()
}

#[test]
fn a_checkpoint_spares_work_and_resumes_on_other_workers() {
    let (mut afresh, mut resumed) = (0, 0);
    for (game, alone) in games(3) {
        let certified = || changed(Job::default(), |it| it.certify = true);
        let plain = broken_off(&game, alone.nodes * 3 / 4, Job::default());
        let job = changed(Job::default(), |it| it.resume = Some(plain.clone()));
        let (found, _) = solve_job(&game, &game.start(), &on_threads(1), job).unwrap();
        assert_eq!((found.winner, found.proved), (alone.winner, true));
        (afresh, resumed) = (afresh + alone.nodes, resumed + found.nodes);
        // Wins that were saved without their proofs must not get into a certificate.
        assert_certified(&game, &alone, &on_threads(1), changed(certified(), |it| it.resume = Some(plain)));

        let first = broken_off(&game, alone.nodes / 3, on_ranks(3));
        let second = broken_off(&game, alone.nodes / 3, changed(Job::default(), |it| it.resume = Some(first)));
        assert!(second.has_proofs());
        assert_certified(&game, &alone, &on_threads(1), changed(on_ranks(2), |it| it.resume = Some(second)));
    }
    assert!(resumed < afresh * 2 / 3, "{resumed} against {afresh}");
}

#[test]
fn a_stopped_job_proves_nothing_and_another_game_refuses_its_checkpoint() {
    let [game, other] = [0, 1].map(|index| Game::new(Family::Market.scenario(40, 6, index)).unwrap());
    let options = on_threads(2);
    options.stop.store(true, Ordering::Relaxed);
    let (found, certificate) = solve_job(&game, &game.start(), &options, on_ranks(2)).unwrap();
    assert_eq!((found.proved, certificate), (false, None));
    let job = changed(Job::default(), |it| it.resume = Some(Checkpoint::new(&game, &game.start())));
    let refused = solve_job(&other, &other.start(), &options, job);
    assert!(matches!(refused, Err(JobError::Checkpoint(CheckpointError::OtherScenario(_)))));
}

/// Asks again and again, with few nodes and nothing but the last checkpoint, until the range is exact. Gives the last range,
/// and how many runs that took.
fn resumed<T>(game: &Game, ask: impl Fn(&mut Analysis, &Options, Job) -> (T, bool)) -> (T, u32) {
    let file = Arc::new(Mutex::new(Vec::new()));
    let mut options = Options::default();
    (options.time_limit, options.node_limit) = (None, Some(400));
    for runs in 1.. {
        let (mut job, saved) = (Job::default(), file.clone());
        job.resume = Checkpoint::from_bytes(&file.lock().unwrap()).ok();
        assert_eq!(job.resume.is_some(), runs > 1);
        job.save = Some(Arc::new(move |checkpoint| *saved.lock().unwrap() = checkpoint.to_bytes()));
        (options.threads, options.node_limit) = (1 + runs as usize % 2, Some(200 * u64::from(runs)));
        if let (found, true) = ask(&mut Analysis::new(game.clone(), game.start()), &options, job) {
            return (found, runs);
        }
    }
    unreachable!()
}

#[test]
fn a_range_carries_on_from_its_checkpoint_to_the_true_amount() {
    let mut runs = 0;
    for seed in 0..8 {
        let mut scenario =
            if seed % 2 == 0 { Family::Market.scenario(13, seed, 0) } else { Family::Deals.scenario(13, seed, 0) };
        scenario.target = if std::mem::take(&mut scenario.no_target) { 1500.into() } else { scenario.target };
        let game = Game::new(scenario).unwrap();
        let (gain, for_value) = resumed(&game, |analysis, options, job| {
            let found = analysis.value_job(options, job).unwrap();
            (found.lower, found.is_exact())
        });
        let (cash, for_budget) = resumed(&game, |analysis, options, job| {
            let found = analysis.budget_job(options, job).unwrap();
            (found.lower, found.is_exact())
        });
        let options = Options::default();
        assert_eq!(
            (gain, cash),
            (value(&game, &game.start(), &options).lower, budget(&game, &game.start(), &options).lower)
        );
        runs += for_value + for_budget;
    }
    assert!(runs > 32, "{runs}");
}

#[test]
fn a_checkpoint_is_for_one_question_and_the_value_has_no_target() {
    let game = Game::new(Family::Market.scenario(8, 1, 0)).unwrap();
    let mut other = game.scenario().clone();
    other.target = 1.into();
    let (other, start) = (Game::new(other).unwrap(), game.start());
    let read = |question| Checkpoint::from_bytes(&Checkpoint::new_for(question, &game, &start).to_bytes()).unwrap();
    assert_eq!(read(Question::Value).check_for(Question::Value, &other, &start), Ok(()));
    assert_eq!(
        read(Question::Budget).check_for(Question::Budget, &other, &start),
        Err(CheckpointError::OtherScenario("the targets"))
    );
    assert_eq!(read(Question::Value).check(&game, &start), Err(CheckpointError::OtherQuestion("value")));
    assert_eq!(
        read(Question::Winner).check_for(Question::Budget, &game, &start),
        Err(CheckpointError::OtherQuestion("solve"))
    );
}
