//! Questions whose options come as serde values, which the package has checked.

use landgrab::{CompareOptions, ErrorKind, LoadOptions, LoadedFormula, Player, QbfOptions, Request, Source};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::failure::{Failure, Result};
use crate::market::Market;
use crate::search::Search;
use crate::spelling::{Notes, spelt};

/// Answers a serde `Request`, about `market` if there is one.
#[pyfunction]
pub fn ask(py: Python<'_>, market: Option<PyRef<'_, Market>>, request: &str, search: Search) -> PyResult<Answer> {
    let read: Request = serde_json::from_str(request).map_err(garbled)?;
    match market {
        Some(market) => market.answer(py, search, read, request).map(Answer::from),
        None => search.run(py, |limits| Ok(landgrab::ask(read, &limits)?.into())),
    }
}

/// The advice for scenarios that are given as their names and their JSON.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    scenarios: Vec<(String, String)>,
    after: Option<String>,
    how: &str,
    search: Search,
) -> PyResult<(Answer, Notes)> {
    let how: CompareOptions = serde_json::from_str(how).map_err(garbled)?;
    let sources: Vec<_> =
        scenarios.into_iter().map(|(name, json)| Source::bytes(format!("{name}.json"), json)).collect();
    let mut options = LoadOptions::default();
    options.after = after;
    search.run(py, move |limits| {
        let mut compared = landgrab::compare(&sources, &options, &how, &limits)?;
        // The ending only kept a name such as `sites.csv` from being taken for a table's.
        for name in compared.scenarios.iter_mut().chain(compared.cases.iter_mut().map(|case| &mut case.scenario)) {
            name.truncate(name.len() - ".json".len());
        }
        let notes = spelt(&compared.notes);
        Ok((landgrab::Answer::from(compared).into(), notes))
    })
}

/// Checks the name of a firm's machine player.
#[pyfunction]
pub fn player(firm: &str, name: &str) -> Result<String> {
    let player = name
        .parse::<Player>()
        .map_err(|why| Failure::new(ErrorKind::Usage, firm, format!("there is no player {name:?}"), why))?;
    Ok(player.to_string())
}

/// Decides the formula of a serde `Source`.
#[pyfunction]
pub fn decide(py: Python<'_>, source: &str, every_move: bool, search: Search) -> PyResult<(Answer, Notes)> {
    let source: Source = serde_json::from_str(source).map_err(garbled)?;
    let mut how = QbfOptions::default();
    (how.every_move, how.line) = (every_move, true);
    search.run(py, move |limits| {
        let formula = LoadedFormula::load(&source)?;
        Ok((landgrab::Answer::from(formula.decide(&how, &limits)?).into(), spelt(formula.notes())))
    })
}

fn garbled(error: serde_json::Error) -> Failure {
    Failure::Bug(error.to_string())
}
