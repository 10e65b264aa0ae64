use std::collections::BTreeSet;
use std::time::Duration;

use landgrab_game::{Bonus, Firm, Game, Position, Scenario, Site, SiteSet, Step};
use landgrab_search::game_tree::Value;

use super::fullest::{Fullest, site_order};
use super::heuristic::Scorer;
use super::*;
use crate::Family;
use crate::allowance::Allowance;
use crate::options::Options;
use crate::testing::{BruteForce, any_game};

const ALGORITHMS: [Algorithm; 4] = [Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Sss, Algorithm::Mtdf];

/// The open positions of one arbitrary game.
fn positions(game: &Game, seed: u64) -> Vec<Position> {
    let next = |p: &Position| {
        let bundles: Vec<_> = game.bundles(p).collect();
        bundles.get(seed as usize % bundles.len().max(1)).map(|bundle| game.after(p, bundle))
    };
    std::iter::successors(Some(game.start()), next).take(5).filter(|p| game.outcome(p).is_none()).collect()
}

fn plain_value(game: &Game, scorer: &Scorer, p: &Position, depth: u32) -> Value {
    let values =
        game.bundles(p).take_while(|_| depth > 0).map(|b| plain_value(game, scorer, &game.after(p, &b), depth - 1));
    if p.mover() == Firm::Us { values.max() } else { values.min() }.unwrap_or_else(|| scorer.value(p))
}

#[test]
fn fullest_lists_each_legal_bundle_once_and_the_pass_last() {
    for seed in 0..400 {
        let game = any_game(seed, 8);
        for p in positions(&game, seed) {
            let listed: Vec<_> = Fullest::new(&game, &site_order(&game), &p).collect();
            assert_eq!((listed.len(), listed.last()), (game.bundles(&p).count(), Some(&SiteSet::new())));
            assert_eq!(BTreeSet::from_iter(listed), game.bundles(&p).collect());
        }
    }
}

#[test]
fn the_heuristics_are_the_thesis_formulas() {
    let mut scenario = Scenario::new(10.into());
    scenario.sites =
        [2, 3, 1, 40].iter().zip(0..).map(|(&g, i)| Site::new(format!("s{i}"), 0.into(), g.into())).collect();
    scenario.bonuses = vec![Bonus::new(1.into(), vec![0, 1]), Bonus::new(60.into(), vec![1, 2])];
    for (site, owner) in [Firm::Us, Firm::Us, Firm::Rival].into_iter().enumerate() {
        scenario.sites[site].owner = Some(owner);
    }
    let game = Game::new(scenario).unwrap();
    let (g1, g2, e1, e2) = (0.6, 0.1, (2.5 + 8.5) / 27.0, 6.0 / 27.0);
    let (h2, h4) = ((g1 + 1.0 - g2) / 2.0, (e1 + 1.0 - e2) / 2.0);
    let scales = [(0.0, 1.0), (0.5, 2.0), (0.0, 1.0), (0.5, 2.0), (0.5, 4.0)];
    for ((heuristic, expected), (shift, scale)) in
        Heuristic::ALL.into_iter().zip([g1, h2, e1, h4, (h2 + h4) / 2.0]).zip(scales)
    {
        let value = Scorer::new(&game, heuristic).value(&game.start()) as f64 / (1u64 << 48) as f64;
        assert!((shift + value / scale - expected).abs() < 1e-9, "{heuristic}");
    }
}

#[test]
fn lookahead_finds_the_value_and_a_move_of_plain_minimax() {
    for seed in 0..6000 {
        let depth = [1, 1, 2, 1, 3, 1, 4][seed as usize % 7];
        let (game, heuristic) = (any_game(seed, if depth == 1 { 11 } else { 6 }), Heuristic::ALL[seed as usize % 5]);
        let (scorer, lookahead) = (Scorer::new(&game, heuristic), Lookahead::new(&game, heuristic, false));
        for p in positions(&game, seed) {
            let found = lookahead.search(&p, depth, &Allowance::default()).unwrap();
            let next = game.play(&p, &found.line[0]).unwrap();
            assert_eq!(found.value, plain_value(&game, &scorer, &p, depth), "seed {seed}");
            assert_eq!(found.value, plain_value(&game, &scorer, &next, depth - 1), "seed {seed}");
        }
    }
}

#[test]
fn one_turn_ahead_is_exact_on_the_deals_family_with_no_target() {
    for seed in 0..40 {
        let (game, heuristic) =
            (Game::new(Family::Deals.scenario(40, seed, 0)).unwrap(), Heuristic::ALL[seed as usize % 5]);
        let (scorer, lookahead) = (Scorer::new(&game, heuristic), Lookahead::new(&game, heuristic, false));
        for p in positions(&game, seed * 37) {
            let found = lookahead.search(&p, 1, &Allowance::default()).unwrap();
            assert!(game.play(&p, &found.line[0]).is_ok());
            assert_eq!(found.value, plain_value(&game, &scorer, &p, 1), "seed {seed}");
        }
    }
}

#[test]
fn every_algorithm_proves_the_true_winner_and_never_lets_go() {
    for seed in 0..800 {
        let game = any_game(seed, 4);
        let mut truth = BruteForce::new(&game);
        for algorithm in ALGORITHMS {
            let solution = solve_with(algorithm, &game, &game.start(), &Options::default());
            assert!(solution.proved, "{algorithm:?}, seed {seed}");
            let mut p = game.start();
            assert_eq!(solution.winner, truth.winner(&p), "{algorithm:?}, seed {seed}");
            for step in solution.line.steps() {
                p = if let Step::Buy(bundle) = step {
                    game.play(&p, bundle).unwrap()
                } else {
                    game.after_step(&p, step)
                };
                assert_eq!(solution.winner, truth.winner(&p), "{algorithm:?}, seed {seed}");
            }
            assert_eq!(game.outcome_in_play(&p).map(|outcome| outcome.ending), Some(solution.ending));
        }
    }
}

#[test]
fn a_search_out_of_time_or_memory_proves_nothing() {
    let game = Game::new(Family::Market.scenario(200, 1, 0)).unwrap();
    let hurried = Options { time_limit: Some(Duration::from_millis(20)), ..Options::default() };
    let cramped = Options { time_limit: None, memory: 1 << 20, ..Options::default() };
    for (algorithm, options) in ALGORITHMS.map(|a| (a, &hurried)).into_iter().chain([(Algorithm::Sss, &cramped)]) {
        let solution = solve_with(algorithm, &game, &game.start(), options);
        let end = game.after_line(&game.start(), &solution.line);
        assert!(!solution.proved);
        assert_eq!(game.outcome(&end).map(|outcome| outcome.winner), Some(solution.winner));
    }
}
