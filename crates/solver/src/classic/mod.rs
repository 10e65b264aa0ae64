//! The game put to the textbook searches, as the thesis does it: a depth, and a heuristic there.

mod algorithm;
mod fullest;
mod heuristic;
mod knapsack;
mod lookahead;
#[cfg(test)]
mod tests;

use landgrab_game::{Firm, Game, Position};
use landgrab_search::game_tree::{LOSS, Side, Sink, Value, WIN};

use crate::allowance::Allowance;
pub use algorithm::{Algorithm, solve_with};
pub use heuristic::Heuristic;
pub(crate) use lookahead::Lookahead;

/// Each turn looked ahead takes a stack frame, and this many fit in any thread's stack.
const MAX_DEPTH: u32 = 1000;

fn side(firm: Firm) -> Side {
    [Side::Max, Side::Min][firm.index()]
}

/// Only finished games have the extreme values, so a search that returns one has a proof.
fn proved_winner(value: Value) -> Option<Firm> {
    Firm::BOTH.into_iter().find(|firm| value == [WIN, LOSS][firm.index()])
}

/// Whether we are to move and a round of passes would change nothing: no clock runs, and more
/// cash buys neither firm anything more. The rival would answer such a pass with a pass for ever.
pub(crate) fn pass_repeats(game: &Game, position: &Position) -> bool {
    let settled =
        |firm: Firm| game.income(position, firm) == 0 || position.cash(firm) >= game.price(position.free()).into();
    position.mover() == Firm::Us && game.passes_to_end(position).is_none() && Firm::BOTH.into_iter().all(settled)
}

/// Counts nodes across searches, reports them, and stops a search when the allowance is spent.
struct Clock<'a> {
    allowance: &'a Allowance,
    nodes: u64,
    /// The time is read once in this many nodes.
    period: u64,
}

impl<'a> Clock<'a> {
    fn new(game: &Game, allowance: &'a Allowance) -> Clock<'a> {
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
