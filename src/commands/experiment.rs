//! `landgrab experiment`: the thesis's two studies.

use std::path::PathBuf;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use landgrab::formats::write_count;
use landgrab::{ExperimentOptions, Family, MAX_INSTANCES, Player, StudyKind, render};

use crate::args::{Limit, LimitArgs, limit, size};
use crate::failure::Result;
use crate::output::{self, Form};
use crate::{files, stderr};

#[derive(clap::Args)]
#[command(after_help = "The thesis's own studies:
  landgrab experiment accuracy --sites 14 --variables 14 --depth 6 --time-limit none
  landgrab experiment tournament --sites 20 --variables 20 --depth 3 --time-limit none")]
pub struct Args {
    study: Study,
    /// The distribution of the markets
    #[arg(long, value_enum, default_value_t = Markets::Thesis)]
    family: Markets,
    /// How many markets
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = count())]
    markets: u32,
    /// How many sites in each market
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = size())]
    sites: u16,
    /// How many formulas, played with the restricted strategy [default: 50 with the thesis family, else 0]
    #[arg(long, value_name = "N", value_parser = count())]
    formulas: Option<u32>,
    /// How many variables in each formula
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = size())]
    variables: u16,
    /// The same seed gives the same instances as `generate`, and the same counts
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Study the instances in this file instead, one eje:, tqbf: or JSON scenario on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["family", "markets", "sites", "formulas", "variables", "seed"])]
    instances: Option<PathBuf>,
    /// A firm that passes more than this many turns in a row loses [default: 1 with the thesis family, else none]
    #[arg(long, value_name = "N|none", value_parser = limit)]
    max_passes: Option<Limit>,
    /// Enter the five heuristics at every depth up to this; 0 enters none
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(..=20))]
    depth: u32,
    /// Enter these players too, as engine,greedy,h5:6
    #[arg(long, value_name = "PLAYERS", value_delimiter = ',')]
    players: Vec<Player>,
    /// Leave out the times, so that every run prints the same bytes
    #[arg(long)]
    no_times: bool,
    /// Print the results as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Print the results as one CSV table
    #[arg(long, group = "form")]
    csv: bool,
    /// Print the results as a LaTeX document
    #[arg(long, group = "form")]
    latex: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum Study {
    /// How often a player that takes both sides finds the proved winner
    Accuracy,
    /// How often each player beats each other, from both seats
    Tournament,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Markets {
    Thesis,
    Market,
    Slow,
}

fn count() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(..=i64::from(MAX_INSTANCES))
}

pub fn run(args: &Args) -> Result<()> {
    let mut what = ExperimentOptions::default();
    what.study = [StudyKind::Accuracy, StudyKind::Tournament][args.study as usize];
    what.family = [Family::Thesis, Family::Market, Family::Slow][args.family as usize];
    (what.markets, what.sites) = (args.markets, args.sites.into());
    (what.formulas, what.variables) = (args.formulas, args.variables.into());
    (what.seed, what.max_passes, what.times) = (args.seed, args.max_passes, !args.no_times);
    (what.depth, what.players) = (args.depth, args.players.clone());
    what.instances = args.instances.as_deref().map(files::read).transpose()?;
    let study = conduct(&what, &args.limits)?;
    if args.latex {
        return output::print(render::latex(&study, &output::text_options()));
    }
    output::answer(study, Form::of(args.json, args.csv))
}

/// Runs a study, with a progress bar on a terminal.
pub fn conduct(what: &ExperimentOptions, limits: &LimitArgs) -> Result<landgrab::Study> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} games, {elapsed}");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is well formed"));
    let (mut limits, shown) = (limits.limits(), bar.clone());
    limits.sink = Some(Arc::new(move |progress| match progress.games {
        Some((0, games)) => shown.set_length(games),
        _ => shown.inc(1),
    }));
    let study = landgrab::experiment(what, &limits);
    bar.finish_and_clear();
    let study = study?;
    if study.unfinished > 0 {
        let left = write_count(study.unfinished as u64, "instance");
        stderr::note(format!("warning: stopped with {left} unfinished; `--time-limit none` runs the study to its end"));
    }
    Ok(study)
}
