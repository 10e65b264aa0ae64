//! Words, numbers and tables for a terminal.

use std::borrow::Cow;

use landgrab_formats::write_bundle;
use landgrab_game::{Amount, Firm, Game, SiteSet};
use unicode_width::UnicodeWidthStr;

/// A user's text on one line, with nothing in it that a terminal would obey.
pub fn safe(text: &str) -> Cow<'_, str> {
    escape(text, is_unsafe)
}

/// Like [`safe`], but line ends stay.
pub fn safe_lines(text: &str) -> Cow<'_, str> {
    escape(text, |c| c != '\n' && is_unsafe(c))
}

/// Control characters, and those that reorder the text after them.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The escapes are those of TOML and JSON, so a printed scenario still reads back the same.
fn escape(text: &str, must: fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(must) {
        return text.into();
    }
    let mut escaped: String = String::new();
    for c in text.chars() {
        if must(c) { escaped.push_str(&format!("\\u{:04X}", u32::from(c))) } else { escaped.push(c) }
    }
    escaped.into()
}

/// A bundle as `--after` takes it: `a1, g5` or `pass`.
pub fn bundle(game: &Game, bundle: &SiteSet) -> String {
    safe(&write_bundle(game, bundle)).into_owned()
}

/// `buy a1, g5 for 310` or `pass`.
pub fn action(game: &Game, sites: &SiteSet) -> String {
    let price: String = money(game, game.amount(game.price(sites)));
    if sites.is_empty() { "pass".into() } else { format!("buy {} for {price}", bundle(game, sites)) }
}

/// `us` or `rival`, with the firm's name if it has one.
pub fn firm(game: &Game, firm: Firm) -> String {
    match &game.scenario().purse(firm).name {
        Some(name) => format!("{firm} ({})", safe(name)),
        None => firm.to_string(),
    }
}

/// An exact amount with the scenario's unit.
pub fn money(game: &Game, amount: Amount) -> String {
    match &game.scenario().unit {
        Some(unit) => format!("{amount} {}", safe(unit)),
        None => amount.to_string(),
    }
}

/// `1 site` or `4,096 sites`.
pub fn count(number: u64, noun: &str) -> String {
    let ending: &str = match (number, noun.ends_with('s')) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{} {noun}{ending}", indicatif::HumanCount(number))
}

/// The side of its column that a cell keeps to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Rows under their headings. A cell of over 60 columns overflows, and widens no other row.
pub fn table(columns: &[(&str, Align)], rows: &[Vec<String>]) -> String {
    let headings: Vec<String> = columns.iter().map(|(heading, _)| heading.to_string()).collect();
    let all = || std::iter::once(&headings).chain(rows);
    let widest = |column: usize| -> usize {
        all().filter_map(|row| Some(safe(row.get(column)?).width())).filter(|&width| width <= 60).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns.len()).map(widest).collect();
    let mut text: String = String::new();
    for row in all() {
        let mut line: String = String::new();
        for ((cell, (_, align)), width) in row.iter().zip(columns).zip(&widths) {
            let cell: Cow<str> = safe(cell);
            let padding: &str = &" ".repeat(width.saturating_sub(cell.width()));
            line.extend(if *align == Align::Left { [&cell, padding, "  "] } else { [padding, &cell, "  "] });
        }
        text.extend([line.trim_end(), "\n"]);
    }
    text
}
