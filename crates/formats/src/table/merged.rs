//! Cells that are merged over several rows of the table.

use super::columns::{Columns, cell_error};
use super::errors::Result;
use super::grid::{Merge, Row};

/// Gives a merged name, region, owner or currency to each site beside it. A merged amount is refused: one
/// price beside three sites is neither the price of each nor that of the first.
pub(super) fn spread(rows: &mut Vec<Row>, merges: &[Merge], columns: &Columns) -> Result<()> {
    let has_amount = |row: &Row| columns.amounts().any(|column| row.cell(column.index).is_some());
    let has_name = |row: &Row| columns.id.as_ref().is_some_and(|id| row.cell(id.index).is_some());
    let mut merges =
        merges.iter().filter(|merge| merge.rows.len() > 1 && columns.has(merge.columns.start)).collect::<Vec<_>>();
    merges.sort_by_key(|merge| (merge.columns.start, merge.rows.start));
    // Only a damaged file has merges that overlap.
    merges.dedup_by(|next, last| next.columns.start == last.columns.start && next.rows.start < last.rows.end);
    let mut is_continuation = vec![false; rows.len()];
    for merge in merges {
        let index = merge.columns.start;
        let Ok(top) = rows.binary_search_by_key(&merge.rows.start, |row| row.number) else { continue };
        let Some(cell) = rows[top].cell(index).cloned() else { continue };
        let amount = columns.amounts().find(|column| column.index == index);
        for at in top + 1..rows.partition_point(|row| row.number < merge.rows.end) {
            match amount {
                // A site may take two rows, with only remarks in the second.
                _ if !has_amount(&rows[at]) && !has_name(&rows[at]) => is_continuation[at] = true,
                Some(column) if cell.text.contains(char::is_numeric) => {
                    let problem = format!("is merged down to row {}, and so is for several sites", merge.rows.end - 1);
                    return Err(cell_error(
                        &rows[top],
                        column,
                        &problem,
                        "give each site its own figure, or make them one row",
                    ));
                }
                _ => rows[at].set(index, cell.clone()),
            }
        }
    }
    let mut is_continuation = is_continuation.into_iter();
    rows.retain(|_| is_continuation.next() != Some(true));
    Ok(())
}
