use landgrab_game::{Amount, Cap, Firm, Game, Goal, Position, SiteSet};
use landgrab_solver::*;

use crate::common::{BruteForce, any_cases, changed, replay};

pub fn nodes(limit: Option<u64>) -> Options {
    changed(Options::default(), |it| (it.threads, it.time_limit, it.node_limit) = (1, None, limit))
}

pub fn ask(game: &Game, position: &Position) -> Analysis {
    Analysis::new(game.clone(), position.clone())
}

/// The same units and positions, with only our gain to play for. The small games' gains are whole numbers.
fn aiming(game: &Game, target: u64) -> Game {
    Game::new(changed(game.scenario().clone(), |rules| {
        (rules.goal, rules.max_passes, rules.no_target, rules.target) = (Goal::Reach, None, false, target.into());
        rules.rival_target = Some(game.amount(1));
    }))
    .unwrap()
}

fn secures(game: &Game, position: &Position, gain: u64) -> bool {
    BruteForce::new(&aiming(game, gain)).winner(position) == Firm::Us
}

pub fn true_value(game: &Game, position: &Position) -> u64 {
    (1..200).collect::<Vec<u64>>().partition_point(|&gain| secures(game, position, gain)) as u64
}

/// Every third game has no target.
pub fn games(count: u64, sites: usize) -> impl Iterator<Item = (Game, Position)> {
    any_cases(count, sites).enumerate().map(|(index, (game, position))| {
        let aimless = Game::new(changed(game.scenario().clone(), |rules| rules.no_target = true)).unwrap();
        (if index % 3 == 0 && aimless.amount(1) == game.amount(1) { aimless } else { game }, position)
    })
}

#[test]
fn advice_is_the_best_of_the_bundles_that_compete() {
    let (mut held_back, mut on_the_mark, mut all) = (0, 0, 0);
    // The best bundle seldom loses where another wins, so such games are sought out.
    let is_held_back = |(game, position): &(Game, Position)| {
        game.scenario().goal == Goal::Race
            && ask(game, position).advise(&nodes(None)).ceiling < value(game, position, &nodes(None)).lower
    };
    for (game, position) in games(300, 5).chain(any_cases(2500, 6).filter(is_held_back)) {
        let (found, rules) = (ask(&game, &position).advise(&nodes(None)), game.scenario());
        let mut judge = BruteForce::new(&game);
        let winner = (!rules.no_target).then(|| judge.winner(&position));
        assert_eq!((found.winner, found.proved), (winner, winner.is_some()), "{rules:?}");
        let mut best = true_value(&game, &position);
        assert_eq!(found.buy.is_some(), position.mover() == Firm::Us && game.outcome(&position).is_none());
        if let Some(buy) = &found.buy {
            let repeats = game.pass_repeats(&position) && rules.horizon.is_none() && game.perft(&position, 1) > 1;
            let competes =
                |bundle: &SiteSet| winner != Some(Firm::Us) || judge.winner(&game.after(&position, bundle)) == Firm::Us;
            let bundles: Vec<_> = game.bundles(&position).skip(repeats.into()).filter(competes).collect();
            let value = |bundle: &SiteSet| true_value(&game, &game.after(&position, bundle));
            let most = std::mem::replace(&mut best, bundles.iter().map(value).max().unwrap());
            assert!(bundles.contains(buy) && value(buy) == best, "{rules:?}");
            assert_eq!(found.line.first().as_ref(), Some(buy));
            held_back += u32::from(best < most);
        }
        assert_eq!([found.floor, found.expected, found.ceiling], [best.into(); 3], "{rules:?}");
        assert!(found.is_exact() && found.against_naive >= found.expected);

        let endless = aiming(&game, 1000);
        let end = replay(&endless, &position, &found.line, |_| ());
        assert!(endless.outcome_since(&position, &end).is_some(), "{rules:?}");
        (on_the_mark, all) = (on_the_mark + u32::from(game.amount(end.gain(Firm::Us)) == found.expected), all + 1);
        let now = found.buy.iter().fold(position.clone(), |now, buy| game.after(&now, buy));
        for Reply { rival, ours, expected, .. } in &found.playbook {
            let next = endless.play(&now, rival).unwrap();
            let last = ours.as_ref().map_or(next.clone(), |ours| endless.play(&next, ours).unwrap());
            let is_open = game.outcome(&now).is_none() && game.outcome(&next).is_none();
            assert!(winner != Some(Firm::Us) || !is_open || judge.winner(&last) == Firm::Us, "{rules:?}");
            assert!(*expected >= found.expected);
        }
    }
    assert!(held_back > 0 && on_the_mark * 100 > all * 98, "{held_back}, {on_the_mark} of {all}");
}

#[test]
fn losses_and_walk_away_prices_are_exact_in_small_markets() {
    let (mut lost, mut refused) = (0, 0);
    for (index, (game, position)) in games(120, 5).enumerate() {
        let found = ask(&game, &position).sites(&changed(nodes(None), |it| it.threads = 1 + index % 2));
        let (value, rules) = (true_value(&game, &position), game.scenario());
        assert!(found.sites.iter().map(|row| row.site).eq(position.free().iter()));
        for row in found.sites {
            let cap = changed(Cap::new(0, vec![row.site]), |cap| cap.firm = Some(Firm::Us));
            let without = true_value(&Game::new(changed(rules.clone(), |it| it.caps.push(cap))).unwrap(), &position);
            let cash = position.cash(Firm::Us);
            let will_do = |&outlay: &i128| {
                let paid = position.with_cash(Firm::Us, cash + i128::from(game.costs()[row.site]) - outlay);
                let mut bundles = game.bundles(&paid).filter(|bundle| bundle.contains(row.site));
                paid.mover() == Firm::Us && bundles.any(|bundle| secures(&game, &game.after(&paid, &bundle), without))
            };
            let loan = rules.sites[row.site].gain.checked_mul(rules.us.leverage).unwrap();
            let price = (0..=cash).rev().find(will_do).and_then(|outlay| game.amount(outlay).checked_add(loan));
            assert_eq!(
                (row.loss, row.walk_away, row.exact),
                ((value - without).into(), price, true),
                "{row:?} {rules:?}"
            );
            (lost, refused) = (lost + u32::from(without < value), refused + u32::from(price.is_none()));
        }
    }
    assert!(lost > 100 && refused > 100, "{lost} {refused}");
}

#[test]
fn under_any_limit_the_range_is_true_and_holds_the_estimate() {
    for ((game, position), limit) in games(150, 6).zip([0, 5, 40, 400].into_iter().cycle()) {
        let mut analysis = ask(&game, &position);
        let found =
            if limit == 40 { analysis.advise_by_estimate(&nodes(None)) } else { analysis.advise(&nodes(Some(limit))) };
        let after = found.buy.iter().fold(position.clone(), |now, buy| game.play(&now, buy).unwrap());
        let truth = Amount::from(true_value(&game, &after));
        assert!([found.floor, truth, found.ceiling].is_sorted(), "{found:?} {:?}", game.scenario());
        assert!([found.floor, found.expected, found.ceiling].is_sorted());
        assert!(!found.proved || found.winner == Some(BruteForce::new(&game).winner(&after)));
        let [rough, exact] = [analysis.sites(&nodes(Some(limit))), ask(&game, &position).sites(&nodes(None))];
        for (rough, exact) in rough.sites.iter().zip(&exact.sites).filter(|(rough, _)| rough.exact) {
            assert_eq!((rough.loss, rough.walk_away), (exact.loss, exact.walk_away));
        }
    }
}

fn deals(sites: usize, index: u64) -> Game {
    Game::new(Family::Deals.scenario(sites, 5, index)).unwrap()
}

#[test]
fn the_estimate_is_near_the_value_and_repeats() {
    let mut error = 0.0;
    for game in (0..8).map(|index| deals(14, index)) {
        let [found, again] = [(); 2].map(|()| ask(&game, &game.start()).advise_by_estimate(&nodes(Some(60_000))));
        assert_eq!(found, again);
        error += (found.expected.to_f64() / value(&game, &game.start(), &nodes(None)).lower.to_f64() - 1.0).abs() / 8.0;
    }
    assert!(error < 0.015, "{error}");
}

#[test]
fn in_a_large_market_a_rich_site_matters_and_a_poor_one_does_not() {
    let mut rules = deals(48, 0).scenario().clone();
    let plain = |site: &usize| rules.sites[*site].from_turn.is_none() && deals(48, 0).start().free().contains(*site);
    let [rich, poor] = <[usize; 2]>::try_from((0..48).filter(plain).take(2).collect::<Vec<_>>()).unwrap();
    (rules.sites[rich].cost, rules.sites[rich].gain) = (3000.into(), 900.into());
    (rules.sites[poor].cost, rules.sites[poor].gain) = (3000.into(), 10.into());
    let game = Game::new(rules).unwrap();
    // The lower limit leaves only the going prices.
    for limit in [30_000, 600_000] {
        let found = ask(&game, &game.start()).sites(&nodes(Some(limit)));
        let [rich, poor] = [rich, poor].map(|site| found.sites.iter().find(|row| row.site == site).unwrap());
        assert!(found.sites.iter().all(|row| row.loss <= rich.loss) && !rich.exact);
        assert!(rich.turn == Some(1) && rich.walk_away > Some(3000.into()) && rich.substitute.is_some(), "{rich:?}");
        assert!(poor.turn.is_none() && poor.walk_away < Some(1500.into()), "{poor:?}");
        assert!(poor.loss.to_f64() < rich.loss.to_f64() / 10.0, "{poor:?} {rich:?}");
    }
}

#[test]
fn walk_away_prices_from_the_going_prices_are_near_those_of_a_search() {
    for family in [Family::Market, Family::Pipeline, Family::Deals] {
        let mut rules = family.scenario(48, 11, 0);
        rules.no_target = true;
        let game = Game::new(rules).unwrap();
        let [priced, searched] = [30_000, 600_000].map(|limit| ask(&game, &game.start()).sites(&nodes(Some(limit))));
        let error = |(priced, searched): (&SiteWorth, &SiteWorth)| {
            let more = priced.walk_away.map_or(0.0, |price| price.to_f64()) - searched.walk_away?.to_f64();
            Some(more / game.scenario().sites[priced.site].cost.to_f64())
        };
        let errors: Vec<_> = priced.sites.iter().zip(&searched.sites).filter_map(error).collect();
        let bias = errors.iter().sum::<f64>() / errors.len() as f64;
        assert!(bias != 0.0 && bias.abs() < 0.25, "{family:?} {bias}");
    }
}

#[test]
fn with_no_target_openings_and_stress_go_by_gain_and_agree_with_the_advice() {
    for (game, position) in
        games(150, 5).filter(|(game, position)| game.scenario().no_target && game.outcome(position).is_none())
    {
        let mut analysis = ask(&game, &position);
        let (advice, found) = (analysis.advise(&nodes(None)), analysis.openings(None, &nodes(None)));
        assert!(found.complete && found.openings.len() as u64 == game.perft(&position, 1));
        for opening in &found.openings {
            let truth = true_value(&game, &game.after(&position, &opening.buy)).into();
            let is_reply = advice.buy.is_none() && advice.playbook.iter().any(|reply| reply.rival == opening.buy);
            assert!(!opening.proved && (is_reply || opening.expected == Some(truth)), "{:?}", game.scenario());
        }
        let stress = analysis.stress(&changed(StressOptions::default(), |it| it.samples = 5), &nodes(None));
        assert_eq!((&stress.opening, stress.expected, stress.proved), (&advice.buy, advice.expected, false));
        assert!(advice.buy.is_none_or(|buy| buy == found.openings[0].buy));
    }
    let game = deals(40, 1);
    let found =
        stress(&game, &game.start(), &changed(StressOptions::default(), |it| it.samples = 20), &nodes(Some(200_000)));
    let gains =
        |input| found.shocks.iter().filter(move |shock| shock.input == input).map(|shock| shock.expected.unwrap());
    let mut rising: Vec<_> = gains(Input::Gains).collect();
    rising.insert(3, found.expected);
    assert!(
        rising.len() == 7 && rising.is_sorted() && gains(Input::Costs).next() > gains(Input::Costs).next_back(),
        "{found:?}"
    );
    let Spread { low, median, high, .. } = found.samples.gains.unwrap();
    assert!(low < median && median < high && low < found.expected && found.expected < high);
}

#[test]
fn estimates_are_the_same_on_any_number_of_threads() {
    let game = deals(44, 2);
    let [one, three] = [1, 3].map(|threads| {
        let (options, mut analysis) =
            (changed(nodes(Some(60_000)), |it| it.threads = threads), ask(&game, &game.start()));
        let advice = analysis.advise_by_estimate(&options);
        let what = changed(StressOptions::default(), |it| it.samples = 6);
        let stress = analysis.stress(&what, &changed(options, |it| it.node_limit = Some(100_000)));
        (advice, stress.shocks, stress.samples)
    });
    assert_eq!(one, three);
}
