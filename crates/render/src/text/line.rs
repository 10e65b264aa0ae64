//! A game turn by turn, and why it ended.

use landgrab_api::{Amount, Ending, Firm, Heading, Outcome, Standing, Transcript, Turn};

use crate::naming::{name, named, year};
use crate::options::TextOptions;
use crate::table::{Align, table};
use crate::words;

/// A game as a table of purchases, cash and gain. Empty if it has no turns.
pub fn line(about: &Heading, line: &Transcript, options: &TextOptions) -> String {
    table_of(Some(about), &line.rows, options.width)
}

/// Some of a game's rows as a table. A formula's game has no heading.
pub fn table_of(about: Option<&Heading>, rows: &[Turn], width: usize) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let amounts = || rows.iter().flat_map(|row| [row.price, row.paid, row.cash, row.gain]);
    let decimals = decimals(amounts());
    let has_debt = rows.iter().any(|row| row.price != row.paid);
    let year = |round: u64| about.and_then(|about| year(about, round));
    let when = |round: u64| year(round).unwrap_or(round);
    let named = |text: &str| about.map_or(text.into(), |about| named(about, text));
    let cells = |row: &Turn| {
        let (round, buys) = match row.repeat {
            1 => (when(row.round).to_string(), words::bundle(&row.buy)),
            times => (format!("{}-{}", when(row.round), when(row.round + (times - 1))), format!("pass, {times} times")),
        };
        let [price, paid] =
            [row.price, row.paid].map(|cost| if row.buy.is_empty() { String::new() } else { fixed(cost, decimals) });
        let mut cells = vec![round, about.map_or(row.firm.to_string(), |about| name(about, row.firm))];
        cells.extend(has_debt.then_some(price));
        cells.extend([paid, fixed(row.cash, decimals), fixed(row.gain, decimals), buys]);
        cells
    };
    let (left, right) = (Align::Left, Align::Right);
    let mut columns = vec![(if year(1).is_some() { "Year" } else { "Turn" }, right), ("Firm", left)];
    columns.extend(has_debt.then_some(("Price", right)));
    let gain = named("Gain");
    columns.extend([("Pays", right), ("Cash", right), (gain.as_str(), right), ("Buys", left)]);
    let unit = about
        .and_then(|about| about.unit.as_deref())
        .map_or(String::new(), |unit| format!(", in {}", words::safe(unit)));
    let is_exact = amounts().all(|amount| amount.rounded(decimals) == Some(amount));
    let rounding = if is_exact { "" } else { ", rounded" };
    let table = table(&columns, &rows.iter().map(cells).collect::<Vec<_>>(), width);
    let debt = if has_debt { " It borrows what it does not pay." } else { "" };
    format!("{table}{}{unit}{rounding}.{debt}\n", named("Cash and gain are the firm's after its turn"))
}

/// The fewest decimals that are exact, or else two, or enough for three digits of the smallest amount.
/// Thousands need none.
fn decimals(amounts: impl Iterator<Item = Amount> + Clone) -> u32 {
    let smallest = amounts.clone().filter(|&amount| amount > Amount::ZERO).min().map_or(1.0, Amount::to_f64);
    let most = if smallest >= 1000.0 { 0 } else { (2.0 - smallest.log10().floor()).max(2.0) as u32 };
    (0..most).find(|&places| amounts.clone().all(|amount| amount.rounded(places) == Some(amount))).unwrap_or(most)
}

/// An amount with exactly this many decimals, so that a column lines up.
fn fixed(amount: Amount, decimals: u32) -> String {
    let digits = words::digits(amount.rounded(decimals).unwrap_or(amount));
    let (whole, part) = digits.split_once('.').unwrap_or((&digits, ""));
    if decimals == 0 || whole.contains('/') { digits } else { format!("{whole}.{part:0<0$}", decimals as usize) }
}

/// A sentence on who has won a game and why, if it is over.
pub fn ending(about: &Heading, line: &Transcript) -> Option<String> {
    line.outcome.map(|outcome| result(about, outcome, &line.end))
}

/// [`result`] for a game that had ended before the question was asked.
pub fn over(about: &Heading, outcome: Outcome, end: &Standing) -> String {
    format!("{}{}", about.target.map_or("", |_| "The game is already over. "), result(about, outcome, end))
}

/// A sentence on who has won at `end`, and why. With no target, it names no winner.
pub fn result(about: &Heading, Outcome { winner, ending, shut_out, .. }: Outcome, end: &Standing) -> String {
    let gain = |firm: Firm| words::money(about, end.gain[firm.index()]);
    let target = |firm: Firm| {
        let whose = if about.terms.rival_target.is_some() { ["our", "its"][firm.index()] } else { "the" };
        Some(format!("{whose} target of {}", words::money(about, about.target_of(firm)?)))
    };
    let short = match target(Firm::Us) {
        Some(target) => format!("our gain, {}, is short of {target}", gain(Firm::Us)),
        None => format!("our gain is {}", gain(Firm::Us)),
    };
    let why = match ending {
        Ending::Target => {
            let whose = ["our", if about.target.is_some() { "its" } else { "the rival's" }][winner.index()];
            format!("{whose} gain, {}, has reached {}", gain(winner), target(winner).unwrap_or_default())
        }
        Ending::Passes => format!(
            "{} passed {} in a row, which is over the limit of {}. That is a forfeit: {short}",
            ["the rival has", "we have"][winner.index()],
            words::count(end.passes[winner.other().index()], "turn"),
            about.max_passes.unwrap_or_default(),
        ),
        Ending::SoldOut => format!("no site is left, and {short}"),
        Ending::Horizon => format!("at the horizon of {}, {short}", words::count(end.turns[0], "turn")),
        Ending::Stalemate if shut_out => {
            format!("in a stalemate, with no site left that we may buy and could ever afford, {short}")
        }
        Ending::Stalemate => format!("in a stalemate, with no income for either firm and both passing, {short}"),
        other => format!("the game has ended by {other}"),
    };
    let verdict = about.target.map_or("The game is over", |_| ["We win", "The rival wins"][winner.index()]);
    named(about, &format!("{verdict}: {why}."))
}
