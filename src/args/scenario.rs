//! SCENARIO: where a game comes from, and the turns already played in it.

use std::path::{Path, PathBuf};

use landgrab_formats::{Overrides, ReadError, decode, is_eje, is_tqbf, read_scenario, read_turns};
use landgrab_game::{Game, Line, Position, Scenario};

use super::{FormulaInput, OverrideArgs, TableArgs};
use crate::failure::{Failure, Result};
use crate::{examples, files};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Scenario")]
pub struct ScenarioArgs {
    /// A TOML or JSON file, a table, an eje: or tqbf: instance, or - for standard input
    #[arg(value_name = "SCENARIO", help_heading = None::<&str>, required_unless_present = "example")]
    scenario: Option<PathBuf>,
    /// Use a built-in scenario; `landgrab example` lists them
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Play these turns first, as in "a1, g5; pass; l2"
    #[arg(long, value_name = "TURNS")]
    after: Option<String>,
    #[command(flatten)]
    overrides: OverrideArgs,
    #[command(flatten)]
    table: TableArgs,
}

impl ScenarioArgs {
    /// The game, and its position once the turns of `--after` are played.
    pub fn load(&self) -> Result<(Game, Position)> {
        let game = Game::new(self.rounded_scenario()?)?;
        let position = game.after_line(&game.start(), &self.played(&game)?);
        Ok((game, position))
    }

    /// The turns of `--after`, each checked.
    pub fn played(&self, game: &Game) -> Result<Line> {
        let Some(turns) = &self.after else { return Ok(Line::new()) };
        read_turns(game, &game.start(), turns).map_err(|error| Failure::within("--after", error))
    }

    /// For a command that takes a second file: with `--example`, the only file given is that one.
    pub fn take_file_beside_example(&mut self) -> Option<PathBuf> {
        self.scenario.take_if(|_| self.example.is_some())
    }

    fn rounded_scenario(&self) -> Result<Scenario> {
        let mut scenario = self.scenario()?;
        self.overrides.warn_of_units(&scenario);
        if let Some(note) = landgrab_formats::round_float_noise(&mut scenario) {
            crate::output::note(format!("warning: {note}"));
        }
        Ok(scenario)
    }

    fn scenario(&self) -> Result<Scenario> {
        if self.scenario.is_some() && self.example.is_some() {
            return Err(Failure::new("there are two scenarios\nhelp: give either SCENARIO or --example"));
        }
        let overrides = self.overrides.overrides();
        if self.scenario.as_ref().is_none_or(|path| path.to_str().is_some_and(is_instance)) {
            self.table.refuse_if_given()?;
        }
        let Some(path) = &self.scenario else {
            let name = self.example.as_deref().unwrap_or_default();
            return Ok(read_scenario(examples::find(name)?.toml, &overrides)?);
        };
        match path.to_str().filter(|argument| is_instance(argument)) {
            Some(instance) => from_text(instance, &overrides).map_err(|error| Failure::within("the instance", error)),
            None => self.read_file(path, &overrides),
        }
    }

    fn read_file(&self, path: &Path, overrides: &Overrides) -> Result<Scenario> {
        let bytes = files::read(path)?;
        if TableArgs::is_table(path, &bytes) {
            return self.table.complete_scenario(path, &bytes, overrides);
        }
        self.table.refuse_if_given()?;
        let in_file = |error: ReadError| Failure::within(files::name(path), error);
        let text = decode(&bytes).map_err(in_file)?;
        from_text(&text, overrides).map_err(in_file)
    }
}

/// Whether an argument is a scenario itself rather than the name of a file.
fn is_instance(argument: &str) -> bool {
    is_eje(argument) || is_tqbf(argument)
}

/// The scenario in an argument or a text file.
fn from_text(text: &str, overrides: &Overrides) -> std::result::Result<Scenario, ReadError> {
    if !FormulaInput::begins(text) {
        return read_scenario(text, overrides);
    }
    let mut scenario = FormulaInput::read(text)?.reduce()?;
    overrides.apply(&mut scenario);
    Ok(scenario)
}
