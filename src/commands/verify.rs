//! `landgrab verify`: checks a certificate without trusting the solver.

use std::path::{Path, PathBuf};
use std::time::Instant;

use landgrab_game::Firm;
use landgrab_proof::{Error, Rejection, Verified};
use serde::Serialize;

use crate::args::ScenarioArgs;
use crate::failure::{Failure, Result};
use crate::files;
use crate::output::json::{self, Word};
use crate::output::{self, position, text};

#[derive(clap::Args)]
#[command(override_usage = "landgrab verify [OPTIONS] <SCENARIO|--example NAME> <PROOF>")]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A certificate written by `solve --proof`, or - for standard input
    #[arg(help_heading = None::<&str>)]
    proof: Option<PathBuf>,
}

#[derive(Serialize)]
struct Answer {
    winner: Word<Firm>,
    lemmas: usize,
    seconds: f64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut scenario: ScenarioArgs = args.scenario.clone();
    let path: PathBuf = args.proof.clone().or_else(|| scenario.take_file_beside_example()).ok_or_else(|| {
        Failure::new("the certificate is missing\nhelp: give both files, as in `landgrab verify market.toml FILE`")
    })?;
    let (game, start) = scenario.load()?;
    let started: Instant = Instant::now();
    let Verified { winner, lemmas, .. } =
        landgrab_proof::verify(&game, &start, files::open(&path)?).map_err(|error| refusal(&path, error))?;
    let seconds: f64 = started.elapsed().as_secs_f64();
    if args.json {
        return json::print(&Answer { winner: Word(winner), lemmas, seconds });
    }
    let verdict: &str = ["we win, whatever the rival does", "the rival wins, whatever we do"][winner.index()];
    let (heading, lemmas) = (position::heading(&game), text::count(lemmas as u64, "lemma"));
    output::print(format!("{heading}\nThe certificate holds: {verdict}.\nChecked {lemmas} in {seconds:.3} s.\n"))
}

fn refusal(path: &Path, error: Error) -> Failure {
    let Error::Rejected(rejection) = error else { return Failure::within(files::name(path), error) };
    let Rejection { position, reply, reason, other_scenario, .. } = *rejection;
    let help: &str = if other_scenario {
        "it was written for another scenario; give verify the same scenario and options as solve"
    } else {
        "give verify the same --after as solve, or write the certificate again with solve --proof"
    };
    let [reason, position, reply] = [&reason, &position, &reply].map(|part| text::safe(part));
    Failure::rejection(format!(
        "{} is rejected: {reason}\n  position: {position}\n  unanswered reply: {reply}\nhelp: {help}",
        files::name(path)
    ))
}
