//! Telling the rows that sum up others from the rows of sites.

use std::collections::{HashMap, HashSet};

use landgrab_game::Amount;

use super::amounts::{Amounts, Readings};
use super::columns::Columns;
use super::grid::Row;
use super::names::Role;
use super::notes::Notes;
use super::number::is_number;
use super::words::{Terms, fold};

const TOTAL: Terms = Terms(
    "sous total|grand total|sub total|subtotales|subtotal|totales|totals|total|suma|sum|gesamtsumme|zwischensumme|\
     gesamtergebnis|insgesamt|gesamt|summe|totaux|somme|totais|soma|subtotale|totale|totali|somma|totaal|totalt|\
     summa|razem",
);
const STATISTIC: Terms = Terms(
    "weighted average|average|avg|mean|median|promedio|mediana|media|std dev|standard deviation|stdev|durchschnitt|\
     mittelwert|moyenne|mediane|medio|ø|percentile|quartile|variance",
);
/// Captions that may also be names, and are statistics only if the figures agree.
const EXTREME: Terms = Terms(
    "max|min|maximum|minimum|highest|lowest|largest|smallest|high|low|maximo|minimo|massimo|hochstwert|tiefstwert",
);
const COUNT: Terms = Terms("count|number|recuento|anzahl|contagem|conteggio");
/// Words that leave a statistic a statistic.
const MEASURE: Terms = Terms("price|cost|value|values|ebitda|gain|upper|lower|per|site|deal|of|precio|valor");
/// Words that leave a total a total.
const EVERYTHING: Terms = Terms(
    "all|overall|combined|general|portfolio|pipeline|sites|targets|listings|cartera|todos|todas|conjunto|σ|alle|\
     geral|generale|complessivo|ensemble|tous",
);

/// The first cell of words near the left, where a row says what it is.
fn caption(row: &Row) -> Option<&str> {
    row.cells.iter().take(8).find(|(_, cell)| !is_number(cell)).map(|(_, cell)| cell.text.as_str())
}

pub(super) fn is_named_total(row: &Row) -> bool {
    let words = fold(caption(row).unwrap_or_default());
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

/// Whether a row with this caption and these figures is an average, an extreme or a count. `repeats` says
/// whether another row has each of its figures.
fn is_statistic(words: &str, figures: [Option<f64>; 2], repeats: bool, has_region: bool) -> bool {
    if ![STATISTIC, EXTREME, COUNT].iter().any(|terms| terms.occur_in(words)) {
        return false;
    }
    let is_ordinal =
        |word: &&str| word.starts_with(|letter: char| letter.is_ascii_digit()) && word.ends_with(char::is_alphabetic);
    let words = words.split(' ').filter(|word| !is_ordinal(word)).collect::<Vec<_>>().join(" ");
    let core = EVERYTHING.removed_from(&MEASURE.removed_from(&words));
    let is_count = COUNT.has(&core) && figures.iter().flatten().all(|count| count.fract() == 0.0);
    // `Media` is also a town, but one with a region beside it.
    (STATISTIC.has(&core) || is_count) && !has_region || EXTREME.has(&core) && repeats
}

/// For each row, whether it sums up others. `Total Fitness` is a gym, so a caption that says more than
/// "total" needs a region's name or the right sums as well.
pub(super) fn totals(rows: &[Row], columns: &Columns, amounts: &Amounts, notes: &mut Notes) -> Vec<bool> {
    let figure = |readings: &Readings, at: usize| readings.get(at)?.as_ref().ok()?.amount().map(Amount::to_f64);
    let gains_add_up = columns.gain.as_ref().is_some_and(|gain| gain.role != Role::Rate);
    let (mut all, mut block) = (Sums::default(), Sums::default());
    let (mut regions, mut doubtful) = (HashSet::new(), Vec::new());
    let mut totals = Vec::with_capacity(rows.len());
    let figures = |at: usize| [figure(&amounts.costs, at), figure(&amounts.gains, at).filter(|_| gains_add_up)];
    let keys =
        |at: usize| figures(at).into_iter().zip(0..).filter_map(|(figure, side)| Some((figure?.to_bits(), side)));
    let mut uses = HashMap::<_, usize>::new();
    (0..rows.len()).flat_map(keys).for_each(|key| *uses.entry(key).or_default() += 1);
    for (at, row) in rows.iter().enumerate() {
        let figures = figures(at);
        let is_sum = |least: usize| all.make(figures, least) || block.make(figures, least);
        let id = columns.id.as_ref().map(|id| row.text(id.index)).filter(|id| !id.is_empty());
        let words = fold(id.or_else(|| caption(row)).unwrap_or_default());
        let is_last = at + 1 == rows.len();
        let is_total = if TOTAL.occur_in(&words) {
            let is_plain = is_named_total(row) && id.is_none_or(|id| caption(row) == Some(id));
            is_plain || TOTAL.has(&words) || regions.contains(&TOTAL.removed_from(&words)) || is_sum(1) || id.is_none()
        } else if words.is_empty() || EVERYTHING.removed_from(&words).is_empty() {
            if columns.id.is_some() || columns.region.is_some() { is_sum(2) } else { is_last && is_sum(3) }
        } else {
            let has_region = id.is_some()
                && columns
                    .region
                    .as_ref()
                    .is_some_and(|c| row.cell(c.index).is_some_and(|cell| Some(cell.text.as_str()) != id));
            is_statistic(&words, figures, keys(at).all(|key| uses[&key] > 1), has_region)
                || id.is_none() && columns.id.is_some() && is_sum(2)
        };
        if is_total {
            block = Sums::default();
        } else {
            let least = if figures.contains(&None) { 3 } else { 2 };
            if TOTAL.occur_in(&words) || EXTREME.has(&words) || is_last && is_sum(least) {
                doubtful.push(row);
            }
            all.add(figures);
            block.add(figures);
            regions.extend(columns.region.as_ref().map(|region| fold(row.text(region.index))));
        }
        totals.push(is_total);
    }
    if !doubtful.is_empty() {
        notes
            .doubt(format!(
                "taken for a site, though it may be a total or a statistic: {}",
                columns.sites(doubtful.clone())
            ))
            .at(doubtful);
    }
    let of_totals = rows.iter().zip(&totals).filter(|(_, is_total)| **is_total).map(|(row, _)| row);
    let left_out = columns.sites(of_totals.clone());
    if !left_out.is_empty() {
        notes.omission(format!("as a total or a statistic: {left_out}")).at(of_totals);
    }
    totals
}
