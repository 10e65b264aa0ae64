//! `landgrab verify`: checks a certificate without trusting the solver.

use std::path::{Path, PathBuf};

use landgrab::render::parts::safe;
use landgrab::{Error, ErrorKind, Rejection};

use crate::args::ScenarioArgs;
use crate::failure::{Failure, Result};
use crate::files;
use crate::output::{self, Form};

#[derive(clap::Args)]
#[command(override_usage = "landgrab verify [OPTIONS] <SCENARIO|--example NAME> <PROOF>")]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A certificate written with --proof, or - for standard input
    #[arg(help_heading = None::<&str>)]
    proof: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut scenario = args.scenario.clone();
    let path = args.proof.clone().or_else(|| scenario.take_file_beside_example()).ok_or_else(|| {
        Failure::new("the certificate is missing\nhelp: give both files, as in `landgrab verify market.toml FILE`")
    })?;
    let session = scenario.load()?;
    let checked = session.check(files::open(&path)?).map_err(|error| refusal(&path, error))?;
    output::answer(checked, Form::of(args.json, false))
}

fn refusal(path: &Path, error: Error) -> Failure {
    let Some(Rejection { position, reply, other_scenario, .. }) = error.rejection() else {
        return if error.kind() == ErrorKind::Usage { error } else { error.within(files::name(path)) }.into();
    };
    let help = if *other_scenario {
        "it was written for another scenario; give verify the same scenario and options as the command that wrote it"
    } else {
        "give verify the same --after as the command that wrote it, or write it again with --proof"
    };
    let [reason, position, reply] = [error.cause(), position, reply].map(safe);
    Failure::rejection(format!(
        "{} is rejected: {reason}\n  position: {position}\n  unanswered reply: {reply}\nhelp: {help}",
        files::name(path)
    ))
}
