//! The advice for several cases, side by side.

use landgrab_api::{Advised, Case, Compared, Firm};

use crate::naming::named;
use crate::table::Align::{Left, Right};
use crate::table::{filled_table, paragraph, table};
use crate::wording::{Round, figure};
use crate::words::{bundle, change_from, safe};

pub fn describe(found: &Compared, width: usize) -> String {
    let Some(first) = found.cases.first().map(|case| &case.advice) else { return "There are no cases.\n".into() };
    let about = &first.heading;
    let headings = || found.cases.iter().map(|case| &case.advice.heading);
    let is_one_unit = headings().all(|other| other.unit == about.unit);
    let cells = |(index, case): (usize, &Case)| {
        let (advice, unless) = (&case.advice, |hide: bool, cell: String| if hide { String::new() } else { cell });
        let labels = [unless(found.scenarios.len() == 1 && !found.varied.is_empty(), case.scenario.clone())];
        let figures = [
            expected(advice),
            unless(is_one_unit, advice.heading.unit.clone().unwrap_or_default()),
            unless(index == 0 || !is_one_unit, change_from(first.expected, advice.expected)),
            unless(advice.exact, figure(advice.floor, Round::Down)),
            unless(advice.exact, figure(advice.ceiling, Round::Up)),
            result(advice).into(),
            match &advice.buy {
                Some(sites) => bundle(sites),
                None if advice.line.turns == 0 => "(the game is over)".into(),
                None => "(not our turn)".into(),
            },
        ];
        labels.into_iter().chain(case.values.iter().cloned()).chain(figures).collect()
    };
    let keys = found.varied.iter().map(|key| (key.path.as_str(), Left));
    let figures = [
        ("Expected", Right),
        ("Unit", Left),
        ("Change", Right),
        ("Floor", Right),
        ("Ceiling", Right),
        ("Target", Left),
        ("Buy now", Left),
    ];
    let columns = [("Scenario", Left)].into_iter().chain(keys).chain(figures).collect::<Vec<_>>();
    let cases = filled_table(&columns, &found.cases.iter().enumerate().map(cells).collect::<Vec<_>>(), width);
    let unit =
        about.unit.as_deref().filter(|_| is_one_unit).map_or(String::new(), |unit| format!(", in {}", safe(unit)));
    let is_one_word = headings().all(|other| other.gain_label == about.gain_label);
    let gain = if is_one_word { named(about, "gain") } else { "gain".into() };
    let basis = match found.cases.iter().all(|case| case.advice.exact) {
        true => "Every figure is proved.",
        false => "A ~ marks an estimate, and a small change between two may be noise. Floors and ceilings are proved.",
    };
    let meaning = format!("Expected is our {gain} at the end{unit}, and Change is from the first case. {basis}");
    format!("{}{cases}\n{}", grid(found, &gain, width).unwrap_or_default(), paragraph(&meaning, width))
}

fn expected(advice: &Advised) -> String {
    format!("{}{}", if advice.exact { "" } else { "~" }, figure(advice.expected, Round::Nearest))
}

fn result(advice: &Advised) -> &'static str {
    match (advice.winner, advice.proved) {
        (None, _) => "",
        (Some(Firm::Us), true) => "we win",
        (Some(Firm::Us), false) => "likely win",
        (Some(Firm::Rival), true) => "we lose",
        (Some(Firm::Rival), false) => "likely loss",
    }
}

/// The expected gains of one scenario in which two keys are varied.
fn grid(found: &Compared, gain: &str, width: usize) -> Option<String> {
    let ([_], [down, across]) = (&found.scenarios[..], &found.varied[..]) else { return None };
    let row = |(value, cases): (&String, &[Case])| {
        [value.clone()].into_iter().chain(cases.iter().map(|case| expected(&case.advice))).collect()
    };
    let rows = down.values.iter().zip(found.cases.chunks(across.values.len().max(1))).map(row).collect::<Vec<_>>();
    let values = across.values.iter().map(|value| (value.as_str(), Right));
    let columns = [(down.path.as_str(), Left)].into_iter().chain(values).collect::<Vec<_>>();
    Some(format!("Our expected {gain}, with {} across:\n{}\n", safe(&across.path), table(&columns, &rows, width)))
}
