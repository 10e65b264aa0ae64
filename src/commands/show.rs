//! `landgrab show`: the position.

use landgrab_game::{Ending, Firm, Game, Outcome, Position};
use serde::Serialize;

use crate::args::ScenarioArgs;
use crate::failure::Result;
use crate::output::json::{self, Exact, Word};
use crate::output::{self, position};

#[derive(clap::Args)]
pub struct Args {
    /// Print the position as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

#[derive(Serialize)]
struct Shown<'a> {
    winner: Option<Word<Firm>>,
    ending: Option<Word<Ending>>,
    mover: Option<Word<Firm>>,
    target: Exact,
    us: Holdings<'a>,
    rival: Holdings<'a>,
    free: Vec<&'a str>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Holdings<'a> {
    cash: Exact,
    gain: Exact,
    funding: Exact,
    sites: Vec<&'a str>,
    turns: u64,
    passes: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let (game, position) = args.scenario.load()?;
    if args.json {
        return json::print(&shown(&game, &position));
    }
    let parts = [Some(position::heading(&game)), position::notes(&game), Some(position::describe(&game, &position))];
    output::print(parts.into_iter().flatten().collect::<Vec<_>>().join("\n"))
}

fn shown<'a>(game: &'a Game, position: &Position) -> Shown<'a> {
    let outcome: Option<Outcome> = game.outcome(position);
    let [us, rival] = Firm::BOTH.map(|firm| Holdings {
        cash: Exact(game.amount(position.cash(firm))),
        gain: Exact(game.amount(position.gain(firm))),
        funding: Exact(game.amount(game.funding(firm))),
        sites: json::ids(game, position.owned(firm)),
        turns: position.turns(firm),
        passes: position.passes(firm),
    });
    Shown {
        winner: outcome.map(|outcome| Word(outcome.winner)),
        ending: outcome.map(|outcome| Word(outcome.ending)),
        mover: outcome.is_none().then(|| Word(position.mover())),
        target: Exact(game.scenario().target),
        us,
        rival,
        free: json::ids(game, position.free()),
        notes: &game.scenario().notes,
    }
}
