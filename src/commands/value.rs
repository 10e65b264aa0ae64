//! `landgrab value`: the gain that we can count on.

use landgrab_game::{Game, Goal};
use landgrab_solver::{Value, value};
use serde::Serialize;

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output::json::{self, Exact};
use crate::output::{self, position, range, text};

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Answer<'a> {
    lower: Exact,
    upper: Exact,
    exact: bool,
    opening: Option<Vec<&'a str>>,
    nodes: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let (game, position) = args.scenario.load()?;
    let found: Value = args.limits.run(|options| value(&game, &position, options));
    if args.json {
        let opening: Option<Vec<&str>> = found.opening.as_ref().map(|bundle| json::ids(&game, bundle));
        let (lower, upper) = (Exact(found.lower), Exact(found.upper));
        return json::print(&Answer { lower, upper, exact: found.is_exact(), opening, nodes: found.nodes });
    }
    output::print(position::heading(&game) + "\n" + &describe(&game, &found))?;
    range::note_if_open(found.is_exact());
    Ok(())
}

fn describe(game: &Game, found: &Value) -> String {
    let [lower, upper] = [found.lower, found.upper].map(|amount| text::money(game, amount));
    let range: String = if found.is_exact() {
        format!("We can guarantee a gain of {lower}, and no more. This is proved.")
    } else {
        format!("We can guarantee a gain of {lower}, and the rival can hold us to {upper}. Both ends are proved.")
    };
    let opening: String = found
        .opening
        .as_ref()
        .map_or(String::new(), |bundle| format!("The opening that secures {lower}: {}.\n", text::action(game, bundle)));
    let end: &str = if game.scenario().horizon.is_some() { " or the horizon is reached" } else { "" };
    let is_enough: bool = game.scenario().goal == Goal::Race && found.lower >= game.scenario().target;
    let race: &str = if is_enough { "It meets the target, but `solve` says who gets there first.\n" } else { "" };
    format!("{range}\n{opening}That is our gain when the sites run out{end}, with no target and no pass limit.\n{race}")
}
