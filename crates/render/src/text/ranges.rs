//! Proved ranges in words: gain, cash and time.

use landgrab_api::{Amount, CashRange, Firm, Margin, Planned, Valued};

use crate::naming::named;
use crate::options::Hints;
use crate::text::line;
use crate::words::{action, count, money};

pub fn value(found: &Valued, hints: &Hints) -> String {
    let [lower, upper] = [found.lower, found.upper].map(|amount| money(&found.heading, amount));
    let range = if found.exact {
        format!("We can guarantee a gain of {lower}, and no more. This is proved.")
    } else {
        format!("We can guarantee a gain of {lower}, and the rival can hold us to {upper}. Both ends are proved.")
    };
    let opening = found.opening.as_ref().map_or(String::new(), |sites| {
        format!("The opening that secures {lower}: {}.\n", action(&found.heading, sites, found.price, found.paid))
    });
    let end = if found.heading.horizon.is_some() { " or the horizon is reached" } else { "" };
    let hint = hints.settle_race.as_deref().unwrap_or("the rival may get there first");
    let race = if found.race_is_open { format!("It meets the target, but {hint}.\n") } else { String::new() };
    let meaning = format!("That is our gain when the sites run out{end}, with no target and no pass limit.\n{race}");
    format!("{}\n{opening}{}", named(&found.heading, &range), named(&found.heading, &meaning))
}

/// What cash a firm needs to win, beside what it has.
pub fn cash(found: &CashRange) -> String {
    let (firm, money) = (found.firm, |amount| money(&found.heading, amount));
    let [wins, loses, has] =
        [["We win", "We lose", "We have"], ["The rival wins", "The rival loses", "It has"]][firm.index()];
    let less = ["lose", "loses"][firm.index()];
    let range = match (found.lower, found.upper) {
        (None, _) => format!("{loses} with any cash. This is proved."),
        (_, Some(upper)) if upper == Amount::ZERO => format!("{wins} even with no cash. This is proved."),
        (Some(lower), Some(upper)) if lower == upper => {
            format!("{wins} with cash of {} or more, and {less} with less. This is proved.", money(upper))
        }
        (Some(lower), Some(upper)) if lower == Amount::ZERO => {
            format!("{wins} with cash of {} or more. This is proved; less may be enough.", money(upper))
        }
        (Some(lower), Some(upper)) => format!(
            "{wins} with cash of {} or more, and {less} with less than {}. Both ends are proved.",
            money(upper),
            money(lower)
        ),
        (Some(lower), None) if lower == Amount::ZERO => {
            "No amount of cash was proved to be enough, nor to be too little.".into()
        }
        (Some(lower), None) => format!("{loses} with less than {}. No cash is proved to be enough.", money(lower)),
    };
    let at_least = if found.exact { "" } else { "at least " };
    let standing = match found.margin {
        Some(Margin::Spare(gap)) => format!(": {at_least}{} to spare", money(gap)),
        Some(Margin::Short(gap)) => format!(": {at_least}{} too little", money(gap)),
        None => String::new(),
    };
    named(&found.heading, &format!("{range}\n{has} {}{standing}.\n", money(found.cash)))
}

/// The verdict, then our turns alone, since the rival only passes.
pub fn plan(found: &Planned, width: usize) -> String {
    let ours: Vec<_> = found.line.rows.iter().filter(|row| row.firm == Firm::Us).cloned().collect();
    if ours.is_empty() {
        return plan_verdict(found) + "\n";
    }
    let horizon = found.heading.horizon.filter(|_| found.after_horizon);
    let late = horizon.map(|turns| format!("This route ends after the horizon of {}.\n", count(turns, "turn")));
    let table = line::table_of(Some(&found.heading), &ours, width);
    format!("{}\n{}\n{table}", plan_verdict(found), late.unwrap_or_default())
}

pub fn plan_verdict(found: &Planned) -> String {
    let verdict = match (found.turns, found.lower) {
        (_, None) => "We cannot reach the target, even if the rival never buys. This is proved.".into(),
        (None, Some(lower)) => format!(
            "No route to the target was found before the search stopped. One may exist, but none takes less than {}.",
            count(lower, "turn")
        ),
        (Some(0), _) => "We have already reached the target.".into(),
        (Some(best), Some(lower)) => {
            let proof = if found.exact {
                "No route is faster. This is proved.".into()
            } else {
                format!("A faster route may exist, but none takes less than {}.", count(lower, "turn"))
            };
            format!("If the rival never buys, we reach the target in {}. {proof}", count(best, "turn"))
        }
    };
    named(&found.heading, &verdict)
}
