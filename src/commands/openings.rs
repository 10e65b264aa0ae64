//! `landgrab openings`: the mover's bundles, best first.

use std::num::NonZeroUsize;

use landgrab::OpeningsOptions;

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output::{self, Form};

#[derive(clap::Args)]
pub struct Args {
    /// How many bundles to list
    #[arg(long, value_name = "N", default_value = "10", allow_negative_numbers = true, value_parser = top)]
    top: NonZeroUsize,
    /// List every legal bundle, or the most promising if there are over 100,000
    #[arg(long, conflicts_with = "top")]
    all: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the list as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn top(text: &str) -> std::result::Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number from 1 up, or use --all")
}

pub fn run(args: &Args) -> Result<()> {
    let mut which = OpeningsOptions::default();
    which.top = (!args.all).then_some(args.top.get());
    let found = args.limits.ask(&mut args.scenario.load()?, |session| session.openings(&which))?;
    output::answer(found, Form::of(args.json, args.csv))
}
