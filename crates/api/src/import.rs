//! A table of sites as a scenario.

use landgrab_formats::table::{self, Table, TableOptions};
use landgrab_formats::{Overrides, write_count, write_draft_json, write_draft_toml};
use landgrab_game::{Game, Scenario};

use crate::answers::document::{Document, Format};
use crate::error::{Error, Result};
use crate::load_options::LoadOptions;
use crate::note::{Note, NoteKind};
use crate::settings::Settings;
use crate::source::{Contents, Source};

/// A table as a scenario file. A target or cash that `options` lacks is left to be filled in, and is listed in
/// [`Document::lacks`].
pub fn import(source: &Source, options: &LoadOptions, format: Format) -> Result<Document> {
    let (contents, mut given) = (source.open()?, options.all_overrides()?);
    let settings = Settings::read("set", &options.set)?;
    settings.promise(&mut given);
    if contents.is_named_as_scenario() {
        let error = Error::usage("this is named as a scenario, not a table", "a scenario needs no import; solve it");
        return Err(contents.blame(error));
    }
    let mut notes = Vec::new();
    let mut scenario = read_table(&contents, &options.table, &given, &mut notes)?;
    settings.apply(&mut scenario, &mut notes).map_err(|error| error.after_notes(notes.clone()))?;
    notes.extend(options.amounts.warnings(&scenario));
    // A scenario that is past a limit is better refused now than at its first use.
    let game = Game::new(scenario).map_err(|error| contents.blame(error).after_notes(notes.clone()))?;
    let write = if format == Format::Json { write_draft_json } else { write_draft_toml };
    Ok(Document { text: write(game.scenario(), &given), notes, lacks: lacking(&given) })
}

/// The scenario of a table, which has no target and no cash unless `overrides` has them.
pub(crate) fn read_table(
    contents: &Contents,
    options: &TableOptions,
    overrides: &Overrides,
    notes: &mut Vec<Note>,
) -> Result<Scenario> {
    let options = table_options(options, overrides);
    let table = table::read(contents.bytes(), &options).map_err(|error| contents.blame(error))?;
    let (sites, bonuses) =
        (write_count(table.sites.len() as u64, "site"), write_count(table.bonuses.len() as u64, "bonus"));
    notes.push(Note::new(NoteKind::Info, format!("Read {sites} and {bonuses} from {}:", contents.name())));
    notes.extend(table.notes.iter().map(|note| Note::new(NoteKind::Detail, note)));
    notes.extend(table.remarks.iter().map(|remark| Note::naming_options(NoteKind::Detail, remark)));
    Ok(table_scenario(table, contents, &options, overrides))
}

/// `options` with what `overrides` say of the table.
pub(crate) fn table_options(options: &TableOptions, overrides: &Overrides) -> TableOptions {
    let mut options = options.clone();
    let [us, rival] = overrides.firm_names.clone();
    options.unit = options.unit.or(overrides.unit.clone());
    (options.us_name, options.rival_name) = (options.us_name.or(us), options.rival_name.or(rival));
    options
}

pub(crate) fn table_scenario(
    table: Table,
    contents: &Contents,
    options: &TableOptions,
    overrides: &Overrides,
) -> Scenario {
    let mut scenario = Scenario::default();
    (scenario.name, scenario.unit, scenario.notes) = (contents.title(), table.unit, table.notes);
    (scenario.sites, scenario.bonuses) = (table.sites, table.bonuses);
    (scenario.caps, scenario.start_year, scenario.no_target) = (table.caps, options.start_year, true);
    overrides.apply(&mut scenario);
    scenario
}

/// The options that a table's scenario needs before it can be played.
pub(crate) fn lacking(overrides: &Overrides) -> Vec<String> {
    let all = [("target", overrides.target), ("cash", overrides.cash[0]), ("rival_cash", overrides.cash[1])];
    all.into_iter().filter(|(_, amount)| amount.is_none()).map(|(name, _)| name.to_owned()).collect()
}
