//! Words and numbers for a terminal.

use std::borrow::Cow;

use landgrab_formats::write_bundle;
use landgrab_game::{Amount, Firm, Game, SiteSet};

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

/// An exact amount with the scenario's unit: `$19,850,000` or `17.93 k€`.
pub fn money(game: &Game, amount: Amount) -> String {
    with_unit(game, &digits(amount), " ")
}

/// `figure` after the scenario's currency sign, or else before `gap` and its unit.
pub fn with_unit(game: &Game, figure: &str, gap: &str) -> String {
    match game.scenario().unit.as_deref() {
        Some(sign @ ("$" | "£" | "¥" | "₹")) => format!("{sign}{figure}"),
        Some(unit) => format!("{figure}{gap}{}", safe(unit)),
        None => figure.to_owned(),
    }
}

/// An exact amount with its thousands marked.
pub fn digits(amount: Amount) -> String {
    let digits = amount.to_string();
    let (whole, rest) = digits.split_at(digits.find(['.', '/']).unwrap_or(digits.len()));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",") + rest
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
