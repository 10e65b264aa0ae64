//! Who wins, and a whole game that shows how.

use std::sync::Arc;

use landgrab_game::{Game, Position};

use super::facts::Facts;
use super::inquiry::Inquiry;
use super::proved_line::{LINE_SHARE, proved_line};
use crate::allowance::Allowance;
use crate::certificate::Certificate;
use crate::engine::{Engine, Greedy};
use crate::engine::{Intent, play_out};
use crate::options::Best;
use crate::prover::{Job, JobError, Ledger, Question};
use crate::prover::{Prover, Verdict};
use crate::solution::Solution;

/// The share of the time limit that a proof may take. The rest is for the printed game.
const PROOF_SHARE: f64 = 0.93;

impl Inquiry<'_> {
    pub fn solve(&mut self, allowance: &Allowance) -> Solution {
        if let Some(known) = self.facts.solution().filter(|known| known.is_whole()) {
            return Solution { nodes: 0, ..known.clone() };
        }
        let prover = self.provers.own(self.game, self.options);
        let before = prover.nodes();
        let verdict =
            self.facts.verdict().cloned().or_else(|| prover.decide(self.position, &allowance.share(PROOF_SHARE)));
        let found = conclude(self.game, self.position, verdict, self.facts, prover, allowance);
        Solution { nodes: found.nodes - before, ..found }
    }

    /// The engine's guess, unless the winner is known.
    pub fn estimate(&mut self, allowance: &Allowance) -> Solution {
        if self.facts.verdict().is_some() {
            self.solve(allowance)
        } else {
            estimate(self.game, self.position, allowance)
        }
    }

    /// `found` by other means, or what is known if that is stronger.
    pub fn at_least(&mut self, found: Solution, allowance: &Allowance) -> Solution {
        if found.proved {
            self.facts.learn_solution(self.game, self.position, &found);
            found
        } else if self.facts.verdict().is_some() {
            Solution { nodes: found.nodes, ..self.solve(&allowance.with_grace()) }
        } else {
            found
        }
    }

    pub fn solve_job(&mut self, job: Job, allowance: &Allowance) -> Result<(Solution, Option<Vec<u8>>), JobError> {
        if job.is_plain() {
            return Ok((self.solve(allowance), None));
        }
        let (found, certificate) = self.solve_afresh(job, allowance)?;
        let bytes = certificate.map(|certificate| certificate.to_bytes()).transpose();
        Ok((found, bytes.map_err(|error| JobError::Certificate(error.to_string()))?))
    }

    /// Solves with a prover of the job's own.
    pub fn solve_afresh(
        &mut self,
        job: Job,
        allowance: &Allowance,
    ) -> Result<(Solution, Option<Certificate>), JobError> {
        let (game, position, options) = (self.game, self.position, self.provers.spare(self.options));
        let ledger = job.certify.then(|| Arc::new(Ledger::new(job.folder.clone())));
        let mut prover = Prover::for_job(game, position, &options, (job, Question::Winner), ledger.as_ref())?;
        let verdict = prover.decide(position, &allowance.share(PROOF_SHARE));
        let certificate = ledger
            .zip(verdict.as_ref())
            .and_then(|(ledger, verdict)| Certificate::of_winner(game, position, &ledger, verdict.winner));
        let verdict = verdict.or_else(|| self.facts.verdict().cloned());
        let found = conclude(game, position, verdict, self.facts, &mut prover, allowance);
        prover.finish()?;
        Ok((found, certificate))
    }
}

/// Plays out the game, as proved or as guessed.
fn conclude(
    game: &Game,
    position: &Position,
    verdict: Option<Verdict>,
    facts: &mut Facts,
    prover: &mut Prover,
    allowance: &Allowance,
) -> Solution {
    let Some(verdict) = verdict else {
        let guess = estimate(game, position, &allowance.with_grace());
        return Solution { nodes: prover.nodes() + guess.nodes, ..guess };
    };
    allowance.improve(|| Best::Winner { winner: verdict.winner, proved: true });
    facts.learn_verdict(game, position, verdict.clone());
    let found = proved_line(game, position, verdict, prover, allowance);
    facts.learn_solution(game, position, &found);
    match facts.solution() {
        Some(known) if !found.is_whole() => Solution { nodes: found.nodes, ..known.clone() },
        _ => found,
    }
}

/// The game that the engine plays against itself. A limit on each search's nodes holds for each move.
fn estimate(game: &Game, position: &Position, allowance: &Allowance) -> Solution {
    let allowance = allowance.share(LINE_SHARE);
    let (mut engine, greedy) = (Engine::new(game), Greedy::new(game));
    let mut decisions: u64 = 0;
    let (line, outcome) = play_out(game, position, |now| {
        if allowance.is_spent() {
            return Intent::Buy(greedy.bundle(now));
        }
        // Early moves matter most and are the hardest, so each gets more than an even share.
        let share = (3.0 / decisions as f64).min(0.4);
        let opinion = engine.think(now, &allowance.share(share));
        decisions = opinion.decisions;
        opinion.intent
    });
    let (winner, ending) = (outcome.winner, outcome.ending);
    allowance.improve(|| Best::Winner { winner, proved: false });
    Solution { winner, proved: false, line, proved_turns: 0, ending, nodes: engine.nodes() }
}
