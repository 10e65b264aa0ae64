//! An answer, in each form that the library can give it.

use landgrab::render::{self, PageOptions, Period, TextOptions};
use landgrab::{Answer as Data, ErrorKind};
use pyo3::prelude::*;

use crate::failure::{Failure, Result, guarded};
use crate::spelling::hints;

/// A method gives `None` if the answer has no such form.
#[pyclass(frozen, module = "landgrab._native")]
pub struct Answer(Data);

impl From<Data> for Answer {
    fn from(data: Data) -> Answer {
        Answer(data)
    }
}

#[pymethods]
impl Answer {
    /// Reads what `stored` gives.
    #[staticmethod]
    fn restore(stored: &str) -> Result<Answer> {
        let damaged = |error| Failure::new(ErrorKind::Input, "the pickle", error, "ask the question again");
        serde_json::from_str(stored).map(Answer).map_err(damaged)
    }

    /// The whole answer, as its serde value.
    fn stored(&self) -> Result<String> {
        serde_json::to_string(&self.0).map_err(|error| Failure::Bug(error.to_string()))
    }

    fn to_json(&self) -> Result<Option<String>> {
        guarded(|| Ok(self.0.to_json()))
    }

    fn text(&self) -> Result<String> {
        guarded(|| Ok(render::text(&self.0, &text_options())))
    }

    fn notebook(&self) -> Result<String> {
        guarded(|| Ok(render::notebook(&self.0, &text_options())))
    }

    fn csv(&self) -> Result<Option<String>> {
        guarded(|| Ok(render::csv(&self.0)))
    }

    fn dot(&self) -> Result<Option<String>> {
        guarded(|| Ok(if let Data::Tree(tree) = &self.0 { Some(render::dot(tree)) } else { None }))
    }

    fn efg(&self) -> Result<Option<String>> {
        guarded(|| Ok(if let Data::Tree(tree) = &self.0 { render::efg(tree) } else { None }))
    }

    fn page(&self, title: Option<String>, period: &str) -> Result<Option<String>> {
        let mut options = PageOptions::default();
        options.title = title;
        options.period = match period {
            "quarter" => Period::Quarter,
            "month" => Period::Month,
            "week" => Period::Week,
            "turn" => Period::Turn,
            _ => Period::Year,
        };
        guarded(|| Ok(if let Data::Report(report) = &self.0 { Some(render::html(report, &options)) } else { None }))
    }

    /// One of a report's answers. Those about winning mean nothing without a target.
    fn part(&self, name: &str) -> Option<Answer> {
        let Data::Report(report) = &self.0 else { return None };
        let has_target = report.advice.heading.target.is_some();
        Some(Answer(match name {
            "advice" => report.advice.clone().into(),
            "sites" => report.sites.clone().into(),
            "openings" => report.openings.clone().into(),
            "value" => report.value.clone().into(),
            "stress" => report.stress.clone().into(),
            "solution" if has_target => report.solved.clone().into(),
            "budget" if has_target => report.budget.clone().into(),
            "plan" if has_target => report.plan.clone().into(),
            _ => return None,
        }))
    }
}

fn text_options() -> TextOptions {
    let mut options = TextOptions::default();
    (options.width, options.hints) = (100, hints());
    options
}
