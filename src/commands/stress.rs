//! `landgrab stress`: how far the answer survives wrong inputs.

use landgrab::{StressOptions, Stressed};

use crate::args::{LimitArgs, RankArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output::{self, Form};
use crate::stderr;

#[derive(clap::Args)]
pub struct Args {
    /// How many markets to draw with an error in every site
    #[arg(long, value_name = "N", default_value_t = StressOptions::default().samples, allow_negative_numbers = true)]
    samples: u32,
    /// The largest error in a site's cost or gain in those markets
    #[arg(long, value_name = "PERCENT", default_value_t = StressOptions::default().error)]
    #[arg(allow_hyphen_values = true, value_parser = percent)]
    error: u32,
    /// The same seed draws the same markets
    #[arg(long, value_name = "N", default_value_t = StressOptions::default().seed, allow_negative_numbers = true)]
    seed: u64,
    /// The opening to test, as "a1, g5" [default: the best that a short solve finds]
    #[arg(long, value_name = "BUNDLE")]
    opening: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    ranks: RankArgs,
}

fn percent(text: &str) -> std::result::Result<u32, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).trim().parse().ok();
    number.filter(|&percent| percent <= 100).ok_or("give a whole percentage from 0 to 100, such as 15 or 15%")
}

pub fn run(args: &Args) -> Result<()> {
    let mut how = StressOptions::default();
    (how.samples, how.error, how.seed, how.opening) = (args.samples, args.error, args.seed, args.opening.clone());
    args.ranks.ask((&args.scenario, &args.limits), |session| session.stress(&how), |found| print(args, found))
}

fn print(args: &Args, found: Stressed) -> Result<()> {
    let is_cut_short = found.samples.count < args.samples;
    output::answer(found, Form::of(args.json, false))?;
    if is_cut_short && !args.json {
        stderr::note("The search stopped before every case was tried. A longer `--time-limit` tries more.");
    }
    Ok(())
}
