//! The turn from which each site is for sale.

use landgrab_game::Site;

use super::columns::{Columns, cell_error};
use super::errors::Result;
use super::grid::Row;
use super::header::Header;
use super::limits::SEARCHED_ROWS;
use super::names::Role;
use super::notes::Notes;
use super::options::TableOptions;
use super::words::{BLANK, Terms, fold, listed, quoted};
use crate::scenario::YEARS;
use crate::write_count;

const NOW: Terms = Terms(
    "now|available|available now|today|immediate|immediately|already|for sale|ya|ahora|inmediato|inmediata|sofort|\
     jetzt|maintenant|immediat|immediatement|agora|imediato|subito|ora",
);
const TURN: Terms = Terms("turn|t|year|yr|y|turno|ano|jahr|tour|annee|anno");
/// Words that leave a year the same year, as `after` does not.
const WITHIN_A_YEAR: Terms = Terms(
    "from|in|of|year|fy|cy|q|h|t|z|am|pm|st|nd|rd|th|early|mid|late|end|spring|summer|autumn|fall|winter|de|del|ab",
);
/// How the months begin, in the languages of the headers.
const MONTHS: Terms = Terms(
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|ene|abr|ago|dic|mai|okt|dez|fev|avr|jui|aou|set|out|gen|mag|giu|\
     lug|ott",
);
/// A turn from this one on may be a year that has lost its century.
const DOUBTFUL_TURN: u64 = 20;

/// What a cell of the column says.
#[derive(Clone, Copy)]
enum When {
    Turn(u64),
    Year(u64),
}

impl When {
    /// Only a date's year counts, so the order of its day and month cannot be mistaken.
    fn of(text: &str) -> Option<When> {
        let folded = fold(text);
        if text.starts_with(['#', '?', '<', '>']) {
            return None;
        } else if BLANK.has(&folded) || NOW.has(&folded) {
            return Some(When::Turn(1));
        }
        let runs = |is_part: fn(char) -> bool| folded.split(move |c| !is_part(c)).filter(|run| !run.is_empty());
        let numbers = runs(char::is_numeric).map(|digits| digits.parse().ok()).collect::<Option<Vec<u64>>>()?;
        let (years, others) = numbers.iter().partition::<Vec<u64>, _>(|number| YEARS.contains(number));
        let is_of_date = |word: &str| WITHIN_A_YEAR.has(word) || word.get(..3).is_some_and(|start| MONTHS.has(start));
        let mut words = runs(char::is_alphabetic);
        match (&years[..], &others[..]) {
            (&[year], _) if others.iter().all(|&part| part < 100) && words.all(is_of_date) => Some(When::Year(year)),
            ([], &[turn @ 1..1000] | &[turn @ 1..1000, 0]) => {
                let digits = text.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
                // `1,000` is not turn 1.
                let is_whole = digits.replace(',', ".").parse() == Ok(turn as f64) && !digits.ends_with("000");
                (is_whole && words.all(|word| TURN.has(word))).then_some(When::Turn(turn))
            }
            _ => None,
        }
    }
}

/// Gives each free site that is not for sale at once its first turn.
pub(super) fn assign(
    sites: &mut [(&Row, Site)],
    columns: &Columns,
    start_year: Option<u64>,
    notes: &mut Notes,
) -> Result<()> {
    let Some(column) = &columns.from else { return Ok(()) };
    let (mut has_years, mut late, mut doubtful) = (false, 0, Vec::new());
    for (row, site) in sites.iter_mut().filter(|(_, site)| site.owner.is_none() && !site.third_party) {
        let turn = match (When::of(row.text(column.index)), start_year) {
            (Some(When::Turn(turn)), _) => {
                doubtful.extend((turn >= DOUBTFUL_TURN).then_some(*row));
                turn
            }
            (Some(When::Year(year)), Some(start)) => {
                has_years = true;
                year.saturating_sub(start) + 1
            }
            (Some(When::Year(_)), None) => {
                let help = "give the year of the first turn with `start_year = YEAR`, or `from_column = none` if every \
                    site is for sale now";
                return Err(cell_error(row, column, "is a year or a date, and not a turn", help));
            }
            (None, _) => {
                let help = "write a turn from 1, a year or a date with the year in full, or nothing for a site on sale \
                    now; `from_column = none` ignores the column";
                return Err(cell_error(row, column, "does not say when the site is for sale", help));
            }
        };
        site.from_turn = Some(turn).filter(|&turn| turn > 1);
        late += u64::from(turn > 1);
    }
    if !doubtful.is_empty() {
        notes
            .doubt(format!(
                "{} is read as a turn, not a year, for {}",
                quoted(&column.title),
                columns.sites(doubtful.clone())
            ))
            .at(doubtful)
            .under(column);
    }
    let calendar = start_year.filter(|_| has_years).map(|year| format!("; each turn is a calendar year, from {year}"));
    notes
        .decision(format!(
            "for sale only after the first turn: {}{}",
            write_count(late, "site"),
            calendar.unwrap_or_default()
        ))
        .under(column);
    Ok(())
}

/// Says so if a column that is not used may hold the years from which sites are for sale.
pub(super) fn note_unused(header: &Header, columns: &Columns, options: &TableOptions, notes: &mut Notes) {
    if columns.from.is_some() {
        return;
    }
    if options.ignores(Role::From) {
        if let Some(column) = header.best(Role::From) {
            notes
                .omission(format!("the column {}, so no site comes up for sale later", quoted(&column.title)))
                .under(&column);
        }
        return;
    }
    let has_years = |index: usize| {
        header.cells(index).take(SEARCHED_ROWS).any(|cell| matches!(When::of(&cell.text), Some(When::Year(_))))
    };
    let doubtful = header.names.iter().filter(|(at, name)| name.mentions_availability() && has_years(*at));
    let titles = listed(doubtful.map(|(index, _)| quoted(header.row.text(*index))));
    if !titles.is_empty() {
        notes.doubt(format!("no site is taken to come up for sale later, though {titles} may say when it does"));
    }
}
