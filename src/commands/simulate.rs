//! `landgrab simulate`: one game between two machine players.

use std::time::Instant;

use landgrab_game::{Game, Line, Position, Step};
use landgrab_solver::Simulation;

use super::play::{self, Session};
use crate::args::{Contestant, LimitArgs, PlayerArgs, ScenarioArgs, Sides};
use crate::failure::{Failure, Result};
use crate::output::played::Played;
use crate::output::{self, line};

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
    let (game, start) = args.scenario.load()?;
    let sides: Sides = args.players.or(Sides { contestants: [Contestant::engine(); 2], restricted: false });
    if sides.has_human() && args.csv {
        return Err(Failure::new("--csv is for games between machines\nhelp: use --json, or name two machine players"));
    } else if sides.has_human() {
        let steps: Vec<Step> = args.scenario.played(&game)?.steps().to_vec();
        return play::hold(Session::new(game, steps, sides, None)?, &args.limits, args.json);
    }
    let played: Played = play_out(&game, start, sides, &args.limits)?;
    if args.csv {
        played.caveat().into_iter().for_each(output::note);
        line::print_csv(&game, &played.start, &played.line)
    } else {
        played.print(args.json)
    }
}

/// The rest of the game, as the machines of `sides` play it.
pub fn play_out<'a>(game: &'a Game, start: Position, sides: Sides, limits: &LimitArgs) -> Result<Played<'a>> {
    play::check_restriction(game, &sides)?;
    let started: Instant = Instant::now();
    let simulation: Simulation =
        limits.run(|options| landgrab_solver::simulate(game, &start, &sides.lineup(), options));
    let (line, hurried_after): (Line, Option<u64>) = (simulation.line, simulation.hurried_after);
    Ok(Played { game, sides, start, line, hurried_after, seconds: started.elapsed().as_secs_f64() })
}
