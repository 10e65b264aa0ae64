//! Finding the header among the rows at the top.

use super::grid::Row;
use super::header::Header;
use super::limits::{NAMED_COLUMNS, SEARCHED_CELLS, SEARCHED_ROWS};
use super::names::Role;
use super::number::{is_figure, is_number};
use super::options::TableOptions;

/// The row likeliest to be the header.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub index: usize,
    /// Greater for a likelier header; comparable between sheets and between separators.
    pub merit: Merit,
}

/// What a row names, from the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    /// How many of the amounts that are needed have a column, with numbers below.
    pub amounts: usize,
    /// How many of an id and a region have one.
    labels: usize,
    is_several_cells: bool,
}

pub(super) fn find(rows: &[Row], options: &TableOptions) -> Option<Found> {
    let (mut best, mut cells) = (None::<Found>, 0);
    let (mut is_headed, mut is_past_numbers) = (false, false);
    for (index, row) in rows.iter().enumerate().take(SEARCHED_ROWS) {
        if cells > SEARCHED_CELLS {
            break;
        }
        cells += row.cells.len().min(NAMED_COLUMNS);
        let first_cells = || row.cells.iter().take(NAMED_COLUMNS).map(|(_, cell)| cell);
        let numbers = first_cells().filter(|cell| is_number(cell)).count();
        // Under a header, a row with figures is a site, even one called `High Yield Corner`.
        let has_figures = numbers > 0 && first_cells().any(|cell| is_number(cell) && is_figure(cell));
        if !(is_headed && has_figures) {
            let next = Found { index, merit: merit(rows, index, options) };
            // A row of numbers above it shows a row of words to be data, unless it names an amount.
            let is_candidate =
                next.merit.amounts > 0 || next.merit.is_several_cells && numbers == 0 && !is_past_numbers;
            if is_candidate && best.is_none_or(|best| outranks(next, best, rows)) {
                best = Some(next);
                is_headed = next.merit.amounts > 0 && next.merit.is_several_cells && !has_figures;
            }
        }
        is_past_numbers |= numbers > 1;
    }
    best
}

fn merit(rows: &[Row], index: usize, options: &TableOptions) -> Merit {
    let header = Header::new(&rows[index], &rows[index + 1..rows.len().min(index + 1 + SEARCHED_ROWS)]);
    let has = |role: Role| header.has(role, options);
    let has_gain = options.multiple.is_none() && (has(Role::Gain) || has(Role::Rate));
    Merit {
        amounts: usize::from(has(Role::Cost)) + usize::from(has_gain),
        labels: usize::from(has(Role::Id)) + usize::from(has(Role::Region)),
        is_several_cells: rows[index].cells.len() > 1,
    }
}

/// Of equals the first wins, as a header may be repeated; but a row of group names gives way to the next.
fn outranks(next: Found, best: Found, rows: &[Row]) -> bool {
    let (lower, upper) = (&rows[next.index], &rows[best.index]);
    let is_fuller =
        next.index == best.index + 1 && lower.width() >= upper.width() && lower.cells.len() > upper.cells.len();
    next.merit > best.merit || next.merit == best.merit && is_fuller
}
