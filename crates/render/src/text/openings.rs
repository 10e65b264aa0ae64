//! The mover's bundles, best first.

use landgrab_api::{Firm, Opening, Ranked};

use crate::naming::{by_the_end, in_unit, named};
use crate::options::{Hints, TextOptions};
use crate::table::{Align, filled_table};
use crate::text::line;
use crate::wording::{Round, figure};
use crate::words::{bundle, count, digits};

pub fn describe(found: &Ranked, options: &TextOptions) -> String {
    if let Some(outcome) = found.outcome {
        return line::over(&found.heading, outcome, &found.standing) + "\n";
    }
    let about = &found.heading;
    let cells = |(index, opening): (usize, &Opening)| {
        let result = match (opening.winner, opening.within) {
            (Firm::Us, Some(turns)) => format!("we win within {}", count(turns, "turn")),
            (Firm::Us, None) => "we win".into(),
            (Firm::Rival, _) => "the rival wins".into(),
        };
        let verdict = [named(about, &result), if opening.proved { "proved" } else { "estimate" }.into()];
        let [result, basis] = about.target.map_or(Default::default(), |_| verdict);
        vec![
            (index + 1).to_string(),
            result,
            basis,
            opening.expected.map_or(String::new(), |gain| figure(gain, Round::Nearest)),
            if found.heading.terms.has_debt() { digits(opening.price) } else { String::new() },
            digits(opening.paid),
            bundle(&opening.buy),
            opening.reply.as_ref().map_or("(the game is over)".into(), bundle),
        ]
    };
    let (left, right) = (Align::Left, Align::Right);
    let columns = [
        ("#", right),
        ("Result", left),
        ("Basis", left),
        ("Expected", right),
        ("Price", right),
        ("Pays", right),
        ("Buys", left),
        ("Best reply", left),
    ];
    let rows: Vec<_> = found.openings.iter().enumerate().map(cells).collect();
    let whose = named(about, ["Our", "The rival's"][found.standing.mover.index()]);
    let meaning =
        format!("{} {}{}.", named(about, "Expected is an estimate of our gain"), by_the_end(about), in_unit(about));
    let (table, coverage) = (filled_table(&columns, &rows, options.width), coverage(found, &options.hints));
    format!("{whose} openings, best first:\n{table}\n{meaning}\n{coverage}\n")
}

/// How much of the choice the list shows.
pub fn coverage(found: &Ranked, hints: &Hints) -> String {
    let (listed, ranked) = (found.openings.len(), count(found.considered as u64, "bundle"));
    let hint = hints.list_all.as_ref().map_or(String::new(), |hint| format!("; {hint}"));
    match (found.complete, found.considered_all) {
        (true, _) => "Every legal bundle is listed.".into(),
        (false, true) => format!("These are the best {listed} of all {ranked}{hint}."),
        (false, false) => format!(
            "There are too many bundles to rank them all: these are the best {listed} of {ranked} that looked promising."
        ),
    }
}
