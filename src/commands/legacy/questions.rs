//! The settings from the console, in the order in which the thesis's program asks for them.

use super::settings::{Input, Settings};
use crate::args::LimitArgs;
use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::stderr;

/// A prompt, and what an empty answer means.
type Question = (&'static str, &'static str);

const SETTINGS: [(&str, &[Question]); 5] = [
    ("estrategia", &[("Estrategia: keep to a formula's restricted strategy, y or n", "n")]),
    ("modo", &[("Modo: s to simulate, m for two people, a to play J2 against the machine", "s")]),
    ("heuristica", &[("Heurística J1, 1 to 5", "5"), ("Heurística J2, 1 to 5", "5")]),
    ("profundidad", &[("Profundidad J1, 1 to 9, or 0 for no limit", "0"), ("Profundidad J2, likewise", "0")]),
    ("pases", &[("Pases: the pass in a row on which a firm loses", "2")]),
];

const MARKET: [Question; 5] = [
    ("T: the sites, as (a, 1, 2) (b, 1.5, 2)", ""),
    ("M: the bonuses, as (0.5, a, b)", ""),
    ("dini1: the cash of J1", ""),
    ("dini2: the cash of J2", ""),
    ("o: the target", ""),
];
const FORMULA: [Question; 2] = [("Prefijo: the variables, as x1 x2", ""), ("Matriz: as (x1 ^ x2) v (!x2)", "")];
const TESTING: [Question; 2] = [("How many markets", "2"), ("How many formulas", "2")];

/// Asks for each setting until it gets one that it can use.
pub fn ask(limits: &LimitArgs) -> Result<(Settings, Input)> {
    let (mut console, mut settings) = (Console::open(limits.limits().stop)?, Settings::default());
    stderr::note("An empty answer takes the value in brackets.");
    for (name, questions) in SETTINGS {
        while !is_taken(&mut settings, &format!("{name}:{}", answers(&mut console, questions)?)) {}
    }
    loop {
        let kind = answers(&mut console, &[("Entrada: eje, tqbf or testing, or a whole instance", "eje")])?;
        let word = match kind.to_lowercase().as_str() {
            "eje" => format!("eje:{}", answers(&mut console, &MARKET)?),
            "tqbf" => format!("tqbf:{}", answers(&mut console, &FORMULA)?),
            "testing" => format!("testing:{}", answers(&mut console, &TESTING)?),
            _ => kind,
        };
        if is_taken(&mut settings, &word) && settings.input.is_some() {
            return settings.finish();
        }
    }
}

fn is_taken(settings: &mut Settings, word: &str) -> bool {
    settings.take(word).map_err(Failure::report).is_ok()
}

/// The answers, joined as the parts of one value.
fn answers(console: &mut Console, questions: &[Question]) -> Result<String> {
    let answer = |&(prompt, default): &Question| -> Result<String> {
        let prompt = if default.is_empty() { format!("{prompt}> ") } else { format!("{prompt} [{default}]> ") };
        let typed = console.ask(&prompt, Vec::new()).ok_or_else(|| {
            Failure::new("the questions were left unanswered\nhelp: `landgrab legacy --help` lists them as arguments")
        })?;
        Ok(if typed.is_empty() { default.into() } else { typed })
    };
    Ok(questions.iter().map(answer).collect::<Result<Vec<_>>>()?.join(":"))
}
