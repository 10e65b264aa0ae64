//! The prover and each of its bounds against brute force.

mod lists;

use std::sync::Arc;

use landgrab_game::{Firm, Game, Goal, Position, Property, Scenario, Site, SiteSet};
use landgrab_proof::format::Order;
use landgrab_search::and_or::Notes;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::exact::{After, Board, Claim, Endgame, GainBound, Market, Scores};
use super::steering::Scratch;
use super::{Ledger, Prover};
use crate::allowance::Allowance;
use crate::options::Options;
use crate::testing::{BruteForce, any_game, changed, game_with_terms};
use crate::{Certificate, Family};

fn on(threads: usize) -> Options {
    Options { threads, ..Options::default() }
}

/// The open positions of a random game, with many passes.
fn walk(game: &Game, seed: u64) -> Vec<Position> {
    let mut r = ChaCha8Rng::seed_from_u64(seed);
    let step = |now: &Position| {
        let bundle = if r.random_bool(0.4) { SiteSet::new() } else { game.bundles(now).choose(&mut r)? };
        Some(game.after(now, &bundle))
    };
    std::iter::successors(Some(game.start()), step).take_while(|now| game.outcome(now).is_none()).take(7).collect()
}

/// Calls `check` on some positions of each of many small games.
fn for_small_games(games: u64, mut check: impl FnMut(&Game, &Market<1>, &Position, &mut BruteForce)) {
    for seed in 0..games {
        let game = any_game(seed, 6);
        let (market, mut judge) = (Market::new(&game), BruteForce::new(&game));
        walk(&game, seed).iter().for_each(|position| check(&game, &market, position, &mut judge));
    }
}

type Recording = (Prover, Arc<Ledger>);

fn recording(game: &Game, options: &Options) -> Recording {
    let ledger = Arc::default();
    (Prover::with_ledger(game, options, Some(&ledger)), ledger)
}

fn without_endgame(game: &Game, options: &Options) -> Recording {
    let ledger = Arc::default();
    (Prover::without_endgame(game, options, Some(&ledger)), ledger)
}

/// Proves the position, checks the certificate, and returns the winner.
fn certified(game: &Game, (prover, ledger): &mut Recording, position: &Position) -> super::Verdict {
    let verdict = prover
        .decide(position, &Allowance::default().with_nodes(1_000_000))
        .unwrap_or_else(|| panic!("{game:?} {position:?}"));
    let certificate = Certificate::of_winner(game, position, ledger, verdict.winner).unwrap();
    let verified = landgrab_proof::verify(game, position, certificate.to_bytes().unwrap().as_slice());
    assert_eq!(verified.unwrap_or_else(|why| panic!("{why:?} {game:?} {position:?}")).winner, verdict.winner);
    verdict
}

#[test]
fn verdicts_bundles_and_certificates_agree_with_brute_force() {
    for seed in 0..5000 {
        let game = any_game(seed, if seed % 16 < 2 { 7 } else { 6 });
        let options = on([1, 1, 1, 3][seed as usize / 2 % 4]);
        let mut plain = Prover::new(&game, &options);
        let [mut recording, mut bare] = [recording, without_endgame].map(|new| new(&game, &options));
        let mut judge = BruteForce::new(&game);
        let positions = [game.start()].into_iter().chain(walk(&game, seed));
        let verdicts = positions.flat_map(|position| {
            let quick = plain.decide(&position, &Allowance::default().with_nodes(1_000_000)).unwrap();
            let verdicts = [quick, certified(&game, &mut recording, &position), certified(&game, &mut bare, &position)];
            verdicts.map(|verdict| (position.clone(), verdict))
        });
        for (position, verdict) in verdicts {
            assert_eq!(verdict.winner, judge.winner(&position), "seed {seed}");
            assert_eq!(
                verdict.bundle.is_some(),
                game.outcome(&position).is_none() && position.mover() == verdict.winner
            );
            if let Some(bundle) = verdict.bundle {
                assert_eq!(judge.winner(&game.play(&position, &bundle).unwrap()), verdict.winner, "seed {seed}");
            }
        }
    }
}

#[test]
fn games_of_up_to_eleven_sites_with_deal_terms_agree_with_brute_force() {
    let large = (0..).map(|seed| game_with_terms(seed, 11)).filter(|game| game.model().sites() >= 8);
    for (seed, game) in large.take(120).enumerate() {
        let limited = changed(game.scenario().clone(), |it| {
            it.horizon = Some(2 + seed as u64 % 2);
            Firm::BOTH.into_iter().for_each(|firm| _ = it.purse_mut(firm).max_deals.get_or_insert(2));
        });
        let game = Game::new(limited).unwrap();
        let (start, mut judge) = (game.start(), BruteForce::new(&game));
        let quick = Prover::new(&game, &on(1)).decide(&start, &Allowance::default()).unwrap();
        let proved = [recording, without_endgame].map(|new| certified(&game, &mut new(&game, &on(1)), &start));
        assert!(proved.iter().chain([&quick]).all(|verdict| verdict.winner == judge.winner(&start)), "seed {seed}");
    }
}

#[test]
fn the_loser_is_never_proved_to_win() {
    for seed in 0..1200 {
        let game = any_game(seed, 6);
        let loser = BruteForce::new(&game).winner(&game.start()).other();
        let allowance = Allowance::default().with_nodes(20_000);
        for new in [Prover::with_ledger, Prover::without_endgame] {
            assert!(new(&game, &on(1), None).prove(loser, &game.start(), &allowance).is_none(), "seed {seed}");
        }
    }
}

#[test]
fn larger_markets_are_certified_on_any_threads_and_with_a_table_that_evicts() {
    for (family, sites) in [(Family::Market, 14), (Family::Slow, 9), (Family::Thesis, 30)] {
        for index in 0..8 {
            let game = Game::new(family.scenario(sites, 5, index)).unwrap();
            let winners = [on(1), on(2), Options { memory: 1 << 19, ..on(1) }]
                .map(|options| certified(&game, &mut recording(&game, &options), &game.start()).winner);
            let quick = Prover::new(&game, &on(1)).decide(&game.start(), &Allowance::default()).unwrap();
            assert_eq!(winners, [quick.winner; 3]);
        }
    }
}

#[test]
fn markets_wider_than_a_word_are_certified() {
    for sites in [70, 300] {
        let searched = (0..).map(|index| Game::new(Family::Thesis.scenario(sites, 5, index)).unwrap()).filter(|game| {
            let mut prover = Prover::new(game, &on(1));
            prover.decide(&game.start(), &Allowance::default().with_nodes(300)).is_some() && prover.nodes() > 10
        });
        for game in searched.take(2) {
            certified(&game, &mut recording(&game, &on(1)), &game.start());
        }
    }
}

#[test]
fn a_bundle_of_thousands_of_sites_needs_little_stack() {
    let mut scenario = Scenario::default();
    scenario.sites.extend((0..4000u64).map(|i| Site::new(format!("s{i}"), 10u64.into(), (1 + i % 2).into())));
    (scenario.target, scenario.purse_mut(Firm::Us).cash) = (5900u64.into(), 39_000u64.into());
    let game = Game::new(scenario).unwrap();
    let prove =
        move || Prover::new(&game, &on(1)).decide(&game.start(), &Allowance::default()).unwrap().bundle.unwrap();
    assert_eq!(std::thread::Builder::new().stack_size(1 << 20).spawn(prove).unwrap().join().unwrap().len(), 3900);
}

#[test]
fn node_counts_repeat_on_one_thread() {
    let game = Game::new(Family::Market.scenario(16, 5, 0)).unwrap();
    let nodes = [1, 2].map(|_| {
        let mut prover = Prover::new(&game, &on(1));
        prover.decide(&game.start(), &Allowance::default()).unwrap();
        prover.nodes()
    });
    assert_eq!(nodes[0], nodes[1]);
}

/// Whether the winner wins after each bundle that the loser, who is to move, may have hidden.
fn holds(game: &Game, market: &Market<1>, position: &Position, claim: &Claim<1>, judge: &mut BruteForce) -> bool {
    let is_idle = market.endings.max_passes().is_none() && market.has_passed_too_often(claim);
    let mut hidden = game.bundles(position).filter(|bundle| market.ranked(bundle).is_subset(&claim.sites.hideable));
    hidden.all(|bundle| {
        is_idle && bundle.is_empty() || judge.winner(&game.after(position, &bundle)) == claim.sites.winner
    })
}

#[test]
fn the_endgame_agrees_with_brute_force_with_any_table_and_any_sites_barred() {
    let mut results = [0; 2];
    for seed in 0..5000 {
        let game = any_game(seed, if seed % 16 < 2 { 8 } else { 6 });
        let memory = if seed % 4 < 2 { 1 << 24 } else { 1 << 11 };
        let market = Market::<1>::new(&game);
        let board = Board::new(&market, Scores::default(), memory).unwrap();
        let (mut work, mut judge) = (Endgame::default(), BruteForce::new(&game));
        let mut r = ChaCha8Rng::seed_from_u64(seed);
        for position in walk(&game, seed).iter().chain(&walk(&game, seed + 1)) {
            // A search that is cut off must leave nothing false behind.
            for (firm, nodes) in Firm::BOTH.into_iter().flat_map(|firm| [(firm, r.random_range(0..8)), (firm, 1 << 20)])
            {
                let found =
                    market.endgame(&board, &market.claim(position, firm), nodes, &mut work, &mut Notes::default());
                assert!(found.map_or(nodes < 8, |holds| holds == (judge.winner(position) == firm)), "seed {seed}");
            }
            let mut claim = market.claim(position, position.mover().other());
            claim.sites.hideable = claim.sites.hideable.iter().filter(|_| r.random_bool(0.6)).collect();
            let expected = holds(&game, &market, position, &claim, &mut judge);
            assert_eq!(
                market.endgame(&board, &claim, 1 << 20, &mut work, &mut Notes::default()),
                Some(expected),
                "seed {seed}"
            );
            results[usize::from(expected)] += 1;
        }
    }
    assert!(results.iter().all(|&count| count > 1000), "{results:?}");
}

#[test]
fn an_endgame_result_holds_for_every_cash_and_target_within_its_slack() {
    let (mut shared_nodes, mut fresh_nodes) = (0, 0);
    for seed in 0..700 {
        let game = Game::new(changed(any_game(seed, 6).scenario().clone(), |it| it.goal = Goal::Reach)).unwrap();
        let (mut market, mut shared, r) =
            (Market::<1>::new(&game), Endgame::default(), &mut ChaCha8Rng::seed_from_u64(seed));
        let board = Board::new(&market, Scores::default(), 1 << 24).unwrap();
        for target in [0, 2, -1, -3, 1].map(|more| game.target() + more).into_iter().filter(|&target| target > 0) {
            let Some(game) = lists::aimed(&game, target).filter(|game| game.outcome(&game.start()).is_none()) else {
                continue;
            };
            let mut judge = BruteForce::new(&game);
            market.endings = *game.model().endings();
            for _ in 0..5 {
                let richer =
                    |now: Position, firm| now.with_cash(firm, (now.cash(firm) + r.random_range(-3..=3)).max(0));
                let position = Firm::BOTH.into_iter().fold(game.start(), richer);
                let (claim, mut fresh) = (market.claim(&position, Firm::Us), Endgame::default());
                for endgame in [&mut shared, &mut fresh] {
                    let found = market.endgame(&board, &claim, 1 << 20, endgame, &mut Notes::default());
                    assert_eq!(found, Some(judge.winner(&position) == Firm::Us), "seed {seed}");
                }
                fresh_nodes += fresh.nodes();
            }
        }
        shared_nodes += shared.nodes();
    }
    assert!(2 * shared_nodes < fresh_nodes, "{shared_nodes} {fresh_nodes}");
}

#[test]
fn the_endgame_agrees_with_certificates_in_games_too_large_for_brute_force() {
    for (family, sites) in [(Family::Market, 12), (Family::Slow, 9), (Family::Thesis, 16)] {
        for index in 0..24 {
            let mut scenario = family.scenario(sites, 9, index);
            (scenario.max_passes, scenario.horizon) =
                [(None, None), (Some(3), None), (None, Some(7))][index as usize % 3];
            let game = Game::new(scenario).unwrap();
            let winner = certified(&game, &mut without_endgame(&game, &on(1)), &game.start()).winner;
            let market = super::Guide::<1>::new(&game, &on(1));
            let board = market.board.as_ref().unwrap();
            let found = market.endgame(
                board,
                &market.claim(&game.start(), Firm::Us),
                1 << 30,
                &mut Endgame::default(),
                &mut Notes::default(),
            );
            assert_eq!(found, Some(winner == Firm::Us), "{family:?} {index}");
        }
    }
}

#[test]
fn the_gain_bound_is_the_best_bundle_or_more() {
    let mut scratch = Scratch::<1>::default();
    for_small_games(6000, |game, market, position, _| {
        let mover = position.mover();
        let best = game.bundles(position).map(|bundle| game.after(position, &bundle).gain(mover)).max().unwrap();
        for slack in [0, 3] {
            let bound = market.hidden_gain(&market.claim(position, mover.other()), slack, &mut scratch.items).gain();
            assert!(position.gain(mover) + bound >= best);
            assert!(
                !game.model().has(Property::DisjointBonuses)
                    || market.terms.is_some() && slack > 0
                    || position.gain(mover) + bound <= best + 3 * slack
            );
        }
    });
}

#[test]
fn a_race_or_a_forfeit_that_is_won_on_paper_is_won() {
    let (mut scratch, mut wins) = (Scratch::default(), [0; 2]);
    for_small_games(6000, |game, market, position, judge| {
        for (firm, order) in Firm::BOTH
            .into_iter()
            .flat_map(|firm| [Order::BestFirst, Order::CheapestFirst, Order::BlockFirst].map(|order| (firm, order)))
        {
            let claim = market.claim(position, firm);
            let races = market.race(&claim, order, &mut scratch.items, &mut scratch.curves).is_ok();
            if races || market.forfeits(&claim) {
                wins[usize::from(races)] += 1;
                assert_eq!(judge.winner(position), firm);
            }
            if races && firm == position.mover() {
                let bundle = match market.terms {
                    None => {
                        market.unranked(market.racing_bundle(&claim, order, &mut scratch.items, &mut scratch.curves))
                    }
                    Some(_) => SiteSet::new(),
                };
                assert_eq!(judge.winner(&game.play(position, &bundle).unwrap()), firm);
            }
        }
    });
    assert!(wins.iter().all(|&count| count > 100), "{wins:?}");
}

#[test]
fn a_bundle_that_wins_with_a_dominated_site_wins_with_the_better_one() {
    let mut swaps = 0;
    for_small_games(3000, |game, market, position, judge| {
        let mover = position.mover();
        let claim = market.claim(position, mover.other());
        for bundle in game.bundles(position).map(|bundle| market.ranked(&bundle)) {
            for better in (claim.sites.hideable - bundle).iter() {
                for worse in market.dominated(&claim.sites, better, bundle).iter() {
                    let mut swapped = bundle.with(better);
                    swapped.remove(worse);
                    let [before, after] = [bundle, swapped]
                        .map(|bundle| judge.winner(&game.play(position, &market.unranked(bundle)).unwrap()));
                    assert!(before != mover || after == mover);
                    swaps += 1;
                }
            }
        }
    });
    assert!(swaps > 1000);
}

#[test]
fn a_win_holds_in_every_position_that_it_covers() {
    let mut covered = 0;
    for seed in 0..300 {
        let game = any_game(seed, 5);
        let (market, mut judge) = (Market::<1>::new(&game), BruteForce::new(&game));
        let positions: Vec<_> = (0..20).flat_map(|walker| walk(&game, walker)).collect();
        let claims = |position| Firm::BOTH.map(|firm| (market.claim(position, firm), judge.winner(position) == firm));
        let claims: Vec<_> = positions.iter().flat_map(claims).collect();
        for (proved, _) in claims.iter().filter(|(_, is_won)| *is_won) {
            for (other, is_won) in claims.iter().filter(|(other, _)| other.sites == proved.sites && other != proved) {
                if market.covers(proved.sites.winner, &proved.money, &other.money) {
                    assert!(is_won, "seed {seed}");
                    covered += 1;
                }
            }
        }
    }
    assert!(covered > 1000);
}

#[test]
fn a_move_in_a_claim_with_nothing_hidden_is_the_turn_of_the_rules() {
    for_small_games(3000, |game, market, position, _| {
        let (mover, claim) = (position.mover(), market.claim(position, position.mover()));
        for bundle in game.bundles(position) {
            let next = game.after(position, &bundle);
            let found = *market.buy(&claim, market.ranked(&bundle), &GainBound::nothing(&claim)).after();
            match (found, game.outcome(&next)) {
                (After::Open(found), None) => assert_eq!(found, market.claim(&next, mover)),
                (After::Won, Some(outcome)) => assert_eq!(outcome.winner, mover),
                (After::Lost, Some(outcome)) => assert_eq!(outcome.winner, mover.other()),
                other => panic!("{other:?} after {bundle:?} in {position:?} of {:?}", game.scenario()),
            }
        }
    });
}

#[test]
fn the_fallback_agrees_with_brute_force_for_any_target_and_table_and_after_a_break() {
    for seed in 0..400 {
        let game = any_game(seed, 5);
        let mut prover = Prover::fallback(&game, &Options { memory: 1 << [26, 21][seed as usize % 2], ..on(1) });
        for target in [game.target(), game.target() + 2] {
            let aimed = Game::new(changed(game.scenario().clone(), |it| it.target = game.amount(target))).unwrap();
            if aimed.amount(1) != game.amount(1) || game.scenario().rival_target == Some(game.scenario().target) {
                continue;
            }
            let mut judge = BruteForce::new(&aimed);
            prover.set_target(target);
            for position in walk(&aimed, seed) {
                prover.decide(&position, &Allowance::default().with_nodes(seed % 20));
                let verdict = prover.decide(&position, &Allowance::default()).unwrap();
                assert_eq!(verdict.winner, judge.winner(&position), "seed {seed}");
                let next = verdict.bundle.map(|bundle| judge.winner(&aimed.play(&position, &bundle).unwrap()));
                assert_eq!(next, (verdict.winner == position.mover()).then_some(verdict.winner), "seed {seed}");
            }
        }
    }
}
