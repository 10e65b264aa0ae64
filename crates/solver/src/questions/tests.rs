use std::collections::HashSet;

use landgrab_game::{Cap, Firm, Game, Goal, Position, Scenario};
use rand::{Rng, SeedableRng, seq::index::sample};
use rand_chacha::ChaCha8Rng;

use super::narrow::{Ruler, Side, narrow};
use super::proved_line::proved_line;
use super::*;
use crate::allowance::Allowance;
use crate::options::Options;
use crate::prover::Prover;
use crate::testing::{BruteForce, any_cases, any_game, game_with_terms, replay};
use crate::variant::{Factors, Rounding, WHOLE, distorted, with_rules};

fn options() -> Options {
    Options { threads: 1, ..Options::default() }
}

#[test]
fn narrowing_closes_in_from_both_ends_around_probes_that_never_finish() {
    let (allowance, mut probes) = (Allowance::default(), 0);
    let range = narrow((0, 1_000_000), Ruler { step: 0.001, offsets: [0, 0] }, &allowance, |point, _, allowed| {
        probes += 1;
        allowed.stop.store(probes == 300, std::sync::atomic::Ordering::Relaxed);
        (point <= 700_000 || point >= 720_000).then_some(if point <= 700_000 { Side::Below } else { Side::Above })
    });
    assert!(range == (700_000, 720_000), "the round ends are found, not {range:?}");
}

/// Tries every bundle on every turn.
fn unopposed_turns(game: &Game, start: &Position) -> Option<u64> {
    let ours = |p: &Position| if p.mover() == Firm::Us { p.clone() } else { game.after_passes(p, 1) };
    let (mut level, mut seen) = (vec![ours(start)], HashSet::new());
    for turns in 0.. {
        if level.is_empty() || level.iter().any(|p| p.gain(Firm::Us) >= game.target()) {
            return (!level.is_empty()).then_some(turns);
        }
        let next = level.iter().flat_map(|p| game.bundles(p).map(|bundle| ours(&game.after(p, &bundle))));
        level =
            next.map(|p| game.normalized(&p).with_cash(Firm::Rival, 0)).filter(|p| seen.insert(p.clone())).collect();
    }
    unreachable!()
}

#[test]
fn plan_finds_the_fewest_turns_and_a_line_that_takes_them() {
    for (index, (game, position)) in any_cases(1500, 8).enumerate() {
        let found = if index % 5 == 0 && position.gain(Firm::Us) < game.target() {
            plan::every_bundle::fastest_route(&game, &position, &options(), &Allowance::default())
        } else {
            plan(&game, &position, &Options { threads: 1 + index % 2, ..options() })
        };
        let free = with_rules(&game, |rules| (rules.goal, rules.max_passes, rules.horizon) = (Goal::Reach, None, None));
        assert_eq!((found.turns, found.is_exact()), (unopposed_turns(&free, &position), true), "{:?}", game.scenario());
        if let Some(turns) = found.turns {
            let end = replay(&free, &position, &found.line, |_| ());
            assert!(end.gain(Firm::Us) >= game.target() && end.owned(Firm::Rival) == position.owned(Firm::Rival));
            assert_eq!(end.turns(Firm::Us) - position.turns(Firm::Us), turns);
        }
    }
}

#[test]
fn the_search_for_a_plan_needs_no_good_first_route() {
    for (game, position) in any_cases(1500, 8) {
        let free = with_rules(&game, |rules| (rules.goal, rules.max_passes, rules.horizon) = (Goal::Reach, None, None));
        if position.gain(Firm::Us) < game.target() {
            assert_eq!(
                plan::search_alone(&game, &position),
                unopposed_turns(&free, &position),
                "{:?}",
                game.scenario()
            );
        }
    }
}

/// A mix of all the terms that bind a route, on sites so alike that they often dominate each other.
fn crowded_game(seed: u64) -> Game {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut scenario = game_with_terms(seed, 10).scenario().clone();
    scenario.us.max_deals = random.random_bool(0.7).then(|| random.random_range(1..=3));
    for site in &mut scenario.sites {
        site.cost = random.random_range(1..=5).into();
        site.from_turn = random.random_bool(0.3).then(|| random.random_range(2..=5));
    }
    let size = scenario.sites.len();
    scenario.caps.push(Cap::new(size / 3, sample(&mut random, size, size / 2).into_vec()));
    Game::new(scenario).unwrap()
}

#[test]
fn the_bound_and_the_cuts_of_a_plan_hold_when_many_terms_bind() {
    let mut tight = 0;
    for seed in 0..1500 {
        let game = with_rules(&crowded_game(seed), |rules| {
            (rules.goal, rules.max_passes, rules.horizon) = (Goal::Reach, None, None);
        });
        let start = game.start();
        if start.gain(Firm::Us) < game.target() {
            let (truth, bound) = (unopposed_turns(&game, &start), plan::bound_alone(&game, &start));
            assert!(bound.unwrap_or(u64::MAX) <= truth.unwrap_or(u64::MAX), "seed {seed}");
            assert_eq!(plan::search_alone(&game, &start), truth, "seed {seed}");
            let hurried = plan(&game, &start, &Options { node_limit: Some(seed % 4), ..options() });
            let [lower, truth, turns] = [hurried.lower, truth, hurried.turns].map(|turns| turns.unwrap_or(u64::MAX));
            assert!(lower <= truth && truth <= turns, "seed {seed}");
            tight += u32::from(bound == Some(truth));
        }
    }
    assert!(tight > 300, "{tight}");
}

#[test]
fn a_large_market_with_deal_terms_gets_a_legal_route_near_its_bound() {
    for (sites, seed) in [(60, 1), (60, 2), (60, 3), (2000, 1)] {
        let mut scenario = crate::Family::Deals.scenario(sites, seed, 0);
        (scenario.no_target, scenario.target, scenario.horizon) = (false, (sites as u64 * 130).into(), None);
        let game = Game::new(scenario).unwrap();
        let found = plan(&game, &game.start(), &Options { node_limit: Some(300), ..options() });
        assert!(replay(&game, &game.start(), &found.line, |_| ()).gain(Firm::Us) >= game.target());
        assert!(found.turns.unwrap() <= found.lower.unwrap() + 2, "{:?} {:?}", found.lower, found.turns);
    }
}

#[test]
fn amounts_at_the_limit_can_be_doubled() {
    let mut scenario = Scenario::new((1 << 61).into());
    scenario.sites.push(landgrab_game::Site::new("all", (1 << 61).into(), (1 << 60).into()));
    let game = Game::new(scenario).unwrap();
    let doubled = [Factors { cost: 2 * WHOLE, gain: 2 * WHOLE }];
    let other = distorted(&game, &game.start(), &doubled, WHOLE, Rounding::Outward);
    assert!(!other.is_exact && other.game.gains()[0].abs_diff(other.game.target()) <= 1);
}

#[test]
fn a_line_finished_without_time_is_whole_and_says_how_much_is_proved() {
    let (mut cut_short, mut astray) = (0, 0);
    for game in (0..1800).map(|seed| any_game(seed, 6)) {
        let (mut prover, mut judge) = (Prover::new(&game, &options()), BruteForce::new(&game));
        let verdict = prover.decide(&game.start(), &Allowance::default()).unwrap();
        let found = proved_line(&game, &game.start(), verdict, &mut prover, &Allowance::spent());
        let mut turns = 0;
        let end = replay(&game, &game.start(), &found.line, |now| {
            turns += 1;
            assert!(turns > found.proved_turns || judge.winner(now) == found.winner, "{:?}", game.scenario());
        });
        let outcome = game.outcome_in_play(&end).unwrap();
        assert_eq!(outcome.ending, found.ending);
        cut_short += u32::from(found.proved_turns < turns);
        astray += u32::from(outcome.winner != found.winner);
    }
    assert!(cut_short > 100 && astray == 0, "{cut_short} {astray}");
}

#[test]
fn every_opening_gets_a_gain_though_the_work_is_cut_short() {
    let game = Game::new(crate::Family::Deals.scenario(40, 5, 0)).unwrap();
    let (position, options) = (game.start(), Options { node_limit: Some(200_000), ..options() });
    let bundles = game.bundles(&position).take(6);
    let mut openings: Vec<_> = bundles.map(|buy| Opening::new(buy, Firm::Us)).collect();
    let (facts, provers) = (&mut Default::default(), &mut Default::default());
    let mut inquiry = inquiry::Inquiry { game: &game, position: &position, options: &options, facts, provers };
    let allowance = Allowance::new(&options).share(0.3);
    inquiry.expect_gains(&mut openings, 1.0, &allowance);
    assert!(allowance.is_spent() && openings.iter().all(|opening| opening.expected.is_some()), "{openings:?}");
}
