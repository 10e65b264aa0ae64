//! The user's own words: the firms' names, the word for gain, and calendar years.

use landgrab_api::{Firm, Heading};

use crate::words::safe;

/// A sentence of ours with the rival's name for "the rival", and the scenario's word for "gain".
///
/// It must hold no id or name, which could have those words in it.
pub fn named(about: &Heading, sentence: &str) -> String {
    let mut swaps = Vec::new();
    if let Some(name) = about.firm_names[Firm::Rival.index()].as_deref().map(safe) {
        swaps.extend(["the rival", "The rival"].map(|words| (words, name.to_string())));
    }
    if let Some(label) = about.gain_label.as_deref().map(safe) {
        swaps.extend(["a gain", "gains", "gain"].map(|words| (words, label.to_string())));
        swaps.push(("Gain", capitalised(&label)));
    }
    let (mut said, mut rest) = (String::new(), sentence);
    while !rest.is_empty() {
        let swap = swaps.iter().find_map(|(words, own)| {
            Some((own.as_str(), rest.strip_prefix(words).filter(|after| !after.starts_with(char::is_alphabetic))?))
        });
        let word_ends = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
        let first_ends = rest.chars().next().map_or(0, char::len_utf8);
        let (word, after) = swap.unwrap_or(rest.split_at(word_ends.max(first_ends)));
        said += word;
        rest = after;
    }
    said
}

/// The firm's name, or else `us` or `rival`.
pub fn name(about: &Heading, firm: Firm) -> String {
    about.firm_names[firm.index()].as_deref().map_or(firm.to_string(), |name| safe(name).into_owned())
}

/// The calendar year of a turn, if that of the first is known.
pub fn year(about: &Heading, turn: u64) -> Option<u64> {
    about.start_year?.checked_add(turn.checked_sub(1)?)
}

/// `2029` or `turn 3`.
pub fn turn(about: &Heading, turn: u64) -> String {
    year(about, turn).map_or_else(|| format!("turn {turn}"), |year| year.to_string())
}

/// When the gain that we expect is counted: `by 2031`, `by turn 5`, or with no horizon `in the end`.
pub fn by_the_end(about: &Heading) -> String {
    about.horizon.filter(|&last| last > 0).map_or("in the end".into(), |last| format!("by {}", turn(about, last)))
}

/// `, in k€`, for the caption of a table, if there is a unit.
pub fn in_unit(about: &Heading) -> String {
    about.unit.as_deref().map_or(String::new(), |unit| format!(", in {}", safe(unit)))
}

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

#[cfg(test)]
mod tests {
    use landgrab_api::{LoadOptions, Session, Source};

    use super::*;

    #[test]
    fn whole_words_are_replaced_once() {
        let options = LoadOptions::default().set("rival.name=Net gain Ltd").set("gain_label=profit");
        let about = Session::load(&Source::example("starter"), &options).unwrap().show().heading;
        assert_eq!(
            named(&about, "Gain: a gain of 5 € against the rival's gain, again a bargain."),
            "Profit: profit of 5 € against Net gain Ltd's profit, again a bargain."
        );
    }
}
