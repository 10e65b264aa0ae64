//! A game turn by turn, and why it ended.

use landgrab_game::{Amount, Ending, Firm, Game, Line, Outcome, Position, SiteSet, Step};

use super::csv;
use super::table::{self, Align};
use super::text;
use crate::failure::Result;

/// JSON and CSV list every turn of a line up to this long.
pub const MAX_UNFOLDED_TURNS: u64 = 100_000;

/// A turn, or one firm's passes in a run of rounds in which both pass.
pub struct Row {
    /// Which of the firm's own turns this is, counted from 1; the first, if it repeats.
    pub round: u64,
    pub firm: Firm,
    pub buy: SiteSet,
    pub paid: Amount,
    /// The firm's cash afterwards: what it can spend on its next turn.
    pub cash: Amount,
    pub gain: Amount,
    /// How many of the firm's turns the row stands for.
    pub repeat: u64,
}

/// The turns of `line`. With `fold`, a run of rounds in which both firms pass is two rows.
pub fn rows(game: &Game, start: &Position, line: &Line, fold: bool) -> Vec<Row> {
    let row = |firm: Firm, buy: SiteSet, after: &Position, repeat: u64| Row {
        round: after.turns(firm) - (repeat - 1),
        firm,
        paid: game.amount(game.price(&buy)),
        buy,
        cash: game.amount(after.cash(firm)),
        gain: game.amount(after.gain(firm)),
        repeat,
    };
    let (mut rows, mut position) = (Vec::new(), start.clone());
    for step in line.steps() {
        let mover: Firm = position.mover();
        match *step {
            Step::Buy(ref bundle) => {
                position = game.after(&position, bundle);
                rows.push(row(mover, bundle.clone(), &position, 1));
            }
            Step::Passes(mut turns) => {
                if fold && turns >= 4 {
                    position = game.after_passes(&position, turns - turns % 2);
                    rows.extend([mover, mover.other()].map(|firm| row(firm, SiteSet::new(), &position, turns / 2)));
                    turns %= 2;
                }
                for _ in 0..turns {
                    let firm: Firm = position.mover();
                    position = game.after_passes(&position, 1);
                    rows.push(row(firm, SiteSet::new(), &position, 1));
                }
            }
        }
    }
    rows
}

/// The line as a table of purchases, cash and gain. Empty if the line is.
pub fn table(game: &Game, start: &Position, line: &Line) -> String {
    table_of(game, &rows(game, start, line, true))
}

/// Some of a line's rows as a table.
pub fn table_of(game: &Game, rows: &[Row]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let amounts = || rows.iter().flat_map(|row| [row.paid, row.cash, row.gain]);
    let decimals: u32 = decimals(amounts());
    let cells = |row: &Row| -> Vec<String> {
        let (round, buys) = match row.repeat {
            1 => (row.round.to_string(), text::bundle(game, &row.buy)),
            times => (format!("{}-{}", row.round, row.round + (times - 1)), format!("pass, {times} times")),
        };
        let paid: String = if row.buy.is_empty() { String::new() } else { fixed(row.paid, decimals) };
        vec![round, row.firm.to_string(), paid, fixed(row.cash, decimals), fixed(row.gain, decimals), buys]
    };
    let (left, right) = (Align::Left, Align::Right);
    let columns = [("Turn", right), ("Firm", left), ("Pays", right), ("Cash", right), ("Gain", right), ("Buys", left)];
    let unit: String = game.scenario().unit.as_ref().map_or(String::new(), |unit| format!(", in {}", text::safe(unit)));
    let is_exact: bool = amounts().all(|amount| amount.rounded(decimals) == Some(amount));
    let rounding: &str = if is_exact { "" } else { ", rounded" };
    let table: String = table::table(&columns, &rows.iter().map(cells).collect::<Vec<_>>());
    format!("{table}Cash and gain are the firm's after its turn{unit}{rounding}.\n")
}

/// The fewest decimals that are exact, or else two, or enough for three digits of the smallest amount.
/// Thousands need none.
fn decimals(amounts: impl Iterator<Item = Amount> + Clone) -> u32 {
    let smallest: f64 = amounts.clone().filter(|&amount| amount > Amount::ZERO).min().map_or(1.0, Amount::to_f64);
    let most = if smallest >= 1000.0 { 0 } else { (2.0 - smallest.log10().floor()).max(2.0) as u32 };
    (0..most).find(|&places| amounts.clone().all(|amount| amount.rounded(places) == Some(amount))).unwrap_or(most)
}

/// An amount with exactly this many decimals, so that a column lines up.
fn fixed(amount: Amount, decimals: u32) -> String {
    let digits: String = text::digits(amount.rounded(decimals).unwrap_or(amount));
    let (whole, part) = digits.split_once('.').unwrap_or((&digits, ""));
    if decimals == 0 || whole.contains('/') { digits } else { format!("{whole}.{part:0<0$}", decimals as usize) }
}

/// Prints the line as CSV, a turn in each row.
pub fn print_csv(game: &Game, start: &Position, line: &Line) -> Result<()> {
    let cells = |row: Row| -> Vec<String> {
        let [paid, cash, gain] = [row.paid, row.cash, row.gain].map(csv::amount);
        let buy: String = csv::text(&text::bundle(game, &row.buy));
        vec![row.round.to_string(), row.firm.to_string(), buy, paid, cash, gain, row.repeat.to_string()]
    };
    let rows: Vec<Row> = rows(game, start, line, line.turns() > MAX_UNFOLDED_TURNS);
    csv::print(&["turn", "firm", "buy", "paid", "cash", "gain", "repeat"], rows.into_iter().map(cells))
}

/// A sentence on who has won at `end` and why, if the game that was played from `start` is over.
pub fn ending(game: &Game, start: &Position, end: &Position) -> Option<String> {
    let Outcome { winner, ending, .. } = game.outcome_since(start, end)?;
    let gain = |firm: Firm| text::money(game, game.amount(end.gain(firm)));
    let target: String = text::money(game, game.scenario().target);
    let short: String = format!("our gain, {}, is short of the target of {target}", gain(Firm::Us));
    let why: String = match ending {
        Ending::Target => {
            format!("{} gain, {}, has reached the target of {target}", ["our", "its"][winner.index()], gain(winner))
        }
        Ending::Passes => format!(
            "{} passed {} in a row, which is over the limit of {}. That is a forfeit: {short}",
            ["the rival has", "we have"][winner.index()],
            text::count(end.passes(winner.other()), "turn"),
            game.scenario().max_passes.unwrap_or_default(),
        ),
        Ending::SoldOut => format!("no site is left, and {short}"),
        Ending::Horizon => format!("at the horizon of {}, {short}", text::count(end.turns(Firm::Us), "turn")),
        Ending::Stalemate => format!("in a stalemate, with no income for either firm and both passing, {short}"),
        other => format!("the game has ended by {other}"),
    };
    Some(format!("{}: {why}.", ["We win", "The rival wins"][winner.index()]))
}
