//! Who wins, and a whole game that shows how.

use std::time::{Duration, Instant};

use landgrab_game::{Ending, Firm, Game, Line, Position};

use crate::engine::{Engine, Greedy, Opinion};
use crate::options::{Budget, Options};
use crate::play_out::{Intent, play_out};
use crate::proved_line::proved_line;
use crate::prover::{Prover, Verdict};

/// The share of the time limit that a proof may take. The rest is for the printed game.
const PROOF_SHARE: f64 = 0.93;
/// The share of the time left that the printed game may be thought about. The rest is for finishing it greedily.
pub(crate) const LINE_SHARE: f64 = 0.9;
/// How long an estimate may take after the caller has asked to stop.
const GRACE: Duration = Duration::from_millis(200);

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
    /// all of them in a proved solution, unless time ran out while the line was being finished:
    /// the later turns are then guesses.
    pub proved_turns: u64,
    /// Why `line` ends.
    pub ending: Ending,
    /// Positions looked at.
    pub nodes: u64,
}

/// Proves who wins from `position`, or estimates it if the limits do not allow a proof.
pub fn solve(game: &Game, position: &Position, options: &Options) -> Solution {
    let budget: Budget = options.budget();
    solve_within(game, position, &mut Prover::new(game, options), &budget)
}

/// [`solve`], and if the winner is proved, a certificate that `landgrab_proof::verify` accepts.
/// The proof is kept in memory besides the table.
pub fn certify(game: &Game, position: &Position, options: &Options) -> (Solution, Option<Vec<u8>>) {
    let budget: Budget = options.budget();
    certify_within(game, position, &mut Prover::recording(game, options), &budget)
}

/// [`certify`] as a step of a larger job, with a prover that records.
pub(crate) fn certify_within(
    game: &Game,
    position: &Position,
    prover: &mut Prover,
    budget: &Budget,
) -> (Solution, Option<Vec<u8>>) {
    let verdict: Option<Verdict> = prover.decide(position, &budget.share(PROOF_SHARE));
    let certificate: Option<Vec<u8>> = verdict.as_ref().map(|verdict| prover.certificate(game, verdict));
    (conclude(game, position, verdict, prover, budget), certificate)
}

/// [`solve`] as a step of a larger job.
pub(crate) fn solve_within(game: &Game, position: &Position, prover: &mut Prover, budget: &Budget) -> Solution {
    let verdict: Option<Verdict> = prover.decide(position, &budget.share(PROOF_SHARE));
    conclude(game, position, verdict, prover, budget)
}

/// Plays out the game, as proved or as guessed.
fn conclude(
    game: &Game,
    position: &Position,
    verdict: Option<Verdict>,
    prover: &mut Prover,
    budget: &Budget,
) -> Solution {
    if let Some(verdict) = verdict {
        return proved_line(game, position, verdict, prover, budget);
    }
    let guess: Solution = estimate_within(game, position, &with_grace(budget));
    Solution { nodes: prover.nodes() + guess.nodes, ..guess }
}

/// The best guess at who wins from `position`, without any search for a proof: the result of the
/// game that the engine plays against itself.
pub fn estimate(game: &Game, position: &Position, options: &Options) -> Solution {
    estimate_within(game, position, &options.budget())
}

/// `budget`, or if the caller has asked to stop, a moment in which to make a good guess.
pub(crate) fn with_grace(budget: &Budget) -> Budget {
    if !budget.is_spent() {
        return budget.clone();
    }
    let deadline: Option<Instant> = budget.deadline.into_iter().chain([Instant::now() + GRACE]).min();
    Budget { deadline, nodes: budget.nodes, ..Budget::default() }
}

/// [`estimate`] as a step of a larger job. A node budget holds for each move.
pub(crate) fn estimate_within(game: &Game, position: &Position, budget: &Budget) -> Solution {
    let budget: Budget = budget.share(LINE_SHARE);
    let (mut engine, greedy) = (Engine::new(game), Greedy::new(game));
    let mut decisions: u64 = 0;
    let (line, outcome) = play_out(game, position, |now| {
        if budget.is_spent() {
            return Intent::Buy(greedy.bundle(now));
        }
        // Early moves matter most and are the hardest, so each gets more than an even share.
        let share: f64 = (3.0 / decisions as f64).min(0.4);
        let opinion: Opinion = engine.think(now, &budget.share(share));
        decisions = opinion.decisions;
        opinion.intent
    });
    let (winner, ending) = (outcome.winner, outcome.ending);
    Solution { winner, proved: false, line, proved_turns: 0, ending, nodes: engine.nodes() }
}
