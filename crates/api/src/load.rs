//! From a source to a game, and the turns already played in it.

use landgrab_formats::table::TableOptions;
use landgrab_formats::{Overrides, is_qdimacs, is_tqbf, read_market, read_turns, round_float_noise};
use landgrab_game::{Game, Line, Scenario};

use crate::error::{Error, Result};
use crate::formula::LoadedFormula;
use crate::import::{lacking, read_table};
use crate::load_options::LoadOptions;
use crate::note::{Note, NoteKind};
use crate::settings::Settings;
use crate::source::{Contents, Source};

/// What was noted on the way is added to `notes`, even if it then fails.
pub(crate) fn load(source: &Source, options: &LoadOptions, notes: &mut Vec<Note>) -> Result<(Game, Line)> {
    let game = compile(read(&source.open()?, options, None, notes)?, notes)?;
    let played = played(&game, options)?;
    Ok((game, played))
}

/// The scenario with every override and setting. It may lack what `later` will give it.
pub(crate) fn read(
    contents: &Contents,
    options: &LoadOptions,
    later: Option<&Settings>,
    notes: &mut Vec<Note>,
) -> Result<Scenario> {
    let (settings, mut given) = (Settings::read("set", &options.set)?, options.all_overrides()?);
    [&settings].into_iter().chain(later).for_each(|settings| settings.promise(&mut given));
    let mut scenario = scenario(contents, &options.table, &given, notes)?;
    settings.apply(&mut scenario, notes)?;
    notes.extend(options.amounts.warnings(&scenario));
    Ok(scenario)
}

pub(crate) fn compile(mut scenario: Scenario, notes: &mut Vec<Note>) -> Result<Game> {
    notes.extend(round_float_noise(&mut scenario).map(|text| Note::new(NoteKind::Warning, text)));
    Ok(Game::new(scenario)?)
}

/// The turns of `options.after`.
pub(crate) fn played(game: &Game, options: &LoadOptions) -> Result<Line> {
    let played = options.after.as_ref().map(|turns| read_turns(game, &game.start(), turns)).transpose();
    Ok(played.map_err(|error| Error::from(error).within("`after`"))?.unwrap_or_default())
}

fn scenario(contents: &Contents, table: &TableOptions, given: &Overrides, notes: &mut Vec<Note>) -> Result<Scenario> {
    if contents.is_table() {
        let scenario = read_table(contents, table, given, notes)?;
        if given.cash.iter().all(Option::is_some) {
            return Ok(scenario);
        }
        let needed: Vec<_> = lacking(given).iter().map(|option| format!("`{option} = AMOUNT`")).collect();
        let remark = if scenario.no_target { "; only a question about winning needs the target" } else { "" };
        let help = format!("add {}, in the table's unit{remark}", needed.join(" "));
        return Err(contents.blame(Error::usage("a table holds only the sites", help)));
    }
    if *table != TableOptions::default() {
        return Err(Error::usage(
            "an option for reading a table is given, and the scenario is no table",
            "leave it out, or give the CSV file or workbook",
        ));
    }
    let text = contents.text()?;
    if !is_tqbf(&text) && !is_qdimacs(&text) {
        return read_market(&text, given).map_err(|error| contents.blame(error));
    }
    let formula = LoadedFormula::read(&text).map_err(|error| contents.blame(error))?;
    notes.extend_from_slice(formula.notes());
    let mut scenario = formula.market().map_err(|error| contents.blame(error))?;
    given.apply(&mut scenario);
    Ok(scenario)
}
