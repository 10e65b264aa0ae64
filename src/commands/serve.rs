//! `landgrab serve`: the workbench, in a browser.

use std::io::ErrorKind;
use std::path::PathBuf;

use landgrab::{Amendments, LoadOptions, Source};
use landgrab_workbench::{Given, Options, Workbench};

use crate::args::{self, ChangeArgs, LimitArgs};
use crate::failure::{Failure, Result};
use crate::{output, stderr};

#[derive(clap::Args)]
#[command(
    mut_arg("time_limit", |arg| arg.help("The longest that the page searches after an edit")),
    mut_arg("memory", |arg| arg.help("The most memory for the tables of all searches, as 256M or 2G; a bare number is in MiB [default: 1G]")),
)]
pub struct Args {
    /// A scenario or a table to open with [default: the first screen]
    #[arg(value_name = "SCENARIO")]
    scenario: Option<PathBuf>,
    /// Open with a built-in scenario; `landgrab example` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "scenario")]
    example: Option<String>,
    /// The port, or 0 for any free one [default: 8737, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Where to keep your work [default: landgrab, in your folder for applications' data]
    #[arg(long, value_name = "FOLDER")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    changes: ChangeArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = args.folder.clone().or_else(|| Some(dirs::data_local_dir()?.join("landgrab")));
    let folder = folder.ok_or_else(|| Failure::new("there is no home folder to keep work in\nhelp: give --folder"))?;
    let mut options = Options::default();
    (options.port, options.given, options.limits) = (args.port, given(args)?, args.limits.for_each_search().limits());
    let workbench = Workbench::bind(&folder, options).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => Failure::new(format!("{error}\nhelp: give another --port, or 0 for any free one")),
        _ => Failure::new(format!("{error}\nhelp: check --port and --folder")),
    })?;
    output::print(format!("The workbench is at {}\n", workbench.url()))?;
    stderr::note(format!("Your work is kept in {}. Ctrl-C stops the server.", folder.display()));
    if !args.no_open && open::that_detached(workbench.launch_url()).is_err() {
        stderr::note("No browser could be started. Open the address above in one.");
    }
    Ok(workbench.run()?)
}

/// A scenario that cannot be read is refused now. What is wrong with a table is shown on the page, beside its cells.
fn given(args: &Args) -> Result<Option<Given>> {
    let options = args.changes.options();
    let source = match (&args.scenario, &args.example) {
        (Some(path), _) => args::source(path)?,
        (None, Some(name)) => Source::example(name),
        (None, None) if options == LoadOptions::default() => return Ok(None),
        (None, None) => return Err(Failure::new("there is no scenario to change\nhelp: give SCENARIO or --example")),
    };
    stderr::notes(&landgrab::open(&source, &options, &Amendments::default())?.notes);
    // A pipe can be read only once.
    let file = args.scenario.as_ref().filter(|path| path.is_file());
    Ok(Some(Given::new(file.map_or(source, Source::path), options)))
}
