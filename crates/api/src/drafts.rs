//! Scenarios that are being edited: from any source to a [`Draft`], and what is wrong with one.

use landgrab_formats::table::{self, Amendments, Preview};
use landgrab_formats::{Draft, Problem};
use landgrab_game::{Amount, Scenario};
use serde::{Deserialize, Serialize};

use crate::advance::advance;
use crate::answers::document::{Document, Format};
use crate::error::Result;
use crate::import::{table_options, table_scenario};
use crate::load::{compile, read};
use crate::load_options::LoadOptions;
use crate::note::Note;
use crate::settings::Settings;
use crate::source::{Contents, Source};

/// A source, ready to edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opened {
    /// Cash that nothing has given is left blank. There is no draft if `table` has an error.
    pub draft: Option<Draft>,
    /// If the source is a table, its cells with their notes and errors.
    pub table: Option<Preview>,
    /// What else was decided or doubted.
    pub notes: Vec<Note>,
}

/// Reads a source as a draft. What is wrong with a table is no failure, but part of the answer.
///
/// With `options.after`, the draft is of the scenario as it stands after those turns.
pub fn open(source: &Source, options: &LoadOptions, amendments: &Amendments) -> Result<Opened> {
    if options.after.is_some() {
        let Document { text, notes, .. } = advance(source, options, Format::Toml)?;
        return Ok(Opened { notes, ..open(&Source::Text(text), &LoadOptions::default(), amendments)? });
    }
    let contents = source.open()?;
    if contents.is_table() {
        return open_table(&contents, options, amendments);
    }
    // A file that `import` wrote may lack either firm's cash, which the reader insists on.
    let without = |lacks: [bool; 2]| {
        let (mut options, mut notes) = (options.clone(), Vec::new());
        for (cash, _) in options.overrides.cash.iter_mut().zip(lacks).filter(|(_, lacks)| *lacks) {
            cash.get_or_insert(Amount::ZERO);
        }
        let scenario = read(&contents, &options, None, &mut notes)?;
        Ok(Opened { draft: Some(drafted(&scenario, lacks)), table: None, notes })
    };
    let others = [[true, false], [false, true], [true, true]];
    others.into_iter().fold(without([false; 2]), |opened: Result<Opened>, lacks| opened.or_else(|_| without(lacks)))
}

fn open_table(contents: &Contents, options: &LoadOptions, amendments: &Amendments) -> Result<Opened> {
    let (settings, mut given, mut notes) = (Settings::read("set", &options.set)?, options.all_overrides()?, Vec::new());
    settings.promise(&mut given);
    let how = table_options(&options.table, &given);
    let (preview, table) = table::preview(contents.bytes(), &how, amendments);
    let mut scenario = table.map(|table| table_scenario(table, contents, &how, &given));
    if let Some(scenario) = &mut scenario {
        settings.apply(scenario, &mut notes)?;
        notes.extend(options.amounts.warnings(scenario));
    }
    let mut draft = scenario.map(|scenario| drafted(&scenario, given.cash.map(|cash| cash.is_none())));
    // As a share, a region's bonus follows later edits to its sites. A setting may have given one another amount.
    let share = how.region_bonus.filter(|_| options.set.is_empty()).and_then(|share| share.checked_mul(100.into()));
    for (draft, percent) in draft.iter_mut().zip(share) {
        draft.bonuses.iter_mut().for_each(|bonus| drop(bonus.values.insert("gain".into(), format!("{percent}%"))));
    }
    Ok(Opened { draft, table: Some(preview), notes })
}

fn drafted(scenario: &Scenario, lacks_cash: [bool; 2]) -> Draft {
    let mut draft = Draft::of(scenario);
    for (firm, _) in [&mut draft.us, &mut draft.rival].into_iter().zip(lacks_cash).filter(|(_, lacks)| *lacks) {
        firm.remove("cash");
    }
    draft
}

/// Every error and warning in a draft. With no error, [`Source::Draft`] loads it.
pub fn review(draft: &Draft) -> Vec<Problem> {
    let (scenario, mut problems) = draft.read();
    let error = scenario.and_then(|scenario| compile(scenario, &mut Vec::new()).err());
    problems.extend(error.map(|error| Problem::of_whole(error.cause())));
    problems
}

/// The scenario of any source, as a file.
pub fn export(source: &Source, format: Format) -> Result<Document> {
    let mut notes = Vec::new();
    let game = compile(read(&source.open()?, &LoadOptions::default(), None, &mut notes)?, &mut notes)?;
    Ok(Document { notes, ..Document::of(game.scenario(), format) })
}
