//! Advice for several cases, within one limit.

mod plan;
mod sweep;

use std::time::Instant;

use landgrab_search::Cluster;

pub use self::plan::CompareOptions;
use self::plan::Plan;
pub(crate) use self::plan::assist;
use self::sweep::Sweep;
use crate::answers::advised::Advised;
use crate::answers::compared::{Case, Compared};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::load::read;
use crate::load_options::LoadOptions;
use crate::note::Note;
use crate::source::Source;

/// Each case needs a search of its own, and no one reads a longer table.
const MAX_CASES: usize = 200;

/// The advice for each of `sources`, with each choice of the values that `how` varies. There may be 200 cases.
///
/// `options` apply to every source, and `limits` to all the cases together. Each thread takes cases of its own.
pub fn compare(sources: &[Source], options: &LoadOptions, how: &CompareOptions, limits: &Limits) -> Result<Compared> {
    compare_on(None, sources, options, how, limits)
}

/// [`compare`] on the ranks of `cluster`, if there is one. This must be rank 0, and the others must call
/// [`assist`](crate::assist).
pub fn compare_on(
    cluster: Option<&Cluster>,
    sources: &[Source],
    options: &LoadOptions,
    how: &CompareOptions,
    limits: &Limits,
) -> Result<Compared> {
    let mut notes = Vec::new();
    match compared(cluster, sources, (options, how), limits, &mut notes) {
        Ok(compared) => Ok(Compared { notes, ..compared }),
        Err(error) => Err(error.after_notes(notes)),
    }
}

fn compared(
    cluster: Option<&Cluster>,
    sources: &[Source],
    (options, how): (&LoadOptions, &CompareOptions),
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
    let titles: Vec<_> = sources.iter().zip(1..).map(|(source, number)| source.title(number)).collect();
    let choices = sweep.choices();
    let scenarios = sources.iter().map(|source| read(&source.open()?, options, choices.first(), notes));
    let plan = Plan { scenarios: scenarios.collect::<Result<_>>()?, choices, options, how };
    let title = |case: usize| &titles[case / plan.choices.len()];
    // A slip in the last case is found before any time goes on the first.
    for case in 0..count {
        let (mut noted, settings) = (Vec::new(), plan.choice(case).list.iter());
        plan.session(case, &mut noted).map_err(|error| match count {
            1 => error,
            _ => error.in_case(title(case), settings.map(|it| format!("{}={}", it.path(), it.value()))),
        })?;
        noted.retain(|note| !notes.contains(note));
        notes.extend(noted);
    }
    let advised = match cluster {
        None => plan.advise(limits, started)?,
        Some(cluster) => plan.lead(cluster, limits, started)?,
    };
    let case = |(case, advice): (usize, Advised)| Case {
        scenario: title(case).clone(),
        values: plan.choice(case).list.iter().map(|setting| setting.value().to_owned()).collect(),
        advice,
    };
    let cases = advised.into_iter().enumerate().map(case).collect();
    Ok(Compared { scenarios: titles, varied: sweep.varied(), cases, notes: Vec::new() })
}
