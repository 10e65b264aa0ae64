//! `landgrab example`: the built-in scenarios.

use landgrab::{Answer, Format, example, examples};

use crate::failure::Result;
use crate::output::{self, Form};

#[derive(clap::Args)]
pub struct Args {
    /// The scenario to print; without it, all are listed
    name: Option<String>,
    /// Print the scenario as JSON in place of TOML
    #[arg(long, requires = "name")]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    match &args.name {
        Some(name) => output::print(example(name, if args.json { Format::Json } else { Format::Toml })?.text),
        None => output::answer(Answer::Examples(examples()), Form::Text),
    }
}
