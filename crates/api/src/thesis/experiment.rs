//! The thesis's two studies of its heuristics.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use landgrab_formats::{Overrides, is_tqbf, read_scenario, read_tqbf, write_count};
use landgrab_game::Game;
use landgrab_solver::experiment::{Instance, accuracy, tournament};
use landgrab_solver::{Heuristic, Player};
use serde::{Deserialize, Deserializer, Serialize};

use crate::answers::study::{Cohort, Study, StudyKind};
use crate::error::{Error, Result};
use crate::limits::{Limits, Progress};
use crate::players::by_name;
use crate::source::Source;
use crate::thesis::generate::{Family, check_size};

/// The most markets, and the most formulas, that a study draws. All are held in memory.
pub const MAX_INSTANCES: u32 = 100_000;
const MAX_DEPTH: u32 = 20;

/// A study, its instances and its players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ExperimentOptions {
    /// Which study to run.
    pub study: StudyKind,
    /// The distribution of the markets.
    pub family: Family,
    /// How many markets; 50 by default.
    pub markets: u32,
    /// How many sites in each; 10 by default.
    pub sites: usize,
    /// How many formulas. The default is 50 with the thesis's family, and else none.
    pub formulas: Option<u32>,
    /// How many variables in each; 10 by default.
    pub variables: usize,
    /// The same seed gives the instances of [`generate`](crate::generate); 1 by default.
    pub seed: u64,
    /// Instances to study instead: an `eje:`, `tqbf:` or JSON scenario on each line.
    pub instances: Option<Source>,
    /// The pass limit; `Some(None)` is none. The default is 1 with the thesis's family, and else none.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub max_passes: Option<Option<u64>>,
    /// Enters the five heuristics at every depth up to this, at most 20; 3 by default.
    pub depth: u32,
    /// Enters these too.
    #[serde(with = "by_name")]
    pub players: Vec<Player>,
    /// Whether to give times, as by default. Without them every run gives the same answer.
    pub times: bool,
}

/// Tells a `null` that is written from a key that is left out.
fn given<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Option<Option<u64>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl Default for ExperimentOptions {
    fn default() -> ExperimentOptions {
        ExperimentOptions {
            study: StudyKind::default(),
            family: Family::default(),
            markets: 50,
            sites: 10,
            formulas: None,
            variables: 10,
            seed: 1,
            instances: None,
            max_passes: None,
            depth: 3,
            players: Vec::new(),
            times: true,
        }
    }
}

/// Runs a study. The sink hears of each game that is finished.
pub fn experiment(what: &ExperimentOptions, limits: &Limits) -> Result<Study> {
    let started = Instant::now();
    let (instances, origin) = match &what.instances {
        Some(source) => (read_instances(source, what.max_passes)?, "The instances are from a file.".into()),
        None => draw(what)?,
    };
    if instances.is_empty() {
        return Err(Error::usage("there is nothing to study", "ask for at least one market or formula"));
    }
    let players = players(what)?;
    let mut options = limits.options();
    options.progress = None;
    options.time_limit = options.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
    let opponents = if what.study == StudyKind::Tournament { players.len() } else { 1 };
    let (games, finished) = ((instances.len() * players.len() * opponents) as u64, AtomicU64::new(0));
    let tell = |done| {
        limits.sink.iter().for_each(|sink| sink(&Progress { games: Some((done, games)), ..Progress::default() }))
    };
    let on_game = || tell(finished.fetch_add(1, Ordering::Relaxed) + 1);
    tell(0);
    let (cohorts, unfinished) = match what.study {
        StudyKind::Accuracy => {
            let results = accuracy(&instances, &players, &options, &on_game);
            Cohort::count(&instances, &results, what.times, Cohort::add_accuracy)
        }
        StudyKind::Tournament => {
            let results = tournament(&instances, &players, &options, &on_game);
            Cohort::count(&instances, &results, what.times, Cohort::add_tournament)
        }
    };
    Ok(Study { kind: what.study, origin, players, cohorts, unfinished, times: what.times })
}

fn players(what: &ExperimentOptions) -> Result<Vec<Player>> {
    if what.depth > MAX_DEPTH {
        return Err(Error::usage("the heuristics are too deep to finish", format!("give `depth` {MAX_DEPTH} or less")));
    }
    let at_depth = |depth| Heuristic::ALL.map(|heuristic| Player::Heuristic(heuristic, depth));
    let mut players: Vec<_> = (1..=what.depth).flat_map(at_depth).collect();
    for player in &what.players {
        players.extend((!players.contains(player)).then_some(player));
    }
    if players.is_empty() {
        return Err(Error::usage("there are no players", "give `depth` 1 or more, or `players`"));
    }
    Ok(players)
}

/// Seeded instances, and a sentence that says how to draw them again.
fn draw(what: &ExperimentOptions) -> Result<(Vec<Instance>, String)> {
    let &ExperimentOptions { markets, sites, variables, seed, .. } = what;
    let no_markets = || Error::usage("formulas are no family of markets", "ask for a number of formulas instead");
    let (family, is_thesis) = (what.family.of_markets().ok_or_else(no_markets)?, what.family == Family::Thesis);
    if matches!(what.family, Family::Pipeline | Family::Deals) {
        return Err(Error::usage("a study is about winning, and this family has no target", "choose another family"));
    }
    let formulas = what.formulas.unwrap_or(if is_thesis { 50 } else { 0 });
    let max_passes = what.max_passes.unwrap_or(is_thesis.then_some(1));
    [sites, variables].into_iter().try_for_each(check_size)?;
    if markets.max(formulas) > MAX_INSTANCES {
        return Err(Error::usage("there are too many instances", "ask for at most 100,000 of each kind"));
    }
    let market = |index: u32| Ok(Instance::random_market(family, sites, max_passes, seed, index.into())?);
    let formula = |index: u32| Ok(Instance::random_formula(variables, seed, index.into())?);
    let name = format!("{family:?}").to_lowercase();
    let passes =
        max_passes.map_or("no pass limit".into(), |most| format!("at most {} in a row", write_count(most, "pass")));
    let parts = [
        (markets > 0).then(|| format!("Markets: the {name} family, {}, {passes}. ", write_count(sites as u64, "site"))),
        (formulas > 0).then(|| format!("Formulas: {}. ", write_count(variables as u64, "variable"))),
        Some(format!("Seed {seed}.")),
    ];
    let instances = (0..markets).map(market).chain((0..formulas).map(formula)).collect::<Result<_>>()?;
    Ok((instances, parts.into_iter().flatten().collect()))
}

fn read_instances(source: &Source, max_passes: Option<Option<u64>>) -> Result<Vec<Instance>> {
    let mut overrides = Overrides::default();
    overrides.max_passes = max_passes;
    let instance = |line: &str| -> Result<Instance> {
        Ok(match is_tqbf(line) {
            true => Instance::formula(read_tqbf(line)?)?,
            false => Instance::market(Game::new(read_scenario(line, &overrides)?)?),
        })
    };
    let contents = source.open()?;
    let text = contents.text()?;
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let at = |number: u32| format!("{}, the instance on line {number}", contents.name());
    lines.map(|(number, line)| instance(line).map_err(|error| error.within(at(number)))).collect()
}
