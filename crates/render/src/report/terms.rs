//! Each deal term in force, as a sentence.

use landgrab_api::{Amount, CapRow, Firm, Offer, Report};

use crate::wording::Wording;
use crate::words::{count, digits, safe, share};

/// A longer list ends in a count of the rest.
const MOST_NAMED: usize = 8;

pub fn sentences(words: Wording, report: &Report) -> Vec<String> {
    let terms = &words.about.terms;
    let of_sites = |lead: &str, describe: &dyn Fn(&Offer) -> Option<String>| {
        let named = report.offers.iter().filter_map(|site| Some(format!("{} ({})", safe(&site.id), describe(site)?)));
        list(lead, named.collect())
    };
    let some = |number: usize, lead: &str, noun: &str, rest: &str| {
        (number > 0).then(|| words.say(&format!("{lead} {}{rest}.", count(number as u64, noun))))
    };
    let sentences = [
        of_firm(words, Firm::Us),
        of_firm(words, Firm::Rival),
        of_sites("For sale later", &|site| site.from_turn.map(|turn| words.turn(turn))),
        of_sites("For sale to one firm only", &|site| site.only.map(|firm| name(words, firm))),
        some(terms.unequal_sites, "The rival has its own price or gain for", "site", ""),
        some(terms.third_party_sites, "Others hold", "site", ", which neither firm can buy"),
        some(
            terms.partial_bonuses,
            "Part of the set is enough to earn",
            "bonus",
            ", so both firms may earn the same one",
        ),
        some(terms.reserved_bonuses, "One firm alone may earn", "bonus", ""),
        list("Caps on the sites that a firm may own", report.caps.iter().map(|one| cap(words, one)).collect()),
    ];
    sentences.into_iter().flatten().collect()
}

fn of_firm(words: Wording, firm: Firm) -> Option<String> {
    let (terms, (subject, s, its)) = (&words.about.terms, [("We", "", "our"), ("The rival", "s", "its")][firm.index()]);
    let leverage = Some(terms.leverage[firm.index()]).filter(|&times| times > Amount::ZERO);
    let parts = [
        terms.max_deals[firm.index()].map(|most| format!("buy{s} at most {} a {}", count(most, "site"), words.period)),
        leverage.map(|times| format!("borrow{s} {} times a site's gain toward its price", digits(times))),
        terms.reinvest[firm.index()].map(|part| format!("keep{s} {} of {its} gain as cash", share(part))),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    let (last, others) = parts.split_last()?;
    let and = if others.is_empty() { "" } else { ", and " };
    Some(words.say(&format!("{subject} {}{and}{last}.", others.join(", "))))
}

fn cap(words: Wording, cap: &CapRow) -> String {
    let set = match &cap.name {
        Some(label) => format!("the {} in {}", cap.sites.len(), safe(label)),
        None if cap.sites.len() <= MOST_NAMED => words.bundle(&cap.sites),
        None => format!("a set of {}", cap.sites.len()),
    };
    format!(
        "{} of {set}{}",
        cap.most,
        cap.firm.map_or(String::new(), |firm| format!(", for {} alone", name(words, firm)))
    )
}

fn name(words: Wording, firm: Firm) -> String {
    words.say(["us", "the rival"][firm.index()])
}

fn list(lead: &str, mut items: Vec<String>) -> Option<String> {
    if items.len() > MOST_NAMED + 1 {
        let more = items.split_off(MOST_NAMED).len();
        items.push(format!("and {} more", digits((more as u64).into())));
    }
    (!items.is_empty()).then(|| format!("{lead}: {}.", items.join("; ")))
}
