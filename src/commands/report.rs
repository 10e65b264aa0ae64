//! `landgrab report`: every answer on one page for a board.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use landgrab::Session;
use landgrab::render::{self, PageOptions, Period};

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::Result;
use crate::files::Output;
use crate::stderr;

#[derive(clap::Args)]
pub struct Args {
    /// The HTML file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The page's title [default: the scenario's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// What the page calls one turn of each firm
    #[arg(long, default_value = "year", value_parser = period())]
    period: Period,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn period() -> impl TypedValueParser<Value = Period> {
    PossibleValuesParser::new(["year", "quarter", "month", "week", "turn"]).map(|name| match name.as_str() {
        "year" => Period::Year,
        "quarter" => Period::Quarter,
        "month" => Period::Month,
        "week" => Period::Week,
        _ => Period::Turn,
    })
}

pub fn run(args: &Args) -> Result<()> {
    let file = Output::claim(&args.output, "-o")?;
    let report = args.limits.ask(&mut args.scenario.load()?, Session::report)?;
    let mut page = PageOptions::default();
    (page.title, page.period) = (args.title.clone(), args.period);
    file.write_text(&render::html(&report, &page))?;
    stderr::note(format!("{}\nWrote {file}.", render::parts::recommendation(&report.advice)));
    Ok(())
}
