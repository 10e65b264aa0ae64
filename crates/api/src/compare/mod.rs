//! Advice for several cases, within one limit.

mod sweep;

use std::sync::Arc;
use std::time::Instant;

use landgrab_game::Scenario;
use serde::{Deserialize, Serialize};

use self::sweep::Sweep;
use crate::answers::compared::{Case, Compared};
use crate::error::{Error, Result};
use crate::limits::{Limits, Progress};
use crate::load::{compile, played, read};
use crate::load_options::LoadOptions;
use crate::note::Note;
use crate::session::{AdviseOptions, Session};
use crate::settings::Settings;
use crate::source::Source;

/// Each case needs a search of its own, and no one reads a longer table.
const MAX_CASES: usize = 200;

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

/// The advice for each of `sources`, with each choice of the values that `how` varies. There may be 200 cases.
///
/// `options` apply to every source, and `limits` to all the cases together.
pub fn compare(sources: &[Source], options: &LoadOptions, how: &CompareOptions, limits: &Limits) -> Result<Compared> {
    let mut notes = Vec::new();
    match compared(sources, options, how, limits, &mut notes) {
        Ok(compared) => Ok(Compared { notes, ..compared }),
        Err(error) => Err(error.after_notes(notes)),
    }
}

fn compared(
    sources: &[Source],
    options: &LoadOptions,
    how: &CompareOptions,
    limits: &Limits,
    notes: &mut Vec<Note>,
) -> Result<Compared> {
    let (started, sweep) = (Instant::now(), Sweep::read(&how.vary)?);
    let count = sweep.size().saturating_mul(sources.len());
    if count == 0 {
        return Err(Error::usage("there is no scenario to compare", "give one or more"));
    } else if count > MAX_CASES {
        let cause = format!("this makes {count} cases, and the most is {MAX_CASES}");
        return Err(Error::usage(cause, "give fewer scenarios, or fewer values in `vary`"));
    }
    let (choices, mut scenarios) = (sweep.choices(), Vec::new());
    for source in sources {
        let scenario = read(&source.open()?, options, choices.first(), notes)?;
        scenarios.push((source.title(scenarios.len() + 1), scenario));
    }
    let plan = scenarios.iter().flat_map(|one| choices.iter().map(move |choice| (one, choice))).collect::<Vec<_>>();
    // A slip in the last case is found before any time goes on the first.
    for ((title, scenario), choice) in &plan {
        let mut noted = Vec::new();
        session(scenario, choice, options, &mut noted).map_err(|error| match count {
            1 => error,
            _ => error.in_case(title, choice.list.iter().map(|it| format!("{}={}", it.path(), it.value()))),
        })?;
        noted.retain(|note| !notes.contains(note));
        notes.extend(noted);
    }

    let (mut cases, mut nodes) = (Vec::new(), 0);
    for ((title, scenario), choice) in plan {
        let mut session = session(scenario, choice, options, &mut Vec::new())?;
        *session.limits_mut() = share(limits, started, nodes, (count - cases.len()) as u32);
        let advice = session.advise_with(&how.advice)?;
        nodes += advice.nodes;
        let values = choice.list.iter().map(|setting| setting.value().to_owned()).collect();
        cases.push(Case { scenario: title.clone(), values, advice });
    }
    let scenarios = scenarios.into_iter().map(|(title, _)| title).collect();
    Ok(Compared { scenarios, varied: sweep.varied(), cases, notes: Vec::new() })
}

fn session(base: &Scenario, choice: &Settings, options: &LoadOptions, notes: &mut Vec<Note>) -> Result<Session> {
    let mut scenario = base.clone();
    choice.apply(&mut scenario, notes)?;
    let game = compile(scenario, notes)?;
    let steps = played(&game, options)?.steps().to_vec();
    Ok(Session::after(game, steps))
}

/// An equal part of what is left for each of `cases`, so that what one does not need goes to the rest.
fn share(whole: &Limits, started: Instant, nodes: u64, cases: u32) -> Limits {
    let mut part = whole.clone();
    part.time_limit = whole.time_limit.map(|limit| limit.saturating_sub(started.elapsed()) / cases);
    part.node_limit = whole.node_limit.map(|limit| limit.saturating_sub(nodes) / u64::from(cases));
    if let Some(sink) = whole.sink.clone() {
        part.sink = Some(Arc::new(move |own| sink(&Progress { nodes: nodes + own.nodes, ..Progress::default() })));
    }
    part
}
