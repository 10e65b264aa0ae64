//! Who wins, and a whole game that shows how.

use landgrab_game::{Ending, Firm, Game, Line, Position};

use crate::engine::engine_move;
use crate::options::{Budget, Options};
use crate::play_out::play_out;
use crate::prover::Prover;

/// The share of the time limit that a proof may take. The rest is for the printed game.
const PROOF_SHARE: f64 = 0.93;

/// Who wins, and a whole game from the position asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The firm that wins, or that is expected to.
    pub winner: Firm,
    /// Whether `winner` is proved to win against every strategy.
    pub proved: bool,
    /// A legal game to the end. Its first turn is the move to make; it is empty if the game is over.
    pub line: Line,
    /// After each of this many turns of `line`, `winner` is proved to be still winning. That is
    /// all of them in a proved solution, unless time ran out while the line was being finished.
    pub proved_turns: u64,
    /// Why `line` ends.
    pub ending: Ending,
    /// Positions looked at.
    pub nodes: u64,
}

/// Proves who wins from `position`, or estimates it if the limits do not allow a proof.
pub fn solve(game: &Game, position: &Position, options: &Options) -> Solution {
    let budget: Budget = options.budget();
    let mut prover: Prover = Prover::new(game, options);
    let Some(verdict) = prover.decide(position, &budget.share(PROOF_SHARE)) else {
        return Solution { nodes: prover.nodes(), ..estimate_within(game, position, &budget) };
    };
    let mut lost_at: Option<u64> = None;
    let taken = |now: &Position| Firm::BOTH.map(|firm| now.turns(firm) - position.turns(firm)).iter().sum();
    let (line, outcome) = play_out(game, position, |now| {
        if now.mover() == verdict.winner && lost_at.is_none() {
            match prover.prove(verdict.winner, now, &budget).and_then(|verdict| verdict.bundle) {
                Some(bundle) => return bundle,
                None => lost_at = Some(taken(now)),
            }
        }
        engine_move(game, now, &budget.with_nodes(1))
    });
    let proved_turns: u64 = lost_at.unwrap_or(line.turns());
    Solution { winner: verdict.winner, proved: true, line, proved_turns, ending: outcome.ending, nodes: prover.nodes() }
}

/// The best guess at who wins from `position`, without any search for a proof.
pub fn estimate(game: &Game, position: &Position, options: &Options) -> Solution {
    estimate_within(game, position, &options.budget())
}

fn estimate_within(game: &Game, position: &Position, budget: &Budget) -> Solution {
    let (line, outcome) = play_out(game, position, |now| engine_move(game, now, budget));
    Solution { winner: outcome.winner, proved: false, line, proved_turns: 0, ending: outcome.ending, nodes: 0 }
}
