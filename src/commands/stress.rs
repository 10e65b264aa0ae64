//! `landgrab stress`: how far the answer survives wrong inputs.

use landgrab_formats::read_turns;
use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_solver::{Stress, StressOptions, stress};

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::{Failure, Result};
use crate::output;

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
}

fn percent(text: &str) -> std::result::Result<u32, &'static str> {
    let number: Option<u32> = text.strip_suffix('%').unwrap_or(text).trim().parse().ok();
    number.filter(|&percent| percent <= 100).ok_or("give a whole percentage from 0 to 100, such as 15 or 15%")
}

pub fn run(args: &Args) -> Result<()> {
    let (game, position) = args.scenario.load()?;
    let mut what: StressOptions = StressOptions::default();
    (what.samples, what.error, what.seed) = (args.samples, args.error, args.seed);
    what.opening = args.opening.as_ref().map(|text| opening(&game, &position, text)).transpose()?;
    let found: Stress = args.limits.run(|options| stress(&game, &position, &what, options));
    if args.json {
        return output::stress::print_json(&game, &position, &found);
    }
    output::print(output::stress::describe(&game, &position, &found))?;
    if found.samples.count < args.samples {
        output::note("The search stopped before every case was tried. A longer `--time-limit` tries more.");
    }
    Ok(())
}

fn opening(game: &Game, position: &Position, text: &str) -> Result<SiteSet> {
    if position.mover() != Firm::Us {
        return Err(Failure::within("--opening", "the rival is to move; give its turn with --after first"));
    }
    let turns = read_turns(game, position, text).map_err(|error| Failure::within("--opening", error))?;
    let only: Option<SiteSet> = turns.first().filter(|_| turns.turns() == 1);
    only.ok_or_else(|| Failure::within("--opening", "give one turn, such as \"a1, g5\" or \"pass\""))
}
