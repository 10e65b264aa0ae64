//! The games down a list against brute force, and against the checker.

use landgrab_game::{Firm, Game, Goal, Position, Scenario, Site};
use landgrab_proof::format::{Question, Rules, Stream, Theorem};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{certified, on, recording, walk};
use crate::Family;
use crate::allowance::Allowance;
use crate::prover::Prover;
use crate::prover::exact::{Market, Meter};
use crate::prover::steering::Lists;
use crate::testing::{BruteForce, changed, game_with_terms};

fn improved(market: &Market<1>, position: &Position, needs_steps: bool, stages: usize) -> Lists<1> {
    let mut lists = Lists::new(market, position, 1 << 24, needs_steps);
    (0..stages).for_each(|_| lists.improve(market, &mut Meter { cells: 0, is_stopped: &|| false }));
    lists
}

/// `game` with a target of so many units, unless that changes the unit.
fn aimed(game: &Game, target: i64) -> Option<Game> {
    let scenario = changed(game.scenario().clone(), |it| (it.target, it.no_target) = (game.amount(target), false));
    Game::new(scenario).ok().filter(|aimed| aimed.amount(1) == game.amount(1))
}

#[test]
fn a_win_down_a_list_is_a_win_and_the_checker_accepts_it() {
    let mut wins = [0; 2];
    for seed in 0..900 {
        let is_large = seed % 6 == 0;
        let scenario = changed(game_with_terms(seed, if is_large { 11 } else { 6 }).scenario().clone(), |it| {
            it.horizon = Some(1 + seed / 6 % if is_large { 2 } else { 4 });
            for firm in Firm::BOTH.into_iter().filter(|_| is_large) {
                it.purse_mut(firm).max_deals.get_or_insert(2);
            }
        });
        let game = Game::new(scenario).unwrap();
        let mut market = Market::<1>::new(&game);
        for position in walk(&game, seed).iter().take(2).filter(|_| !game.model().is_plain()) {
            let lists = improved(&market, position, true, 2);
            let (floor, ceiling) = lists.range();
            // The very ends of the range are tried, unless the rival races to the same target.
            let ends = [floor.map(|win| win.gain()), ceiling.map(|gain| gain + 1)].into_iter().flatten();
            let ends = ends.filter(|_| game.scenario().goal == Goal::Reach).filter_map(|target| aimed(&game, target));
            for game in ends.chain([game.clone()]).filter(|game| game.outcome(position).is_none()) {
                market.endings = *game.model().endings();
                let Some((winner, win)) = lists.winner(&market) else { continue };
                let mut judge = BruteForce::new(&game);
                assert_eq!(judge.winner(position), winner, "seed {seed}");
                if winner == position.mover() {
                    let next = game.play(position, &market.unranked(win.bundle())).unwrap();
                    assert_eq!(judge.winner(&next), winner, "seed {seed}");
                }
                let mut file = Vec::new();
                let mut stream = Stream::new(&mut file, &game, Question::Winner).unwrap();
                stream.part(Rules::Own, winner, 0, 1);
                stream.theorem(&Theorem::new(game.target(), None, None), &[], &win.steps());
                stream.finish().unwrap();
                let verified = landgrab_proof::verify(&game, position, file.as_slice());
                assert!(verified.is_ok(), "seed {seed}: {verified:?}");
                wins[winner.index()] += 1;
            }
            market.endings = *game.model().endings();
        }
    }
    assert!(wins.iter().all(|&count| count > 200), "{wins:?}");
}

#[test]
fn both_ends_of_a_large_market_are_certified() {
    for index in 0..3 {
        let game = aimed(&Game::new(Family::Deals.scenario(60, 5, index)).unwrap(), 1 << 40).unwrap();
        let lists = improved(&Market::new(&game), &game.start(), true, 6);
        let (floor, ceiling) = (lists.range().0.unwrap().gain(), lists.range().1.unwrap());
        assert!(floor <= ceiling && 3 * floor > 2 * ceiling - ceiling / 4, "{floor} to {ceiling}");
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
