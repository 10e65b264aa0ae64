//! SCENARIO: where a game comes from, and the turns already played in it.

use std::path::{Path, PathBuf};

use landgrab::formats::{is_eje, is_tqbf};
use landgrab::{LoadOptions, Session, Source};

use super::overrides::OverrideArgs;
use super::table::TableArgs;
use crate::failure::{Failure, Result};
use crate::{files, stderr};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Scenario")]
pub struct ScenarioArgs {
    /// A TOML or JSON file, a table, an eje: or tqbf: instance, or - for standard input
    #[arg(value_name = "SCENARIO", help_heading = None::<&str>, required_unless_present = "example")]
    scenario: Option<PathBuf>,
    /// Use a built-in scenario; `landgrab example` lists them
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    #[command(flatten)]
    pub changes: ChangeArgs,
}

// How a scenario is read and changed. A doc comment here would become each command's description.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Scenario")]
pub struct ChangeArgs {
    /// Play these turns first, as in "a1, g5; pass; l2"
    #[arg(long, value_name = "TURNS")]
    after: Option<String>,
    #[command(flatten)]
    overrides: OverrideArgs,
    #[command(flatten)]
    table: TableArgs,
}

impl ChangeArgs {
    pub fn options(&self) -> LoadOptions {
        let mut options = self.overrides.load_options();
        (options.table, options.after) = (self.table.options(), self.after.clone());
        options
    }
}

impl ScenarioArgs {
    /// The game once the turns of `--after` are played. What was noted goes to standard error.
    pub fn load(&self) -> Result<Session> {
        let session = Session::load(&self.source()?, &self.changes.options())?;
        stderr::notes(session.notes());
        Ok(session)
    }

    /// For a command that takes a second file: with `--example`, the only file given is that one.
    pub fn take_file_beside_example(&mut self) -> Option<PathBuf> {
        self.scenario.take_if(|_| self.example.is_some())
    }

    pub fn source(&self) -> Result<Source> {
        match (&self.scenario, &self.example) {
            (Some(_), Some(_)) => Err(Failure::new("there are two scenarios\nhelp: give either SCENARIO or --example")),
            (None, name) => Ok(Source::example(name.as_deref().unwrap_or_default())),
            (Some(path), None) => source(path),
        }
    }
}

/// What a SCENARIO argument stands for.
pub fn source(argument: &Path) -> Result<Source> {
    match argument.to_str().filter(|argument| is_eje(argument) || is_tqbf(argument)) {
        Some(instance) => Ok(Source::text(instance)),
        None => files::read(argument),
    }
}
