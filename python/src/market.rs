//! A loaded scenario, and the sessions that are asked about it.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use landgrab::formats::{write_json, write_toml};
use landgrab::{Answer, Format, LoadOptions, Note, Request, Session, Source};
use pyo3::prelude::*;

use crate::failure::{Result, guarded};
use crate::keywords::{Keywords, load_options};
use crate::repeat;
use crate::search::Search;
use crate::spelling::{Notes, spelt};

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

    /// What was noted on loading.
    fn notes(&self) -> Notes {
        spelt(&self.notes)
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

    /// Answers `request`, whose text is `written`. Unlike other work, it can be begun twice.
    pub fn answer(&self, py: Python<'_>, search: Search, request: Request, written: &str) -> PyResult<Answer> {
        let (is_watched, mut limits) = (search.is_watched(), search.limits(self.session().limits().clone()));
        let (question, again) = ((written.into(), self.session().game().model().sites()), request.clone());
        let elsewhere = || self.ask(py, search, |session| Ok(session.ask(again)?));
        let here = |stop| {
            limits.stop = stop;
            let work = || {
                let mut session = self.session().fresh();
                *session.limits_mut() = limits;
                Ok(session.ask(request)?)
            };
            Ok(py.detach(|| guarded(work))?)
        };
        if is_watched { elsewhere() } else { repeat::answer(question, here, elsewhere) }
    }
}
