//! `landgrab report`: every answer on one page for a board.

use std::path::PathBuf;

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::Result;
use crate::files::Output;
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
    let file = Output::claim(&args.output, "-o")?;
    let (game, position) = args.scenario.load()?;
    let findings: Findings = args.limits.run(|options| Findings::gather(&game, &position, options));
    file.write_text(&report::render(&game, &position, &findings, args.title.as_deref(), args.period)?)?;
    output::note(format!("{}\nWrote {file}.", solution::verdict(&findings.solution)));
    Ok(())
}
