//! Fits the engine's weights by games against itself.

use landgrab_game::{Amount, Firm, Game, Goal};
use landgrab_solver::engine_fitting::{WEIGHTS, Weights, duel};
use landgrab_solver::{Family, Lineup, Options, Player, simulate};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::markets::{SEED, for_self_play};
use crate::spsa::{Parameter, minimize};

/// How far each of a style's weights is moved for a trial.
const STEPS: [f32; 6] = [0.2, 0.2, 0.2, 0.15, 0.25, 0.25];
/// Scores differ by hundredths, and the method wants slopes of about 1.
const SLOPE: f32 = 30.0;
/// The kinds of market, which take turns.
pub const KINDS: [&str; 4] = ["no terms, a target", "no terms, no target", "terms, a target", "terms, no target"];

/// Weights that are fitted on `rounds` markets, in games with this many nodes a move.
pub fn fit(rounds: u64, nodes: u64) -> Weights {
    let parameter = |(&value, &step): (&f32, &f32)| Parameter { value, step, least: 0.0 };
    let mut parameters: Vec<_> = WEIGHTS.as_flattened().iter().zip(STEPS.iter().cycle()).map(parameter).collect();
    minimize(&mut parameters, rounds, &mut ChaCha8Rng::seed_from_u64(SEED), |round, values| {
        -SLOPE * advantage(&market(round), values.map(weights), nodes)
    });
    weights(&parameters.iter().map(|it| (it.value * 100.0).round() / 100.0).collect::<Vec<_>>())
}

/// The mean advantage of `fitted` over the built-in weights and its standard error, on `count` markets of
/// one of the [`KINDS`] that no fit sees.
pub fn check(fitted: Weights, kind: usize, count: u64, nodes: u64) -> (f32, f32) {
    let fresh = |index: u64| market(u64::MAX / 2 + 1 + index * KINDS.len() as u64 + kind as u64);
    let results: Vec<_> = (0..count).map(|index| advantage(&fresh(index), [fitted, WEIGHTS], nodes)).collect();
    let mean = results.iter().sum::<f32>() / count as f32;
    (mean, results.iter().map(|result| (result - mean).powi(2)).sum::<f32>().sqrt() / count as f32)
}

fn weights(values: &[f32]) -> Weights {
    let mut weights = Weights::default();
    weights.as_flattened_mut().copy_from_slice(values);
    weights
}

/// Our score with the first weights against the second, less that with the seats exchanged.
fn advantage(game: &Game, [first, second]: [Weights; 2], nodes: u64) -> f32 {
    duel(game, [first, second], nodes) - duel(game, [second, first], nodes)
}

fn market(index: u64) -> Game {
    let (random, kind) = (&mut ChaCha8Rng::seed_from_u64(SEED ^ index), index % KINDS.len() as u64);
    if kind == 0 {
        return for_self_play(random, index);
    }
    let family = if kind == 1 { Family::Pipeline } else { Family::Deals };
    let mut scenario = family.scenario(random.random_range(16..=80), SEED, index);
    scenario.first = Firm::BOTH[random.random_range(0..2)];
    // The family's deals run out before its cash does, and other markets differ.
    for firm in Firm::BOTH.into_iter().filter(|_| kind > 1) {
        let purse = scenario.purse_mut(firm);
        purse.max_deals = purse.max_deals.filter(|_| random.random_bool(0.8));
        purse.leverage = if random.random_bool(0.7) { purse.leverage } else { Amount::ZERO };
    }
    let game = Game::new(scenario.clone()).unwrap();
    if kind != 2 {
        return game;
    }
    // Targets near what greedy play reaches make close games.
    let mut options = Options::default();
    options.time_limit = None;
    let played = simulate(&game, &game.start(), &Lineup::new(Player::Greedy, Player::Greedy), &options);
    let [ours, theirs] = Firm::BOTH.map(|firm| game.amount(game.after_line(&game.start(), &played.line).gain(firm)));
    (scenario.no_target, scenario.target, scenario.rival_target) = (false, ours, Some(theirs));
    scenario.goal = if random.random() { Goal::Race } else { Goal::Reach };
    Game::new(scenario).unwrap()
}

#[test]
fn no_rounds_give_the_built_in_weights_which_beat_no_weights_at_all() {
    assert_eq!(fit(0, 0), WEIGHTS);
    assert_ne!(fit(200, 0), WEIGHTS);
    assert_eq!(check(WEIGHTS, 2, 5, 0), (0.0, 0.0));
    assert!((0..KINDS.len()).map(|kind| check(Weights::default(), kind, 100, 0).0).sum::<f32>() < 0.0);
}
