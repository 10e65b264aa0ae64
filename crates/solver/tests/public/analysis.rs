use std::sync::{Arc, Mutex};

use landgrab_game::{Amount, Firm, Game, Goal};
use landgrab_solver::*;
use rand::{Rng, SeedableRng};

use crate::common::{BruteForce, any_game, game_with_terms, small_game};

fn nodes(limit: Option<u64>) -> Options {
    let mut options = Options::default();
    (options.threads, options.time_limit, options.node_limit) = (1, None, limit);
    options
}

/// Whether `inner` lies within `outer`, where `None` is above every amount.
fn is_within<T: Ord + Copy>(inner: [Option<T>; 2], outer: [Option<T>; 2]) -> bool {
    let key = |end: Option<T>| (end.is_none(), end);
    key(outer[0]) <= key(inner[0]) && key(inner[0]) <= key(inner[1]) && key(inner[1]) <= key(outer[1])
}

/// All that the answers so far have claimed.
struct Claimed {
    winner: Option<Firm>,
    /// The value, our budget and the rival's.
    ranges: [[Option<Amount>; 2]; 3],
    plan: [Option<u64>; 2],
    shocks: usize,
    samples: u32,
}

impl Claimed {
    #[track_caller]
    fn winner(&mut self, winner: Firm, proved: bool) {
        assert!(self.winner.is_none_or(|known| (known, true) == (winner, proved)));
        self.winner = proved.then_some(winner);
    }

    #[track_caller]
    fn range(&mut self, which: usize, range: [Option<Amount>; 2]) {
        assert!(is_within(range, self.ranges[which]), "{range:?} after {:?}", self.ranges[which]);
        self.ranges[which] = range;
    }

    fn stress(&mut self, found: &Stress) {
        self.winner(found.winner, found.proved);
        self.range(2, [found.rival_cash.lower, found.rival_cash.upper]);
        let shocks = found.shocks.iter().filter(|shock| shock.proved).count();
        assert!(std::mem::replace(&mut self.shocks, shocks) <= shocks);
    }

    fn ask(&mut self, analysis: &mut Analysis, question: u32, options: &Options) {
        match question {
            0..3 => {
                let found = match question {
                    0 => analysis.solve(options),
                    1 => analysis.estimate(&nodes(Some(50))),
                    _ => analysis.solve_with(Algorithm::AlphaBeta, &nodes(Some(50))),
                };
                self.winner(found.winner, found.proved);
            }
            3 => {
                let found = analysis.value(options);
                self.range(0, [Some(found.lower), Some(found.upper)]);
            }
            4 => {
                let found = analysis.budget(options);
                self.range(1, [found.lower, found.upper]);
            }
            5 => {
                let found = analysis.plan(options);
                assert!(is_within([found.lower, found.turns], self.plan));
                self.plan = [found.lower, found.turns];
            }
            6 => {
                let mover = analysis.position().mover();
                for opening in analysis.openings(Some(3), options).openings {
                    if opening.proved && opening.winner == mover || self.winner == Some(mover.other()) {
                        self.winner(opening.winner, opening.proved);
                    }
                }
            }
            _ => {
                let mut what = StressOptions::default();
                what.samples = 3;
                let found = analysis.stress(&what, options);
                self.stress(&found);
                let proved = found.samples.best_play.won + found.samples.best_play.lost;
                assert!(std::mem::replace(&mut self.samples, proved) <= proved);
            }
        }
    }
}

/// A fresh, unlimited analysis of each question stands for the truth: other tests hold that to brute force.
#[test]
fn no_answer_is_weaker_than_an_earlier_one_and_all_are_true() {
    let mut open = 0;
    for seed in 0..400 {
        let game = if seed < 240 { small_game(seed, 10) } else { game_with_terms(seed, 6) };
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let mut analysis = Analysis::new(game.clone(), game.start());
        let widest = [Some(Amount::ZERO), None];
        let mut claimed = Claimed { winner: None, ranges: [widest; 3], plan: [Some(0), None], shocks: 0, samples: 0 };
        for _ in 0..14 {
            let limit = [0, 0, 1, 3, 10, 40, 300][random.random_range(0..7)];
            claimed.ask(&mut analysis, random.random_range(0..8), &nodes(Some(limit)));
        }
        open += claimed.ranges.iter().filter(|range| range[0] != range[1] && **range != widest).count();
        for question in [0, 3, 4, 5, 7] {
            claimed.ask(&mut Analysis::new(game.clone(), game.start()), question, &nodes(None));
        }
    }
    assert!(open > 100, "only {open} ranges were left open, so the limits tested little");
}

#[test]
fn a_verdict_bounds_the_ranges_and_a_range_gives_the_verdict() {
    let (all, none) = (nodes(None), nodes(Some(0)));
    for game in (0..400).map(|seed| any_game(seed, if seed % 2 == 0 { 8 } else { 6 })) {
        let (rules, fresh) = (game.scenario(), || Analysis::new(game.clone(), game.start()));
        let mut solved = fresh();
        let winner = solved.solve(&all).winner;
        let (budget, value) = (solved.budget(&none), solved.value(&none));
        if winner == Firm::Us {
            assert!(
                budget.upper.unwrap() <= rules.us.cash && (rules.max_passes.is_some() || value.lower >= rules.target)
            );
        } else {
            assert!(budget.lower.is_none_or(|lower| lower > rules.us.cash));
            assert!(rules.max_passes.is_some() || rules.goal == Goal::Race || value.upper < rules.target);
        }
        let mut budgeted = fresh();
        budgeted.budget(&all);
        let found = budgeted.solve(&none);
        assert_eq!((found.winner, found.proved), (BruteForce::new(&game).winner(&game.start()), true), "{rules:?}");
    }
}

#[test]
fn a_survey_under_any_limit_agrees_with_itself() {
    for (seed, limit) in (0..180).zip([0, 30, 300, 3000].into_iter().cycle()) {
        let game = if seed < 90 { small_game(seed, 12) } else { game_with_terms(seed, 7) };
        let (rules, start) = (game.scenario(), game.start());
        let found = Analysis::new(game.clone(), start.clone()).survey(&nodes(Some(limit)));
        let Solution { winner, proved, ref line, ending, .. } = found.solution;
        assert_eq!(game.outcome_since(&start, &game.after_line(&start, line)).unwrap().ending, ending);
        assert_eq!((found.stress.winner, found.stress.proved), (winner, proved));
        let has_enough = found.budget.upper.is_some_and(|upper| upper <= rules.us.cash);
        assert_eq!(has_enough, proved && winner == Firm::Us, "seed {seed}");
        assert!(!has_enough || rules.max_passes.is_some() || found.value.lower >= rules.target, "seed {seed}");
        assert!(!proved || winner == solve(&game, &start, &nodes(None)).winner);
    }
}

#[test]
fn a_survey_needs_no_target() {
    for seed in 0..60 {
        let mut scenario = any_game(seed, 5).scenario().clone();
        scenario.no_target = true;
        let game = Game::new(scenario).unwrap();
        let found = Analysis::new(game.clone(), game.start()).survey(&nodes(Some(3000)));
        let truth = value(&game, &game.start(), &nodes(None));
        assert!(found.value.lower <= truth.lower && truth.upper <= found.value.upper, "seed {seed}");
        assert!(!found.solution.proved || found.solution.winner == BruteForce::new(&game).winner(&game.start()));
        assert_eq!((found.plan.turns, found.plan.lower), (None, None));
    }
}

#[test]
fn a_node_limit_is_repeatable_and_the_sink_hears_each_better_range() {
    let game = Game::new(Family::Market.scenario(40, 1, 0)).unwrap();
    let heard = Arc::new(Mutex::new(Vec::new()));
    let (mut options, sink) = (nodes(Some(20_000)), heard.clone());
    let quiet = value(&game, &game.start(), &options);
    options.progress = Some(Arc::new(move |progress| sink.lock().unwrap().extend(progress.best.clone())));
    let found = value(&game, &game.start(), &options);
    assert!(found == quiet && !found.is_exact() && (20_000..30_000).contains(&found.nodes), "{found:?}");
    let range =
        |best: &Best| if let Best::Value(value) = best { [value.lower, value.upper].map(Some) } else { panic!() };
    let ranges: Vec<_> = heard.lock().unwrap().iter().map(range).collect();
    assert!(ranges.len() > 3 && ranges.is_sorted_by(|&earlier, &later| is_within(later, earlier)));
    assert_eq!(ranges.last(), Some(&[found.lower, found.upper].map(Some)));
}

#[test]
fn a_later_position_is_proved_from_the_same_table_and_an_earlier_one_is_remembered() {
    let game = Game::new(Family::Market.scenario(20, 3, 0)).unwrap();
    let mut analysis = Analysis::new(game.clone(), game.start());
    let first = analysis.solve(&nodes(None));
    let next = game.after(&game.start(), &first.line.first().unwrap());
    analysis.move_to(next.clone());
    assert!(analysis.solve(&nodes(None)).nodes < solve(&game, &next, &nodes(None)).nodes);
    analysis.move_to(game.start());
    assert_eq!(analysis.solve(&nodes(Some(0))).line, first.line);
}
