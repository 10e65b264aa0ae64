//! CSV that a spreadsheet opens without running any of it.

use landgrab_api::{
    Amount, Answer, Appraised, Bundle, Case, Compared, Heading, Opening, SiteWorth, Study, StudyRow, Transcript, Turn,
};

use crate::naming::year;
use crate::words::safe;

/// The table in an answer: a game, a route, openings, sites, cases or a study. `None` for an answer that has none.
pub fn csv(answer: &Answer) -> Option<String> {
    Some(match answer {
        Answer::Solved(solved) => line(&solved.heading, &solved.line),
        Answer::Advice(found) => line(&found.heading, &found.line),
        Answer::Sites(found) => sites(found),
        Answer::Compared(found) => cases(found),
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
    // A price and the cash paid differ only under debt.
    write(&headings[..headings.len() - usize::from(!about.terms.has_debt())], line.unfolded().into_iter().map(cells))
}

fn openings(about: &Heading, openings: &[Opening]) -> String {
    let has_debt = about.terms.has_debt();
    let cells = |(index, opening): (usize, &Opening)| {
        let mut cells = vec![
            (index + 1).to_string(),
            bundle(&opening.buy),
            amount(opening.price),
            optional(about.target.map(|_| opening.winner)),
            optional(about.target.map(|_| opening.proved)),
            optional(about.target.and(opening.within)),
            optional(opening.reply.as_ref().map(bundle)),
        ];
        cells.extend(has_debt.then(|| amount(opening.paid)));
        cells.push(optional(opening.expected.map(amount)));
        cells
    };
    let mut headings = vec!["rank", "buy", "price", "winner", "proved", "within", "reply"];
    headings.extend(has_debt.then_some("paid").into_iter().chain(["expected"]));
    write(&headings, openings.iter().enumerate().map(cells))
}

fn sites(found: &Appraised) -> String {
    let cells = |row: &SiteWorth| {
        vec![
            text(&row.site.id),
            optional(row.site.region.as_deref().map(text)),
            amount(row.site.cost),
            amount(row.site.gain),
            optional(row.site.multiple()),
            optional(row.turn),
            optional(row.turn.and_then(|turn| year(&found.heading, turn))),
            amount(row.loss),
            optional(row.walk_away.map(amount)),
            optional(row.substitute.as_deref().map(text)),
            row.exact.to_string(),
        ]
    };
    let headings =
        ["id", "region", "price", "gain", "multiple", "turn", "year", "loss", "walk_away", "substitute", "exact"];
    write(&headings, found.sites.iter().map(cells))
}

fn cases(found: &Compared) -> String {
    let cells = |Case { scenario, values, advice, .. }: &Case| {
        let mut cells = [scenario].into_iter().chain(values).map(|label| text(label)).collect::<Vec<_>>();
        cells.push(optional(advice.buy.as_ref().map(bundle)));
        cells.extend([advice.price, advice.paid, advice.floor, advice.expected, advice.ceiling].map(amount));
        cells.extend([
            advice.exact.to_string(),
            optional(advice.winner),
            optional(advice.winner.map(|_| advice.proved)),
        ]);
        cells
    };
    let paths = found.varied.iter().map(|key| text(&key.path)).collect::<Vec<_>>();
    let figures = ["buy", "price", "paid", "floor", "expected", "ceiling", "exact", "winner", "proved"];
    let headings = ["scenario"].into_iter().chain(paths.iter().map(String::as_str)).chain(figures).collect::<Vec<_>>();
    write(&headings, found.cases.iter().map(cells))
}

fn optional(cell: Option<impl ToString>) -> String {
    cell.map_or(String::new(), |cell| cell.to_string())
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
