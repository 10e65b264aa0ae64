//! Formulas whose saved results cannot be trusted. None is ever worked out here.

use super::columns::{Column, Columns};
use super::errors::{Result, in_column, row_error};
use super::grid::{Calculation, Cell, Origin, Row};
use super::names::Role;
use super::notes::Notes;
use super::words::quoted;

const CURE: &str = "open the file in a spreadsheet program, recalculate all (Ctrl+Shift+F9 in LibreOffice, Ctrl+Alt+F9 \
                    in Excel) and save it; or put values in place of the formulas";

/// Refuses a formula in a column that is used, if it has no result or only the 0 that scripts write for one.
pub(super) fn check(rows: &[&Row], columns: &Columns, calculation: Calculation, notes: &mut Notes) -> Result<()> {
    for column in columns.all() {
        let cells = || rows.iter().filter_map(|row| Some((*row, row.cell(column.index)?)));
        if let Some((row, _)) = cells().find(|(_, cell)| cell.origin == Origin::Unsaved) {
            return refuse(row, column, "that was saved without its result");
        }
        let formulas = || cells().filter(|(_, cell)| cell.origin == Origin::Formula);
        let zeros = formulas().filter(|(_, cell)| is_zero(cell)).map(|(row, _)| row).collect::<Vec<_>>();
        let is_amount = matches!(column.role, Role::Cost | Role::Gain | Role::Rate);
        if let Some(first) = zeros.first() {
            let has_no_other_result = zeros.len() == formulas().count();
            let is_suspect = calculation == Calculation::Pending || is_amount && zeros.len() == cells().count();
            if has_no_other_result && is_suspect {
                return refuse(first, column, "whose saved result is 0, and which seems never to have been worked out");
            }
            if is_amount {
                let (title, sites) = (quoted(&column.title), columns.sites(zeros.clone()));
                notes
                    .doubt(format!("{title} is a formula whose saved result is 0 for {sites}"))
                    .at(zeros)
                    .under(column);
            }
        }
        if calculation == Calculation::Manual && formulas().next().is_some() {
            let title = quoted(&column.title);
            notes
                .doubt(format!(
                    "the workbook is recalculated only by hand, so the formulas in {title} may be out of date"
                ))
                .under(column);
        }
    }
    Ok(())
}

fn is_zero(cell: &Cell) -> bool {
    matches!(cell.text.as_str(), "0" | "0%")
}

fn refuse(row: &Row, column: &Column, problem: &str) -> Result<()> {
    let cause = format!("{} holds a formula {problem}", quoted(&column.title));
    Err(in_column(row_error(row.number, cause, CURE), column.index))
}
