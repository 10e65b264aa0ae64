//! The library names an option as its field, and names no command. Python's users know keywords and functions.

use landgrab::render::Hints;
use landgrab::{Note, NoteKind};

/// Each note's text, after whether it is a warning.
pub type Notes = Vec<(bool, String)>;

pub fn spelt(notes: &[Note]) -> Notes {
    notes.iter().map(|note| (note.kind == NoteKind::Warning, note.spelt(keyword))).collect()
}

/// An option as it is written in a call: `depth=3`, `decimal="point"` or `cash=AMOUNT`.
pub fn keyword(name: &str, value: Option<&str>) -> String {
    let is_bare = |value: &str| {
        value.starts_with('"')
            || value.parse::<f64>().is_ok()
            || value.len() > 1 && value.bytes().all(|byte| byte.is_ascii_uppercase())
    };
    match value {
        None if ["skip_incomplete", "trust_units"].contains(&name) => format!("{name}=True"),
        None => name.into(),
        Some(value) if is_bare(value) => format!("{name}={value}"),
        Some(value) => format!("{name}={value:?}"),
    }
}

pub fn hints() -> Hints {
    let mut hints = Hints::default();
    hints.list_all = Some("top=None lists every one".into());
    hints.settle_race = Some("landgrab.solve says who gets there first".into());
    hints.more_time = Some("time_limit=None lets them finish".into());
    hints.prove = Some("landgrab.solve says who wins with best play".into());
    hints.advise = Some("landgrab.advise says what is best to buy".into());
    hints
}
