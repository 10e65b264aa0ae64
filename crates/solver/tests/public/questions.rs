use std::collections::HashSet;

use landgrab_game::{Amount, Firm, Game, Goal, Position, Scenario, SiteSet};
use landgrab_solver::*;

use crate::common::{BruteForce, any_cases, any_game, changed, game_with_terms, small_game};

fn options() -> Options {
    changed(Options::default(), |it| it.threads = 1)
}

fn with_rules(game: &Game, change: impl FnOnce(&mut Scenario)) -> Game {
    Game::new(changed(game.scenario().clone(), change)).unwrap()
}

fn winner(game: &Game, position: &Position) -> Firm {
    BruteForce::new(game).winner(position)
}

fn units(game: &Game, amount: Amount) -> i128 {
    amount.checked_div(game.amount(1)).unwrap().numerator() as i128
}

fn check_threshold(game: &Game, position: &Position, firm: Firm, found: &Threshold) {
    let mut judge = BruteForce::new(game);
    let most = game.model().outlay(firm, position.free()).into();
    let least = (0..=most).find(|&cash| judge.winner(&position.with_cash(firm, cash)) == firm);
    let least = least.map(|cash| game.amount(cash));
    assert_eq!((found.lower, found.upper), (least, least), "{:?}", game.scenario());
}

#[test]
fn value_is_the_largest_target_that_we_reach_and_its_opening_secures_it() {
    for (game, position) in any_cases(300, 6) {
        let found = value(&game, &position, &options());
        let aiming = |target: Amount| {
            with_rules(&game, |rules| (rules.goal, rules.max_passes, rules.target) = (Goal::Reach, None, target))
        };
        // The small games' gains are whole numbers.
        let (reached, missed) = (aiming(found.lower), aiming(found.lower.checked_add(1.into()).unwrap()));
        let aimless = value(&with_rules(&game, |rules| rules.no_target = true), &position, &options());
        assert_eq!((aimless.lower, aimless.upper), (found.lower, found.upper), "{:?}", game.scenario());
        assert!(found.is_exact());
        assert_eq!([winner(&reached, &position), winner(&missed, &position)], Firm::BOTH, "{:?}", game.scenario());
        assert_eq!(found.opening.is_some(), position.mover() == Firm::Us && missed.outcome(&position).is_none());
        if let Some(opening) = found.opening {
            assert_eq!(winner(&reached, &missed.play(&position, &opening).unwrap()), Firm::Us);
        }
    }
}

#[test]
fn budget_is_the_least_cash_that_wins() {
    for (game, position) in any_cases(300, 6) {
        check_threshold(&game, &position, Firm::Us, &budget(&game, &position, &options()));
    }
}

#[test]
fn openings_are_all_proved_and_wins_come_soonest_and_cheapest_first() {
    for (game, position) in any_cases(240, 5) {
        let (mover, mut judge) = (position.mover(), BruteForce::new(&game));
        let all = openings(&game, &position, None, &options());
        let listed: HashSet<SiteSet> = all.openings.iter().map(|opening| opening.buy.clone()).collect();
        assert!(all.complete && listed.len() == all.openings.len() && listed == game.bundles(&position).collect());
        for opening in &all.openings {
            let after = game.after(&position, &opening.buy);
            assert_eq!((opening.winner, opening.proved), (judge.winner(&after), true), "{:?}", game.scenario());
            assert_eq!(opening.reply.is_some(), game.outcome(&after).is_none());
            if let Some(reply) = &opening.reply {
                assert_eq!(judge.winner(&game.play(&after, reply).unwrap()), opening.winner);
            }
            let wins_within = |turns: &u64| {
                winner(&with_rules(&game, |rules| rules.horizon = Some(position.turns(Firm::Us) + turns)), &after)
                    == Firm::Us
            };
            let ours = mover == Firm::Us && opening.winner == Firm::Us;
            assert_eq!(opening.within, ours.then(|| (1..).find(wins_within).unwrap()), "{:?}", game.scenario());
        }
        let order = |o: &Opening| (o.winner != mover, o.within, o.within.map(|_| game.price(&o.buy)));
        assert!(all.openings.iter().map(order).is_sorted());
        let best = openings(&game, &position, Some(2), &options());
        assert!(best.openings.iter().map(order).eq(all.openings.iter().take(2).map(order)), "{:?}", game.scenario());
        assert_eq!(best.complete, listed.len() <= 2);
    }
}

/// The scenario with its costs and gains multiplied by these percentages, in exact fractions.
fn shocked(scenario: &Scenario, costs: i32, gains: i32) -> Game {
    let times = |amount: &mut Amount, percent: i32| {
        *amount = amount.checked_mul(Amount::ratio((100 + percent) as u128, 100).unwrap()).unwrap();
    };
    let mut scenario = scenario.clone();
    scenario.sites.iter_mut().for_each(|site| times(&mut site.cost, costs));
    scenario.sites.iter_mut().for_each(|site| times(&mut site.gain, gains));
    scenario.sites.iter_mut().flat_map(|site| &mut site.rival_cost).for_each(|cost| times(cost, costs));
    scenario.sites.iter_mut().flat_map(|site| &mut site.rival_gain).for_each(|gain| times(gain, gains));
    scenario.bonuses.iter_mut().for_each(|bonus| times(&mut bonus.gain, gains));
    Game::new(scenario).unwrap()
}

#[test]
fn stress_agrees_with_brute_force() {
    let mut overpaid = 0;
    for game in (0..300).map(|seed| any_game(seed, 5)) {
        let start = game.start();
        let found = stress(
            &game,
            &start,
            &changed(StressOptions::default(), |it| {
                it.samples = 3;
                it.error = 0;
            }),
            &options(),
        );
        assert_eq!((found.winner, found.proved, found.shocks.len()), (winner(&game, &start), true, 12));
        check_threshold(&game, &start, Firm::Rival, &found.rival_cash);
        for shock in &found.shocks {
            let (costs, gains) = if shock.input == Input::Costs { (shock.percent, 0) } else { (0, shock.percent) };
            let other = shocked(game.scenario(), costs, gains);
            assert_eq!((shock.winner, shock.proved), (winner(&other, &other.start()), true));
        }
        let won = if found.winner == Firm::Us { 3 } else { 0 };
        let same = changed(Tally::default(), |it| {
            it.won = won;
            it.lost = 3 - won;
        });
        assert_eq!((found.samples.best_play, found.samples.opening), (same, found.opening.as_ref().map(|_| same)));
        if let Some((overpay, opening)) = found.overpay.zip(found.opening) {
            let wins = |extra: &i128| {
                let poorer = start.with_cash(Firm::Us, start.cash(Firm::Us) - extra);
                game.play(&poorer, &opening).is_ok_and(|after| winner(&game, &after) == Firm::Us)
            };
            let most = (0..=start.cash(Firm::Us)).rev().find(wins);
            assert_eq!((Some(units(&game, overpay.lower)), overpay.lower), (most, overpay.upper));
            overpaid += 1;
        }
    }
    assert!(overpaid > 10);
}

#[test]
fn samples_follow_their_seed_and_are_all_counted() {
    let game = Game::new(Family::Market.scenario(6, 1, 0)).unwrap();
    let draw = |seed| {
        stress(
            &game,
            &game.start(),
            &changed(StressOptions::default(), |it| (it.samples, it.error, it.seed) = (30, 50, seed)),
            &options(),
        )
        .samples
    };
    let (samples, total) = (draw(1), |tally: Tally| tally.won + tally.lost + tally.unproved());
    assert_eq!(samples, draw(1));
    assert!((2..5).any(|seed| draw(seed).best_play != samples.best_play));
    assert_eq!([total(samples.best_play), total(samples.opening.unwrap()) + samples.unaffordable], [30, 30]);
    assert!(samples.opening.unwrap().won <= samples.best_play.won);
}

#[test]
fn a_shock_is_proved_only_if_it_is_exact() {
    check_shocks_near_the_limit(small_game, 15);
}

#[test]
fn a_shock_under_deal_terms_is_proved_only_if_it_is_exact() {
    check_shocks_near_the_limit(game_with_terms, 14);
}

/// A site that nobody can afford and that pays nothing changes no winner, however large its price.
fn check_shocks_near_the_limit(draw: fn(u64, usize) -> Game, least_digits: u32) {
    let (mut proved, mut estimated) = (0, 0);
    for seed in 0..80 {
        let mut scenario = draw(seed, 4).scenario().clone();
        scenario.horizon = Some(scenario.horizon.unwrap_or(4));
        let with_white_elephant = |price: u64| {
            let mut scenario = scenario.clone();
            scenario.sites.push(landgrab_game::Site::new("elephant", price.into(), 0.into()));
            scenario
        };
        let price = 2 * 10u64.pow(least_digits + seed as u32 % 4) + 1;
        let game = Game::new(with_white_elephant(price)).unwrap();
        let found = stress(
            &game,
            &game.start(),
            &changed(StressOptions::default(), |it| {
                it.samples = 2;
                it.error = 0;
            }),
            &options(),
        );
        for shock in &found.shocks {
            let (costs, gains) = if shock.input == Input::Costs { (shock.percent, 0) } else { (0, shock.percent) };
            let other = shocked(&with_white_elephant(100_000), costs, gains);
            assert!(!shock.proved || shock.winner == winner(&other, &other.start()), "seed {seed}: {shock:?}");
            *(if shock.proved { &mut proved } else { &mut estimated }) += 1;
        }
        let Tally { won, lost, .. } = found.samples.best_play;
        assert_eq!([won, lost][found.winner.index()], 2, "samples with no error are the game itself");
    }
    assert!(proved >= 600 && estimated > 0, "{proved} proved, {estimated} estimated");
}

#[test]
fn passes_before_the_question_make_no_stalemate() {
    let mut idle = 0;
    for (seed, passes) in (0..1800).flat_map(|seed| [(seed, 1), (seed, 2)]) {
        let game = any_game(seed, 5);
        if game.passes_to_end(&game.start()).is_some_and(|turns| turns <= passes) {
            continue;
        }
        let start = game.after_passes(&game.start(), passes);
        let found = solve(&game, &start, &options());
        let end = game.outcome_since(&start, &game.after_line(&start, &found.line)).unwrap();
        assert_eq!([found.winner, end.winner], [winner(&game, &start); 2], "seed {seed}");
        assert_eq!(found.line.turns() == 0, game.outcome(&start).is_some(), "seed {seed}");
        idle += usize::from(game.outcome_in_play(&start) != game.outcome(&start));
    }
    assert!(idle > 50);
}
