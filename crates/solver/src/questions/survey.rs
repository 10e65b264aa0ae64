//! Every question at once, within one limit, with answers that agree.

use landgrab_game::{Ending, Firm, Game, Line};

use super::advice::Method;
use super::facts::Facts;
use super::inquiry::Inquiry;
use super::proved_line::spliced;
use super::provers::Provers;
use super::results::{Advice, Opening, Openings, Sites, Stress, StressOptions};
use crate::allowance::Allowance;
use crate::ranges::{Plan, Threshold, Value};
use crate::solution::Solution;
use crate::variant::{for_gain, with_rules};

/// How many openings are ranked.
const OPENINGS: usize = 8;

/// The answer to every question about one position. Each takes in what the others have proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// What to buy.
    pub advice: Advice,
    /// What each site is worth.
    pub sites: Sites,
    /// Its game begins with the advice, unless there was no time to work that game out. With no target it is the
    /// advice's line, and says nothing else.
    pub solution: Solution,
    /// The eight best, and the advice first.
    pub openings: Openings,
    /// The gain that we can guarantee.
    pub value: Value,
    /// The cash that we need.
    pub budget: Threshold,
    /// The fastest route.
    pub plan: Plan,
    /// For the advised bundle.
    pub stress: Stress,
}

impl Inquiry<'_> {
    /// Each question gets a share of what is left, so what one does not need goes to the rest. A little
    /// is kept for the caller to write the answers down.
    pub fn survey(&mut self, allowance: &Allowance) -> Survey {
        let (game, has_target, spent) = (for_gain(self.game), self.has_target(), Allowance::spent());
        let for_target = |share: f64| if has_target { allowance.share(share) } else { Allowance::spent() };
        // The verdict comes first, and whatever may give it, since the advice must keep a win.
        let before = allowance.nodes_spent();
        self.decide(&for_target(0.25));
        let deciding = allowance.nodes_spent() - before;
        let plan = self.plan(&for_target(0.05));
        let budget = self.threshold(Firm::Us, &for_target(0.12));
        let nodes = self.advise(Method::FIRST, &allowance.share(0.4)).nodes;
        let (mut solution, mut openings) = self.following_advice(&game, &allowance.share(0.25));
        let mut sites = self.sites(0.3, &allowance.share(if has_target { 0.6 } else { 0.75 }));
        let test = |inquiry: &mut Inquiry, share: f64| {
            let what = StressOptions { opening: inquiry.advice(&game).buy, ..StressOptions::default() };
            inquiry.stress(&what, 0.15, &allowance.share(share))
        };
        let mut stress = test(self, if solution.proved || !has_target { 0.9 } else { 0.7 });
        if has_target && !solution.proved && self.facts.verdict().is_some() {
            self.advise(Method::FIRST, &allowance.share(0.3));
            (solution, openings) = self.following_advice(&game, &allowance.share(0.4));
            sites = self.sites(0.0, &spent);
            stress = test(self, 0.8);
        }
        let advice = Advice { nodes, ..self.advice(&game) };
        // Two estimates may differ, and the first had more time.
        (stress.winner, stress.proved, stress.expected) = (solution.winner, solution.proved, advice.expected);
        (solution.nodes, sites.expected) = (solution.nodes + deciding, advice.expected);
        let budget = Threshold { nodes: budget.nodes, ..self.threshold(Firm::Us, &spent) };
        Survey { advice, sites, solution, openings, value: self.value(&spent), budget, plan, stress }
    }

    /// The ranked openings and a whole game, both beginning with the advice. `game` has no target.
    fn following_advice(&mut self, game: &Game, allowance: &Allowance) -> (Solution, Openings) {
        let Advice { buy, line, winner, proved, .. } = self.advice(game);
        let is_over = self.game.outcome(self.position).is_some();
        let Some(winner) = winner else {
            let end = game.outcome_since(self.position, &game.after_line(self.position, &line));
            let ending = end.map_or(Ending::Stalemate, |end| end.ending);
            let solution = Solution { winner: Firm::Rival, proved: false, line, proved_turns: 0, ending, nodes: 0 };
            let openings =
                if is_over { self.openings(None, allowance) } else { self.openings_by_gain(OPENINGS, 0.1, allowance) };
            return (solution, openings);
        };
        if is_over {
            return (self.solve(allowance), self.openings(None, allowance));
        }
        // If the verdict is not known by now, more of the same search will hardly find it.
        let mut solution = self.estimate(&allowance.share(0.2));
        let mut openings = self.openings_by_winner(OPENINGS, &allowance.share(0.6));
        if let Some(buy) = buy {
            let listed = openings.openings.iter().position(|opening| opening.buy == buy);
            let mut first = listed.map_or(Opening::new(buy, winner), |place| openings.openings.remove(place));
            if !first.proved {
                (first.winner, first.proved) = (winner, proved);
            }
            openings.complete &= openings.openings.len() < OPENINGS;
            openings.openings.truncate(OPENINGS - 1);
            openings.openings.insert(0, first);
        }
        self.expect_gains(&mut openings.openings, 0.02, &allowance.with_grace().share(0.5));
        if !solution.proved && self.facts.verdict().is_some() {
            solution = self.solve(&allowance.share(0.3));
        }
        let better = openings.openings.first().and_then(|best| self.beginning_with(best, &solution, allowance));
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
