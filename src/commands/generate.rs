//! `landgrab generate`: seeded random instances.

use std::io::{self, Write};
use std::path::PathBuf;

use landgrab_formats::{write_eje, write_json, write_toml, write_tqbf};
use landgrab_game::{Formula, MAX_SITES, Scenario};
use landgrab_solver::{Family, qbf, random_formula};

use crate::failure::{Failure, Result};
use crate::files::Output;

#[derive(clap::Args)]
#[command(after_help = "Each instance is one eje: or tqbf: line, which every command takes as its SCENARIO.")]
pub struct Args {
    /// The distribution to draw from
    family: Distribution,
    /// How many sites, or for a formula how many variables
    #[arg(long, visible_alias = "variables", alias = "size", value_name = "N", default_value_t = 20, value_parser = size())]
    sites: u16,
    /// How many instances; a longer series begins with the shorter one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same instances
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write one scenario as TOML; a formula is written as its reduction
    #[arg(long, conflicts_with_all = ["json", "count"])]
    toml: bool,
    /// Write each scenario as JSON on one line; a formula is written as its reduction
    #[arg(long)]
    json: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Distribution {
    /// The markets of the thesis's experiments: fast growth, short games, wide moves
    Thesis,
    /// The formulas of the thesis's experiments
    Formula,
    /// A roll-up: prices of 4 to 8 times the gain, regional bonuses, long games
    Market,
    /// Like the Madrid case: one multiple for all sites, large bonuses, decades of saving
    Slow,
}

/// A number of sites or variables.
pub fn size() -> clap::builder::RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..=MAX_SITES as i64)
}

pub fn run(args: &Args) -> Result<()> {
    let output = Output::claim_or_stdout(args.output.as_deref())?;
    // All instances have one size, so if the first is within the limits then all are.
    let first: String = instance(args, 0)?;
    let write = |out: &mut dyn Write| -> io::Result<()> {
        out.write_all(first.as_bytes())?;
        (1..args.count).try_for_each(|index| {
            out.write_all(instance(args, index).map_err(|failure| io::Error::other(failure.to_string()))?.as_bytes())
        })
    };
    output.write_with(write)
}

fn instance(args: &Args, index: u64) -> Result<String> {
    let market = |family: Family| family.scenario(args.sites.into(), args.seed, index);
    let scenario: Scenario = match args.family {
        Distribution::Thesis => market(Family::Thesis),
        Distribution::Market => market(Family::Market),
        Distribution::Slow => market(Family::Slow),
        Distribution::Formula => {
            let formula: Formula = random_formula(args.sites.into(), args.seed, index);
            if !args.toml && !args.json {
                return Ok(write_tqbf(&formula).expect("a random formula has the thesis's shape") + "\n");
            }
            qbf::reduce(&formula).map_err(|error| Failure::within("--variables", error))?
        }
    };
    Ok(if args.toml {
        write_toml(&scenario)
    } else if args.json {
        // A line end inside a JSON string is escaped, so these are all layout.
        write_json(&scenario).lines().map(str::trim).collect::<String>() + "\n"
    } else {
        write_eje(&scenario).expect("a random market has only the thesis's rules") + "\n"
    })
}
