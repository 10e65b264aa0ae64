//! One market, the position in it, and all that has been proved about it.

use std::time::Instant;

use landgrab_formats::read_turns;
use landgrab_game::{Firm, Game, Position, SiteSet, Step};
use landgrab_solver::{self as solver, Analysis, Options};
use serde::{Deserialize, Serialize};

use crate::answers::advised::Advised;
use crate::answers::appraised::Appraised;
use crate::answers::openings::Ranked;
use crate::answers::ranges::{CashRange, Planned, Valued};
use crate::answers::report::Report;
use crate::answers::shown::Shown;
use crate::answers::solved::Solved;
use crate::answers::stressed::Stressed;
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;
use crate::limits::Limits;
use crate::load::load;
use crate::load_options::LoadOptions;
use crate::note::Note;
use crate::players::{Contestant, Sides};
use crate::source::Source;

/// One market, the position in it, and all that has been proved about it.
///
/// No answer is weaker than an earlier one about the same position: what was proved stays proved, and a range
/// only narrows.
pub struct Session {
    pub(crate) analysis: Analysis,
    limits: Limits,
    notes: Vec<Note>,
    pub(crate) sides: Sides,
    /// The turns from the start of the game. A pass that is played is a step of its own, to be undone alone.
    pub(crate) steps: Vec<Step>,
    /// Where this sitting began. Earlier passes make no stalemate.
    pub(crate) opened_at: Position,
    pub(crate) opened: Instant,
}

/// How to find the winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Algorithm {
    /// A proof if the limits allow one, and an estimate if not.
    #[default]
    Auto,
    /// The best guess, with no search for a proof.
    Estimate,
    /// Plain minimax, deeper each round.
    Minimax,
    /// Minimax with alpha-beta cuts, as in the thesis.
    Alphabeta,
    /// SSS*, best first, within the memory limit.
    Sss,
    /// MTD(f): alpha-beta with the narrowest window and a table.
    Mtdf,
}

/// How to solve.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The search.
    pub algorithm: Algorithm,
    /// Gives a certificate with a proof. Only [`Algorithm::Auto`] can.
    pub certify: bool,
}

/// How to advise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AdviseOptions {
    /// [`Algorithm::Auto`], or [`Algorithm::Estimate`] for no proof search.
    pub algorithm: Algorithm,
}

/// Which openings to list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OpeningsOptions {
    /// How many; 10 by default. `None` lists all, or the most promising if there are over 100,000.
    pub top: Option<usize>,
}

impl Default for OpeningsOptions {
    fn default() -> OpeningsOptions {
        OpeningsOptions { top: Some(10) }
    }
}

/// How to test an answer against wrong inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct StressOptions {
    /// How many markets to draw with an error in every site; 100 by default.
    pub samples: u32,
    /// The largest error in those, in percent, at most 100; 10 by default.
    pub error: u32,
    /// The same seed draws the same markets.
    pub seed: u64,
    /// The opening to test, as `a1, g5` or `pass`. By default it is the best that a short solve finds.
    pub opening: Option<String>,
}

impl Default for StressOptions {
    fn default() -> StressOptions {
        let solver::StressOptions { samples, error, seed, .. } = solver::StressOptions::default();
        StressOptions { samples, error, seed, opening: None }
    }
}

impl Session {
    /// Reads a scenario, a table or a formula, and plays the turns that are already played.
    pub fn load(source: &Source, options: &LoadOptions) -> Result<Session> {
        let mut notes = Vec::new();
        match load(source, options, &mut notes) {
            Ok((game, played)) => Ok(Session { notes, ..Session::after(game, played.steps().to_vec()) }),
            Err(error) => Err(error.after_notes(notes)),
        }
    }

    /// A session at the start of a game that was built in code.
    pub fn new(game: Game) -> Session {
        Session::after(game, Vec::new())
    }

    /// A session at the same position that has proved nothing yet. It has the same limits, but a stop flag of its own.
    pub fn fresh(&self) -> Session {
        let limits = Limits { stop: Default::default(), ..self.limits.clone() };
        Session::within(self.game().clone(), self.steps.clone(), limits)
    }

    pub(crate) fn after(game: Game, steps: Vec<Step>) -> Session {
        Session::within(game, steps, Limits::default())
    }

    fn within(game: Game, steps: Vec<Step>, limits: Limits) -> Session {
        let position = steps.iter().fold(game.start(), |position, step| game.after_step(&position, step));
        Session {
            analysis: Analysis::new(game, position.clone()),
            limits,
            notes: Vec::new(),
            sides: Sides::new(Contestant::Human, Contestant::Human),
            steps,
            opened_at: position,
            opened: Instant::now(),
        }
    }

    /// What was decided or doubted when the source was read.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The limits on each question.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The limits on each later question, to change.
    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.limits
    }

    /// The game, for the lower crates.
    pub fn game(&self) -> &Game {
        self.analysis.game()
    }

    /// The position that questions are about, for the lower crates.
    pub fn position(&self) -> &Position {
        self.analysis.position()
    }

    /// Fails if the scenario has no target. So does every question about winning, and every turn of a game.
    pub fn check_target(&self) -> Result<()> {
        let scenario = self.game().scenario();
        if !scenario.no_target {
            return Ok(());
        }
        // A line that is added at the end of [rival] is the rival's, whoever it was meant for.
        let whose = if scenario.rival_target.is_some() { "no target for us, only the rival's" } else { "no target" };
        Err(Error::usage(
            format!("the scenario has {whose}, and a question about winning needs one"),
            "give `target = AMOUNT`, or add the gain to reach at the top of a scenario file, as in target = 250",
        ))
    }

    pub(crate) fn options(&self) -> Options {
        self.limits.options_at(self.game(), self.position())
    }

    /// Cash, gain, holdings, and the sites still free.
    pub fn show(&self) -> Shown {
        Shown::new(self.game(), self.position())
    }

    /// The one recommendation: what to buy now, what we expect of it, and what is proved. It needs no target.
    pub fn advise(&mut self) -> Advised {
        self.advise_by(Analysis::advise)
    }

    /// [`Session::advise`] by another algorithm.
    pub fn advise_with(&mut self, how: &AdviseOptions) -> Result<Advised> {
        match how.algorithm {
            Algorithm::Auto => Ok(self.advise()),
            Algorithm::Estimate => Ok(self.advise_by(Analysis::advise_by_estimate)),
            _ => Err(Error::usage(
                "a textbook search gives no advice",
                "use `algorithm = auto` or `algorithm = estimate`",
            )),
        }
    }

    fn advise_by(&mut self, method: fn(&mut Analysis, &Options) -> solver::Advice) -> Advised {
        let (options, started) = (self.options(), Instant::now());
        let found = method(&mut self.analysis, &options);
        Advised::new(self.game(), self.position(), &found, started.elapsed())
    }

    /// What each free site is worth to us, the most important first. It needs no target.
    pub fn sites(&mut self) -> Appraised {
        let found = self.analysis.sites(&self.options());
        Appraised::new(self.game(), self.position(), &found)
    }

    /// Who wins, what to buy now, and a whole game.
    pub fn solve(&mut self) -> Result<Solved> {
        self.check_target()?;
        let started = Instant::now();
        let found = self.analysis.solve(&self.options());
        Ok(Solved::new(self.game(), self.position(), &found, started.elapsed()))
    }

    /// [`Session::solve`] by another algorithm, with a certificate, or as a long [`Job`].
    pub fn solve_with(&mut self, how: &SolveOptions, job: Job) -> Result<Solved> {
        self.check_target()?;
        if how.algorithm != Algorithm::Auto && (how.certify || job.is_used()) {
            return Err(Error::usage(
                "only `algorithm = auto` writes certificates and checkpoints, or runs on a cluster",
                "leave out `algorithm`",
            ));
        }
        let (job, options, started) = (job.start(self.game(), how.certify)?, self.options(), Instant::now());
        let analysis = &mut self.analysis;
        let (found, certificate) = match how.algorithm {
            Algorithm::Auto => analysis.solve_job(&options, job)?,
            Algorithm::Estimate => (analysis.estimate(&options), None),
            Algorithm::Minimax => (analysis.solve_with(solver::Algorithm::Minimax, &options), None),
            Algorithm::Alphabeta => (analysis.solve_with(solver::Algorithm::AlphaBeta, &options), None),
            Algorithm::Sss => (analysis.solve_with(solver::Algorithm::Sss, &options), None),
            Algorithm::Mtdf => (analysis.solve_with(solver::Algorithm::Mtdf, &options), None),
        };
        Ok(Solved { certificate, ..Solved::new(self.game(), self.position(), &found, started.elapsed()) })
    }

    /// The mover's bundles, best first, each with the best reply and the gain that we then expect.
    pub fn openings(&mut self, which: &OpeningsOptions) -> Result<Ranked> {
        let found = self.analysis.openings(which.top.map(|top| top.max(1)), &self.options());
        Ok(Ranked::new(self.game(), self.position(), &found))
    }

    /// The gain that we can guarantee, whatever the target.
    pub fn value(&mut self) -> Valued {
        let found = self.analysis.value(&self.options());
        Valued::new(self.game(), &found)
    }

    /// The cash that we need to win.
    pub fn budget(&mut self) -> Result<CashRange> {
        self.check_target()?;
        let found = self.analysis.budget(&self.options());
        Ok(CashRange::new(self.game(), self.position(), Firm::Us, &found))
    }

    /// The fastest route to the target if the rival never buys.
    pub fn plan(&mut self) -> Result<Planned> {
        self.check_target()?;
        let found = self.analysis.plan(&self.options());
        Ok(Planned::new(self.game(), self.position(), &found))
    }

    /// How far our gain, the verdict and the opening survive wrong inputs.
    pub fn stress(&mut self, how: &StressOptions) -> Result<Stressed> {
        let mut what = solver::StressOptions::default();
        (what.samples, what.error, what.seed) = (how.samples, how.error, how.seed);
        let opening = how.opening.as_ref().map(|text| self.our_opening(text));
        what.opening = opening.transpose().map_err(|error| error.within("`opening`"))?;
        let found = self.analysis.stress(&what, &self.options());
        Ok(Stressed::new(self.game(), self.position(), &found))
    }

    fn our_opening(&self, text: &str) -> Result<SiteSet> {
        if self.position().mover() != Firm::Us {
            return Err(Error::new(ErrorKind::Usage, "the rival is to move; give its turn with `after` first"));
        }
        let turns = read_turns(self.game(), self.position(), text)?;
        let only = turns.first().filter(|_| turns.turns() == 1);
        only.ok_or_else(|| Error::new(ErrorKind::Usage, "give one turn, such as \"a1, g5\" or \"pass\""))
    }

    /// Every question, within the one time limit.
    pub fn report(&mut self) -> Result<Report> {
        let started = Instant::now();
        let survey = self.analysis.survey(&self.options());
        Ok(Report::new(self.game(), self.position(), &survey, started.elapsed()))
    }
}
