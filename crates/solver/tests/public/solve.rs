//! Tests of `solve`, `estimate` and the games that they print.

use std::time::Duration;

use landgrab_game::{Ending, Firm, Game, Position, Scenario, Site};
use landgrab_solver::{Family, Options, Solution, estimate, solve};

use crate::common::{BruteForce, any_game, changed, replay};

fn check_ending(game: &Game, found: &Solution, visit: impl FnMut(&Position)) {
    let end = game.outcome_in_play(&replay(game, &game.start(), &found.line, visit)).unwrap();
    assert_eq!((end.winner, end.ending), (found.winner, found.ending), "{:?}", game.scenario());
}

fn limited(milliseconds: u64) -> Options {
    changed(Options::default(), |it| {
        it.time_limit = Some(Duration::from_millis(milliseconds));
        it.threads = 1;
    })
}

fn market(target: u64, cash: [u64; 2], funding: [u64; 2], sites: &[(u64, u64)]) -> Game {
    let mut scenario = Scenario::new(target.into());
    for firm in Firm::BOTH {
        scenario.purse_mut(firm).cash = cash[firm.index()].into();
        scenario.purse_mut(firm).funding = funding[firm.index()].into();
    }
    scenario.sites =
        sites.iter().enumerate().map(|(i, s)| Site::new(format!("s{i}"), s.0.into(), s.1.into())).collect();
    Game::new(scenario).unwrap()
}

#[test]
fn the_proved_winner_never_lets_go_nor_misses_the_target() {
    for game in (0..1800).map(|seed| any_game(seed, 6)) {
        let (found, mut judge) = (solve(&game, &game.start(), &limited(60_000)), BruteForce::new(&game));
        assert_eq!(
            (found.winner, found.proved, found.proved_turns),
            (judge.winner(&game.start()), true, found.line.turns())
        );
        let mut before = game.start();
        check_ending(&game, &found, |now| {
            assert_eq!(judge.winner(now), found.winner, "{:?}", game.scenario());
            let arrives =
                |bundle| game.outcome(&game.after(&before, &bundle)).is_some_and(|end| end.ending == Ending::Target);
            let missed = game.outcome(now).is_none() && game.bundles(&before).any(arrives);
            assert!(before.mover() != found.winner || !missed, "{:?}", game.scenario());
            before = now.clone();
        });
    }
}

#[test]
fn an_estimate_is_a_whole_game_with_any_time() {
    for (seed, game) in (0..1200).map(|seed| (seed, any_game(seed, 6))) {
        let found = estimate(&game, &game.start(), &limited(seed % 2 * 5));
        assert!(!found.proved && found.proved_turns == 0);
        check_ending(&game, &found, |_| ());
    }
    for (family, sites) in [(Family::Market, 4096), (Family::Slow, 300), (Family::Thesis, 300), (Family::Deals, 4096)] {
        let game = Game::new(family.scenario(sites, 1, 0)).unwrap();
        check_ending(&game, &solve(&game, &game.start(), &limited(200)), |_| ());
    }
}

#[test]
fn billions_of_passes_take_one_step() {
    let forced = market(2, [1, 0], [0, 0], &[(1, 1), (5_000_000_000, 1)]);
    // Buying the cheap site would let the rival get to the dear one first.
    let chosen = market(9, [1_000_000_000, 0], [1, 1], &[(5_000_000_000, 9), (4_000_000_000, 0), (2_000_000_000, 0)]);
    for game in [forced, chosen] {
        for found in [estimate(&game, &game.start(), &limited(1000)), solve(&game, &game.start(), &limited(1000))] {
            assert!(found.winner == Firm::Us && found.line.turns() > 5_000_000_000, "{found:?}");
            check_ending(&game, &found, |_| ());
        }
    }
}

#[test]
fn a_long_wait_for_a_listing_is_no_stalemate() {
    let mut scenario = market(2, [5, 1], [0, 0], &[(2, 1), (3, 1), (9, 9)]).scenario().clone();
    (scenario.us.reinvest, scenario.sites[1].from_turn) = (Some(0.into()), Some(10_000));
    let game = Game::new(scenario).unwrap();
    for found in [estimate(&game, &game.start(), &limited(1000)), solve(&game, &game.start(), &limited(60_000))] {
        assert!(found.winner == Firm::Us && found.line.turns() >= 19_999, "{found:?}");
        check_ending(&game, &found, |_| ());
    }
}
