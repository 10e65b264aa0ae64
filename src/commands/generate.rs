//! `landgrab generate`: seeded random instances.

use std::io;
use std::path::PathBuf;

use landgrab::{Family, Format, GenerateOptions, generate};

use crate::args::size;
use crate::failure::Result;
use crate::files::Output;

#[derive(clap::Args)]
#[command(after_help = "Each instance is one eje: or tqbf: line, which every command takes as its SCENARIO. \
                        A pipeline or deals market is one line of JSON, which goes in a file.")]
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
    /// A five-year plan with no target: holdings, yearly funding and regional bonuses
    Pipeline,
    /// A pipeline under deal terms: a few deals a year, debt, tax, late listings and caps
    Deals,
}

pub fn run(args: &Args) -> Result<()> {
    let output = Output::claim_or_stdout(args.output.as_deref())?;
    let mut what = GenerateOptions::default();
    what.family = [Family::Thesis, Family::Formula, Family::Market, Family::Slow, Family::Pipeline, Family::Deals]
        [args.family as usize];
    what.format = args.toml.then_some(Format::Toml).or(args.json.then_some(Format::Json));
    (what.sites, what.seed) = (args.sites.into(), args.seed);
    // All instances have one size, so if the first is within the limits then all are.
    let first = generate(&what).map_err(|error| error.within("--variables"))?;
    output.write_with(|out| {
        out.write_all(first.text.as_bytes())?;
        (1..args.count).try_for_each(|index| {
            what.index = index;
            out.write_all(generate(&what).map_err(io::Error::other)?.text.as_bytes())
        })
    })
}
