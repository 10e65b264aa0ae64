//! `landgrab compare`: the advice for several cases, side by side.

use std::path::PathBuf;

use landgrab::{Cluster, CompareOptions, Source, compare_on};

use crate::args::{self, AdviceArgs, ChangeArgs, LimitArgs, RankArgs};
use crate::failure::Result;
use crate::output::{self, Form};
use crate::stderr;

#[derive(clap::Args)]
pub struct Args {
    /// TOML or JSON files, tables, or eje: instances; one may be - for standard input
    #[arg(value_name = "SCENARIO", required_unless_present = "example")]
    scenarios: Vec<PathBuf>,
    /// Add a built-in scenario; `landgrab example` lists them
    #[arg(long, value_name = "NAME")]
    example: Vec<String>,
    /// Make a case for each value of a key of --set, as us.cash=20M,25M; two of these make a grid
    #[arg(long, value_name = "PATH=V1,V2,…")]
    vary: Vec<String>,
    #[command(flatten)]
    advice: AdviceArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the cases as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    changes: ChangeArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    ranks: RankArgs,
}

pub fn run(args: &Args) -> Result<()> {
    args.ranks.lead(&args.limits, |cluster| compare(args, cluster.as_deref()))
}

fn compare(args: &Args, cluster: Option<&Cluster>) -> Result<()> {
    let mut sources = args.scenarios.iter().map(|path| args::source(path)).collect::<Result<Vec<_>>>()?;
    sources.extend(args.example.iter().map(Source::example));
    let mut how = CompareOptions::default();
    (how.vary, how.advice) = (args.vary.clone(), args.advice.options());
    let found = args.limits.run(|limits| compare_on(cluster, &sources, &args.changes.options(), &how, limits))?;
    stderr::notes(&found.notes);
    output::answer(found, Form::of(args.json, args.csv))
}
