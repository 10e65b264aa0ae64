//! Tables that fit a width.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use crate::words::safe;

/// No column of text is wrapped to less than this.
const NARROWEST: usize = 10;
const GAP: &str = "  ";

/// The side of its column that a cell keeps to. Text keeps to the left, and only text is wrapped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Rows under their headings.
pub fn table(columns: &[(&str, Align)], rows: &[Vec<String>], width: usize) -> String {
    let headings = columns.iter().map(|&(heading, _)| safe(heading)).collect::<Vec<_>>();
    let cells = rows.iter().map(|row| row.iter().map(|cell| safe(cell)).collect());
    let rows: Vec<Vec<_>> = [headings].into_iter().chain(cells).collect();
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &Cow<str>| cell.width()).max();
    let natural: Vec<_> = (0..columns.len()).map(|column| widest(column).unwrap_or(0)).collect();
    // The widest columns of text give way first.
    let capped = |cap: usize| {
        natural
            .iter()
            .zip(columns)
            .map(move |(&own, &(_, align))| if align == Align::Left { own.min(cap) } else { own })
    };
    let fits = |&cap: &usize| capped(cap).map(|own| own + GAP.len()).sum::<usize>() <= width.saturating_add(GAP.len());
    let most = natural.iter().copied().max().unwrap_or(0).min(width);
    let widths: Vec<_> = capped((NARROWEST..=most).rev().find(fits).unwrap_or(NARROWEST)).collect();

    let mut text = String::new();
    for row in &rows {
        let wrapped: Vec<_> = row.iter().zip(&widths).map(|(cell, &width)| wrap(cell, width)).collect();
        for depth in 0..wrapped.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = String::new();
            for ((lines, (_, align)), width) in wrapped.iter().zip(columns).zip(&widths) {
                let part = lines.get(depth).map_or("", String::as_str);
                let padding = &" ".repeat(width.saturating_sub(part.width()));
                line.extend(if *align == Align::Left { [part, padding, GAP] } else { [padding, part, GAP] });
            }
            text.extend([line.trim_end(), "\n"]);
        }
    }
    text
}

/// [`table`] without the columns that no row fills.
pub fn filled_table(columns: &[(&str, Align)], rows: &[Vec<String>], width: usize) -> String {
    let kept: Vec<_> = (0..columns.len()).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
    let rows: Vec<_> = rows.iter().map(|row| kept.iter().map(|&at| row[at].clone()).collect()).collect();
    table(&kept.iter().map(|&at| columns[at]).collect::<Vec<_>>(), &rows, width)
}

/// Sentences that fit a width.
pub fn paragraph(text: &str, width: usize) -> String {
    textwrap::fill(text, textwrap::Options::new(width).break_words(false)) + "\n"
}

/// The lines of a cell. A list breaks between its items, so that names stay whole where they can.
fn wrap(cell: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for item in cell.split_inclusive(", ") {
        match lines.last_mut() {
            Some(last) if last.width() + 1 + item.trim_end().width() <= width => last.extend([" ", item.trim_end()]),
            _ if item.width() <= width => lines.push(item.trim_end().to_owned()),
            _ => lines.extend(textwrap::wrap(item, width).into_iter().map(Cow::into_owned)),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_wrapped_between_names_and_numbers_never() {
        let columns = [("Pays", Align::Right), ("Buys", Align::Left), ("Reply", Align::Left)];
        let row = ["1,200,000,000", "Alder Vets, Birch Vets, Cedar Vets", "pass"].map(String::from).to_vec();
        let expected = [
            "         Pays  Buys                      Reply",
            "1,200,000,000  Alder Vets, Birch Vets,   pass",
            "               Cedar Vets",
        ];
        assert_eq!(table(&columns, &[row], 46).lines().collect::<Vec<_>>(), expected);
    }
}
