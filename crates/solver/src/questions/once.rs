//! Each question as a function, for a caller that asks only one.

use landgrab_game::{Firm, Game, Position};

use super::facts::Facts;
use super::inquiry::Inquiry;
use super::provers::Provers;
use super::results::{Openings, Stress, StressOptions};
use crate::allowance::Allowance;
use crate::options::Options;
use crate::prover::{Job, JobError};
use crate::ranges::{Plan, Threshold, Value};
use crate::solution::Solution;

fn ask<T>(
    game: &Game,
    position: &Position,
    options: &Options,
    question: impl FnOnce(&mut Inquiry, &Allowance) -> T,
) -> T {
    let (facts, provers) = (&mut Facts::default(), &mut Provers::default());
    question(&mut Inquiry { game, position, options, facts, provers }, &Allowance::new(options))
}

/// Proves who wins from `position`, or estimates it if the limits do not allow a proof.
pub fn solve(game: &Game, position: &Position, options: &Options) -> Solution {
    ask(game, position, options, |inquiry, allowance| inquiry.solve(allowance))
}

/// [`solve`], and if the winner is proved, a certificate that `landgrab_proof::verify` accepts.
/// The proof is kept in memory besides the table, and there is none past the format's limit.
pub fn certify(game: &Game, position: &Position, options: &Options) -> (Solution, Option<Vec<u8>>) {
    let job = Job { certify: true, ..Job::default() };
    let certified = ask(game, position, options, |inquiry, allowance| inquiry.solve_afresh(job, allowance));
    let (found, certificate) = certified.expect("only a checkpoint or a cluster can fail");
    (found, certificate.and_then(|certificate| certificate.to_bytes().ok()))
}

/// [`solve`] with the extras of `job`, and the certificate if one was wanted and found.
pub fn solve_job(
    game: &Game,
    position: &Position,
    options: &Options,
    job: Job,
) -> Result<(Solution, Option<Vec<u8>>), JobError> {
    ask(game, position, options, |inquiry, allowance| inquiry.solve_job(job, allowance))
}

/// The best guess at who wins from `position`, without any search for a proof: the result of the
/// game that the engine plays against itself.
pub fn estimate(game: &Game, position: &Position, options: &Options) -> Solution {
    ask(game, position, options, |inquiry, allowance| inquiry.estimate(allowance))
}

/// The largest gain that we can guarantee by the time the sites run out or the horizon is reached.
/// The target, the goal and the pass limit play no part.
pub fn value(game: &Game, position: &Position, options: &Options) -> Value {
    ask(game, position, options, |inquiry, allowance| inquiry.value(allowance))
}

/// The least cash with which we win from `position`, in place of the cash that we have there.
pub fn budget(game: &Game, position: &Position, options: &Options) -> Threshold {
    ask(game, position, options, |inquiry, allowance| inquiry.threshold(Firm::Us, allowance))
}

/// The fewest turns of ours that reach the target from `position` if the rival never buys. The
/// horizon and the pass limit play no part.
pub fn plan(game: &Game, position: &Position, options: &Options) -> Plan {
    ask(game, position, options, |inquiry, allowance| inquiry.plan(allowance))
}

/// The mover's `top` best bundles, or with `None` all of them, each with the best reply.
///
/// Where there are too many to rank (see [`Openings::considered_all`]), the most promising are ranked.
pub fn openings(game: &Game, position: &Position, top: Option<usize>, options: &Options) -> Openings {
    ask(game, position, options, |inquiry, allowance| inquiry.openings(top, allowance))
}

/// Tests the verdict and the opening against wrong inputs, all within one time limit.
pub fn stress(game: &Game, position: &Position, what: &StressOptions, options: &Options) -> Stress {
    ask(game, position, options, |inquiry, allowance| inquiry.stress(what, 1.0, allowance))
}
