//! `landgrab budget`: the cash that we need.

use landgrab_game::Firm;
use landgrab_solver::{Threshold, budget};

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output::{self, json, position, range};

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

pub fn run(args: &Args) -> Result<()> {
    let (game, position) = args.scenario.load()?;
    let found: Threshold = args.limits.run(|options| budget(&game, &position, options));
    if args.json {
        return json::print(&range::Cash::new(&game, &position, Firm::Us, &found));
    }
    output::print(position::heading(&game) + "\n" + &range::cash(&game, &position, Firm::Us, &found))?;
    range::note_if_open(found.is_exact());
    Ok(())
}
