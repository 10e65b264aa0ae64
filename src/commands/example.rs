//! `landgrab example`: the built-in scenarios.

use landgrab_formats::{Overrides, read_scenario, write_json};

use crate::examples::{self, EXAMPLES};
use crate::failure::Result;
use crate::output;
use crate::output::table::{Align, table};

#[derive(clap::Args)]
pub struct Args {
    /// The scenario to print; without it, all are listed
    name: Option<String>,
    /// Print the scenario as JSON in place of TOML
    #[arg(long, requires = "name")]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let Some(name) = &args.name else {
        let rows = EXAMPLES.map(|example| vec![example.name.to_string(), example.about.to_string()]);
        return output::print(table(&[("Name", Align::Left), ("Scenario", Align::Left)], &rows));
    };
    let toml: &str = examples::find(name)?.toml;
    if args.json {
        output::print(write_json(&read_scenario(toml, &Overrides::default())?))
    } else {
        output::print(toml)
    }
}
