//! How far each amount of a position may move against its winner, with the same proof.
//!
//! Cash and gain differ a little along almost any two paths to the same sites, so a result for the exact amounts is
//! seldom met again. One for all that its proof allows is met many times. Our gain counts twice: it earns income,
//! and its **lead** over the target ends the game. So one result also serves many targets.

use landgrab_game::{Firm, MAX_UNITS};

use super::state::{RIVAL, State, US};
use crate::prover::exact::market::Market;

/// A position's amounts, signed so that more is better for us.
pub(super) type Point = [i64; 5];

/// The places of the amounts, by firm. The rival's target never changes, so its gain is its lead too.
pub(super) const CASH: [usize; 2] = [0, 3];
pub(super) const GAIN: [usize; 2] = [1, 4];
pub(super) const LEAD: [usize; 2] = [2, 4];

/// Of the slack in a firm's next cash, its income gets one part in this many, and its present cash the rest.
const PARTS: i64 = 4;

/// None of its amounts is negative.
#[derive(Clone, Copy)]
pub(super) struct Slack(pub Point);

impl Slack {
    /// Allows the amount at `place` no more than `most`.
    #[inline(always)]
    pub fn limit(&mut self, place: usize, most: i64) {
        self.0[place] = self.0[place].min(most);
    }

    /// Keeps within the slack of the position after a move of firm `A`, which turns `top` of each `bottom` of its gain
    /// into cash. That position's cash is the sum of two amounts here, so they share its slack.
    #[inline(always)]
    pub fn follow<const A: usize>(&mut self, Slack(mut next): Slack, (top, bottom): (i64, i64)) {
        if top > 0 {
            let steps = (next[GAIN[A]].min(self.0[GAIN[A]]) / bottom).min(next[CASH[A]] / PARTS / top);
            (next[GAIN[A]], next[CASH[A]]) = (steps * bottom, next[CASH[A]] - steps * top);
        }
        self.0 = std::array::from_fn(|place| self.0[place].min(next[place]));
    }
}

impl<const W: usize> Market<W> {
    /// Our target, or if there is none, a gain just past any that we can have.
    #[inline(always)]
    fn finite_target(&self) -> i64 {
        self.target().min(MAX_UNITS + 1)
    }

    #[inline(always)]
    pub(super) fn point(&self, State { gain, cash, .. }: &State) -> Point {
        [cash[US], gain[US], gain[US] - self.finite_target(), -cash[RIVAL], -gain[RIVAL]]
    }

    /// The slack of a win for firm `A` that needs nothing: no amount rises past `plenty`, and the loser, `B`, stays
    /// short of its target.
    #[inline(always)]
    pub(super) fn widest<const A: usize, const B: usize>(
        &self,
        State { gain, cash, .. }: &State,
        plenty: i64,
    ) -> Slack {
        let room = |amount: i64| (plenty - amount).max(0);
        let ours = room(self.finite_target());
        let mut slack = Slack([0, ours, ours, 0, room(gain[RIVAL])]);
        (slack.0[CASH[A]], slack.0[CASH[B]]) = (cash[A], room(cash[B]));
        slack.limit(GAIN[A], gain[A]);
        slack.limit(LEAD[B], self.endings.target(Firm::BOTH[B]) - 1 - gain[B]);
        slack
    }
}
