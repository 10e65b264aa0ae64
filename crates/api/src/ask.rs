//! From a request to its answer.

use crate::advance::advance;
use crate::answer::Answer;
use crate::compare::compare;
use crate::drafts::{export, open, review};
use crate::error::{Error, Result};
use crate::examples::{example, examples};
use crate::formula::LoadedFormula;
use crate::import::import;
use crate::job::Job;
use crate::limits::Limits;
use crate::request::Request;
use crate::session::Session;
use crate::thesis::experiment::experiment;
use crate::thesis::generate::generate;
use crate::thesis::program::thesis_game;

impl Session {
    /// Answers any request, within the session's limits.
    pub fn ask(&mut self, request: Request) -> Result<Answer> {
        Ok(match request {
            Request::Show => self.show().into(),
            Request::Advise(how) => self.advise_with(&how)?.into(),
            Request::Sites => self.sites().into(),
            Request::Solve(how) => self.solve_with(&how, Job::default())?.into(),
            Request::Verify(certificate) => self.check(&certificate[..])?,
            Request::Openings(which) => self.openings(&which)?.into(),
            Request::Value => self.value().into(),
            Request::Budget => self.budget()?.into(),
            Request::Plan => self.plan()?.into(),
            Request::Stress(how) => self.stress(&how)?.into(),
            Request::Report => self.report()?.into(),
            Request::Tree(how) => self.tree(&how)?.into(),
            Request::Simulate(sides) => self.simulate(sides)?.into(),
            Request::Seat(sides) => self.seat(sides).map(|()| self.history())?.into(),
            Request::Play(bundle) => self.play(&bundle)?.into(),
            Request::PlayMachine => self.play_machine()?.map_or(Answer::Stopped, Answer::from),
            Request::Wait => Answer::Waited(self.wait()?),
            Request::Undo => Answer::Undone(self.undo()),
            Request::Hint => self.hint()?.into(),
            Request::History => self.history().into(),
            Request::Save => self.save().into(),
            other => ask(other, self.limits())?,
        })
    }
}

/// Answers a request that needs no [`Session`].
pub fn ask(request: Request, limits: &Limits) -> Result<Answer> {
    Ok(match request {
        Request::Examples => Answer::Examples(examples()),
        Request::Example { name, format } => example(&name, format)?.into(),
        Request::Import { source, options, format } => import(&source, &options, format)?.into(),
        Request::Open { source, options, amendments } => open(&source, &options, &amendments)?.into(),
        Request::Review(draft) => Answer::Problems(review(&draft)),
        Request::Export { source, format } => export(&source, format)?.into(),
        Request::Advance { source, options, format } => advance(&source, &options, format)?.into(),
        Request::Compare { sources, options, how } => compare(&sources, &options, &how, limits)?.into(),
        Request::Qbf { source, options } => LoadedFormula::load(&source)?.decide(&options, limits)?.into(),
        Request::Reduce { source, format } => LoadedFormula::load(&source)?.reduce(format)?.into(),
        Request::Generate(options) => generate(&options)?.into(),
        Request::Experiment(options) => experiment(&options, limits)?.into(),
        Request::ThesisGame { instance, max_passes, sides } => {
            thesis_game(&instance, max_passes, sides, limits)?.into()
        }
        _ => return Err(Error::usage("this question is about a scenario", "load one, and ask its session")),
    })
}
