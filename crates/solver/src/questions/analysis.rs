//! Questions about one game, each of which starts from what the earlier ones have proved.

use std::collections::HashMap;
use std::sync::Arc;

use landgrab_game::{Firm, Game, Position};
use landgrab_search::{Cluster, ClusterError};

use super::advice::Method;
use super::facts::Facts;
use super::inquiry::Inquiry;
use super::provers::Provers;
use super::results::{Advice, Openings, Sites, Stress, StressOptions};
use super::survey::Survey;
use crate::allowance::Allowance;
use crate::certificate::Certificate;
use crate::options::Options;
use crate::prover::{Job, JobError, Question};
use crate::ranges::{Plan, Threshold, Value};
use crate::ranks::Ranks;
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

    /// Shares the work of every question with the other ranks of `cluster`, until [`detach`](Self::detach). This must be
    /// rank 0, and the others must call [`assist`](crate::assist). If one fails, each question stops as if asked to.
    pub fn attach(&mut self, cluster: Arc<Cluster>) {
        self.provers.ranks = Some(Arc::new(Ranks::new(cluster)));
    }

    /// Lets the other ranks go, or says how one failed. What was proved before that still holds.
    pub fn detach(&mut self) -> Result<(), ClusterError> {
        self.provers.ranks.take().map_or(Ok(()), |ranks| ranks.release())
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

    /// [`solve_job`](Self::solve_job) with a certificate if the winner is proved, which need never be in memory whole.
    pub fn solve_certified(
        &mut self,
        options: &Options,
        job: Job,
    ) -> Result<(Solution, Option<Certificate>), JobError> {
        self.ask(options, |inquiry, allowance| inquiry.solve_afresh(Job { certify: true, ..job }, allowance))
    }

    /// [`value_job`](Self::value_job) with a certificate of exactly its range. The job's `folder` counts too.
    ///
    /// A certificate needs a search of its own, so this range may be wider than an earlier one.
    pub fn value_certified(&mut self, options: &Options, job: Job) -> Result<(Value, Certificate), JobError> {
        self.ask(options, |inquiry, allowance| inquiry.certified_value(job, allowance))
    }

    /// The same for [`budget_job`](Self::budget_job).
    pub fn budget_certified(&mut self, options: &Options, job: Job) -> Result<(Threshold, Certificate), JobError> {
        self.ask(options, |inquiry, allowance| inquiry.certified_budget(job, allowance))
    }

    /// The same for the floor and the ceiling of [`advise`](Self::advise). Of `job`, only `folder` counts.
    pub fn advise_certified(&mut self, options: &Options, job: Job) -> (Advice, Certificate) {
        self.ask(options, |inquiry, allowance| inquiry.certified_advice(job, allowance))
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

    /// [`value`](Self::value), carried on from a checkpoint and saved to one. Of `job`, only `resume` and `save` count.
    pub fn value_job(&mut self, options: &Options, job: Job) -> Result<Value, JobError> {
        self.ask(options, |inquiry, allowance| inquiry.saved(Question::Value, job, |it| it.value(allowance)))
    }

    /// The same for [`budget`](Self::budget).
    pub fn budget_job(&mut self, options: &Options, job: Job) -> Result<Threshold, JobError> {
        self.ask(options, |inquiry, allowance| {
            inquiry.saved(Question::Budget, job, |it| it.threshold(Firm::Us, allowance))
        })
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
