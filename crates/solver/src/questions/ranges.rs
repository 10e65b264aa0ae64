//! The gain that we can count on, the cash that we need, and the turns that we need with no rival.

use landgrab_game::{Firm, SiteSet};
use num_integer::Integer;

use super::estimator::{common_step, gain_step};
use super::facts::Facts;
use super::inquiry::Inquiry;
use super::narrow::{Ruler, Side, narrow, side_of};
use super::plan::fastest_route;
use crate::allowance::Allowance;
use crate::engine::greedy;
use crate::options::Best;
use crate::ranges::{Plan, Threshold, Value};

impl Inquiry<'_> {
    pub fn value(&mut self, allowance: &Allowance) -> Value {
        let Inquiry { game, position, options, ref mut facts, ref mut provers } = *self;
        let model = game.model();
        let out_of_turns = model.endings().turns_left(position.turns(Firm::Us)) == Some(0);
        let is_open = !out_of_turns && !position.free().is_empty();
        let opening = (is_open && position.mover() == Firm::Us).then(|| greedy(game, position));
        // Gain never falls, so what we hold after any opening is safe; and we cannot have more than all that is left.
        let safe = opening.as_ref().map_or(position.clone(), |bundle| game.after(position, bundle)).gain(Firm::Us);
        let last_turn = model.endings().horizon().unwrap_or(u64::MAX);
        let in_time = |&site: &usize| model.first_turn(Firm::Us, site).is_some_and(|first| first <= last_turn);
        let everything: SiteSet =
            position.owned(Firm::Us).iter().chain(position.free().iter().filter(in_time)).collect();
        facts.learn_floor(game, position, safe, opening);
        facts.learn_ceiling(game, position, if is_open { game.gain_of(&everything) } else { safe });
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
        narrow(ends(facts), ruler, allowance, |steps, expected, allowance| {
            let prover = provers.reach(game, options);
            let before = prover.nodes();
            prover.set_target(steps * step);
            let found = side_of(prover, position, Firm::Us, expected, allowance);
            nodes += prover.nodes() - before;
            let range = prover.range(position);
            range.floor.into_iter().for_each(|(gain, bundle)| facts.learn_floor(game, position, gain, bundle));
            range.ceiling.into_iter().for_each(|gain| facts.learn_ceiling(game, position, gain));
            match found.clone()? {
                (Side::Below, verdict) => facts.learn_floor(game, position, steps * step, verdict.bundle),
                (Side::Above, _) => facts.learn_ceiling(game, position, (steps - 1) * step),
            }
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

    /// The least cash with which `firm` wins.
    pub fn threshold(&mut self, firm: Firm, allowance: &Allowance) -> Threshold {
        let Inquiry { game, position, options, ref mut facts, ref mut provers } = *self;
        // Cash matters only beside sums of outlays less sums of incomes, and these are multiples of the step.
        let (model, funding) = (game.model(), game.funding(firm));
        let gains = model.gains(firm).iter().chain(model.bonus_gains(firm));
        let reinvested = gains.map(|&gain| model.income(firm, gain) - funding);
        let step = common_step(model.outlays(firm).iter().copied().chain(reinvested).chain([funding]));
        // More cash than buys every site is of no use, so one step more stands for "no cash is enough".
        let never = model.outlay(firm, position.free()) / step + 1;
        // In steps, a cash that loses and one that wins.
        let ends = |facts: &Facts| {
            let in_steps = |cash: i128| (cash / i128::from(step)).min((never - 1).into()) as i64;
            let (too_little, enough) = facts.cash(firm);
            (too_little.map_or(-1, in_steps), enough.map_or(never, in_steps))
        };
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
                allowance.improve(|| Best::Budget(answer(facts, nodes)));
            }
            Some(side)
        };
        if matches!(ends(facts), (loses, wins) if wins == never && loses < never - 1) {
            probe(facts, never - 1, Some(Side::Below), &allowance.share(0.1).with_nodes(4));
        }
        let ruler = Ruler { step: game.amount(step).to_f64(), offsets: [1, 0] };
        narrow(ends(facts), ruler, allowance, |steps, expected, allowance| probe(facts, steps, expected, allowance));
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
