use landgrab_game::{Ending, Firm};
use rand::{SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::testing::{BruteForce, any_game};

fn nodes(nodes: u64) -> Allowance {
    Allowance::default().with_nodes(nodes)
}

fn engine_move(game: &Game, position: &Position, allowance: &Allowance) -> SiteSet {
    Engine::new(game).think(position, allowance).intent.bundle()
}

#[test]
fn the_board_follows_the_rules() {
    for seed in 0..3000 {
        let game = any_game(seed, 8);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut board = Board::new(&game);
        board.set(&game.start(), &by_rate(&game));
        let mut end = board.advance();
        let (_, outcome) = play_out(&game, &game.start(), |now| {
            let totals = board.totals;
            assert_eq!((end, totals.mover), (None, now.mover()), "seed {seed}");
            for firm in Firm::BOTH {
                let allowed = now.free().iter().filter(|&site| game.model().first_turn(firm, site).is_some());
                let all = now.owned(firm).iter().chain(allowed).collect();
                let kept = (totals.cash[firm.index()].into(), totals.gain[firm.index()], totals.ceiling[firm.index()]);
                assert_eq!(kept, (now.cash(firm), now.gain(firm), game.model().gain_of(firm, &all)), "seed {seed}");
            }
            let mut picker = picker::Picker::default();
            for place in 0..picker.pick(&board, balanced(&board, &WEIGHTS), 5, 100) {
                assert!(game.play(now, &site_set(picker.bundle(place))).is_ok(), "seed {seed}");
            }
            // A wait without income is for the other firm to end, which under deal terms it may never do.
            let must_buy = !board.is_plain && board.patience() > u64::MAX / 2;
            let bundle = game.bundles(now).skip(must_buy.into()).choose(&mut random).unwrap();
            let intent = if bundle.is_empty() { Intent::Wait(board.patience()) } else { Intent::Buy(bundle.clone()) };
            board.play(&bundle.iter().map(|site| site as Site).collect::<Vec<_>>());
            end = board.advance();
            intent
        });
        // A stalemate stops a printed game even where a firm could still buy.
        assert!(end == Some((outcome.winner, outcome.ending)) || outcome.ending == Ending::Stalemate, "seed {seed}");
    }
}

#[test]
fn a_win_at_once_is_taken_even_without_a_budget() {
    let mut chances = 0;
    for game in (0..3000).map(|seed| any_game(seed, 8)) {
        let start = game.start();
        let arrives = |bundle: &SiteSet| {
            let outcome = game.outcome(&game.play(&start, bundle).unwrap());
            outcome.is_some_and(|end| (end.winner, end.ending) == (start.mover(), Ending::Target))
        };
        if game.bundles(&start).any(|bundle| arrives(&bundle)) {
            chances += 1;
            assert!(arrives(&engine_move(&game, &start, &nodes(0))), "{:?}", game.scenario());
        }
    }
    assert!(chances > 100);
}

#[test]
fn in_small_games_the_engine_keeps_nearly_every_win() {
    let (mut wins, mut kept) = (0, 0);
    for game in (0..1800).map(|seed| any_game(seed, 6)) {
        let (start, mut judge) = (game.start(), BruteForce::new(&game));
        if game.outcome(&start).is_none() && judge.winner(&start) == start.mover() {
            let after = game.play(&start, &engine_move(&game, &start, &nodes(5_000))).unwrap();
            wins += 1;
            kept += u32::from(judge.winner(&after) == start.mover());
        }
    }
    assert!(wins > 300 && kept * 100 >= wins * 99, "{kept} of {wins}");
}

#[test]
fn the_engine_beats_greedy_from_both_seats() {
    let mut wins = [[0; 2]; 2];
    for seed in 0..40 {
        let game = Game::new(crate::Family::Market.scenario(20, seed, 0)).unwrap();
        for seat in Firm::BOTH {
            for (player, wins) in wins[seat.index()].iter_mut().enumerate() {
                let (_, outcome) = play_out(&game, &game.start(), |now| match (player, now.mover() == seat) {
                    (0, true) => engine_move(&game, now, &nodes(300)),
                    _ => greedy(&game, now),
                });
                *wins += u32::from(outcome.winner == seat);
            }
        }
    }
    assert!(wins.iter().all(|[engine, greedy]| engine > greedy), "{wins:?}");
}

#[test]
fn with_no_target_the_engine_gains_more_than_greedy_and_concedes_less() {
    for family in [crate::Family::Pipeline, crate::Family::Deals] {
        let games: Vec<_> = (0..12).map(|seed| Game::new(family.scenario(30, seed, 0)).unwrap()).collect();
        let [ours, neither, theirs] = [Some(Firm::Us), None, Some(Firm::Rival)].map(|seat| {
            let gain = |game: &Game| {
                let (line, _) = play_out(game, &game.start(), |now| {
                    if Some(now.mover()) == seat { engine_move(game, now, &nodes(300)) } else { greedy(game, now) }
                });
                game.amount(game.after_line(&game.start(), &line).gain(Firm::Us)).to_f64()
            };
            games.iter().map(gain).sum::<f64>()
        });
        assert!(ours > neither && neither > theirs, "{family:?}: {ours} {neither} {theirs}");
    }
}

#[test]
fn a_scarce_deal_goes_to_the_large_site() {
    let mut scenario = landgrab_game::Scenario::new(100.into());
    (scenario.us.cash, scenario.us.max_deals) = (50.into(), Some(1));
    let sites = [("kiosk", 1, 2), ("store", 50, 20), ("stall", 2, 3), ("mall", 900, 90)];
    scenario.sites = sites.map(|(id, cost, gain)| landgrab_game::Site::new(id, cost.into(), gain.into())).into();
    let game = Game::new(scenario).unwrap();
    let store: SiteSet = [1].into_iter().collect();
    assert_eq!([greedy(&game, &game.start()), engine_move(&game, &game.start(), &nodes(0))], [store.clone(), store]);
}

#[test]
fn a_node_budget_makes_games_repeat() {
    let game = Game::new(crate::Family::Market.scenario(70, 1, 0)).unwrap();
    let mut engine = Engine::new(&game);
    let fresh = play_out(&game, &game.start(), |now| engine_move(&game, now, &nodes(500))).0;
    let reused = play_out(&game, &game.start(), |now| engine.think(now, &nodes(500)).intent.bundle()).0;
    assert_eq!(fresh, reused);
}
