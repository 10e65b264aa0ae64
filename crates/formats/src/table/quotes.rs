//! Telling a cell of several lines from a stray quote that has swallowed rows.

use csv::StringRecord;

/// Whether a record, which was written as `raw`, has a cell that holds what were meant as rows.
pub(super) fn swallows_rows(record: &StringRecord, raw: &str, separator: char) -> bool {
    if !record.as_slice().contains('\n') {
        return false;
    }
    let mut rest = raw;
    record.iter().filter(|field| field.contains('\n')).any(|field| {
        // A stray quote is closed by one that was meant to open another cell, so text follows it.
        let closed = rest.split_once(&format!("{}\"", field.trim_end_matches(' ').replace('"', "\"\"")));
        rest = closed.map_or(rest, |(_, after)| after);
        closed.is_none() && !field.ends_with(' ') && field.contains(separator)
            || holds_rows(field, record.len(), separator)
    })
}

/// Whether each line break comes with about a row's worth of separators, and with a bare number.
fn holds_rows(field: &str, width: usize, separator: char) -> bool {
    let breaks = field.lines().filter(|line| !line.trim().is_empty()).count().saturating_sub(1);
    let is_number = |piece: &str| {
        let digits = piece.trim_matches(['$', '€', '£', 'k', 'K', 'M']);
        digits.starts_with(|letter: char| letter.is_ascii_digit())
            && digits.chars().all(|letter| "0123456789.,".contains(letter))
    };
    // The `000` of `$300,000` in a remark is no cell.
    let is_cell = |(before, piece): &(&str, &str)| {
        let is_thousands = separator == ',' && before.ends_with(|letter: char| letter.is_ascii_digit());
        is_number(piece)
            && !(is_thousands
                && piece.trim_end_matches(['.', '$', '€', '£']).split('.').next().is_some_and(|whole| whole.len() == 3))
    };
    let pairs = || field.lines().flat_map(|line| line.split(separator).zip(line.split(separator).skip(1)));
    breaks > 0 && pairs().count() >= breaks * (2 * width / 3).max(1) && pairs().filter(is_cell).count() >= breaks
}
