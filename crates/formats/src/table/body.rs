//! Telling the rows of sites from totals, remarks and repeated headers.

use std::collections::HashSet;

use landgrab_game::Amount;

use super::amounts::{Amounts, Readings};
use super::grid::Row;
use super::header::{Columns, Header, is_number};
use super::words::{self, Terms, fold, quoted};
use super::{ReadError, row_error};

const TOTAL: Terms = Terms("grand total|sub total|subtotales|subtotal|totales|totals|total|suma|sum");
const STATISTIC: Terms = Terms("weighted average|average|avg|mean|median|promedio|mediana|media");
/// Words that leave a total a total.
const EVERYTHING: Terms =
    Terms("all|overall|combined|general|portfolio|pipeline|sites|targets|listings|cartera|todos|todas|conjunto|σ");
const REMARK: Terms = Terms(
    "source|sources|note|notes|exported|generated|updated|prepared|confidential|page|\
     fuente|fuentes|nota|notas|exportado|generado|actualizado|elaborado|confidencial|pagina",
);

/// The rows under the header, less those that plainly are not data.
pub(super) fn data_rows(
    header: &Row,
    below: Vec<Row>,
    columns: &Columns,
    notes: &mut Vec<String>,
) -> Result<Vec<Row>, ReadError> {
    let has_amount = |row: &Row| columns.amounts().any(|column| row.text(column.index).contains(char::is_numeric));
    let last: usize = below.iter().rfind(|row| has_amount(row)).map_or(usize::MAX, |row| row.number);
    let (mut rows, mut remarks): (Vec<Row>, Vec<usize>) = (Vec::new(), Vec::new());
    let (mut previous, mut is_footer): (usize, bool) = (header.number, false);
    for row in below {
        is_footer |= row.number > last && (row.number > previous + 1 || rows.last().is_some_and(is_named_total));
        previous = row.number;
        let is_rule: bool = row.cells.iter().all(|(_, cell)| cell.text.chars().all(|letter| "-=_:+`".contains(letter)));
        if is_rule || columns.amounts().all(|column| row.text(column.index) == header.text(column.index)) {
            continue;
        }
        if !has_amount(&row) && Header::new(&row, &[]).names_amounts() {
            let problem: &str = "this looks like the header of a second table";
            return Err(row_error(row.number, problem, "give each table a file or a sheet of its own"));
        }
        if is_remark(&row, columns, is_footer) { remarks.push(row.number) } else { rows.push(row) }
    }
    if !remarks.is_empty() {
        notes.push(format!("left out {}: a heading or remark, not a site", words::rows(&remarks)));
    }
    Ok(rows)
}

/// Whether a row is one cell of words that cannot be the name of a site whose figures are missing.
fn is_remark(row: &Row, columns: &Columns, is_footer: bool) -> bool {
    let [(index, cell)] = &row.cells[..] else { return false };
    let opens_remark: bool = fold(&cell.text).split(' ').next().is_some_and(|word| REMARK.has(word));
    let is_id: bool = columns.id.as_ref().is_some_and(|id| id.index == *index);
    let is_amount: bool =
        columns.amounts().any(|column| column.index == *index) && cell.text.contains(char::is_numeric);
    opens_remark || cell.text.starts_with(['*', '#', '`']) || !is_amount && (is_footer || !is_id)
}

/// Refuses a row in which an unquoted comma seems to have cut a number, and moved the cells after it.
pub(super) fn check_commas(header: &Row, rows: &[Row], columns: &Columns) -> Result<(), ReadError> {
    let last: usize = columns.amounts().map(|column| column.index).max().unwrap_or(0);
    let is_cut = |row: &&Row| {
        // Remarks may run on past the header; but a cut number leaves digits just after the last amount.
        let has_tail: bool = row.text(last + 1).starts_with(|letter: char| letter.is_ascii_digit());
        row.width() > header.width() && has_tail && row.cell(last + 1).is_some_and(is_number)
    };
    rows.iter().find(is_cut).map_or(Ok(()), |row| {
        let problem: String = format!(
            "there are {} cells here and {} in the header, so a comma may have cut a number or a name in two",
            row.width(),
            header.width()
        );
        Err(row_error(row.number, problem, "put such values in quotes, or give every column a name"))
    })
}

/// The first cell of words, where a row says what it is.
fn caption(row: &Row) -> Option<&str> {
    row.cells.iter().find(|(_, cell)| !is_number(cell)).map(|(_, cell)| cell.text.as_str())
}

fn is_named_total(row: &Row) -> bool {
    let words: String = fold(caption(row).unwrap_or_default());
    let is_count = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_digit());
    TOTAL.occur_in(&words) && is_count(&EVERYTHING.removed_from(&TOTAL.removed_from(&words)))
}

/// The sums of cost and gain over some rows.
#[derive(Clone, Copy, Default)]
struct Sums {
    rows: usize,
    amounts: [f64; 2],
}

impl Sums {
    fn add(&mut self, amounts: [Option<f64>; 2]) {
        self.rows += 1;
        (0..2).for_each(|at| self.amounts[at] += amounts[at].unwrap_or(0.0));
    }

    /// Whether there are at least this many rows, and each of `amounts` is their sum but for rounding.
    fn make(&self, amounts: [Option<f64>; 2], rows: usize) -> bool {
        let is_sum = |at: usize| amounts[at].is_none_or(|total| (total - self.amounts[at]).abs() <= 1e-4 * total);
        self.rows >= rows && amounts != [None; 2] && is_sum(0) && is_sum(1)
    }
}

/// For each row, whether it sums up others. `Total Fitness` is a gym, so a caption that says more than
/// "total" needs a region's name or the right sums as well.
pub(super) fn totals(rows: &[Row], columns: &Columns, amounts: &Amounts, notes: &mut Vec<String>) -> Vec<bool> {
    let figure = |readings: &Readings, at: usize| readings.get(at)?.as_ref().ok()?.amount().map(Amount::to_f64);
    let gains_add_up: bool = columns.gain.as_ref().is_some_and(|gain| gain.role != super::names::Role::Rate);
    let (mut all, mut block) = (Sums::default(), Sums::default());
    let mut regions: HashSet<String> = HashSet::new();
    let mut totals: Vec<bool> = Vec::with_capacity(rows.len());
    for (at, row) in rows.iter().enumerate() {
        let figures = [figure(&amounts.costs, at), figure(&amounts.gains, at).filter(|_| gains_add_up)];
        let is_sum = |least: usize| all.make(figures, least) || block.make(figures, least);
        let id: Option<&str> = columns.id.as_ref().map(|id| row.text(id.index)).filter(|id| !id.is_empty());
        let words: String = fold(id.or(caption(row)).unwrap_or_default());
        let is_last: bool = at + 1 == rows.len();
        let is_total: bool = if TOTAL.occur_in(&words) {
            let is_plain: bool = is_named_total(row) && id.is_none_or(|id| caption(row) == Some(id));
            is_plain || TOTAL.has(&words) || regions.contains(&TOTAL.removed_from(&words)) || is_sum(1) || id.is_none()
        } else if words.is_empty() || EVERYTHING.removed_from(&words).is_empty() {
            if columns.id.is_some() || columns.region.is_some() { is_sum(2) } else { is_last && is_sum(3) }
        } else {
            // `Media` is also a town, but one with a region beside it.
            let has_region: bool = id.is_some() && columns.region.as_ref().is_some_and(|c| row.cell(c.index).is_some());
            STATISTIC.has(&words) && !has_region || id.is_none() && columns.id.is_some() && is_sum(2)
        };
        if is_total {
            block = Sums::default();
        } else {
            if TOTAL.occur_in(&words) || is_last && is_sum(3) {
                let name: String = quoted(id.unwrap_or(&words));
                notes.push(format!("row {} ({name}) is kept as a site; delete it if it is a total", row.number));
            }
            all.add(figures);
            block.add(figures);
            regions.extend(columns.region.as_ref().map(|region| fold(row.text(region.index))));
        }
        totals.push(is_total);
    }
    let numbers: Vec<usize> = rows.iter().zip(&totals).filter(|(_, is)| **is).map(|(row, _)| row.number).collect();
    if !numbers.is_empty() {
        notes.push(format!("left out {}: a total or average, not a site", words::rows(&numbers)));
    }
    totals
}
