//! The arguments of `play`, and where its game comes from.

use std::path::{Path, PathBuf};

use landgrab::Session;

use super::dialogue::Dialogue;
use super::save_file::{self, SaveFile};
use crate::args::{LimitArgs, PlayerArgs, ScenarioArgs};
use crate::failure::{Failure, Result};
use crate::output::{self, Form};

#[derive(clap::Args)]
#[command(
    mut_arg("scenario", |scenario| scenario.required_unless_present("resume")),
    after_help = "You play us against the engine unless --us or --rival says otherwise. The time limit is for each \
                  turn of a machine. Type `help` in the game for its commands."
)]
pub struct Args {
    /// Go on with a saved game, and keep saving it there
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "example", "after", "OverrideArgs"])]
    resume: Option<PathBuf>,
    /// Save the game here after every turn [default: landgrab-game.toml, until the game ends]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the result as JSON, and the dialogue on standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (sides, mut session) = match &args.resume {
        Some(path) => save_file::load(path).map(|session| (args.players.or(session.sides()), session))?,
        None => (args.players.with_a_human(), args.scenario.load()?),
    };
    let is_file = |path: &&Path| *path != "-";
    let file = match args.save.as_deref() {
        Some(path) => Some(path).filter(is_file).map(save_file::claim).transpose()?,
        // A game from a folder that cannot be written to is saved under a new name.
        None => {
            args.resume.as_deref().filter(is_file).and_then(|path| save_file::claim(path).map_err(Failure::warn).ok())
        }
    };
    session.seat(sides)?;
    if sides.has_human() {
        return hold(session, SaveFile::new(file), &args.limits, args.json);
    }
    output::answer(args.limits.ask(&mut session, |session| session.simulate(sides))?, Form::of(args.json, false))
}

/// Plays until the game ends or the person leaves it.
pub fn hold(mut session: Session, file: SaveFile, limits: &LimitArgs, json: bool) -> Result<()> {
    let limits = &limits.for_each_search();
    Dialogue { session: &mut session, file, limits, on_stderr: json, blank_passes: false }.run()?;
    if json { output::answer(session.history(), Form::Json) } else { Ok(()) }
}
