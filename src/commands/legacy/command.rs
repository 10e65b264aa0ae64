//! What the settings of `legacy` lead to: a game, a dialogue or a study.

use std::ffi::OsString;
use std::path::Path;

use landgrab::render::{self, parts};
use landgrab::{Contestant, ExperimentOptions, LoadOptions, Session, Sides, Source, StudyKind, thesis_game};

use super::questions;
use super::settings::{self, Input, Mode, Settings};
use crate::args::LimitArgs;
use crate::commands::experiment::conduct;
use crate::commands::play::{Dialogue, SaveFile};
use crate::failure::Result;
use crate::files::Output;
use crate::{output, stderr};

#[derive(clap::Args)]
#[command(after_help = settings::HELP)]
pub struct Args {
    /// Arguments of the form name:value; with none, they are asked for
    #[arg(value_name = "NAME:VALUE")]
    words: Vec<String>,
}

/// The program's arguments, with `legacy` put in if they begin with a `name:value`.
pub fn arguments(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments
        .get(1)
        .and_then(|first| first.to_str())
        .is_some_and(|first| first.contains(':') && !first.starts_with('-'))
    {
        arguments.insert(1, "legacy".into());
    }
    arguments
}

pub fn run(args: &Args) -> Result<()> {
    // Like the thesis's program it has no time limit, but Ctrl-C prints what is known.
    let limits = LimitArgs::without_time_limit();
    let (settings, input) = if args.words.is_empty() { questions::ask(&limits)? } else { settings::read(&args.words)? };
    let instance = match input {
        Input::Testing(counts) => return test(&settings, counts, &limits),
        Input::Market(instance) | Input::Formula(instance) => instance,
    };
    let mut sides = Sides::default();
    (sides.contestants, sides.restricted) = (settings.players().map(Contestant::Machine), settings.restricted);
    match settings.mode {
        Mode::Manual => sides.contestants = [Contestant::Human; 2],
        Mode::Alternate(person) => sides.contestants[person.index()] = Contestant::Human,
        _ => return simulation(&instance, settings.max_passes(), sides, &limits),
    }
    let mut options = LoadOptions::default();
    options.overrides.max_passes = Some(Some(settings.max_passes()));
    let mut session = Session::load(&Source::text(instance), &options)?;
    stderr::notes(session.notes());
    session.seat(sides)?;
    let file = SaveFile::default();
    Dialogue { session: &mut session, file, limits: &limits, on_stderr: false, blank_passes: true }.run()?;
    output::print(parts::thesis_verdict(&session.thesis_state()))
}

/// Prints the game and its winner, and writes them to `out.txt`.
fn simulation(instance: &str, max_passes: u64, sides: Sides, limits: &LimitArgs) -> Result<()> {
    let file = claim("out.txt")?;
    let game = limits.run(|limits| thesis_game(instance, max_passes, sides, limits))?;
    let text = render::text(&game.into(), &output::text_options());
    output::print(&text)?;
    file.write(text)
}

fn claim(name: &'static str) -> Result<Output> {
    Output::claim(Path::new(name), name)
}

/// Prints a study, and writes it to `out.txt` and `latex.txt`.
fn test(settings: &Settings, [markets, formulas]: [u32; 2], limits: &LimitArgs) -> Result<()> {
    let (text_file, latex_file) = (claim("out.txt")?, claim("latex.txt")?);
    let mut what = ExperimentOptions::default();
    what.study = if settings.mode == Mode::Tournament { StudyKind::Tournament } else { StudyKind::Accuracy };
    (what.markets, what.formulas, what.seed) = (markets, Some(formulas), settings.seed);
    [what.sites, what.variables] = settings.sizes.map(usize::from);
    what.max_passes = Some(Some(settings.max_passes()));
    what.depth = settings.depths.into_iter().max().filter(|&depth| depth > 0).unwrap_or(what.depth);
    let (study, mut layout) = (conduct(&what, limits)?, output::text_options());
    layout.focus = Some(settings.focus);
    let latex = render::latex(&study, &layout);
    let text = render::text(&study.into(), &layout);
    output::print(&text)?;
    text_file.write(text)?;
    latex_file.write(latex)
}
