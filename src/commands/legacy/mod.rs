//! `landgrab legacy`: the command line of the thesis's program (its section 5.3).

mod questions;
mod settings;

use std::ffi::OsString;
use std::path::Path;

use landgrab_game::{Firm, Formula, Game, Line, Position, Scenario, SiteSet};
use landgrab_solver::experiment::Instance;
use landgrab_solver::{Family, Player, Solution, qbf};

use super::experiment::{self, Draw, Study};
use super::play::{Dialogue, Session};
use super::simulate;
use crate::args::{Contestant, LimitArgs, Sides};
use crate::failure::Result;
use crate::files::Output;
use crate::output::played::Played;
use crate::output::study::{Findings, Report};
use crate::output::{self, line, position, text};
use settings::{Input, Mode, Settings};

#[derive(clap::Args)]
#[command(after_help = settings::HELP)]
pub struct Args {
    /// Arguments of the form name:value; with none, they are asked for
    #[arg(value_name = "NAME:VALUE")]
    words: Vec<String>,
}

/// The program's arguments, with `legacy` put in if they begin with a `name:value`.
pub fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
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
    let limits: LimitArgs = LimitArgs::without_time_limit();
    let (settings, input) = if args.words.is_empty() { questions::ask(&limits)? } else { settings::read(&args.words)? };
    let (mut scenario, formula): (Scenario, Option<Formula>) = match input {
        Input::Testing(counts) => return test(&settings, counts, &limits),
        Input::Market(scenario) => (*scenario, None),
        Input::Formula(formula) => (qbf::reduce(&formula)?, Some(formula)),
    };
    scenario.max_passes = Some(settings.max_passes());
    let game: Game = Game::new(scenario)?;
    let mut sides: Sides =
        Sides { contestants: settings.players().map(Contestant::Machine), restricted: settings.restricted };
    match settings.mode {
        Mode::Manual => sides.contestants = [Contestant::Human; 2],
        Mode::Alternate(person) => sides.contestants[person.index()] = Contestant::Human,
        _ => return simulation(&game, formula.as_ref(), sides, &limits),
    }
    let mut session: Session = Session::new(game, Vec::new(), sides, None)?;
    Dialogue { session: &mut session, limits: &limits, on_stderr: false, blank_passes: true }.run()?;
    output::print(verdict(&session.game, &session.position()))
}

/// Prints the game and its winner, and writes them to `out.txt`.
fn simulation(game: &Game, formula: Option<&Formula>, sides: Sides, limits: &LimitArgs) -> Result<()> {
    let file = claim("out.txt")?;
    let (line, basis) = play(game, formula, sides, limits)?;
    let end: Position = game.after_line(&game.start(), &line);
    let (heading, table) = (position::heading(game), line::table(game, &game.start(), &line));
    let ending: String = line::ending(game, &game.start(), &end).unwrap_or_default();
    let text: String = format!(
        "{heading}J1 is us, and J2 the rival.\n\n{table}\n{}\n{ending}\n{basis}\n{}",
        state(game, &end),
        verdict(game, &end)
    );
    output::print(&text)?;
    file.write(text)
}

fn claim(name: &'static str) -> Result<Output> {
    Output::claim(Path::new(name), name)
}

/// The game, and a sentence on what its result is worth.
fn play(game: &Game, formula: Option<&Formula>, sides: Sides, limits: &LimitArgs) -> Result<(Line, String)> {
    const PROVED: &str = "This is proved: the winner wins against every strategy.";
    let unlimited: bool = sides.lineup().players == [Player::Perfect; 2];
    if unlimited && let Some(formula) = formula.filter(|_| sides.restricted) {
        if let Some(line) = limits.run(|options| qbf::decide(formula, qbf::Moves::Strategy, options))?.line {
            return Ok((line, PROVED.into()));
        }
    } else if unlimited {
        let found: Solution = limits.run(|options| landgrab_solver::solve(game, &game.start(), options));
        let is_whole: bool = found.proved && found.proved_turns >= found.line.turns();
        let basis: &str = if is_whole { PROVED } else { "This is an estimate, not a proof: the search was stopped." };
        return Ok((found.line, basis.into()));
    }
    let played: Played = simulate::play_out(game, game.start(), sides, limits)?;
    let [us, rival] = sides.contestants;
    let caveat: String = played.caveat().map_or(String::new(), |caveat| format!(" {caveat}"));
    Ok((played.line, format!("This is one game of {us} against {rival}, not a proof.{caveat}")))
}

/// A position in the thesis's notation.
fn state(game: &Game, end: &Position) -> String {
    let set =
        |sites: &SiteSet| if sites.is_empty() { "{}".into() } else { format!("{{{}}}", text::bundle(game, sites)) };
    let [d1, d2] = Firm::BOTH.map(|firm| game.amount(end.cash(firm)));
    let [g1, g2] = Firm::BOTH.map(|firm| game.amount(end.gain(firm)));
    let [free, e1, e2] = [end.free(), end.owned(Firm::Us), end.owned(Firm::Rival)].map(set);
    let turn: u128 = 1 + u128::from(end.turns(Firm::Us)) + u128::from(end.turns(Firm::Rival));
    format!("t: {turn}\nd1: {d1}\nd2: {d2}\ng1: {g1}\ng2: {g2}\nT = {free}\nE1 = {e1}\nE2 = {e2}\n")
}

/// The winner, if the game is over, and the values with which J1 has made a formula true.
fn verdict(game: &Game, end: &Position) -> String {
    // Only a reduction has regions here: each names the value that owning the site gives a variable.
    let values: Vec<&str> =
        end.owned(Firm::Us).iter().filter_map(|site| game.scenario().sites[site].region.as_deref()).collect();
    match game.outcome_in_play(end).map(|outcome| outcome.winner) {
        Some(Firm::Us) if values.is_empty() => "Gana J1\n".into(),
        Some(Firm::Us) => format!("Gana J1\nValoración: {}\n", text::safe(&values.join(", "))),
        Some(Firm::Rival) => "Gana J2\n".into(),
        None => String::new(),
    }
}

/// Prints a study, and writes it to `out.txt` and `latex.txt`.
fn test(settings: &Settings, counts: [u32; 2], limits: &LimitArgs) -> Result<()> {
    let (text_file, latex_file) = (claim("out.txt")?, claim("latex.txt")?);
    let (sizes, max_passes, seed) = (settings.sizes, Some(settings.max_passes()), settings.seed);
    let (instances, origin): (Vec<Instance>, String) =
        Draw { family: Family::Thesis, counts, sizes, max_passes, seed }.instances()?;
    let players: Vec<Player> = experiment::heuristics(match settings.depths[0].max(settings.depths[1]) {
        0 => 3,
        depth => depth,
    });
    let study: Study = if settings.mode == Mode::Tournament { Study::Tournament } else { Study::Accuracy };
    let findings: Findings = experiment::conduct(study, &instances, &players, limits)?;
    let report: Report = Report { findings, players, origin, times: true, focus: Some(settings.focus) };
    output::print(report.text())?;
    text_file.write(report.text())?;
    latex_file.write(report.latex())
}
