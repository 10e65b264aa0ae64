//! `landgrab simulate`: one game between two machine players.

use landgrab::Sides;

use super::play::{self, SaveFile};
use crate::args::{LimitArgs, PlayerArgs, ScenarioArgs};
use crate::failure::{Failure, Result};
use crate::output::{self, Form};

#[derive(clap::Args)]
#[command(after_help = "A firm with no player is played by the engine.")]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the game as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut session, sides) = (args.scenario.load()?, args.players.or(Sides::default()));
    if sides.has_human() && args.csv {
        return Err(Failure::new("--csv is for games between machines\nhelp: use --json, or name two machine players"));
    } else if sides.has_human() {
        session.seat(sides)?;
        return play::hold(session, SaveFile::default(), &args.limits, args.json);
    }
    output::answer(args.limits.ask(&mut session, |session| session.simulate(sides))?, Form::of(args.json, args.csv))
}
