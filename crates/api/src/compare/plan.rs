//! The cases of a comparison, and how threads and ranks share them.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use landgrab_formats::write_toml;
use landgrab_game::Scenario;
use landgrab_search::tasks::{self, Task};
use landgrab_search::{Cluster, ClusterError, Options};
use serde::{Deserialize, Serialize};

use super::sweep::Sweep;
use crate::answers::advised::Advised;
use crate::brief::{Brief, Cases, scenario, unless_left};
use crate::error::Result;
use crate::limits::{Limits, Progress};
use crate::load::{compile, played};
use crate::load_options::LoadOptions;
use crate::note::Note;
use crate::session::{AdviseOptions, Session};
use crate::settings::Settings;

/// Which cases to make of each scenario, and how to advise on them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CompareOptions {
    /// Keys with the values that each takes, as `us.cash=20M,25M`. Two make a grid. Semicolons part values that
    /// hold commas.
    pub vary: Vec<String>,
    /// How to advise.
    pub advice: AdviseOptions,
}

/// Each scenario with each choice. The cases are numbered so that the choice varies fastest.
pub(super) struct Plan<'a> {
    pub scenarios: Vec<Scenario>,
    pub choices: Vec<Settings>,
    pub options: &'a LoadOptions,
    pub how: &'a CompareOptions,
}

/// What the cases of one process may use between them.
struct Budget<'a> {
    whole: &'a Limits,
    started: Instant,
    /// How many cases each thread has, and how many all have.
    rounds: usize,
    cases: usize,
    nodes: Arc<AtomicU64>,
}

impl Plan<'_> {
    fn count(&self) -> usize {
        self.scenarios.len() * self.choices.len()
    }

    pub fn choice(&self, case: usize) -> &Settings {
        &self.choices[case % self.choices.len()]
    }

    pub fn session(&self, case: usize, notes: &mut Vec<Note>) -> Result<Session> {
        let mut scenario = self.scenarios[case / self.choices.len()].clone();
        self.choice(case).apply(&mut scenario, notes)?;
        let game = compile(scenario, notes)?;
        let steps = played(&game, self.options)?.steps().to_vec();
        Ok(Session::after(game, steps))
    }

    fn advise_on(&self, task: Task, budget: &Budget) -> Result<Advised> {
        let mut session = self.session(task.index, &mut Vec::new())?;
        *session.limits_mut() = budget.part(task);
        let advice = session.advise_with(&self.how.advice)?;
        budget.nodes.fetch_add(advice.nodes, Relaxed);
        Ok(advice)
    }

    /// Every case gets an answer, even after the limits are spent.
    pub fn advise(&self, limits: &Limits, started: Instant) -> Result<Vec<Advised>> {
        let budget = Budget::new(limits, started, self.count(), limits.threads);
        let found =
            tasks::run(self.count(), &Options::with_threads(limits.threads), |task| self.advise_on(task, &budget));
        found.into_iter().flatten().collect()
    }

    /// The same, with the other ranks.
    pub fn lead(&self, cluster: &Cluster, limits: &Limits, started: Instant) -> Result<Vec<Advised>> {
        Brief::Cases(Cases {
            scenarios: self.scenarios.iter().map(write_toml).collect(),
            options: serde_json::to_string(&(self.options, self.how)).map_err(garbled)?,
            limits: (limits.time_limit.map(|limit| limit.saturating_sub(started.elapsed())), limits.node_limit),
        })
        .send(cluster)?;
        let budget = Budget::new(limits, started, self.count(), limits.threads * cluster.ranks());
        let found = self.share(cluster, &budget)?;
        // A case that was stopped or has failed is left to this rank, which has the error to report.
        let answer = |(case, json): (usize, Option<String>)| match json {
            Some(json) => Ok(serde_json::from_str(&json).map_err(garbled)?),
            None => {
                let mut session = self.session(case, &mut Vec::new())?;
                *session.limits_mut() = limits.clone();
                session.advise_with(&self.how.advice)
            }
        };
        found.into_iter().enumerate().map(answer).collect()
    }

    /// The answers of all ranks, in JSON.
    fn share(&self, cluster: &Cluster, budget: &Budget) -> std::result::Result<Vec<Option<String>>, ClusterError> {
        let mut threads = Options::with_threads(budget.whole.threads);
        threads.stop = budget.whole.stop.clone();
        let answer = |task: Task| serde_json::to_string(&self.advise_on(task, budget).ok()?).ok();
        Ok(tasks::run_on(cluster, self.count(), &threads, answer)?.into_iter().map(Option::flatten).collect())
    }
}

/// Another rank's side of [`Plan::lead`].
pub(crate) fn assist(cluster: &Cluster, cases: &Cases, limits: &Limits) -> Result<()> {
    let (started, mut limits) = (Instant::now(), limits.clone());
    (limits.time_limit, limits.node_limit) = cases.limits;
    let (options, how): (LoadOptions, CompareOptions) = serde_json::from_str(&cases.options).map_err(garbled)?;
    let scenarios = cases.scenarios.iter().map(|toml| scenario(toml)).collect::<Result<_>>()?;
    let plan = Plan { scenarios, choices: Sweep::read(&how.vary)?.choices(), options: &options, how: &how };
    let budget = Budget::new(&limits, started, plan.count(), limits.threads * cluster.ranks());
    unless_left(plan.share(cluster, &budget).map(drop))
}

fn garbled(error: serde_json::Error) -> ClusterError {
    ClusterError::Garbled(error.to_string())
}

impl<'a> Budget<'a> {
    fn new(whole: &'a Limits, started: Instant, cases: usize, threads: usize) -> Budget<'a> {
        Budget { whole, started, rounds: cases.div_ceil(threads.max(1)), cases, nodes: Arc::default() }
    }

    /// An equal part. It does not grow with what earlier cases have left, so that all have the same effort, on every run.
    fn part(&self, task: Task) -> Limits {
        let mut part = self.whole.clone();
        (part.threads, part.memory) = (task.threads, part.memory / task.at_once);
        part.time_limit = part.time_limit.map(|limit| {
            (limit / self.rounds as u32).min(limit.saturating_sub(self.started.elapsed()) / task.left as u32)
        });
        part.node_limit = part.node_limit.map(|limit| limit / self.cases as u64);
        if let (Some(sink), nodes) = (part.sink.take(), self.nodes.clone()) {
            let total =
                move |own: &Progress| Progress { nodes: nodes.load(Relaxed) + own.nodes, ..Progress::default() };
            part.sink = Some(Arc::new(move |own| sink(&total(own))));
        }
        part
    }
}
