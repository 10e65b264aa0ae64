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

/// The rows under the header, less those that plainly are not data.
pub(super) fn data_rows(header: &Row, below: Vec<Row>, columns: &Columns, notes: &mut Notes) -> Result<Vec<Row>> {
    let is_repeated = |row: &Row| columns.amounts().all(|column| row.text(column.index) == header.text(column.index));
    if let Some(pair) = below.windows(2).find(|pair| !is_repeated(&pair[0]) && is_other_header(pair, columns)) {
        let problem = "this looks like the header of a second table";
        return Err(row_error(pair[0].number, problem, "give each table a file or a sheet of its own"));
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
        notes.omission(format!("as a heading or remark: {}", listed(remarks.iter().map(describe))));
    }
    Ok(rows)
}

/// Whether the first of two rows names a cost and a gain, and has no figure of its own where the second has.
fn is_other_header(pair: &[Row], columns: &Columns) -> bool {
    /// Telling a name is slow, and a second table starts near the left.
    const CELLS: usize = 30;
    let has_figure = |row: &Row| row.cells.iter().take(CELLS).any(|(_, cell)| is_figure(cell));
    if columns.amounts().any(|column| pair[0].cell(column.index).is_some_and(is_figure))
        || has_figure(&pair[0])
        || !has_figure(&pair[1])
    {
        return false;
    }
    let start = Row { cells: pair[0].cells.iter().take(CELLS).cloned().collect(), ..Row::default() };
    Header::new(&start, &[]).names_amounts()
}

/// Whether a row is one cell of words that cannot be the name of a site whose figures are missing.
fn is_remark(row: &Row, columns: &Columns, is_footer: bool) -> bool {
    let [(index, cell)] = &row.cells[..] else { return false };
    let opens_remark = fold(&cell.text).split(' ').next().is_some_and(|word| REMARK.has(word));
    let is_id = columns.id.as_ref().is_some_and(|id| id.index == *index);
    let is_amount = columns.amounts().any(|column| column.index == *index) && cell.text.contains(char::is_numeric);
    opens_remark || cell.text.starts_with(['*', '#', '`']) || !is_amount && (is_footer || !is_id)
}
