//! `landgrab show`: the position.

use crate::args::ScenarioArgs;
use crate::failure::Result;
use crate::output::{self, Form};

#[derive(clap::Args)]
pub struct Args {
    /// Print the position as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

pub fn run(args: &Args) -> Result<()> {
    output::answer(args.scenario.load()?.show(), Form::of(args.json, false))
}
