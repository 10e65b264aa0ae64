//! The games down a list against brute force, and against the checker.

use std::collections::HashMap;

use landgrab_game::{Bonus, Firm, Game, Goal, Position, Scenario, Site};
use landgrab_proof::format::{Question, Rules, Stream, Theorem};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{certified, on, recording, walk};
use crate::Family;
use crate::allowance::Allowance;
use crate::prover::Prover;
use crate::prover::exact::{Market, Meter};
use crate::prover::steering::Lists;
use crate::testing::{BruteForce, any_game, changed};

fn improved(market: &Market<1>, position: &Position, needs_steps: bool, stages: usize) -> Lists<1> {
    let mut lists = Lists::new(market, position, 1 << 24, needs_steps);
    for firm in Firm::BOTH.repeat(stages) {
        lists.improve(market, firm, &mut Meter { cells: 0, is_stopped: &|| false });
    }
    lists
}

/// `game` with a target of so many units, unless that changes the unit.
pub fn aimed(game: &Game, target: i64) -> Option<Game> {
    let scenario = changed(game.scenario().clone(), |it| (it.target, it.no_target) = (game.amount(target), false));
    Game::new(scenario).ok().filter(|aimed| aimed.amount(1) == game.amount(1))
}

/// Checks the lists' ends from `position` by brute force and by the checker, and counts each kind of step.
fn check_ends(game: &Game, position: &Position, kinds: &mut HashMap<u8, usize>) {
    let mut market = Market::<1>::new(game);
    let lists = improved(&market, position, true, 3);
    // The very ends of the range are tried, unless the rival races to the same target.
    let ends = lists.wins(&market).map(|(_, target, _)| target).filter(|_| game.scenario().goal == Goal::Reach);
    let games: Vec<_> = ends.filter_map(|target| aimed(game, target)).chain([game.clone()]).collect();
    for game in games.iter().filter(|game| game.outcome(position).is_none()) {
        market.endings = *game.model().endings();
        let Some((winner, win)) = lists.winner(&market) else { continue };
        let (mut judge, (opening, steps)) = (BruteForce::new(game), win.proof());
        assert_eq!(judge.winner(position), winner, "{game:?} {position:?}");
        let next = (winner == position.mover()).then(|| game.play(position, &market.unranked(win.bundle())).unwrap());
        assert!(next.iter().all(|next| judge.winner(next) == winner), "{game:?} {position:?}");
        let mut file = Vec::new();
        let mut stream = Stream::new(&mut file, game, Question::Winner).unwrap();
        stream.part(Rules::Own, winner, 0, 1);
        stream.theorem(&Theorem::new(game.target(), None, None), &[], &steps);
        stream.finish().unwrap();
        let start = opening.and(next.as_ref()).unwrap_or(position);
        let verified = landgrab_proof::verify(game, start, file.as_slice());
        assert!(verified.is_ok(), "{verified:?} {game:?} {position:?}");
        *kinds.entry(steps[0]).or_default() += 1;
    }
}

#[test]
fn a_win_down_a_list_is_a_win_and_the_checker_accepts_it() {
    let mut kinds = HashMap::new();
    for seed in 0..1000 {
        let is_large = seed % 10 == 1;
        let scenario = changed(any_game(seed, if is_large { 11 } else { 6 }).scenario().clone(), |it| {
            it.horizon = (seed % 8 != 0).then_some(1 + seed / 10 % if is_large { 2 } else { 4 });
            for firm in Firm::BOTH.into_iter().filter(|_| is_large) {
                it.purse_mut(firm).max_deals.get_or_insert(2);
            }
        });
        let game = Game::new(scenario).unwrap();
        walk(&game, seed).iter().take(2).for_each(|position| check_ends(&game, position, &mut kinds));
    }
    // Reach with a window or tracks, Deny with all its prices, and Sweep.
    assert!([12, 13, 14].iter().all(|kind| kinds[kind] > 60), "{kinds:?}");
}

/// Bonuses that are worth more than the sites, so that tracks, shares and second visits decide.
#[test]
fn the_lists_hold_where_bonuses_decide() {
    let mut kinds = HashMap::new();
    for seed in 0..240 {
        let r = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut scenario = Scenario::new(1.into());
        let site =
            |site: usize| Site::new(format!("s{site}"), r.random_range(2..9u64).into(), r.random_range(0..5u64).into());
        scenario.sites = (0..7).map(site).collect();
        for sites in [vec![0, 1, 2], vec![3, 4], vec![4 + seed as usize % 2, 6]] {
            let need = (seed % 3 == 0).then_some(sites.len() - 1);
            scenario.bonuses.push(changed(Bonus::new(r.random_range(3..20u64).into(), sites), |it| it.need = need));
        }
        for firm in Firm::BOTH {
            let purse = scenario.purse_mut(firm);
            (purse.cash, purse.funding) = (r.random_range(2..12u64).into(), r.random_range(0..6u64).into());
        }
        (scenario.goal, scenario.horizon, scenario.first) =
            (Goal::Reach, Some(2 + seed / 2 % 2), Firm::BOTH[seed as usize / 4 % 2]);
        let game = Game::new(scenario).unwrap();
        check_ends(&game, &game.start(), &mut kinds);
    }
    assert!(kinds[&12] > 30 && kinds[&13] > 100, "{kinds:?}");
}

#[test]
fn both_ends_of_a_large_market_are_certified() {
    for (index, family) in [Family::Deals, Family::Pipeline, Family::Market].into_iter().enumerate() {
        let reach = changed(family.scenario(60, 5, index as u64), |it| it.goal = Goal::Reach);
        let game = aimed(&Game::new(reach).unwrap(), 1 << 40).unwrap();
        let lists = improved(&Market::new(&game), &game.start(), true, 6);
        let [floor, ceiling] = lists.range().map(|win| win.unwrap().gain());
        assert!(floor <= ceiling && 2 * floor > ceiling, "{floor} to {ceiling}");
        for (target, winner) in [(floor, Firm::Us), (ceiling + 1, Firm::Rival)] {
            let game = aimed(&game, target).unwrap();
            assert_eq!(certified(&game, &mut recording(&game, &on(1)), &game.start()).winner, winner);
        }
    }
}

/// One round with the rival first, on `sites` sites whose amounts are up to `most`.
fn interdiction(r: &mut ChaCha8Rng, sites: u64, most: u64) -> Game {
    let mut scenario = Scenario::new((most * sites + 1).into());
    for site in 0..sites {
        let [cost, gain, theirs] = [(); 3].map(|()| r.random_range(0..=most).into());
        scenario.sites.push(changed(Site::new(format!("s{site}"), cost, gain), |it| it.rival_cost = Some(theirs)));
    }
    [scenario.us.cash, scenario.rival.cash] = [(); 2].map(|()| r.random_range(0..=most * sites / 3).into());
    scenario.rival.max_deals = r.random_bool(0.3).then(|| r.random_range(1..4));
    (scenario.first, scenario.horizon, scenario.goal) = (Firm::Rival, Some(1), Goal::Reach);
    Game::new(scenario).unwrap()
}

#[test]
fn a_last_round_has_the_value_of_brute_force_on_any_grid() {
    let mut solved = 0;
    for seed in 0..600 {
        let r = &mut ChaCha8Rng::seed_from_u64(seed);
        let game = interdiction(r, 3 + seed % 8, [6, 40, 9000][seed as usize % 3]);
        let (market, start) = (Market::<1>::new(&game), game.start());
        let Some(round) = market.last_round(&market.claim(&start, Firm::Us)) else { continue };
        let best = |position: &Position| {
            let replies = game.bundles(position).map(|bundle| game.after(position, &bundle).gain(Firm::Us));
            replies.max().unwrap_or(0)
        };
        let value = game.bundles(&start).map(|bundle| best(&game.after(&start, &bundle))).min().unwrap();
        for cells in [1, 300, 1 << 16] {
            let win = round.solve(1 << 40, cells, &mut Meter { cells: 0, is_stopped: &|| false }).unwrap();
            assert_eq!(win.gain(), value, "seed {seed}");
            assert_eq!(best(&game.play(&start, &market.unranked(win.bundle())).unwrap()), value, "seed {seed}");
        }
        for (target, winner) in [(value, Firm::Us), (value + 1, Firm::Rival)].into_iter().filter(|end| end.0 > 0) {
            let game = aimed(&game, target).unwrap();
            assert_eq!(Prover::new(&game, &on(1)).decide(&start, &Allowance::default()).unwrap().winner, winner);
        }
        solved += 1;
    }
    assert!(solved > 500, "{solved}");
}
