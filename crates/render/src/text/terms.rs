//! A scenario's deal terms and labels, in a few lines under its heading.

use landgrab_api::{Amount, Firm, Heading};

use crate::naming::named;
use crate::words::{count, digits, money, safe, share};

/// Empty for a scenario that has none.
pub fn lines(about: &Heading) -> String {
    let terms = &about.terms;
    let of_firm = |firm: Firm| {
        let leverage = Some(terms.leverage[firm.index()]).filter(|&times| times > Amount::ZERO);
        let target = terms.rival_target.filter(|_| firm == Firm::Rival);
        [
            terms.max_deals[firm.index()].map(|most| format!("at most {} a turn", count(most, "deal"))),
            leverage.map(|times| format!("debt of {} times gain", digits(times))),
            terms.reinvest[firm.index()].map(|part| format!("{} of gain reinvested", share(part))),
            target.map(|target| format!("a target of {}", money(about, target))),
        ]
    };
    let some = |number: usize, noun: &str, rest: &str| (number > 0).then(|| count(number as u64, noun) + rest);
    let sites = [
        some(terms.late_sites, "site", " on sale later"),
        some(terms.reserved_sites, "site", " for one firm only"),
        some(terms.unequal_sites, "site", " with the rival's own figures"),
        some(terms.third_party_sites, "site", " held by others"),
    ];
    let sets = [
        some(terms.partial_bonuses, "bonus", " for part of a set"),
        some(terms.reserved_bonuses, "bonus", " for one firm only"),
        some(terms.caps, "cap", ""),
    ];
    let labels = [
        about.gain_label.as_ref().map(|label| format!("gain is {}", safe(label))),
        about.start_year.map(|year| format!("turn 1 is in {year}")),
    ];
    let ours = about.firm_names[0].as_ref().map_or("Our terms".into(), |name| format!("Our terms ({})", safe(name)));
    [
        line(&ours, of_firm(Firm::Us).map(|term| Some(named(about, &term?)))),
        named(about, &line("The rival's terms", of_firm(Firm::Rival))),
        named(about, &line("Sites", sites)),
        line("Sets", sets),
        line("Labels", labels),
    ]
    .concat()
}

fn line(title: &str, parts: impl IntoIterator<Item = Option<String>>) -> String {
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    if parts.is_empty() { String::new() } else { format!("{title}: {}.\n", parts.join(", ")) }
}
