//! What the textbook searches need to know of this game and of their limits.

use landgrab_game::{Firm, Game};
use landgrab_search::game_tree::{LOSS, Side, Sink, Value, WIN};

use crate::allowance::Allowance;

/// Each turn looked ahead takes a stack frame, and this many fit in any thread's stack.
pub(super) const MAX_DEPTH: u32 = 1000;

pub(super) fn side(firm: Firm) -> Side {
    [Side::Max, Side::Min][firm.index()]
}

/// Only finished games have the extreme values, so a search that returns one has a proof.
pub(super) fn proved_winner(value: Value) -> Option<Firm> {
    Firm::BOTH.into_iter().find(|firm| value == [WIN, LOSS][firm.index()])
}

/// Counts nodes across searches, reports them, and stops a search when the allowance is spent.
pub(super) struct Clock<'a> {
    allowance: &'a Allowance,
    pub nodes: u64,
    /// The time is read once in this many nodes.
    period: u64,
}

impl<'a> Clock<'a> {
    pub fn new(game: &Game, allowance: &'a Allowance) -> Clock<'a> {
        // Reading the time costs as much as a small node, but a large one can take many milliseconds.
        let is_small = game.costs().len() + game.bonus_gains().len() <= 256;
        Clock { allowance, nodes: 0, period: if is_small { 16 } else { 1 } }
    }
}

impl<M> Sink<M> for Clock<'_> {
    fn should_stop(&mut self) -> bool {
        self.nodes += 1;
        self.allowance.spend(1);
        if self.nodes.is_multiple_of(1 << 18) {
            self.allowance.report();
        }
        // Not before the third node, so that a search one turn deep still gives a bundle.
        self.nodes > 2 && self.nodes.is_multiple_of(self.period) && self.allowance.is_spent()
    }
}
