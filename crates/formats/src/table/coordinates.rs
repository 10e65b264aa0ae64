//! Where each site is.

use landgrab_game::{Location, Site};
use unicode_normalization::UnicodeNormalization;

use super::columns::Columns;
use super::grid::Row;
use super::notes::Notes;
use super::words::{BLANK, fold};

/// Gives each site its place. One that cannot be read is left out with a note, since it changes no rule.
pub(super) fn assign(sites: &mut [(&Row, Site)], columns: &Columns, notes: &mut Notes) {
    let Some(pair) = &columns.coordinates else { return };
    let mut unread = Vec::new();
    for (row, site) in sites {
        let [lat, lon] = pair.each_ref().map(|column| row.text(column.index));
        site.location =
            degrees(lat, ['N', 'S']).zip(degrees(lon, ['E', 'W'])).and_then(|(lat, lon)| Location::new(lat, lon));
        if site.location.is_none() && [lat, lon].iter().any(|text| !BLANK.has(&fold(text))) {
            unread.push(*row);
        }
    }
    if !unread.is_empty() {
        let sites = columns.sites(unread.clone());
        notes
            .omission(format!("the coordinates of {sites}, which are no latitude and longitude in decimal degrees"))
            .at(unread)
            .under(&pair[0]);
    }
}

/// `-97.74`, `-97,74`, `(97.74)` or `97.74° W`. No coordinate runs to thousands, so a comma is a decimal mark.
fn degrees(text: &str, [positive, negative]: [char; 2]) -> Option<f64> {
    let text =
        text.nfkc().collect::<String>().to_uppercase().replace(['°', ' '], "").replace(',', ".").replace('−', "-");
    let bracketed = || text.strip_prefix('(')?.strip_suffix(')');
    match text.strip_suffix([negative, '-']).or_else(bracketed) {
        Some(digits) => format!("-{digits}").parse().ok(),
        None => text.strip_suffix(positive).unwrap_or(&text).parse().ok(),
    }
}
