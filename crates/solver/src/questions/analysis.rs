//! Questions about one game, each of which starts from what the earlier ones have proved.

use std::collections::HashMap;

use landgrab_game::{Firm, Game, Position};

use super::advice::Method;
use super::facts::Facts;
use super::inquiry::Inquiry;
use super::provers::Provers;
use super::results::{Advice, Openings, Sites, Stress, StressOptions};
use super::survey::Survey;
use crate::allowance::Allowance;
use crate::options::Options;
use crate::prover::{Job, JobError};
use crate::ranges::{Plan, Threshold, Value};
use crate::solution::Solution;
use crate::thesis::classic::{Algorithm, solve_with};

/// A game and a position of it, with all that has been proved about them.
///
/// No answer is weaker than an earlier one: what was proved stays proved, and a range only narrows,
/// even if a later call has no time at all. One question also uses what another has proved. Each
/// method is otherwise the function of its name, and counts only its own nodes.
pub struct Analysis {
    game: Game,
    position: Position,
    facts: HashMap<Position, Facts>,
    provers: Provers,
}

impl Analysis {
    /// Nothing is searched until a question is asked.
    pub fn new(game: Game, position: Position) -> Analysis {
        Analysis { game, position, facts: HashMap::new(), provers: Provers::default() }
    }

    /// The game that is asked about.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position that is asked about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Turns to another position of the same game. What is known of this one is kept for a return to it.
    pub fn move_to(&mut self, position: Position) {
        self.position = position;
    }

    fn ask<T>(&mut self, options: &Options, question: impl FnOnce(&mut Inquiry, &Allowance) -> T) -> T {
        let Analysis { game, position, facts, provers } = self;
        let facts = facts.entry(position.clone()).or_default();
        question(&mut Inquiry { game, position, options, facts, provers }, &Allowance::new(options))
    }

    /// See [`solve`](crate::solve).
    pub fn solve(&mut self, options: &Options) -> Solution {
        self.ask(options, |inquiry, allowance| inquiry.solve(allowance))
    }

    /// See [`estimate`](crate::estimate). If the winner has been proved, it gives that.
    pub fn estimate(&mut self, options: &Options) -> Solution {
        self.ask(options, |inquiry, allowance| inquiry.estimate(allowance))
    }

    /// See [`solve_with`]. If that finds no proof and the winner has been proved, it gives that.
    pub fn solve_with(&mut self, algorithm: Algorithm, options: &Options) -> Solution {
        self.ask(options, |inquiry, allowance| {
            let found = solve_with(algorithm, inquiry.game, inquiry.position, &inquiry.provers.spare(options));
            inquiry.at_least(found, allowance)
        })
    }

    /// See [`solve_job`](crate::solve_job). A certificate needs a search of its own, whatever is known.
    pub fn solve_job(&mut self, options: &Options, job: Job) -> Result<(Solution, Option<Vec<u8>>), JobError> {
        self.ask(options, |inquiry, allowance| inquiry.solve_job(job, allowance))
    }

    /// The bundle after which the value is highest, and what comes of it. If we can win, only winning bundles compete.
    ///
    /// The estimates are sized by the limits and not by the clock, so they are the same on every run unless the
    /// machine is too slow to finish them.
    pub fn advise(&mut self, options: &Options) -> Advice {
        self.ask(options, |inquiry, allowance| inquiry.advise(Method::ALONE, allowance))
    }

    /// [`advise`](Self::advise) with no search for a proof. It still uses what has been proved.
    pub fn advise_by_estimate(&mut self, options: &Options) -> Advice {
        self.ask(options, |inquiry, allowance| inquiry.advise(Method::ESTIMATE, allowance))
    }

    /// What we lose without each free site, and the most that we should pay for it.
    pub fn sites(&mut self, options: &Options) -> Sites {
        self.ask(options, |inquiry, allowance| {
            inquiry.advise(Method::FIRST, &allowance.share(0.2));
            let found = inquiry.sites(0.8, allowance);
            Sites { nodes: allowance.nodes_spent(), ..found }
        })
    }

    /// See [`value`](crate::value).
    pub fn value(&mut self, options: &Options) -> Value {
        self.ask(options, |inquiry, allowance| inquiry.value(allowance))
    }

    /// See [`budget`](crate::budget).
    pub fn budget(&mut self, options: &Options) -> Threshold {
        self.ask(options, |inquiry, allowance| inquiry.threshold(Firm::Us, allowance))
    }

    /// See [`plan`](crate::plan).
    pub fn plan(&mut self, options: &Options) -> Plan {
        self.ask(options, |inquiry, allowance| inquiry.plan(allowance))
    }

    /// See [`openings`](crate::openings).
    pub fn openings(&mut self, top: Option<usize>, options: &Options) -> Openings {
        self.ask(options, |inquiry, allowance| inquiry.openings(top, allowance))
    }

    /// See [`stress`](crate::stress).
    pub fn stress(&mut self, what: &StressOptions, options: &Options) -> Stress {
        self.ask(options, |inquiry, allowance| inquiry.stress(what, 1.0, allowance))
    }

    /// Every question, within the one limit.
    pub fn survey(&mut self, options: &Options) -> Survey {
        self.ask(options, |inquiry, allowance| inquiry.survey(allowance))
    }
}
