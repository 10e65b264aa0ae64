//! A game that is being played.

use askama::Template;
use landgrab_api::{Firm, Transcript};

use crate::figures::chart::Chart;
use crate::report::purchases::Purchases;
use crate::text::line::ending;
use crate::wording::Wording;
use crate::words::count;

/// A larger purchase is listed only in the table.
const MOST_NAMED: usize = 8;

#[derive(Template)]
#[template(path = "game.html")]
struct Game<'a> {
    words: Wording<'a>,
    /// Each firm with its name, cash and gain.
    firms: [(Firm, String, String, String); 2],
    /// The winner, and how the game ended.
    ending: Option<(Firm, String)>,
    /// The last two turns, which may be passes.
    latest: Vec<String>,
    chart: Chart,
    purchases: Purchases<'a>,
}

pub fn html(words: Wording, line: &Transcript) -> String {
    let standing =
        |firm: Firm| (firm, words.firm(firm), words.cash(line.end.cash[firm.index()]), words.gain_of(&line.end, firm));
    let latest = line.rows[line.rows.len().saturating_sub(2)..].iter().map(|row| {
        let when = words.turn_title(row.round.saturating_add(row.repeat.saturating_sub(1)));
        let what = match row.buy.len() {
            0 => "passed".into(),
            1..=MOST_NAMED => format!("bought {}", words.bundle(&row.buy)),
            sites => format!("bought {} for {}", count(sites as u64, "site"), words.cash(row.price)),
        };
        format!("{when}, {}: {what}.", words.firm(row.firm))
    });
    let game = Game {
        words,
        firms: Firm::BOTH.map(standing),
        ending: line.outcome.map(|outcome| outcome.winner).zip(ending(words.about, line)),
        latest: latest.collect(),
        chart: Chart::new(words, line),
        purchases: Purchases::new(words, line),
    };
    game.to_string()
}
