//! `landgrab report`: every answer on one page for a board.

use std::path::PathBuf;
use std::time::Instant;

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::Result;
use crate::files;
use crate::output::{self, solution};
use crate::report::{self, Findings, Period};

#[derive(clap::Args)]
pub struct Args {
    /// The HTML file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The page's title [default: the scenario's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// What the page calls one turn of each firm
    #[arg(long, value_enum, default_value_t)]
    period: Period,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let started: Instant = Instant::now();
    args.scenario.path().map_or(Ok(()), |input| files::refuse_same(input, &args.output))?;
    files::check_writable(&args.output)?;
    let (game, position) = args.scenario.load()?;
    let findings: Findings = args.limits.run(|options| Findings::gather(&game, &position, options, started));
    files::write(&args.output, report::render(&game, &position, &findings, args.title.as_deref(), args.period)?)?;
    output::note(format!("{}\nWrote {}.", solution::verdict(&findings.solution), args.output.display()));
    Ok(())
}
