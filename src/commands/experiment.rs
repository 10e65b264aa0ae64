//! `landgrab experiment`: the thesis's two studies.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use landgrab_formats::{Overrides, decode, is_tqbf, read_scenario, read_tqbf};
use landgrab_game::Game;
use landgrab_solver::experiment::{self, Instance};
use landgrab_solver::{Family, Heuristic, Options, Player};

use super::generate::size;
use crate::args::{Limit, LimitArgs, limit};
use crate::failure::{Failure, Result};
use crate::files;
use crate::output::study::{Findings, Report};
use crate::output::{self, text};

/// Instances are all held in memory, and more than this many would never be finished.
pub const MAX_INSTANCES: u32 = 100_000;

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
pub enum Study {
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

/// Seeded instances.
pub struct Draw {
    pub family: Family,
    /// How many markets, and how many formulas.
    pub counts: [u32; 2],
    /// The sites of a market, and the variables of a formula.
    pub sizes: [u16; 2],
    pub max_passes: Option<u64>,
    pub seed: u64,
}

impl Draw {
    /// The instances, and a sentence that says how to draw them again.
    pub fn instances(&self) -> Result<(Vec<Instance>, String)> {
        let ([markets, formulas], [sites, variables]) = (self.counts.map(u64::from), self.sizes.map(usize::from));
        let market = |index| Ok(Instance::random_market(self.family, sites, self.max_passes, self.seed, index)?);
        let formula = |index| Ok(Instance::random_formula(variables, self.seed, index)?);
        let family: String = format!("{:?}", self.family).to_lowercase();
        let passes: String = self
            .max_passes
            .map_or("no pass limit".into(), |most| format!("at most {} in a row", text::count(most, "pass")));
        let parts: [Option<String>; 2] = [
            (markets > 0)
                .then(|| format!("Markets: the {family} family, {}, {passes}. ", text::count(sites as u64, "site"))),
            (formulas > 0).then(|| format!("Formulas: {}. ", text::count(variables as u64, "variable"))),
        ];
        let origin: String = format!("{}Seed {}.", parts.into_iter().flatten().collect::<String>(), self.seed);
        Ok(((0..markets).map(market).chain((0..formulas).map(formula)).collect::<Result<_>>()?, origin))
    }
}

/// The five heuristics at each depth from 1 to `depth`.
pub fn heuristics(depth: u32) -> Vec<Player> {
    (1..=depth).flat_map(|depth| Heuristic::ALL.map(|heuristic| Player::Heuristic(heuristic, depth))).collect()
}

pub fn run(args: &Args) -> Result<()> {
    let mut players: Vec<Player> = heuristics(args.depth);
    for player in &args.players {
        players.extend((!players.contains(player)).then_some(player));
    }
    let is_thesis: bool = args.family == Markets::Thesis;
    let (instances, origin) = match &args.instances {
        Some(path) => (read_instances(path, args.max_passes)?, "The instances are from a file.".into()),
        None => Draw {
            family: [Family::Thesis, Family::Market, Family::Slow][args.family as usize],
            counts: [args.markets, args.formulas.unwrap_or(if is_thesis { 50 } else { 0 })],
            sizes: [args.sites, args.variables],
            max_passes: args.max_passes.unwrap_or(is_thesis.then_some(1)),
            seed: args.seed,
        }
        .instances()?,
    };
    let findings: Findings = conduct(args.study, &instances, &players, &args.limits)?;
    let report: Report = Report { findings, players, origin, times: !args.no_times, focus: None };
    if args.json {
        report.print_json()
    } else if args.csv {
        report.print_csv()
    } else {
        output::print(if args.latex { report.latex() } else { report.text() })
    }
}

fn read_instances(path: &Path, max_passes: Option<Limit>) -> Result<Vec<Instance>> {
    let mut overrides: Overrides = Overrides::default();
    overrides.max_passes = max_passes;
    let instance = |line: &str| -> Result<Instance> {
        Ok(match is_tqbf(line) {
            true => Instance::formula(read_tqbf(line)?)?,
            false => Instance::market(Game::new(read_scenario(line, &overrides)?)?),
        })
    };
    let bytes: Vec<u8> = files::read(path)?;
    let text: Cow<str> = decode(&bytes).map_err(|error| Failure::within(files::name(path), error))?;
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let at = |number: u32| format!("{}, the instance on line {number}", files::name(path));
    lines.map(|(number, line)| instance(line).map_err(|failure| Failure::within(at(number), failure))).collect()
}

/// Runs a study, with a progress bar on a terminal.
pub fn conduct(study: Study, instances: &[Instance], players: &[Player], limits: &LimitArgs) -> Result<Findings> {
    if instances.is_empty() {
        return Err(Failure::new("there is nothing to study\nhelp: ask for at least one market or formula"));
    } else if players.is_empty() {
        return Err(Failure::new("there are no players\nhelp: give --depth 1 or more, or --players"));
    }
    let games: usize = instances.len() * players.len() * if study == Study::Tournament { players.len() } else { 1 };
    let style: ProgressStyle = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} games, {elapsed}")?;
    let (bar, options): (ProgressBar, Options) = (ProgressBar::new(games as u64).with_style(style), limits.options());
    bar.tick();
    let on_game: &(dyn Fn() + Sync) = &|| bar.inc(1);
    let findings: Findings = match study {
        Study::Accuracy => {
            Findings::of_accuracy(instances, experiment::accuracy(instances, players, &options, on_game))
        }
        Study::Tournament => {
            Findings::of_tournament(instances, experiment::tournament(instances, players, &options, on_game))
        }
    };
    bar.finish_and_clear();
    if findings.unfinished > 0 {
        let left: String = text::count(findings.unfinished as u64, "instance");
        output::note(format!("warning: stopped with {left} unfinished; `--time-limit none` runs the study to its end"));
    }
    Ok(findings)
}
