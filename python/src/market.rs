//! A loaded scenario, and the questions about it.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use landgrab::formats::{write_json, write_toml};
use landgrab::{CompareOptions, ErrorKind, Format, LoadOptions, Note, NoteKind, Player, Request, Session, Source};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::failure::{Failure, Result, guarded, keyword};
use crate::keywords::{Keywords, load_options};
use crate::search::Search;

/// Its session is never asked anything. Each question has a fresh one, so no answer depends on an earlier call.
#[pyclass(frozen, module = "landgrab._native")]
pub struct Market {
    session: Mutex<Session>,
    notes: Vec<Note>,
}

#[pymethods]
impl Market {
    #[staticmethod]
    fn from_path(py: Python<'_>, path: PathBuf, keywords: Keywords, is_table: bool) -> PyResult<Market> {
        Search::default().run(py, move |_| Market::load(&Source::path(path), keywords, is_table))
    }

    #[staticmethod]
    fn from_table(py: Python<'_>, name: String, workbook: &[u8], keywords: Keywords) -> PyResult<Market> {
        let source = Source::bytes(name, workbook);
        Search::default().run(py, move |_| Market::load(&source, keywords, true))
    }

    #[staticmethod]
    fn from_text(py: Python<'_>, text: String, keywords: Keywords) -> PyResult<Market> {
        Ok(py.detach(|| guarded(|| Market::load(&Source::text(text), keywords, false)))?)
    }

    #[staticmethod]
    fn from_example(py: Python<'_>, name: String, keywords: Keywords) -> PyResult<Market> {
        Ok(py.detach(|| guarded(|| Market::load(&Source::example(name), keywords, false)))?)
    }

    /// The market whose game begins after these turns.
    fn advance(&self, py: Python<'_>, turns: String) -> PyResult<Market> {
        let mut options = LoadOptions::default();
        options.after = Some(turns);
        let source = Source::text(self.to_json()?);
        let advance = || {
            let next = landgrab::advance(&source, &options, Format::Json)?;
            Ok(Market { notes: next.notes, ..Market::load(&Source::text(next.text), Vec::new(), false)? })
        };
        Ok(py.detach(|| guarded(advance))?)
    }

    /// What was noted on loading, each with whether it is a warning.
    fn notes(&self) -> Vec<(bool, String)> {
        self.notes.iter().map(|note| (note.kind == NoteKind::Warning, note.spelt(keyword))).collect()
    }

    fn to_json(&self) -> Result<String> {
        guarded(|| Ok(write_json(self.session().game().scenario())))
    }

    fn to_toml(&self) -> Result<String> {
        guarded(|| Ok(write_toml(self.session().game().scenario())))
    }
}

impl Market {
    fn load(source: &Source, keywords: Keywords, is_table: bool) -> Result<Market> {
        let session = Session::load(source, &load_options(keywords, is_table)?)?;
        Ok(Market { notes: session.notes().to_vec(), session: Mutex::new(session) })
    }

    fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts `question` to a fresh session, within the limits of `search`.
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        search: Search,
        question: impl FnOnce(&mut Session) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let mut session = guarded(|| Ok(self.session().fresh()))?;
        search.run_from(py, session.limits().clone(), move |limits| {
            *session.limits_mut() = limits;
            question(&mut session)
        })
    }
}

/// Answers a serde `Request`, about `market` if there is one.
#[pyfunction]
pub fn ask(py: Python<'_>, market: Option<PyRef<'_, Market>>, request: &str, search: Search) -> PyResult<Answer> {
    let request: Request = serde_json::from_str(request).map_err(|error| Failure::Bug(error.to_string()))?;
    match market {
        Some(market) => market.ask(py, search, |session| Ok(session.ask(request)?.into())),
        None => search.run(py, |limits| Ok(landgrab::ask(request, &limits)?.into())),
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
) -> PyResult<Answer> {
    let how: CompareOptions = serde_json::from_str(how).map_err(|error| Failure::Bug(error.to_string()))?;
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
        Ok(landgrab::Answer::from(compared).into())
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
