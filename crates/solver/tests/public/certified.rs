//! Certificates of ranges: each proves exactly what was said, and none can be made to prove what is false.

use landgrab_game::{Amount, Firm, Game, Position};
use landgrab_proof::{Conclusion, check};
use landgrab_solver::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::advice::{ask, games, nodes, true_value};
use crate::common::{BruteForce, any_cases, changed};
use crate::forgery::{neighbour, some_position};
use crate::lemmas::body;

fn conclusion(game: &Game, position: &Position, certificate: &Certificate) -> Conclusion {
    let checked = check(game, position, certificate.to_bytes().unwrap().as_slice());
    checked.unwrap_or_else(|why| panic!("{why:?} {:?} {position:?}", game.scenario())).conclusion
}

fn ends(game: &Game, conclusion: &Conclusion) -> [Option<Amount>; 2] {
    let ends = match *conclusion {
        Conclusion::Value { lower, upper, .. } | Conclusion::Advice { lower, upper, .. } => [lower, upper].map(Some),
        Conclusion::Budget { lower, upper, .. } => [lower, upper],
        _ => panic!("{conclusion:?}"),
    };
    ends.map(|end| end.map(|units| game.amount(units)))
}

#[track_caller]
fn assert_true(game: &Game, position: &Position, conclusion: &Conclusion) {
    let value = |position: &Position| Amount::from(true_value(game, position));
    let winner = |position: &Position| BruteForce::new(game).winner(position);
    let with_cash = |cash: i64| winner(&position.with_cash(Firm::Us, cash.into()));
    let holds = match *conclusion {
        Conclusion::Winner(firm) => winner(position) == firm,
        Conclusion::Value { lower, upper, ref opening, .. } => {
            let secured = opening.as_ref().map_or(position.clone(), |bundle| game.after(position, bundle));
            game.amount(lower) <= value(&secured) && value(position) <= game.amount(upper)
        }
        Conclusion::Budget { lower, upper, .. } => {
            let too_little = lower.map_or(1 << 20, |lower| lower - 1);
            (too_little < 0 || with_cash(too_little) == Firm::Rival)
                && upper.is_none_or(|cash| with_cash(cash) == Firm::Us)
        }
        Conclusion::Advice { lower, upper, ref opening, .. } => {
            let repeats = game.pass_repeats(position) && game.scenario().horizon.is_none();
            let after = game.bundles(position).skip(repeats.into()).map(|bundle| game.after(position, &bundle));
            let best = after.filter(|after| winner(after) == Firm::Us).map(|after| value(&after)).max().unwrap();
            let chosen = game.play(position, opening).unwrap();
            winner(&chosen) == Firm::Us && game.amount(lower) <= value(&chosen) && best <= game.amount(upper)
        }
        _ => false,
    };
    assert!(holds, "{conclusion:?} {:?} {position:?}", game.scenario());
}

#[test]
fn a_certificate_is_of_exactly_the_range_given_at_any_limit() {
    for (index, (game, position)) in games(500, 5).enumerate() {
        let limit = [None, Some(0), None, Some(3), None, Some(12), Some(40)][index % 7];
        let mut given = Vec::new();
        let (value, certificate) = ask(&game, &position).value_certified(&nodes(limit), Job::default()).unwrap();
        given.push(([value.lower, value.upper].map(Some), certificate));
        let (advice, certificate) = ask(&game, &position).advise_certified(&nodes(limit), Job::default());
        given.push(([advice.floor, advice.ceiling].map(Some), certificate));
        if !game.scenario().no_target {
            let (cash, certificate) = ask(&game, &position).budget_certified(&nodes(limit), Job::default()).unwrap();
            given.push(([cash.lower, cash.upper], certificate));
        }
        for (range, certificate) in given {
            let found = conclusion(&game, &position, &certificate);
            assert_eq!(ends(&game, &found), range, "case {index}: {found:?}");
            assert!(limit.is_some() || range[0] == range[1], "case {index}: {found:?}");
            assert_true(&game, &position, &found);
        }
    }
}

#[test]
fn where_the_richest_bundle_loses_the_certificate_compares_the_winning_ones() {
    let is_costly = |(game, position): &(Game, Position)| {
        let is_race = game.model().endings().races(Firm::Rival) || game.scenario().max_passes.is_some();
        let mut analysis = ask(game, position);
        is_race && analysis.advise(&nodes(None)).ceiling < analysis.value(&nodes(None)).upper
    };
    let cases: Vec<_> = any_cases(4000, 5).filter(is_costly).take(3).collect();
    assert_eq!(cases.len(), 3);
    for (game, position) in cases {
        let (advice, certificate) = ask(&game, &position).advise_certified(&nodes(None), Job::default());
        let found = conclusion(&game, &position, &certificate);
        assert!(matches!(&found, Conclusion::Advice { opening, .. } if Some(opening) == advice.buy.as_ref()));
        assert_eq!(ends(&game, &found), [Some(advice.floor); 2]);
        assert_eq!(advice.floor, advice.ceiling);
        assert_true(&game, &position, &found);
        let (file, r) = (certificate.to_bytes().unwrap(), &mut ChaCha8Rng::seed_from_u64(0));
        for other in (0..100).map(|_| neighbour(&game, r)).filter(|_| position == game.start()) {
            check(&other, &other.start(), file.as_slice())
                .iter()
                .for_each(|it| assert_true(&other, &other.start(), &it.conclusion));
        }
    }
}

#[test]
fn both_ends_of_larger_markets_are_certified_on_any_threads() {
    let families =
        [(Family::Market, 24), (Family::Market, 100), (Family::Slow, 16), (Family::Pipeline, 40), (Family::Deals, 40)];
    for (index, (family, sites)) in families.repeat(2).into_iter().enumerate() {
        let game = Game::new(family.scenario(sites, 6, index as u64)).unwrap();
        let options = changed(nodes(Some(20_000)), |it| (it.threads, it.memory) = (1 + index % 2, 1 << 22));
        let job = changed(Job::default(), |it| it.folder = Some(std::env::temp_dir()));
        let (value, certificate) = ask(&game, &game.start()).value_certified(&options, job).unwrap();
        assert_eq!(ends(&game, &conclusion(&game, &game.start(), &certificate)), [value.lower, value.upper].map(Some));
        assert!(value.lower.to_f64() > 0.4 * value.upper.to_f64(), "{family:?} {value:?}");
    }
}

/// `body` as a file of version 3, with true checksums.
fn sealed(body: &[u8]) -> Vec<u8> {
    let checksum = crc32fast::hash(body).to_le_bytes();
    [b"landgrab proof\n\x03".as_slice(), &(body.len() as u32).to_le_bytes(), &checksum, body, &[0; 4], &checksum]
        .concat()
}

#[test]
fn a_certificate_that_is_moved_or_altered_never_proves_a_false_range() {
    let (mut accepted, mut refused) = (0, 0);
    for (seed, (game, position)) in any_cases(250, 4).enumerate() {
        let (r, options) = (&mut ChaCha8Rng::seed_from_u64(seed as u64), nodes(None));
        let certificates = [
            ask(&game, &position).value_certified(&options, Job::default()).unwrap().1,
            ask(&game, &position).budget_certified(&options, Job::default()).unwrap().1,
            ask(&game, &position).advise_certified(&options, Job::default()).1,
        ];
        for file in certificates.map(|certificate| certificate.to_bytes().unwrap()) {
            assert_eq!(sealed(body(&file)), file);
            for round in 0..16 {
                let (mut bytes, other) = (body(&file).to_vec(), neighbour(&game, r));
                let (game, position) =
                    if round % 2 == 0 { (&other, some_position(&other, r)) } else { (&game, position.clone()) };
                for _ in 0..round % 4 {
                    let at = r.random_range(0..bytes.len());
                    bytes[at] ^= 1 << r.random_range(0..4);
                }
                match check(game, &position, sealed(&bytes).as_slice()) {
                    Ok(checked) => {
                        assert_true(game, &position, &checked.conclusion);
                        accepted += 1;
                    }
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(accepted > 1000 && refused > 1000, "{accepted} {refused}");
}
