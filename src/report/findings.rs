//! Asking every question of a report within one time limit.

use std::time::{Duration, Instant};

use landgrab_game::{Amount, Firm, Game, Line, Position, Scenario, Step};
use landgrab_solver::{Opening, Openings, Options, Plan, Solution, Stress, StressOptions, Threshold, Value};

/// How many openings are ranked on the page.
const OPENINGS: usize = 8;

/// The answers that a report shows.
pub struct Findings {
    pub solution: Solution,
    pub openings: Openings,
    pub value: Value,
    pub budget: Threshold,
    pub plan: Plan,
    pub stress: Stress,
}

impl Findings {
    /// Each question gets a share of the time that is left, so what one does not need goes to the rest.
    /// A little of the limit is kept for writing the page.
    pub fn gather(game: &Game, position: &Position, options: &Options) -> Findings {
        let started = Instant::now();
        let share = |share: f64| -> Options {
            let mut step: Options = options.clone();
            let left = |limit: Duration| limit.saturating_sub(started.elapsed());
            step.time_limit = options.time_limit.map(|limit| left(limit).mul_f64(share));
            // With half for the table, the report as a whole stays within the figure.
            step.memory = options.memory / 2;
            step
        };
        // The verdict matters most.
        let solution: Solution = landgrab_solver::solve(game, position, &share(0.5));
        let mut openings: Openings = landgrab_solver::openings(game, position, Some(OPENINGS), &share(0.25));
        if solution.proved && solution.winner != position.mover() {
            // That proof covers every opening, whether or not the ranking had time to find it again.
            openings.openings.iter_mut().for_each(|opening| (opening.winner, opening.proved) = (solution.winner, true));
        }
        let better: Option<Solution> =
            openings.openings.first().and_then(|best| beginning_with(game, position, best, &solution, &share(0.15)));
        let solution: Solution = better.unwrap_or(solution);
        let plan: Plan = landgrab_solver::plan(game, position, &share(0.08));
        let value: Value = landgrab_solver::value(game, position, &share(0.22));
        let mut budget: Threshold = landgrab_solver::budget(game, position, &share(0.25));
        let mut what: StressOptions = StressOptions::default();
        what.opening = solution.line.first();
        let mut stress: Stress = landgrab_solver::stress(game, position, &what, &share(0.9));
        // The page has one verdict, and the stress test had less time to reach its own.
        (stress.winner, stress.proved) = (solution.winner, solution.proved);
        if solution.proved {
            for (firm, threshold) in [(Firm::Us, &mut budget), (Firm::Rival, &mut stress.rival_cash)] {
                tighten(threshold, game.amount(position.cash(firm)), solution.winner == firm);
            }
        }
        Findings { solution, openings, value, budget, plan, stress }
    }
}

/// Adds what the verdict proves about the least cash with which a firm wins: more cash never hurts.
fn tighten(threshold: &mut Threshold, cash: Amount, wins: bool) {
    if wins {
        threshold.upper = Some(threshold.upper.map_or(cash, |upper| upper.min(cash)));
    } else {
        threshold.lower = threshold.lower.map(|lower| lower.max(cash));
    }
}

/// A game that begins with the best-ranked opening and wins as soon as that promises, so that the page
/// gives one piece of advice. There is none if `known` will do, or if the new game would be less sure.
fn beginning_with(
    game: &Game,
    position: &Position,
    best: &Opening,
    known: &Solution,
    options: &Options,
) -> Option<Solution> {
    let deadline: Option<u64> = best.within.map(|turns| position.turns(Firm::Us).saturating_add(turns));
    let is_soon: bool = deadline.is_none_or(|last| game.after_line(position, &known.line).turns(Firm::Us) <= last);
    if is_soon && known.line.first().as_ref() == Some(&best.buy) {
        return None;
    }
    // A win within a horizon is also a win without it.
    let mut hurried: Scenario = game.scenario().clone();
    hurried.horizon = deadline.or(hurried.horizon);
    let mut rest: Solution =
        landgrab_solver::solve(&Game::new(hurried).ok()?, &game.after(position, &best.buy), options);
    // One winning opening proves a win, but one losing opening does not prove a loss.
    let mover_wins: bool = rest.winner == position.mover();
    let is_proved_win: bool = mover_wins && (rest.proved || best.proved && best.winner == rest.winner);
    let is_as_sure: bool = match known.proved {
        _ if is_proved_win || deadline.is_some() => is_proved_win,
        true => rest.winner == known.winner && !mover_wins,
        false => rest.winner == best.winner && (mover_wins || known.winner != position.mover()),
    };
    // If time ran out, the shorter game may have ended at a horizon that the real one does not have.
    let ends = game.outcome_since(position, &game.after_line(&game.after(position, &best.buy), &rest.line));
    if !is_as_sure || ends.is_none_or(|outcome| outcome.ending != rest.ending) {
        return None;
    }
    rest.proved = known.proved || is_proved_win;
    rest.proved_turns = if rest.proved { rest.proved_turns + 1 } else { 0 };
    let mut line: Line = Line::new();
    line.push(best.buy.clone());
    for step in rest.line.steps() {
        match step {
            Step::Buy(bundle) => line.push(bundle.clone()),
            Step::Passes(turns) => line.push_passes(*turns),
        }
    }
    rest.line = line;
    Some(rest)
}
