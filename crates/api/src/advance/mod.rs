//! This year's scenario as next year's.

mod history;
mod shift;

use landgrab_formats::{Overrides, read_market, write_count};
use landgrab_game::{Ending, Firm, Game};

use self::history::History;
use crate::answers::document::{Document, Format};
use crate::error::{Error, Result};
use crate::load::{compile, read};
use crate::load_options::LoadOptions;
use crate::note::{Note, NoteKind};
use crate::source::Source;

/// The scenario as it stands after the turns of `options.after`, as a file whose game begins there.
///
/// Those turns are what really happened. Where the rival has broken a term that was assumed for it, or something
/// cannot be carried over, there is a warning in [`Document::notes`] and in the new scenario's own notes.
pub fn advance(source: &Source, options: &LoadOptions, format: Format) -> Result<Document> {
    let mut notes = Vec::new();
    match advanced(source, options, format, &mut notes) {
        Ok(document) => Ok(Document { notes, ..document }),
        Err(error) => Err(error.after_notes(notes)),
    }
}

fn advanced(source: &Source, options: &LoadOptions, format: Format, notes: &mut Vec<Note>) -> Result<Document> {
    let turns = options.after.as_deref().filter(|turns| !turns.trim().is_empty()).ok_or_else(|| {
        Error::usage("there are no turns to record", "give what each firm bought, as in `after = \"a1, g5; pass\"`")
    })?;
    let game = compile(read(&source.open()?, options, None, notes)?, notes)?;
    let History { game: played, end, mut warnings } = History::read(&game, turns)?;
    let mut next = shift::shifted(game.scenario(), &played, &end, &mut warnings);
    next.notes.extend_from_slice(&warnings);
    let document = Document::of(&next, format);
    // A file that no command would take is better refused now than next year.
    let next = read_market(&document.text, &Overrides::default()).map_err(Error::from);
    let next = next.and_then(|next| Ok(Game::new(next)?)).map_err(|error| error.within("the new scenario"))?;

    let turns = write_count(end.turns(Firm::Us) + end.turns(Firm::Rival), "turn");
    let year = next.scenario().start_year.map_or(String::new(), |year| format!(" in {year}"));
    let free = write_count(end.free().len() as u64, "site");
    notes.push(Note::new(NoteKind::Info, format!("Recorded {turns}. The new scenario begins{year} with {free} free.")));
    notes.extend(warnings.into_iter().map(|text| Note::new(NoteKind::Warning, text)));
    if let Some(outcome) = next.outcome(&next.start()) {
        let text = format!("the new scenario's game is already over ({}); {}", outcome.ending, cure(outcome.ending));
        notes.push(Note::new(NoteKind::Warning, text));
    }
    Ok(document)
}

fn cure(ending: Ending) -> &'static str {
    match ending {
        Ending::Target => "give it a higher target, or none",
        Ending::Horizon => "give it a new horizon",
        _ => "add the sites that are for sale now",
    }
}
