//! One cell's number, as it was written.

use landgrab_game::Amount;

use super::decimal::Decimal;
use super::grid::Cell;
use super::unit::Unit;
use super::words::Terms;

/// Words that leave the number beside them the best figure there is. `from` and `up to` do not.
const HEDGES: Terms = Terms(
    "approximately|approx|about|around|circa|ca|c|estimated|est|aproximadamente|aprox|unos|estimado|\
     negotiable|negociable|negociables|obo|ono|firm",
);

/// A number whose marks are not yet known to be decimal or grouping marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Written {
    /// From the first digit to the last.
    digits: String,
    exponent: Option<String>,
    /// Whether a workbook stored it as a number.
    is_stored: bool,
    /// The power of ten that its format divides it by to show it.
    shift: u32,
    /// Whether a currency stands before it.
    has_prefix: bool,
    pub is_negative: bool,
    pub unit: Unit,
    /// Any other words in the cell, folded: the `cash flow` of `Cash Flow: $610,000`.
    pub label: String,
}

impl Written {
    /// The one number in `cell`, with the unit that its format shows.
    pub fn of(cell: &Cell) -> Option<Written> {
        let written = Written::parse(&cell.text, cell.format.is_some())?;
        let format = cell.format.unwrap_or_default();
        Some(Written { unit: written.unit.or(format.unit), shift: format.shift, ..written })
    }

    /// The one number in `text`. A range, a date or a sum is none.
    pub fn parse(text: &str, is_stored: bool) -> Option<Written> {
        if !text.contains(char::is_numeric) {
            return None;
        }
        let text = text.chars().map(narrow).collect::<String>();
        let (label, text) = text.rsplit_once(':').unwrap_or(("", &text));
        let first = text.find(|letter: char| letter.is_ascii_digit())?;
        // In `.5` the mark belongs to the number, and in `approx.5` to the word.
        let bare = text[..first].strip_suffix(['.', ',']).filter(|to| !to.ends_with(char::is_alphabetic));
        let (before, rest) = text.split_at(bare.map_or(first, str::len));
        let run = rest.find(|letter: char| !letter.is_ascii_digit() && !".,' ".contains(letter)).unwrap_or(rest.len());
        let (digits, after) = rest.split_at(rest[..run].trim_end_matches(['.', ',', '\'', ' ']).len());
        let (exponent, after) = split_exponent(after);
        // The `,-` of `400.000,-` stands for no cents.
        let after = after.strip_prefix(",-").or(after.strip_prefix(".-")).unwrap_or(after);

        let around = format!("{before} {after}");
        let is_expected = |letter: char| letter.is_alphabetic() || " $€£¥₹₩₽%()-+~≈./*\"'=".contains(letter);
        let is_time = !label.is_empty() && !label.contains(char::is_alphabetic);
        if is_time || after.contains('+') || around.contains(char::is_numeric) || !around.chars().all(is_expected) {
            return None;
        }
        let (lead, lead_words) = Unit::split(&format!("{label} {before}"));
        let (tail, tail_words) = Unit::split(after);
        if matches!((lead.currency, tail.currency), (Some(one), Some(other)) if one != other && one != "$") {
            return None;
        }
        let is_sign = |side: &str| side.contains('-') && !side.contains(" - ");
        let written = Written {
            digits: digits.to_owned(),
            exponent,
            is_stored,
            shift: 0,
            has_prefix: lead.currency.is_some(),
            is_negative: before.contains('(') && !before.contains(')')
                || is_sign(before)
                || before.contains('-') && lead_words.is_empty()
                || after.trim_end().ends_with('-'),
            unit: tail.or(lead),
            label: HEDGES.removed_from(format!("{lead_words} {tail_words}").trim()),
        };
        // `$3395,000` has a misplaced comma, and must not prove that commas are decimal marks.
        let is_slip = written.has_english_prefix()
            && written.unit.scale.is_none()
            && written.proof() == Some(Decimal::Comma)
            && digits.rsplit_once(',').is_some_and(|(_, end)| end.len() == 3);
        (!is_slip && Decimal::BOTH.into_iter().any(|decimal| written.fits(decimal))).then_some(written)
    }

    /// Its digits as `Amount` reads them, if they are well formed with this decimal mark.
    fn plain(&self, decimal: Decimal) -> Option<String> {
        let decimal = if self.is_stored { Decimal::Point } else { decimal };
        let (whole, part) = self.digits.split_once(decimal.mark()).unwrap_or((&self.digits, ""));
        let groups = whole.split(|letter: char| !letter.is_ascii_digit()).collect::<Vec<_>>();
        let is_grouped = match groups[..] {
            [_] => true,
            // In India all groups but the last have two digits.
            [first, ref middle @ .., last] => {
                let mut marks = whole.chars().filter(|letter| !letter.is_ascii_digit());
                let mark = marks.next();
                let all_have = |size: usize| first.len() <= size && middle.iter().all(|group| group.len() == size);
                let starts_well = first.starts_with(|digit: char| digit != '0');
                let is_even = marks.all(|other| Some(other) == mark) && (all_have(3) || all_have(2));
                starts_well && is_even && last.len() == 3 && self.exponent.is_none()
            }
            [] => false,
        };
        let exponent = self.exponent.as_deref().unwrap_or("0");
        (is_grouped && part.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| format!("0{}.{part}e{exponent}", groups.concat()))
    }

    /// Its size with this decimal mark and before any scale, if it can be read so.
    pub fn value(&self, decimal: Decimal) -> Option<Amount> {
        let plain = self.plain(decimal)?;
        // Only a float's leftovers are too small to hold exactly.
        plain.parse().ok().or_else(|| (plain.parse::<f64>().ok()? < 1e-15).then_some(Amount::ZERO))
    }

    /// The power of ten that its digits count, under a header with this scale. A scale speaks of the number
    /// as it is shown, which a format may have divided already.
    pub fn scale(&self, header: Option<u32>) -> u32 {
        self.unit.scale.or(header).map_or(0, |scale| scale.saturating_sub(self.shift))
    }

    /// Whether it is well formed with this decimal mark.
    pub fn fits(&self, decimal: Decimal) -> bool {
        self.plain(decimal).is_some()
    }

    /// The decimal mark that it must have been written with, as for `1,200.5` or `1.200.000`.
    pub fn proof(&self) -> Option<Decimal> {
        Decimal::BOTH.into_iter().find(|decimal| !self.fits(decimal.other()))
    }

    /// Whether it is like `1.200`, which the two decimal marks read differently.
    pub fn is_ambiguous(&self) -> bool {
        self.proof().is_none() && self.value(Decimal::Point) != self.value(Decimal::Comma)
    }

    /// Whether `decimal` would make decimals of its last digits.
    pub fn has_mark(&self, decimal: Decimal) -> bool {
        self.digits.contains(decimal.mark())
    }

    pub fn ends_with(&self, digits: &str) -> bool {
        self.digits.ends_with(digits)
    }

    fn has_english_prefix(&self) -> bool {
        self.has_prefix && matches!(self.unit.currency, Some("$" | "£"))
    }

    /// The reading that its currency gives an ambiguous number. Plain money has no third decimal, so
    /// `$540,000` and `400.000 €` are thousands; `$1.200` and `1,200 €` go against custom and stay open.
    pub fn custom(&self, is_scaled: bool) -> Option<Decimal> {
        match (is_scaled || self.unit.scale.is_some(), self.has_mark(Decimal::Comma)) {
            (true, _) => self.has_english_prefix().then_some(Decimal::Point),
            (false, true) => self.has_prefix.then_some(Decimal::Point),
            (false, false) => (self.unit.currency == Some("€")).then_some(Decimal::Comma),
        }
    }
}

/// Whether a cell is a number with no words but its unit.
pub(super) fn is_number(cell: &Cell) -> bool {
    cell.format.is_some() || Written::of(cell).is_some_and(|written| written.label.is_empty())
}

/// Whether a cell holds a figure, and not the year or the `000` that a header may have.
pub(super) fn is_figure(cell: &Cell) -> bool {
    Written::of(cell).is_some_and(|written| {
        let digits = written.digits.replace(['.', ',', ' ', '\''], "");
        let is_year = written.digits.parse().is_ok_and(|year: u32| (1990..2100).contains(&year));
        let is_scale = digits == "000" || digits == "1000" && !written.label.is_empty();
        // `FY24` and `EBITDA 12m` are names.
        !is_year && !is_scale && (written.label.is_empty() || digits.len() > 2)
    })
}

/// The ASCII twin of a full-width letter, a typographic minus or a curly apostrophe.
fn narrow(letter: char) -> char {
    match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xfee0) as u8),
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '’' | '´' => '\'',
        _ => letter,
    }
}

/// The `+06` of `E+06`, and what follows it.
fn split_exponent(text: &str) -> (Option<String>, &str) {
    let Some(signed) = text.strip_prefix(['e', 'E']) else { return (None, text) };
    let size = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    let rest = size.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.len() == size.len() { (None, text) } else { (Some(signed[..signed.len() - rest.len()].to_owned()), rest) }
}

/// The most decimals that an amount keeps.
const MAX_DECIMALS: u32 = 8;

/// `amount` without the digits that only floating point can have put there, if it has any. They
/// would put every amount of the game on a scale too fine to add up in.
pub(super) fn without_noise(amount: Amount) -> Option<Amount> {
    let text = amount.to_string();
    let decimals = text.split_once('.')?.1.len();
    if decimals <= MAX_DECIMALS as usize && (decimals <= 2 || significant_digits(amount) < 15) {
        return None;
    }
    // 30000.00000000001 is a short number and an error; 1629.99185004075 is a quotient with no end.
    let close = amount.rounded(decimals_for(amount, 13))?;
    let is_error = (close.to_f64() - amount.to_f64()).abs() <= 1e-12 * amount.to_f64();
    if is_error && significant_digits(close) <= 11 { Some(close) } else { amount.rounded(decimals_for(amount, 9)) }
}

fn significant_digits(amount: Amount) -> usize {
    amount.to_string().replace('.', "").trim_matches('0').len()
}

/// How many decimals show `amount` to this many significant digits: at least cents, at most eight.
pub(super) fn decimals_for(amount: Amount, digits: i32) -> u32 {
    (f64::from(digits - 1) - amount.to_f64().log10().floor()).clamp(2.0, f64::from(MAX_DECIMALS)) as u32
}
