//! Which sheet holds the sites.

use super::source::{Extent, Workbook};
use crate::table::errors::{Result, error, in_sheet, unreadable};
use crate::table::grid::Sheet;
use crate::table::header_search;
use crate::table::limits::past;
use crate::table::notes::Notes;
use crate::table::options::TableOptions;
use crate::table::words::{fold, listed, quoted};

/// The sheet that was asked for, or the only visible one that holds a table of sites; and what to add to
/// the cure of any error in it.
pub(super) fn sheet(workbook: &mut dyn Workbook, options: &TableOptions, notes: &mut Notes) -> Result<(Sheet, String)> {
    let mut sheets = workbook.sheets(if options.sheet.is_some() { Extent::Names } else { Extent::Tops })?;
    let (index, hint) = match &options.sheet {
        Some(asked) => (named(&sheets, asked)?, String::new()),
        None => likeliest(&sheets, options, notes)?,
    };
    if sheets[index].cut_at.is_some() {
        sheets = workbook.sheets(Extent::Whole(index))?;
    }
    let sheet = sheets.into_iter().nth(index).ok_or_else(|| unreadable(()))?;
    let name = sheet.name.as_deref().unwrap_or_default();
    if let Some(limit) = sheet.cut_at {
        return Err(in_sheet(name, &past(limit), ""));
    }
    if sheet.is_hidden {
        notes.doubt(format!("the sites come from sheet {}, which is hidden", quoted(name)));
    }
    Ok((sheet, hint))
}

fn names<'a>(sheets: impl IntoIterator<Item = &'a Sheet>) -> String {
    listed(sheets.into_iter().flat_map(|sheet| &sheet.name).map(|name| quoted(name)))
}

fn named(sheets: &[Sheet], asked: &str) -> Result<usize> {
    let find = |same: &dyn Fn(&str) -> bool| sheets.iter().position(|sheet| sheet.name.as_deref().is_some_and(same));
    let numbered = asked.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let index = find(&|name| name == asked).or(find(&|name| fold(name) == fold(asked))).or(numbered);
    index
        .filter(|&index| index < sheets.len())
        .ok_or_else(|| error(format!("no sheet is called {}", quoted(asked)), format!("there are {}", names(sheets))))
}

/// A hidden sheet is never taken unasked, since it is often last year's.
fn likeliest(sheets: &[Sheet], options: &TableOptions, notes: &mut Notes) -> Result<(usize, String)> {
    let promise = |sheet: &Sheet| {
        let found = header_search::find(&sheet.rows, options);
        let has_rows = found.is_some_and(|found| found.index + 1 < sheet.rows.len() || sheet.cut_at.is_some());
        (found.map(|found| found.merit.amounts), has_rows, !sheet.rows.is_empty(), !sheet.is_hidden)
    };
    let promises = sheets.iter().map(promise).collect::<Vec<_>>();
    let best = promises.iter().max().ok_or_else(|| unreadable(()))?;
    let equals = (0..sheets.len()).filter(|&index| promises[index] == *best).collect::<Vec<_>>();
    let chosen = &sheets[equals[0]];
    let hidden = names(sheets.iter().filter(|sheet| sheet.is_hidden));
    if chosen.is_hidden {
        return Err(error("every sheet is hidden", format!("choose among {hidden} with `sheet`")));
    }
    if equals.len() > 1 && !chosen.rows.is_empty() {
        let equals = names(equals.iter().map(|&index| &sheets[index]));
        return Err(error(format!("{equals} could each hold the sites"), "choose with `sheet`"));
    }
    if hidden.is_empty() {
        return Ok((equals[0], hidden));
    }
    notes.remark(format!("hidden sheets are not read: {hidden}"));
    Ok((equals[0], format!(". Hidden sheets ({hidden}) are read only if `sheet` names one")))
}
