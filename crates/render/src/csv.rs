//! CSV that a spreadsheet opens without running any of it.

use landgrab_api::{Amount, Answer, Bundle, Heading, Opening, Study, StudyRow, Transcript, Turn};

use crate::words::safe;

/// The table in an answer: a game, a route, openings or a study. `None` for an answer that has none.
pub fn csv(answer: &Answer) -> Option<String> {
    Some(match answer {
        Answer::Solved(solved) => line(&solved.heading, &solved.line),
        Answer::Plan(plan) => line(&plan.heading, &plan.line),
        Answer::Played(played) => line(&played.heading, &played.line),
        Answer::Openings(ranked) => openings(&ranked.heading, &ranked.openings),
        Answer::Study(results) => study(results),
        _ => return None,
    })
}

fn line(about: &Heading, line: &Transcript) -> String {
    let cells = |turn: Turn| {
        let [paid, cash, gain] = [turn.paid, turn.cash, turn.gain].map(amount);
        vec![
            turn.round.to_string(),
            turn.firm.to_string(),
            bundle(&turn.buy),
            paid,
            cash,
            gain,
            turn.repeat.to_string(),
            amount(turn.price),
        ]
    };
    let headings = ["turn", "firm", "buy", "paid", "cash", "gain", "repeat", "price"];
    write(last_if_debt(about, &headings), line.unfolded().into_iter().map(cells))
}

fn openings(about: &Heading, openings: &[Opening]) -> String {
    let cells = |(index, opening): (usize, &Opening)| {
        vec![
            (index + 1).to_string(),
            bundle(&opening.buy),
            amount(opening.price),
            opening.winner.to_string(),
            opening.proved.to_string(),
            opening.within.map_or(String::new(), |turns| turns.to_string()),
            opening.reply.as_ref().map_or(String::new(), bundle),
            amount(opening.paid),
        ]
    };
    let headings = ["rank", "buy", "price", "winner", "proved", "within", "reply", "paid"];
    write(last_if_debt(about, &headings), openings.iter().enumerate().map(cells))
}

/// The last column tells a price from the cash paid, which differ only under debt.
fn last_if_debt<'a>(about: &Heading, headings: &'a [&'a str]) -> &'a [&'a str] {
    &headings[..headings.len() - usize::from(!about.terms.has_debt())]
}

fn study(study: &Study) -> String {
    let [group, hits] = study.kind.headings();
    let headings = ["kind", "player", group, "games", hits, "percent", "seconds"];
    let width = headings.len() - usize::from(!study.times);
    let cells = |row: StudyRow| {
        let [percent, seconds] =
            [row.percent, row.seconds].map(|number| number.map_or(String::new(), |n| n.to_string()));
        let [games, hits] = [row.score.games, row.score.hits].map(|count| count.to_string());
        [text(&row.cohort), row.player, row.group, games, hits, percent, seconds].to_vec()
    };
    write(&headings[..width], study.rows().into_iter().map(cells))
}

fn bundle(sites: &Bundle) -> String {
    text(&sites.to_string())
}

/// A cell for a user's text. An apostrophe keeps what looks like a formula from being one.
fn text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, safe(text))
}

/// A cell for an amount: its exact digits, or 12 decimals of a fraction, which a spreadsheet would
/// take for a date.
fn amount(amount: Amount) -> String {
    if amount.is_decimal() { amount } else { amount.rounded(12).unwrap_or(amount) }.to_string()
}

/// A row's cells past the last heading are left out.
fn write(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let width = headings.len();
    let (mut writer, headings) = (csv::Writer::from_writer(Vec::new()), headings.iter().map(|&name| name.into()));
    for row in [headings.collect()].into_iter().chain(rows) {
        writer.write_record(&row[..width]).expect("memory takes any bytes");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any bytes")).expect("every cell is text")
}
