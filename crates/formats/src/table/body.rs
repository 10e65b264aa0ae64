//! Telling the rows of sites from remarks and repeated headers.

use super::columns::Columns;
use super::errors::{Result, row_error};
use super::grid::Row;
use super::header::Header;
use super::notes::Notes;
use super::number::is_figure;
use super::totals::is_named_total;
use super::words::{Terms, fold, listed, quoted};

const REMARK: Terms = Terms(
    "source|sources|note|notes|exported|generated|updated|prepared|confidential|page|fuente|fuentes|nota|notas|\
     exportado|generado|actualizado|elaborado|confidencial|pagina|quelle|quellen|hinweis|anmerkung|erstellt|\
     remarque|remarques|fonte|fonti|observacao",
);

/// How many rows without amounts are tried as a second header, and how many of their cells. Telling a name is slow.
const MOST_SUSPECTS: usize = 300;
const SUSPECT_CELLS: usize = 30;

/// The rows under the header, less those that plainly are not data.
pub(super) fn data_rows(header: &Row, below: Vec<Row>, columns: &Columns, notes: &mut Notes) -> Result<Vec<Row>> {
    let is_repeated = |row: &Row| columns.amounts().all(|column| row.text(column.index) == header.text(column.index));
    let lacks_amounts = |row: &Row| !columns.amounts().any(|column| row.cell(column.index).is_some_and(is_figure));
    let suspects =
        (0..below.len().saturating_sub(1)).filter(|&at| !is_repeated(&below[at]) && lacks_amounts(&below[at]));
    let (after_gaps, others) =
        suspects.partition::<Vec<_>, _>(|&at| at > 0 && below[at].number > below[at - 1].number + 1);
    let suspects = after_gaps.into_iter().take(MOST_SUSPECTS).chain(others.into_iter().take(MOST_SUSPECTS));
    if let Some(at) = suspects.filter(|&at| is_other_header(&below[at], &below[at + 1])).min() {
        let problem = "this looks like the header of a second table";
        return Err(row_error(below[at].number, problem, "give each table a file or a sheet of its own"));
    }
    let has_amount = |row: &Row| columns.amounts().any(|column| row.text(column.index).contains(char::is_numeric));
    let last = below.iter().rfind(|row| has_amount(row)).map_or(usize::MAX, |row| row.number);
    let (mut rows, mut remarks) = (Vec::new(), Vec::new());
    let (mut previous, mut is_footer) = (header.number, false);
    for row in below {
        is_footer |= row.number > last && (row.number > previous + 1 || rows.last().is_some_and(is_named_total));
        previous = row.number;
        let is_rule = row.cells.iter().all(|(_, cell)| cell.text.chars().all(|letter| "-=_:+`".contains(letter)));
        if is_rule || is_repeated(&row) {
            continue;
        }
        if is_remark(&row, columns, is_footer) { remarks.push(row) } else { rows.push(row) }
    }
    if !remarks.is_empty() {
        let describe = |row: &Row| format!("{} (row {})", quoted(row.text(row.start())), row.number);
        notes.omission(format!("as a heading or remark: {}", listed(remarks.iter().map(describe)))).at(&remarks);
    }
    Ok(rows)
}

/// Whether `row` names a cost and a gain, and has no figure of its own while the next has.
fn is_other_header(row: &Row, next: &Row) -> bool {
    let has_figure = |row: &Row| row.cells.iter().take(SUSPECT_CELLS).any(|(_, cell)| is_figure(cell));
    let start = Row { cells: row.cells.iter().take(SUSPECT_CELLS).cloned().collect(), ..Row::default() };
    !has_figure(row) && has_figure(next) && Header::new(&start, &[]).names_amounts()
}

/// Whether a row is one cell of words that cannot be the name of a site whose figures are missing.
fn is_remark(row: &Row, columns: &Columns, is_footer: bool) -> bool {
    let [(index, cell)] = &row.cells[..] else { return false };
    let opens_remark = fold(&cell.text).split(' ').next().is_some_and(|word| REMARK.has(word));
    let is_id = columns.id.as_ref().is_some_and(|id| id.index == *index);
    let is_amount = columns.amounts().any(|column| column.index == *index) && cell.text.contains(char::is_numeric);
    opens_remark || cell.text.starts_with(['*', '#', '`']) || !is_amount && (is_footer || !is_id)
}
