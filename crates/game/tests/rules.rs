//! The rules, one at a time, and their shortcuts against playing turn by turn.

use landgrab_game::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Sites as (cost, gain), named s0, s1 and so on.
fn market(sites: &[(u64, u64)], cash: [u64; 2], target: u64) -> Scenario {
    let mut scenario = Scenario::new(target.into());
    (scenario.us.cash, scenario.rival.cash) = (cash[0].into(), cash[1].into());
    for (index, &(cost, gain)) in sites.iter().enumerate() {
        scenario.sites.push(Site::new(format!("s{index}"), cost.into(), gain.into()));
    }
    scenario
}

fn set(sites: &[usize]) -> SiteSet {
    sites.iter().copied().collect()
}

fn play(scenario: &Scenario, turns: &[&[usize]]) -> (Game, Position) {
    let game = Game::new(scenario.clone()).unwrap();
    let end = turns.iter().fold(game.start(), |position, turn| game.play(&position, &set(turn)).unwrap());
    (game, end)
}

fn result(scenario: &Scenario, turns: &[&[usize]]) -> Option<(Firm, Ending)> {
    let (game, end) = play(scenario, turns);
    game.outcome(&end).map(|outcome| (outcome.winner, outcome.ending))
}

#[test]
fn a_turn_pays_first_and_then_collects_gain_and_funding() {
    let mut scenario = market(&[(10, 3), (11, 1)], [10, 0], 99);
    scenario.us.funding = 5.into();
    let (game, after) = play(&scenario, &[&[0]]);
    assert_eq!((after.cash(Firm::Us), after.gain(Firm::Us), after.mover()), (8, 3, Firm::Rival));
    assert_eq!(game.play(&game.start(), &set(&[1])), Err(IllegalTurn::TooDear { price: 11.into(), cash: 10.into() }));
}

#[test]
fn overlapping_bonuses_each_pay_once_and_count_holdings() {
    let mut scenario = market(&[(9, 1), (1, 1), (1, 1), (1, 1)], [2, 1], 9999);
    scenario.sites[0].owner = Some(Firm::Us);
    scenario.bonuses = [(10, vec![0, 1]), (100, vec![0, 1, 2]), (1000, vec![2, 3])]
        .map(|(gain, sites)| Bonus::new(Amount::from(gain), sites))
        .into();
    let (_, start) = play(&scenario, &[]);
    assert_eq!((start.cash(Firm::Us), start.gain(Firm::Us)), (2, 1));
    let (_, end) = play(&scenario, &[&[1, 2], &[3]]);
    assert_eq!(Firm::BOTH.map(|firm| end.gain(firm)), [113, 1]);
}

#[test]
fn amounts_are_exact() {
    let mut scenario = market(&[(0, 0); 3], [0, 0], 1);
    scenario.us.cash = "0.3".parse().unwrap();
    for site in &mut scenario.sites {
        (site.cost, site.gain) = ("0.1".parse().unwrap(), "1/3".parse().unwrap());
    }
    assert_eq!(result(&scenario, &[&[0, 1, 2]]), Some((Firm::Us, Ending::Target)));
}

#[test]
fn the_rival_arriving_ends_a_race_but_not_a_reach() {
    let mut scenario = market(&[(1, 5), (1, 5)], [1, 1], 5);
    scenario.first = Firm::Rival;
    assert_eq!(result(&scenario, &[&[0]]), Some((Firm::Rival, Ending::Target)));
    scenario.goal = Goal::Reach;
    assert_eq!(result(&scenario, &[&[0]]), None);
    assert_eq!(result(&scenario, &[&[0], &[1]]), Some((Firm::Us, Ending::Target)));
}

#[test]
fn endings_are_checked_in_order() {
    assert_eq!(result(&market(&[], [0, 0], 0), &[]), Some((Firm::Us, Ending::Target)));
    let mut scenario = market(&[(1, 1)], [1, 1], 2);
    scenario.horizon = Some(1);
    assert_eq!(result(&scenario, &[&[0]]), Some((Firm::Rival, Ending::SoldOut)));
    assert_eq!(result(&scenario, &[&[]]), Some((Firm::Rival, Ending::Horizon)));
    scenario.max_passes = Some(0);
    assert_eq!(result(&scenario, &[&[]]), Some((Firm::Rival, Ending::Passes)));
}

#[test]
fn a_purchase_starts_the_count_of_passes_again() {
    let mut scenario = market(&[(1, 1), (9, 1)], [1, 0], 2);
    scenario.max_passes = Some(1);
    assert_eq!(result(&scenario, &[&[], &[], &[0]]), None);
    assert_eq!(result(&scenario, &[&[], &[], &[0], &[]]), Some((Firm::Us, Ending::Passes)));
}

#[test]
fn a_stalemate_ends_play_but_not_the_search() {
    let mut scenario = market(&[(1, 1)], [0, 0], 1);
    let ending = |scenario: &Scenario, turns: &[&[usize]]| {
        let (game, end) = play(scenario, turns);
        assert_eq!(game.perft(&end, 3), 1);
        game.outcome_in_play(&end).map(|outcome| (outcome.winner, outcome.ending))
    };
    assert_eq!(ending(&scenario, &[&[]]), None);
    assert_eq!(ending(&scenario, &[&[], &[]]), Some((Firm::Rival, Ending::Stalemate)));
    scenario.rival.funding = "1/100".parse().unwrap();
    assert_eq!(ending(&scenario, &[&[], &[]]), None);
}

#[test]
fn illegal_turns_say_why() {
    let scenario = market(&[(1, 1), (1, 1)], [2, 2], 2);
    let (game, open) = play(&scenario, &[&[0]]);
    assert_eq!(game.play(&open, &set(&[0])), Err(IllegalTurn::Taken { id: "s0".into(), owner: Firm::Us }));
    assert_eq!(game.play(&open, &set(&[7])), Err(IllegalTurn::NoSuchSite(7)));
    let (game, over) = play(&scenario, &[&[0, 1]]);
    assert_eq!(game.play(&over, &set(&[])), Err(IllegalTurn::Over));
    assert_eq!(game.bundles(&over).count(), 0);
}

#[test]
fn scenarios_past_a_limit_are_refused() {
    let refusal = |scenario: &Scenario| Game::new(scenario.clone()).err();
    assert_eq!(refusal(&market(&[(1, 1); MAX_SITES], [0, 0], 1)), None);
    assert_eq!(refusal(&market(&[(1, 1); MAX_SITES + 1], [0, 0], 1)), Some(ScenarioError::TooManySites(4097)));
    let mut scenario = market(&[(1, 1)], [0, 0], 1);
    scenario.bonuses = vec![Bonus::new(1.into(), vec![0]); MAX_BONUSES];
    assert_eq!(refusal(&scenario), None);
    scenario.bonuses.push(Bonus::new(1.into(), vec![0]));
    assert_eq!(refusal(&scenario), Some(ScenarioError::TooManyBonuses(100_001)));
    let most = MAX_UNITS as u64;
    assert_eq!(refusal(&market(&[(most, most)], [most, most], most)), None);
    assert!(matches!(refusal(&market(&[(most, 0), (1, 0)], [0, 0], 1)), Some(ScenarioError::Overflow { .. })));
}

#[test]
fn malformed_markets_are_refused() {
    let mut scenario = market(&[(1, 1), (1, 1)], [0, 0], 1);
    for sites in [vec![], vec![0, 1, 0], vec![2]] {
        scenario.bonuses = vec![Bonus::new(1.into(), sites)];
        assert_eq!(Game::new(scenario.clone()).err(), Some(ScenarioError::BadBonus(0)));
    }
    scenario.sites[1].id = "s0".into();
    assert_eq!(Game::new(scenario).err(), Some(ScenarioError::DuplicateId("s0".into())));
}

#[test]
fn bundles_come_one_at_a_time_from_a_huge_market() {
    let game = Game::new(market(&[(1, 1); MAX_SITES], [4096, 0], 9999)).unwrap();
    assert_eq!(game.bundles(&game.start()).take(1000).map(|bundle| bundle.len()).max(), Some(999));
}

/// The open positions of seeded random games under every rule.
fn open_positions() -> Vec<(Game, Position)> {
    let mut positions = Vec::new();
    for seed in 0..400 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |end: u64| random.random_range(0..end);
        let sites: Vec<_> = (0..1 + below(6)).map(|_| (below(20), below(3))).collect();
        let mut scenario = market(&sites, [below(25), below(25)], 1 + below(12));
        scenario.bonuses.push(Bonus::new(below(4).into(), (0..sites.len()).step_by(2).collect()));
        (scenario.us.funding, scenario.rival.funding) = (below(2).into(), below(2).into());
        scenario.first = Firm::BOTH[below(2) as usize];
        scenario.horizon = (below(2) == 0).then(|| below(12));
        scenario.max_passes = (below(2) == 0).then(|| below(6));
        let game = Game::new(scenario).unwrap();
        let mut position = game.start();
        for _ in 0..8 {
            let bundles: Vec<_> = game.bundles(&position).collect();
            if !bundles.is_empty() {
                positions.push((game.clone(), position.clone()));
                position = game.play(&position, &bundles[below(bundles.len() as u64) as usize]).unwrap();
            }
        }
    }
    positions
}

#[test]
fn shortcuts_over_passes_agree_with_passing_turn_by_turn() {
    for (game, start) in open_positions() {
        let passed: Vec<_> =
            std::iter::successors(Some(start.clone()), |now| Some(game.after(now, &set(&[])))).take(80).collect();
        let first = |holds: &dyn Fn(&Position) -> bool| passed.iter().position(holds).map(|turns| turns as u64);
        for turns in [0, 1, 2, 7, 79] {
            assert_eq!(game.after_passes(&start, turns as u64), passed[turns]);
        }
        assert_eq!(game.passes_to_end(&start), first(&|now| game.outcome(now).is_some()));
        assert_eq!(game.forced_passes(&start), first(&|now| game.bundles(now).count() != 1));
        for firm in Firm::BOTH {
            let expected = first(&|now| now.mover() == firm && now.cash(firm) >= 30);
            assert_eq!(game.passes_to_afford(&start, firm, 30), expected);
        }
    }
}

#[test]
fn bundles_are_exactly_the_legal_turns() {
    for (game, position) in open_positions() {
        let subsets = (0..64).map(|mask| (0..6).filter(|site| mask >> site & 1 == 1).collect::<SiteSet>());
        let mut legal: Vec<_> = subsets.filter(|bundle| game.play(&position, bundle).is_ok()).collect();
        let mut listed: Vec<_> = game.bundles(&position).collect();
        legal.sort();
        listed.sort();
        assert_eq!(listed, legal);
        assert_eq!(position.gain(Firm::Us), game.gain_of(position.owned(Firm::Us)));
    }
}

#[test]
fn a_line_joins_its_passes() {
    let mut line = Line::new();
    line.push(set(&[]));
    line.push_passes(5_000_000_000);
    line.push(set(&[70]));
    assert_eq!(line.steps(), [Step::Passes(5_000_000_001), Step::Buy(set(&[70]))]);
    assert_eq!((line.turns(), line.first()), (5_000_000_002, Some(set(&[]))));
}

#[test]
fn the_digest_changes_with_every_rule_and_with_no_label() {
    let mut base = Scenario::new(9.into());
    base.sites = ["a", "b", "c"].map(|id| Site::new(id, 2.into(), 1.into())).to_vec();
    base.bonuses.push(Bonus::new(3.into(), vec![0, 1]));
    let digest = |change: &dyn Fn(&mut Scenario)| {
        let mut scenario = base.clone();
        change(&mut scenario);
        Game::new(scenario).unwrap().model().digest()
    };
    let rules: &[&dyn Fn(&mut Scenario)] = &[
        &|_| {},
        &|s| s.target = 8.into(),
        &|s| s.goal = Goal::Reach,
        &|s| s.first = Firm::Rival,
        &|s| s.horizon = Some(0),
        &|s| s.max_passes = Some(0),
        &|s| s.us.cash = 1.into(),
        &|s| s.rival.cash = 1.into(),
        &|s| s.us.funding = 1.into(),
        &|s| s.rival.funding = 1.into(),
        &|s| s.sites[2].cost = 1.into(),
        &|s| s.sites[2].gain = 2.into(),
        &|s| s.sites[2].owner = Some(Firm::Us),
        &|s| s.sites[2].owner = Some(Firm::Rival),
        &|s| s.bonuses[0].gain = 4.into(),
        &|s| s.bonuses[0].sites = vec![0, 2],
        &|s| s.no_target = true,
        &|s| s.rival_target = Some(8.into()),
        &|s| s.us.max_deals = Some(1),
        &|s| s.rival.max_deals = Some(1),
        &|s| s.us.leverage = 1.into(),
        &|s| s.rival.reinvest = Some(0.into()),
        &|s| s.sites[2].third_party = true,
        &|s| s.sites[2].rival_cost = Some(1.into()),
        &|s| s.sites[2].rival_gain = Some(2.into()),
        &|s| s.sites[2].only = Some(Firm::Us),
        &|s| s.sites[2].from_turn = Some(2),
        &|s| s.bonuses[0].need = Some(1),
        &|s| s.bonuses[0].firm = Some(Firm::Us),
        &|s| s.caps.push(Cap::new(1, vec![0, 1])),
        &|s| s.caps.push(Cap::new(1, vec![0, 2])),
        &|s| s.caps.push(Cap::new(0, vec![0, 2])),
    ];
    let digests: std::collections::HashSet<_> = rules.iter().copied().map(digest).collect();
    assert_eq!(digests.len(), rules.len());
    let relabelled = |s: &mut Scenario| {
        (s.name, s.unit, s.us.name, s.sites[0].region) =
            (Some("x".into()), Some("x".into()), Some("x".into()), Some("x".into()));
        (s.notes, s.sites[0].id, s.bonuses[0].sites) = (vec!["x".into()], "x".into(), vec![1, 0]);
    };
    assert_eq!(digest(&relabelled), digest(&|_| {}));
}
