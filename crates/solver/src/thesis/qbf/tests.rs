use std::sync::atomic::Ordering;

use landgrab_game::{NormalForm, Variable};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::testing::BruteForce;

fn is(variable: usize, value: bool) -> Literal {
    Literal { variable, value }
}

fn alternating(variables: usize, terms: Vec<Vec<Literal>>) -> Formula {
    Formula::alternating((1..=variables).map(|i| format!("x{i}")), terms).unwrap()
}

fn bound(quantifiers: impl IntoIterator<Item = Quantifier>, form: NormalForm, matrix: Vec<Vec<Literal>>) -> Formula {
    let prefix = quantifiers.into_iter().zip(1..).map(|(quantifier, i)| Variable { name: format!("x{i}"), quantifier });
    Formula::new(prefix.collect(), form, matrix).unwrap()
}

/// Groups that may repeat or contradict a variable, and now and then are empty.
fn random_matrix(r: &mut ChaCha8Rng, variables: usize) -> Vec<Vec<Literal>> {
    let width = r.random_range(2..=5);
    let groups = r.random_range(0..=(variables + 1) << (width - 2));
    let mut group = || {
        let size = if variables == 0 || r.random_bool(0.002) { 0 } else { r.random_range(width - 1..=width) };
        (0..size).map(|_| is(r.random_range(0..variables), r.random())).collect()
    };
    (0..groups).map(|_| group()).collect()
}

/// Any prefix, over terms or clauses.
fn random_formula(seed: u64, most: usize) -> Formula {
    let mut r = ChaCha8Rng::seed_from_u64(seed);
    let variables = r.random_range(0..=most);
    let matrix = random_matrix(&mut r, variables);
    let form = if r.random() { NormalForm::Disjunctive } else { NormalForm::Conjunctive };
    bound((0..variables).map(|_| Quantifier::alternating(r.random_range(0..2))), form, matrix)
}

/// The truth value by definition, with the first variables set to `fixed`.
fn truth(formula: &Formula, fixed: &[bool]) -> bool {
    let Some(next) = formula.prefix().get(fixed.len()) else {
        let holds = |literal: &Literal| fixed[literal.variable] == literal.value;
        return match formula.form() {
            NormalForm::Disjunctive => formula.matrix().iter().any(|term| term.iter().all(holds)),
            NormalForm::Conjunctive => formula.matrix().iter().all(|clause| clause.iter().any(holds)),
        };
    };
    let with = |value| truth(formula, &[fixed, &[value]].concat());
    if next.quantifier == Quantifier::Exists { with(false) || with(true) } else { with(false) && with(true) }
}

fn winner(formula: &Formula) -> Firm {
    if truth(formula, &[]) { champion(formula) } else { champion(formula).other() }
}

/// Checks every part of the decision against the definition, and returns the truth value.
fn check(formula: &Formula, moves: Moves) -> bool {
    let decision = decide(formula, moves, &Options::default()).unwrap();
    let expected = truth(formula, &[]);
    assert_eq!(decision.truth, Some(expected), "{formula:?}");
    let values = decision.assignment.unwrap();
    assert!((1..=values.len()).all(|set| truth(formula, &values[..set]) == expected), "{values:?} in {formula:?}");

    let block = formula.outermost_block();
    let owed = block.first().is_some_and(|first| (first.quantifier == Quantifier::Exists) == expected);
    assert_eq!(decision.witness, owed.then(|| values[..block.len()].to_vec()));

    let game = Game::new(reduce(formula).unwrap()).unwrap();
    let end = decision.line.unwrap().steps().iter().fold(game.start(), |position, step| match step {
        landgrab_game::Step::Buy(bundle) => game.play(&position, bundle).unwrap(),
        landgrab_game::Step::Passes(_) => panic!("the strategy never passes"),
    });
    assert_eq!(game.outcome(&end).unwrap().winner, winner(formula), "{formula:?}");
    expected
}

fn assert_mixed(truths: impl Iterator<Item = bool>) {
    let (yes, no): (Vec<bool>, Vec<bool>) = truths.partition(|&truth| truth);
    assert!(yes.len() * 3 > no.len() && no.len() * 3 > yes.len(), "{} true, {} false", yes.len(), no.len());
}

#[test]
fn the_worked_example_is_as_in_the_thesis() {
    let formula = alternating(2, vec![vec![is(0, true), is(1, true)], vec![is(0, false)]]);
    let scenario = reduce(&formula).unwrap();
    assert_eq!((scenario.sites.len(), scenario.bonuses.len(), scenario.target), (12, 23, 19.into()));
    let set = |name: &str| {
        let bonus = scenario.bonuses.iter().find(|bonus| bonus.name.as_deref() == Some(name)).unwrap();
        bonus.sites.iter().map(|&site| scenario.sites[site].id.as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(set("inter_3_1"), "ini_b aux_1 n_1 m_1");
    assert_eq!(set("inter_2_2"), "ini_a m_1 aux_2 n_2 m_2");
    assert_eq!(set("aux_1_3"), "ini_a aux_2 n_2 aux_3");
    assert_eq!(set("fin_4_2"), "m_1 aux_2 m_2 fin_b");
    assert!(check(&formula, Moves::Strategy));
}

#[test]
fn the_strategy_gives_the_truth_value_and_a_well_played_game() {
    assert_mixed((0..6000).map(|seed| check(&random_formula(seed, 12), Moves::Strategy)));
}

/// Puts `extra` variables that are in no group before each of the formula's.
fn spread(formula: &Formula, extra: usize) -> Formula {
    let quantifiers = formula.prefix().iter().flat_map(|variable| vec![variable.quantifier; extra + 1]);
    let moved = |group: &Vec<Literal>| group.iter().map(|l| is(l.variable * (extra + 1) + extra, l.value)).collect();
    bound(quantifiers, formula.form(), formula.matrix().iter().map(moved).collect())
}

#[test]
fn the_sweep_gives_the_truth_value_and_a_well_played_game() {
    // Over 14 variables, some are branched on and the rest are in the table.
    assert_mixed((0..2500).map(|seed| {
        let formula = random_formula(seed, 20);
        let play = Sweep::new(&Contest::new(&spread(&formula, 4))).unwrap().run(&mut || true).unwrap();
        let expected = truth(&formula, &[]);
        assert_eq!(play.winner == champion(&formula), expected, "{formula:?}");
        let values: Vec<_> = play.values.unwrap().into_iter().skip(4).step_by(5).collect();
        assert!((1..=values.len()).all(|set| truth(&formula, &values[..set]) == expected), "{formula:?}");
        expected
    }));
}

#[test]
fn a_parity_chain_of_thirty_variables_takes_few_positions() {
    // Each of the last six variables is the parity of the one before it and of four of the first 24.
    let link = |i: usize| {
        let variables: Vec<_> = (4 * i..4 * i + 4).chain((i > 0).then_some(23 + i)).chain([24 + i]).collect();
        let odd = (0..1u32 << variables.len()).filter(|signs| signs.count_ones() % 2 == 1);
        odd.map(move |signs| variables.iter().enumerate().map(|(k, &v)| is(v, signs >> k & 1 == 0)).collect())
    };
    let quantifiers = (0..30).map(|i| if i < 24 { Quantifier::ForAll } else { Quantifier::Exists });
    let formula = bound(quantifiers, NormalForm::Conjunctive, (0..6).flat_map(link).collect());
    let decision = decide(&formula, Moves::Strategy, &Options::default()).unwrap();
    assert_eq!(decision.truth, Some(true));
    assert!(truth(&formula, &decision.assignment.unwrap()));
    assert!(decision.nodes < 1 << 19, "{}", decision.nodes);
}

#[test]
fn a_stopped_sweep_claims_nothing() {
    assert!(Sweep::new(&Contest::new(&random_formula(1, 12))).unwrap().run(&mut || false).is_none());
}

#[test]
fn every_legal_move_gives_the_truth_value_up_to_eight_variables() {
    assert_mixed((0..48).map(|seed| {
        let variables = seed as usize % 8 + 1;
        check(&alternating(variables, random_matrix(&mut ChaCha8Rng::seed_from_u64(seed), variables)), Moves::Every)
    }));
}

#[test]
fn padding_and_negation_survive_every_legal_move() {
    assert_mixed((0..60).map(|seed| check(&random_formula(seed, 4), Moves::Every)));
}

#[test]
fn brute_force_agrees_under_a_pass_limit() {
    for seed in 0..60 {
        let formula = random_formula(seed, 2);
        let mut scenario = reduce(&formula).unwrap();
        scenario.max_passes = Some(seed % 2);
        let game = Game::new(scenario).unwrap();
        assert_eq!(BruteForce::new(&game).winner(&game.start()), winner(&formula), "{formula:?}");
    }
}

#[test]
fn plain_minimax_over_the_strategy_gives_the_truth_value() {
    fn minimax(game: &Game, position: &Position) -> Firm {
        let Some(bundles) = strategy(game, position) else {
            return game.outcome(position).unwrap().winner;
        };
        let wins = bundles.iter().any(|b| minimax(game, &game.play(position, b).unwrap()) == position.mover());
        if wins { position.mover() } else { position.mover().other() }
    }
    for formula in (0..200).map(|seed| random_formula(seed, 6)) {
        let game = Game::new(reduce(&formula).unwrap()).unwrap();
        assert_eq!(minimax(&game, &game.start()), winner(&formula), "{formula:?}");
    }
}

#[test]
fn the_strategy_has_no_advice_once_it_is_left() {
    let game = Game::new(reduce(&alternating(2, vec![])).unwrap()).unwrap();
    let after =
        |sites: &[usize]| sites.iter().fold(game.start(), |p, &s| game.play(&p, &SiteSet::from_iter([s])).unwrap());
    assert_eq!(strategy(&game, &after(&[0, 1, 2, 3])).unwrap().len(), 2);
    assert_eq!(strategy(&game, &after(&[0, 1, 2, 4])), None);
    assert_eq!(strategy(&game, &game.after_passes(&after(&[0, 1, 2]), 1)), None);
}

#[test]
fn a_formula_past_the_limits_is_decided_but_not_reduced() {
    // Each variable needs a padding level, and all but the last are in no term.
    let variables = 200_000;
    let formula =
        bound(vec![Quantifier::Exists; variables], NormalForm::Disjunctive, vec![vec![is(variables - 1, false)]]);
    assert_eq!(reduce(&formula), Err(TooLarge::Sites(1_200_003)));
    assert!(decide(&formula, Moves::Every, &Options::default()).is_err());
    let decision = decide(&formula, Moves::Strategy, &Options::default()).unwrap();
    assert_eq!((decision.truth, decision.nodes, decision.line), (Some(true), 1, None));
    assert_eq!(decision.witness.unwrap().last(), Some(&false));
}

#[test]
fn the_limits_are_those_of_a_game() {
    assert!(Game::new(reduce(&alternating(1363, vec![])).unwrap()).is_ok());
    assert_eq!(reduce(&alternating(1364, vec![])), Err(TooLarge::Sites(4098)));
    assert!(Game::new(reduce(&alternating(1, vec![vec![]; 24_997])).unwrap()).is_ok());
    assert_eq!(reduce(&alternating(1, vec![vec![]; 24_998])), Err(TooLarge::Bonuses(100_001)));
}

#[test]
fn a_stopped_search_claims_nothing() {
    // Each of our variables must copy the rival's before it, and the rival's cannot be skipped.
    let differ = |i: usize| [true, false].map(|value| vec![is(2 * i, value), is(2 * i + 1, !value)]);
    let formula =
        bound((1..=100).map(Quantifier::alternating), NormalForm::Conjunctive, (0..50).flat_map(differ).collect());
    let options = Options::default();
    options.stop.store(true, Ordering::Relaxed);
    for moves in [Moves::Strategy, Moves::Every] {
        let decision = decide(&formula, moves, &options).unwrap();
        assert_eq!((decision.truth, decision.witness, decision.assignment), (None, None, None));
    }
}
