//! The libraries name an option as its field, in backticks. The command's users know it as a flag.

/// The fields that a flag of the same name sets.
const OPTIONS: [&str; 16] = [
    "id_column",
    "cost_column",
    "gain_column",
    "region_column",
    "owner_column",
    "us_name",
    "rival_name",
    "sheet",
    "decimal",
    "multiple",
    "region_bonus",
    "skip_incomplete",
    "encoding",
    "unit",
    "trust_units",
    "period",
];

/// `message` with `` `cost_column` `` as `--cost-column`, and `` `decimal = point` `` as `--decimal point`.
/// Anything else in backticks stays as it is.
pub fn as_flags(message: impl std::fmt::Display) -> String {
    let message = message.to_string();
    let (mut spelt, mut rest) = (String::new(), message.as_str());
    while let Some((before, after)) = rest.split_once('`') {
        spelt.push_str(before);
        let (text, next) = after
            .split_once('`')
            .and_then(|(inside, next)| Some((flag(inside)?, next)))
            .unwrap_or(("`".to_owned(), after));
        spelt.push_str(&text);
        rest = next;
    }
    spelt + rest
}

fn flag(option: &str) -> Option<String> {
    let (name, value) = option.split_once(" =").unwrap_or((option, ""));
    OPTIONS.contains(&name).then(|| format!("--{}{value}", name.replace('_', "-")))
}

#[cfg(test)]
mod tests {
    use super::as_flags;

    #[test]
    fn respells_only_known_options() {
        assert_eq!(as_flags("give `decimal = point` or `us_name`"), "give --decimal point or --us-name");
        assert_eq!(as_flags("\"O`Hare\" needs `sheet`; see `solve`"), "\"O`Hare\" needs --sheet; see `solve`");
    }
}
