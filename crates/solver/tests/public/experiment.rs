use std::time::Duration;

use landgrab_solver::experiment::*;
use landgrab_solver::*;

use crate::common::{BruteForce, changed, small_game};

fn instances() -> Vec<Instance> {
    let formulas = (0..6).map(|index| Instance::formula(random_formula(5, 2, index)).unwrap());
    (0..20).map(|seed| Instance::market(small_game(seed, 6))).chain(formulas).collect()
}

fn players(names: &str) -> Vec<Player> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

#[test]
fn a_tournament_is_the_games_played_one_by_one() {
    let (instances, players) = (instances(), players("greedy h1:1 h4:2 h5:3 engine:300"));
    let results = tournament(&instances, &players, &changed(Options::default(), |it| it.threads = 3), &|| ());
    for (instance, result) in instances.iter().zip(results) {
        for (&us, row) in players.iter().zip(result.unwrap().winners) {
            for (&rival, winner) in players.iter().zip(row) {
                let lineup =
                    changed(Lineup::default(), |it| (it.players, it.restricted) = ([us, rival], instance.is_formula()));
                let played = simulate(instance.game(), &instance.game().start(), &lineup, &Options::default());
                assert_eq!(played.outcome.winner, winner);
            }
        }
    }
}

#[test]
fn accuracy_is_measured_against_the_truth() {
    let instances = instances();
    let results = accuracy(&instances, &players("perfect"), &Options::default(), &|| ());
    for (instance, result) in instances.iter().zip(results) {
        let (game, result) = (instance.game(), result.unwrap());
        assert!(instance.is_formula() || result.truth == BruteForce::new(game).winner(&game.start()));
        assert_eq!(result.winners, [result.truth]);
    }
}

#[test]
fn a_drawn_instance_is_the_generated_one_and_is_not_built_until_it_is_played() {
    let drawn = Instance::random_market(Family::Slow, 9, Some(2), 5, 3).unwrap();
    let mut scenario = Family::Slow.scenario(9, 5, 3);
    scenario.max_passes = Some(2);
    assert_eq!(drawn.game().scenario(), &scenario);
    assert!(Instance::random_formula(1400, 1, 0).is_err());
    // Built, these would take terabytes.
    let many: Vec<_> = (0..100_000).map(|index| Instance::random_formula(1300, 1, index).unwrap()).collect();
    let options = changed(Options::default(), |it| it.time_limit = Some(Duration::ZERO));
    assert!(accuracy(&many, &players("h1:1"), &options, &|| ()).iter().all(Option::is_none));
}

#[test]
fn a_stopped_study_counts_no_unfinished_instance() {
    let options = changed(Options::default(), |it| it.threads = 1);
    let stop = || options.stop.store(true, std::sync::atomic::Ordering::Relaxed);
    assert!(tournament(&instances()[20..], &players("h1:1 h5:2"), &options, &stop).iter().all(Option::is_none));
}
