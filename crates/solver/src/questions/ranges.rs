//! The gain that we can count on, and the cash that we need.

use landgrab_game::{Amount, Firm, Game, Goal, Position, SiteSet};
use num_integer::Integer;

use super::narrow::{Ruler, Side, narrow, side_of};
use super::variant::with_rules;
use crate::engine::greedy;
use crate::options::{Budget, Options};
use crate::prover::Prover;

/// A proved range for the largest gain that we can guarantee.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// We can guarantee this much.
    pub lower: Amount,
    /// The rival can hold us to this much.
    pub upper: Amount,
    /// A bundle that secures `lower`, if it is our turn and there is still something to play for.
    pub opening: Option<SiteSet>,
    /// Positions looked at.
    pub nodes: u64,
}

impl Value {
    /// Whether the range is one amount.
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }
}

/// A proved range for the least cash with which a firm wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threshold {
    /// With less than this the firm loses. `None` if it loses with any cash.
    pub lower: Option<Amount>,
    /// With this much the firm wins. `None` if no cash is proved to be enough.
    pub upper: Option<Amount>,
    /// Positions looked at.
    pub nodes: u64,
}

impl Threshold {
    /// Whether the range is one amount, or no cash is enough.
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }
}

/// The largest gain that we can guarantee by the time the sites run out or the horizon is reached.
/// The target, the goal and the pass limit play no part.
pub fn value(game: &Game, position: &Position, options: &Options) -> Value {
    let budget: Budget = options.budget();
    let game: &Game = &with_rules(game, |rules| (rules.goal, rules.max_passes) = (Goal::Reach, None));
    let out_of_turns: bool = game.scenario().horizon.is_some_and(|turns| position.turns(Firm::Us) >= turns);
    let open: bool = !out_of_turns && !position.free().is_empty();
    let mut opening: Option<SiteSet> = (open && position.mover() == Firm::Us).then(|| greedy(game, position));
    // Gain never falls, so what we hold after any opening is safe; and we cannot have more than all that is left.
    let safe: i64 = opening.as_ref().map_or(position.clone(), |bundle| game.after(position, bundle)).gain(Firm::Us);
    let everything: SiteSet = position.owned(Firm::Us).iter().chain(position.free().iter()).collect();
    let ceiling: i64 = if open { game.gain_of(&everything) } else { safe };
    let step: i64 = common_step(game.gains().iter().chain(game.bonus_gains()));
    let mut prover: Prover = Prover::new(game, options);
    let ruler: Ruler = Ruler { step: game.amount(step).to_f64(), offsets: [0, -1] };
    let (reached, missed) = narrow((safe / step, ceiling / step + 1), ruler, &budget, |steps, expected, budget| {
        prover.set_target(steps * step);
        let (side, verdict) = side_of(&mut prover, position, Firm::Us, expected, budget)?;
        if side == Side::Below {
            opening = verdict.bundle;
        }
        Some(side)
    });
    Value {
        lower: game.amount(reached * step),
        upper: game.amount((missed - 1) * step),
        opening,
        nodes: prover.nodes(),
    }
}

/// The least cash with which we win from `position`, in place of the cash that we have there.
pub fn budget(game: &Game, position: &Position, options: &Options) -> Threshold {
    let budget: Budget = options.budget();
    threshold(game, position, Firm::Us, &mut Prover::new(game, options), &budget)
}

/// The least cash with which `firm` wins from `position`.
pub(super) fn threshold(
    game: &Game,
    position: &Position,
    firm: Firm,
    prover: &mut Prover,
    budget: &Budget,
) -> Threshold {
    let before: u64 = prover.nodes();
    // Cash matters only beside sums of costs less sums of incomes, and these are multiples of the step.
    let step: i64 =
        common_step(game.costs().iter().chain(game.gains()).chain(game.bonus_gains()).chain([&game.funding(firm)]));
    // More cash than buys every site is of no use, so one step more stands for "no cash is enough".
    let never: i64 = game.price(position.free()) / step + 1;
    let mut probe = |steps: i64, expected: Option<Side>, budget: &Budget| {
        Some(side_of(prover, &position.with_cash(firm, (steps * step).into()), firm.other(), expected, budget)?.0)
    };
    let hopeless: bool = probe(never - 1, Some(Side::Below), &budget.share(0.1).with_nodes(4)).is_some();
    let ruler: Ruler = Ruler { step: game.amount(step).to_f64(), offsets: [1, 0] };
    let (loses, wins) = narrow((if hopeless { never - 1 } else { -1 }, never), ruler, budget, probe);
    let amount = |steps: i64| (steps < never).then(|| game.amount(steps * step));
    Threshold { lower: amount(loses + 1), upper: amount(wins), nodes: prover.nodes() - before }
}

/// The largest number that divides all of `amounts`.
fn common_step<'a>(amounts: impl Iterator<Item = &'a i64>) -> i64 {
    amounts.fold(0, |step: i64, amount| step.gcd(amount)).max(1)
}
