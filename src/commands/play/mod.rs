//! `landgrab play`: a game at the keyboard, against a person or a machine.

mod dialogue;
mod session;

use std::path::{Path, PathBuf};
use std::time::Instant;

use landgrab_game::{Game, Step};
use landgrab_solver::qbf;

use super::simulate;
use crate::args::{LimitArgs, PlayerArgs, ScenarioArgs, Sides};
use crate::failure::{Failure, Result};
use crate::output::played::Played;
pub use dialogue::Dialogue;
pub use session::Session;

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
    let (game, steps, sides) = match &args.resume {
        Some(path) => session::load(path).map(|(game, steps, sides)| (game, steps, args.players.or(sides)))?,
        None => {
            let game: Game = args.scenario.load()?.0;
            let steps: Vec<Step> = args.scenario.played(&game)?.steps().to_vec();
            (game, steps, args.players.with_a_human())
        }
    };
    let is_file = |path: &&Path| *path != "-";
    let file = match args.save.as_deref() {
        Some(path) => Some(path).filter(is_file).map(session::claim).transpose()?,
        // A game from a folder that cannot be written to is saved under a new name.
        None => {
            args.resume.as_deref().filter(is_file).and_then(|path| session::claim(path).map_err(Failure::warn).ok())
        }
    };
    let session: Session = Session::new(game, steps, sides, file)?;
    if sides.has_human() {
        return hold(session, &args.limits, args.json);
    }
    simulate::play_out(&session.game, session.position(), sides, &args.limits)?.print(args.json)
}

/// Plays until the game ends or the person leaves it.
pub fn hold(mut session: Session, limits: &LimitArgs, json: bool) -> Result<()> {
    let started: Instant = Instant::now();
    Dialogue { session: &mut session, limits: &limits.for_each_search(), on_stderr: json, blank_passes: false }
        .run()?;
    let (game, sides, seconds) = (&session.game, session.sides, started.elapsed().as_secs_f64());
    let played: Played =
        Played { game, sides, start: game.start(), line: session.line(), hurried_after: None, seconds };
    if json { played.print(true) } else { Ok(()) }
}

/// The restricted strategy means something only in a formula's reduction.
pub fn check_restriction(game: &Game, sides: &Sides) -> Result<()> {
    if sides.restricted && !qbf::is_reduction(game) {
        return Err(Failure::new(
            "the restricted strategy is for a formula's reduction, and this scenario is none\n\
             help: leave out --restricted, or give a tqbf: formula",
        ));
    }
    Ok(())
}
