//! `landgrab plan`: the fastest route to the target if the rival never buys.

use landgrab_game::{Firm, Game, Position};
use landgrab_solver::{Plan, plan};
use serde::Serialize;

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output::{self, json, line, position, text};

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the route as CSV, and the verdict on standard error
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Answer<'a> {
    turns: Option<u64>,
    lower: Option<u64>,
    exact: bool,
    nodes: u64,
    line: Vec<json::Turn<'a>>,
}

pub fn run(args: &Args) -> Result<()> {
    let (game, position) = args.scenario.load()?;
    let found: Plan = args.limits.run(|options| plan(&game, &position, options));
    if args.json {
        let line: Vec<json::Turn> = json::line(&game, &position, &found.line);
        let (turns, lower, nodes) = (found.turns, found.lower, found.nodes);
        json::print(&Answer { turns, lower, exact: found.is_exact(), nodes, line })
    } else if args.csv {
        output::note(verdict(&found));
        line::print_csv(&game, &position, &found.line)
    } else {
        output::print(format!("{}\n{}\n{}", position::heading(&game), verdict(&found), route(&game, &position, &found)))
    }
}

fn verdict(found: &Plan) -> String {
    let turns = |count: u64| text::count(count, "turn");
    match found.turns.zip(found.lower) {
        None => "We cannot reach the target, even if the rival never buys. This is proved.".into(),
        Some((0, _)) => "We have already reached the target.".into(),
        Some((best, lower)) => {
            let proof: String = if found.is_exact() {
                "No route is faster. This is proved.".into()
            } else {
                format!("A faster route may exist, but none takes less than {}.", turns(lower))
            };
            format!("If the rival never buys, we reach the target in {}. {proof}", turns(best))
        }
    }
}

/// Our turns alone, since the rival only passes.
fn route(game: &Game, start: &Position, found: &Plan) -> String {
    let mut rows: Vec<line::Row> = line::rows(game, start, &found.line, true);
    rows.retain(|row| row.firm == Firm::Us);
    let Some(last) = rows.last() else { return String::new() };
    let late: Option<u64> = game.scenario().horizon.filter(|&horizon| last.round > horizon);
    let warning = |horizon: u64| format!("This route ends after the horizon of {}.\n", text::count(horizon, "turn"));
    format!("{}\n{}", late.map_or(String::new(), warning), line::table_of(game, &rows))
}
