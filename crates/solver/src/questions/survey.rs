//! Every question at once, within one limit, with answers that agree.

use landgrab_game::{Firm, Line};

use super::facts::Facts;
use super::inquiry::Inquiry;
use super::proved_line::spliced;
use super::provers::Provers;
use super::results::{Opening, Openings, Stress, StressOptions};
use super::variant::with_rules;
use crate::allowance::Allowance;
use crate::ranges::{Plan, Threshold, Value};
use crate::solution::Solution;

/// How many openings are ranked.
const OPENINGS: usize = 8;

/// The answer to every question about one position. Each takes in what the others have proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// Its game begins with the best of `openings`, unless there was no time to work that game out.
    pub solution: Solution,
    /// The eight best.
    pub openings: Openings,
    /// The gain that we can guarantee.
    pub value: Value,
    /// The cash that we need.
    pub budget: Threshold,
    /// The fastest route.
    pub plan: Plan,
    /// For the first move of `solution`.
    pub stress: Stress,
}

impl Inquiry<'_> {
    /// Each question gets a share of what is left, so what one does not need goes to the rest. A little
    /// is kept for the caller to write the answers down.
    pub fn survey(&mut self, allowance: &Allowance) -> Survey {
        // The verdict matters most.
        let (mut solution, mut openings) = self.advice([0.5, 0.25], allowance);
        let plan = self.plan(&allowance.share(0.08));
        let value = self.value(&allowance.share(0.22));
        let budget = self.threshold(Firm::Us, &allowance.share(0.25));
        let test = |inquiry: &mut Inquiry, solution: &Solution, share: f64| {
            let what = StressOptions { opening: solution.line.first(), ..StressOptions::default() };
            inquiry.stress(&what, &allowance.share(share))
        };
        let mut stress = test(self, &solution, if solution.proved { 0.9 } else { 0.7 });
        if !solution.proved && self.facts.verdict().is_some() {
            (solution, openings) = self.advice([0.2, 0.2], allowance);
            stress = test(self, &solution, 0.8);
        }
        // Two estimates may differ, and the first had more time.
        (stress.winner, stress.proved) = (solution.winner, solution.proved);
        let spent = Allowance::spent();
        let value = Value { nodes: value.nodes, ..self.value(&spent) };
        let budget = Threshold { nodes: budget.nodes, ..self.threshold(Firm::Us, &spent) };
        Survey { solution, openings, value, budget, plan, stress }
    }

    /// The ranked openings, and a game that begins with the best if there is time for one.
    fn advice(&mut self, shares: [f64; 2], allowance: &Allowance) -> (Solution, Openings) {
        let mut solution = self.solve(&allowance.share(shares[0]));
        let openings = self.openings(Some(OPENINGS), &allowance.share(shares[1]));
        if !solution.proved && self.facts.verdict().is_some() {
            solution = self.solve(&allowance.share(0.1));
        }
        let better =
            openings.openings.first().and_then(|best| self.beginning_with(best, &solution, &allowance.share(0.15)));
        if let Some(better) = better.as_ref().filter(|better| better.proved) {
            self.facts.learn_solution(self.game, self.position, better);
        }
        (better.unwrap_or(solution), openings)
    }

    /// A game that begins with `best` and wins as soon as that promises. There is none if `known` will
    /// do, or if the new game would be less sure.
    fn beginning_with(&mut self, best: &Opening, known: &Solution, allowance: &Allowance) -> Option<Solution> {
        let (game, position) = (self.game, self.position);
        let deadline = best.within.map(|turns| position.turns(Firm::Us).saturating_add(turns));
        let is_soon = deadline.is_none_or(|last| game.after_line(position, &known.line).turns(Firm::Us) <= last);
        if is_soon && known.line.first().as_ref() == Some(&best.buy) {
            return None;
        }
        // A win within a horizon is also a win without it.
        let hurried = with_rules(game, |rules| rules.horizon = deadline.or(rules.horizon));
        let (after, options) = (game.after(position, &best.buy), self.provers.spare(self.options));
        let (facts, provers) = (&mut Facts::default(), &mut Provers::default());
        let mut rest =
            Inquiry { game: &hurried, position: &after, options: &options, facts, provers }.solve(&allowance.unheard());
        // One winning opening proves a win, but one losing opening does not prove a loss.
        let mover_wins = rest.winner == position.mover();
        let is_proved_win = mover_wins && (rest.proved || best.proved && best.winner == rest.winner);
        let is_as_sure = match known.proved {
            _ if is_proved_win || deadline.is_some() => is_proved_win,
            true => rest.winner == known.winner && !mover_wins,
            false => rest.winner == best.winner && (mover_wins || known.winner != position.mover()),
        };
        // If time ran out, the shorter game may have ended at a horizon that the real one does not have.
        let end = game.outcome_since(position, &game.after_line(&after, &rest.line))?;
        rest.proved = known.proved || is_proved_win;
        rest.proved_turns = if rest.proved { rest.proved_turns + 1 } else { 0 };
        let mut opening = Line::new();
        opening.push(best.buy.clone());
        rest.line = spliced(&opening, 1, &rest.line);
        (is_as_sure && end.ending == rest.ending && (rest.is_whole() || !known.is_whole())).then_some(rest)
    }
}
