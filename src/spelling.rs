//! The libraries name an option as its field, and name no command. The command's users know flags and commands.

use landgrab::render::Hints;
use landgrab::{Error, ErrorKind};

/// `cost_column` as `--cost-column`, and `decimal` with the value `point` as `--decimal point`.
pub fn flag(option: &str, value: Option<&str>) -> String {
    format!("--{}{}", option.replace('_', "-"), value.map_or(String::new(), |value| format!(" {value}")))
}

/// An error's message, with a cure that names a command where there is one.
pub fn message(error: Error) -> String {
    let help = match error.kind() {
        ErrorKind::FormulaTooLarge => {
            "use a smaller formula, or `landgrab qbf`, which decides one without building its market"
        }
        ErrorKind::Certificate => "`--proof FILE` writes a certificate, with solve, value, budget or advise",
        _ => return error.spelt(flag),
    };
    error.with_help(help).spelt(flag)
}

pub fn hints() -> Hints {
    let mut hints = Hints::default();
    hints.list_all = Some("`--all` lists every one".into());
    hints.settle_race = Some("`solve` says who gets there first".into());
    hints.more_time = Some("`--time-limit none` lets them finish".into());
    hints.prove = Some("`landgrab solve` says who wins with best play".into());
    hints.advise = Some("`landgrab advise` says what is best to buy".into());
    hints
}
