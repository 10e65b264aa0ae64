//! Words and numbers for any reader.

use std::borrow::Cow;

use landgrab_api::{Amount, Bundle, Caution, Firm, Heading, Input, Offer};
pub use landgrab_formats::{write_amount as digits, write_count as count};

/// A user's text on one line, with nothing in it that a terminal would obey.
pub fn safe(text: &str) -> Cow<'_, str> {
    escape(text, is_unsafe)
}

/// Like [`safe`], but line ends stay.
pub fn safe_lines(text: &str) -> Cow<'_, str> {
    escape(text, |c| c != '\n' && is_unsafe(c))
}

/// Control characters, and those that reorder the text after them.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The escapes are those of TOML and JSON, so a printed scenario still reads back the same.
fn escape(text: &str, must: fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(must) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if must(c) { escaped.push_str(&format!("\\u{:04X}", u32::from(c))) } else { escaped.push(c) }
    }
    escaped.into()
}

/// A bundle as a turn is typed: `a1, g5` or `pass`.
pub fn bundle(sites: &Bundle) -> String {
    safe(&sites.to_string()).into_owned()
}

/// `buy a1, g5 for 310` or `pass`.
pub fn action(about: &Heading, sites: &Bundle, price: Amount, paid: Amount) -> String {
    if sites.is_empty() { "pass".into() } else { format!("buy {} for {}", bundle(sites), cost(about, price, paid)) }
}

/// `310`, or with debt `310, of which 100 is cash`.
pub fn cost(about: &Heading, price: Amount, paid: Amount) -> String {
    let cash = if paid == price { String::new() } else { format!(", of which {} is cash", money(about, paid)) };
    money(about, price) + &cash
}

/// A share as `55%`, or as `1/3` if it has no exact percentage.
pub fn share(share: Amount) -> String {
    let percent = share.checked_mul(100.into()).filter(|percent| percent.is_decimal());
    percent.map_or(share.to_string(), |percent| format!("{percent}%"))
}

/// `us` or `rival`, with the firm's name if it has one.
pub fn firm(about: &Heading, firm: Firm) -> String {
    match &about.firm_names[firm.index()] {
        Some(name) => format!("{firm} ({})", safe(name)),
        None => firm.to_string(),
    }
}

/// An exact amount with the scenario's unit: `$19,850,000` or `17.93 k€`.
pub fn money(about: &Heading, amount: Amount) -> String {
    with_unit(about, &digits(amount), " ")
}

/// `figure` after the scenario's currency sign, or else before `gap` and its unit.
pub fn with_unit(about: &Heading, figure: &str, gap: &str) -> String {
    match about.unit.as_deref() {
        Some(sign @ ("$" | "£" | "¥" | "₹")) => format!("{sign}{figure}"),
        Some(unit) => format!("{figure}{gap}{}", safe(unit)),
        None => figure.to_owned(),
    }
}

/// A shock's size, as "10% lower".
pub fn change(percent: i32) -> String {
    format!("{}% {}", percent.unsigned_abs(), if percent < 0 { "lower" } else { "higher" })
}

/// A sentence or two on how to read shocks. `costs` is the reader's word for those.
pub fn caution(caution: &Caution, costs: &str) -> String {
    let &Caution::OutOfOrder { input, win, loss, proved } = caution else {
        return "Each estimate is a separate guess from a short search, so they show no trend and no safe margin."
            .into();
    };
    let what = if input == Input::Gains { "gains" } else { costs };
    let [winning, losing] = [win, loss].map(|percent| if percent == 0 { "as given".into() } else { change(percent) });
    if proved {
        format!(
            "We win with {what} {winning}, yet lose with them {losing}. Both are proved: the change affects the rival too."
        )
    } else {
        format!(
            "A win with {what} {winning} but a loss with them {losing} is possible, as the change affects the rival too. \
             It is not proved, and may be an error of the estimate: treat those cases as undecided."
        )
    }
}

/// A price for each unit of gain, as `6.5x`. Empty if the site pays nothing.
pub fn multiple(site: &Offer) -> String {
    site.multiple().map_or(String::new(), |times| format!("{:.1}x", times.to_f64()))
}

/// How far `amount` is from `base`, as `+4.2%`. Empty if `base` is nothing.
pub fn change_from(base: Amount, amount: Amount) -> String {
    let tenths = (1000.0 * (amount.to_f64() / base.to_f64() - 1.0)).round();
    match tenths {
        _ if base == Amount::ZERO => String::new(),
        0.0 => "0%".into(),
        _ => format!("{:+.1}%", tenths / 10.0),
    }
}
