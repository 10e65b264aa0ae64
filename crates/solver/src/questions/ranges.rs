//! The gain that we can count on, the cash that we need, and the turns that we need with no rival.

use landgrab_game::{Firm, Game, Position};
use num_integer::Integer;

use super::estimator::gain_step;
use super::facts::Facts;
use super::inquiry::Inquiry;
use super::narrow::{Ruler, Side, narrow_from, side_of};
use super::plan::fastest_route;
use crate::allowance::Allowance;
use crate::amounts::common_step;
use crate::engine::greedy;
use crate::options::Best;
use crate::prover::Known;
use crate::ranges::{Plan, Threshold, Value};

fn is_open(game: &Game, position: &Position) -> bool {
    game.model().endings().turns_left(position.turns(Firm::Us)) != Some(0) && !position.free().is_empty()
}

/// We cannot have more than all that is on sale to us in time.
pub(super) fn most_gain(game: &Game, position: &Position) -> i64 {
    let (model, left) = (game.model(), position.free().iter().filter(|_| is_open(game, position)));
    let last_turn = model.endings().horizon().unwrap_or(u64::MAX);
    let in_time = left.filter(|&site| model.first_turn(Firm::Us, site).is_some_and(|first| first <= last_turn));
    game.gain_of(&position.owned(Firm::Us).iter().chain(in_time).collect())
}

/// The step in which `firm`'s cash counts, and the number of steps that stands for "no cash is enough".
fn cash_steps(game: &Game, position: &Position, firm: Firm) -> (i64, i64) {
    // Cash matters only beside sums of outlays less sums of incomes, and these are multiples of the step.
    let (model, funding) = (game.model(), game.funding(firm));
    let gains = model.gains(firm).iter().chain(model.bonus_gains(firm));
    let reinvested = gains.map(|&gain| model.income(firm, gain) - funding);
    let step = common_step(model.outlays(firm).iter().copied().chain(reinvested).chain([funding]));
    // More cash than buys every site is of no use.
    (step, model.outlay(firm, position.free()) / step + 1)
}

/// In steps, a cash that loses and one that wins.
fn cash_ends((too_little, enough): (Option<i128>, Option<i128>), step: i64, never: i64) -> (i64, i64) {
    let in_steps = |cash: i128| (cash / i128::from(step)).min((never - 1).into()) as i64;
    (too_little.map_or(-1, in_steps), enough.map_or(never, in_steps))
}

impl Inquiry<'_> {
    pub fn value(&mut self, allowance: &Allowance) -> Value {
        let Inquiry { game, position, options, ref mut facts, ref mut provers } = *self;
        let is_ours = is_open(game, position) && position.mover() == Firm::Us;
        let opening = is_ours.then(|| greedy(game, position));
        // Gain never falls, so what we hold after any opening is safe.
        let safe = opening.as_ref().map_or(position.clone(), |bundle| game.after(position, bundle)).gain(Firm::Us);
        facts.learn_floor(game, position, safe, opening);
        facts.learn_ceiling(game, position, most_gain(game, position));
        let step = gain_step(game);
        // In steps, a gain that is reached and one that is missed.
        let ends = |facts: &Facts| {
            let (floor, ceiling) = (facts.floor().map_or(0, |(gain, _)| *gain), facts.ceiling().unwrap_or(safe));
            (Integer::div_ceil(&floor, &step), ceiling / step + 1)
        };
        let answer = |facts: &Facts, nodes: u64| Value {
            lower: game.amount(ends(facts).0 * step),
            upper: game.amount((ends(facts).1 - 1) * step),
            opening: facts.floor().and_then(|(_, opening)| opening.clone()),
            nodes,
        };
        allowance.improve(|| Best::Value(answer(facts, 0)));
        let mut nodes = 0;
        let ruler = Ruler { step: game.amount(step).to_f64(), offsets: [0, -1] };
        let unproved =
            facts.unproved.extract_if(.., |known| matches!(known, Known::Value(..)) && !allowance.is_spent());
        let hints = match unproved.reduce(|known, other| known.or_narrower(&other)) {
            Some(Known::Value(floor, ceiling)) => (
                floor.map_or(i64::MIN, |(gain, _)| Integer::div_ceil(&gain, &step)),
                ceiling.map_or(i64::MAX, |gain| (gain / step).saturating_add(1)),
            ),
            _ => ends(facts),
        };
        narrow_from(ends(facts), hints, ruler, allowance, |steps, expected, allowance| {
            let prover = provers.reach(game, options);
            let before = prover.nodes();
            prover.set_target(steps * step);
            let found = side_of(prover, position, Firm::Us, expected, allowance);
            nodes += prover.nodes() - before;
            let range = prover.range(position);
            range.floor.into_iter().for_each(|(gain, bundle)| facts.learn_floor(game, position, gain, bundle));
            range.ceiling.into_iter().for_each(|gain| facts.learn_ceiling(game, position, gain));
            match found.clone() {
                Some((Side::Below, verdict)) => facts.learn_floor(game, position, steps * step, verdict.bundle),
                Some((Side::Above, _)) => facts.learn_ceiling(game, position, (steps - 1) * step),
                None => {}
            }
            prover.note(facts.known_value());
            found.as_ref()?;
            allowance.improve(|| Best::Value(answer(facts, nodes)));
            found.map(|(side, _)| side)
        });
        answer(facts, nodes)
    }

    /// The ends of the value that are known, in units.
    pub fn value_range(&mut self) -> [i64; 2] {
        self.value(&Allowance::spent());
        let (step, floor) = (gain_step(self.game), self.facts.floor().map_or(0, |(gain, _)| *gain));
        [Integer::next_multiple_of(&floor, &step), self.facts.ceiling().map_or(floor, |gain| gain / step * step)]
    }

    /// The most cash with which `firm` is known to lose and the least with which it wins, in whole steps of units.
    pub fn cash_range(&self, firm: Firm) -> [Option<i64>; 2] {
        let (step, never) = cash_steps(self.game, self.position, firm);
        <[i64; 2]>::from(cash_ends(self.facts.cash(firm), step, never))
            .map(|steps| (0..never).contains(&steps).then_some(steps * step))
    }

    /// The least cash with which `firm` wins.
    pub fn threshold(&mut self, firm: Firm, allowance: &Allowance) -> Threshold {
        let Inquiry { game, position, options, ref mut facts, ref mut provers } = *self;
        let (step, never) = cash_steps(game, position, firm);
        let ends = |facts: &Facts| cash_ends(facts.cash(firm), step, never);
        let answer = |facts: &Facts, nodes: u64| {
            let amount = |steps: i64| (steps < never).then(|| game.amount(steps * step));
            Threshold { lower: amount(ends(facts).0 + 1), upper: amount(ends(facts).1), nodes }
        };
        let mut nodes = 0;
        let mut probe = |facts: &mut Facts, steps: i64, expected: Option<Side>, allowance: &Allowance| {
            let prover = provers.own(game, options);
            let (before, changed) = (prover.nodes(), position.with_cash(firm, (steps * step).into()));
            let found = side_of(prover, &changed, firm.other(), expected, allowance);
            nodes += prover.nodes() - before;
            let (side, _) = found?;
            // A loss holds up to the next step, and with all that is of use it holds with any cash.
            let most = if steps == never - 1 { i128::MAX } else { ((steps + 1) * step - 1).into() };
            let wins = side == Side::Above;
            facts.learn_cash(game, position, firm, if wins { (steps * step).into() } else { most }, wins);
            if firm == Firm::Us {
                prover.note(facts.known_budget());
                allowance.improve(|| Best::Budget(answer(facts, nodes)));
            }
            Some(side)
        };
        if matches!(ends(facts), (loses, wins) if wins == never && loses < never - 1) {
            probe(facts, never - 1, Some(Side::Below), &allowance.share(0.1).with_nodes(4));
        }
        let ruler = Ruler { step: game.amount(step).to_f64(), offsets: [1, 0] };
        let hints = match facts.unproved.iter().fold(Known::Budget(None, None), Known::or_narrower) {
            Known::Budget(too_little, enough) if firm == Firm::Us => cash_ends((too_little, enough), step, never),
            _ => ends(facts),
        };
        narrow_from(ends(facts), hints, ruler, allowance, |steps, expected, allowance| {
            probe(facts, steps, expected, allowance)
        });
        answer(facts, nodes)
    }

    pub fn plan(&mut self, allowance: &Allowance) -> Plan {
        let allowance = match self.facts.plan() {
            Some(known) if known.is_exact() => return Plan { nodes: 0, ..known.clone() },
            // Its first route may be slower than the one that is known.
            Some(_) => &allowance.unheard(),
            None => allowance,
        };
        let found = fastest_route(self.game, self.position, &self.provers.spare(self.options), allowance);
        self.facts.learn_plan(self.game, self.position, found)
    }
}
