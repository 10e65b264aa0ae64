//! The suites in benches/suites.

use std::path::Path;

use landgrab_formats::read_eje;
use landgrab_game::{Firm, Game};
use serde::Deserialize;

/// A game, and its winner where that is known.
pub struct Case {
    pub game: Game,
    pub winner: Option<Firm>,
}

/// The cases of a suite such as `market-12`.
pub fn load(name: &str) -> Vec<Case> {
    #[derive(Deserialize)]
    struct Row {
        winner: Option<String>,
        max_passes: Option<u64>,
        instance: String,
    }
    let case = |line: &str| -> Case {
        let row: Row = serde_json::from_str(line).expect("a suite has a case on each line");
        let mut scenario = read_eje(&row.instance).expect("a case is an eje: instance");
        scenario.max_passes = row.max_passes;
        let winner = Firm::BOTH.into_iter().find(|firm| Some(firm.to_string()) == row.winner);
        Case { game: Game::new(scenario).expect("a case is within the limits"), winner }
    };
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/suites/{name}.jsonl"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.lines().map(case).collect()
}

/// The suites named on the command line, or else the `usual` ones.
pub fn chosen(usual: &[&str]) -> Vec<String> {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if named.is_empty() { usual.iter().map(|name| name.to_string()).collect() } else { named }
}
