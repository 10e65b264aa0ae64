//! The top of the page: the one recommendation, as a table of deals.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::slice::from_ref;

use landgrab_api::{Amount, Offer, Report};

use crate::link::Link;
use crate::report::sites::walk_away;
use crate::wording::Wording;
use crate::words::{count, multiple, safe};

/// With more deals than this, the table would push all else off the first pages.
const MOST_DEALS: usize = 25;

pub struct Recommendation {
    pub label: String,
    pub headline: String,
    pub detail: String,
    pub deals: Vec<Deal>,
    pub has_regions: bool,
    /// What the bonuses that they earn add, if anything.
    pub bonuses: Option<String>,
    /// The price, the cash paid and the gain of them all, if there is more than one row.
    pub total: Option<[String; 3]>,
    pub remarks: String,
}

pub struct Deal {
    pub link: Link,
    pub site: String,
    pub region: String,
    pub price: String,
    pub paid: String,
    pub gain: String,
    pub multiple: String,
    pub walk_away: String,
}

impl Recommendation {
    pub fn new(words: Wording, report: &Report) -> Recommendation {
        let advice = &report.advice;
        let worth = report.sites.sites.iter().map(|row| (&row.site.id, row)).collect::<HashMap<_, _>>();
        let deal = |site: &Offer| Deal {
            link: words.link(from_ref(&site.id)),
            site: safe(&site.id).into_owned(),
            region: safe(site.region.as_deref().unwrap_or_default()).into_owned(),
            price: words.cash(site.cost),
            paid: words.cash(site.outlay[0]),
            gain: words.cash(site.gain),
            multiple: multiple(site),
            walk_away: worth.get(&site.id).map_or(String::new(), |row| walk_away(words, row)),
        };
        let rows = || advice.deals.iter().filter_map(|site| worth.get(&site.id));
        let mut listed = Vec::from_iter(&advice.deals);
        if listed.len() > MOST_DEALS {
            listed.sort_by_key(|site| Reverse(site.cost));
        }
        let more = advice.deals.len().saturating_sub(MOST_DEALS) as u64;
        let remarks = [
            (more > 0).then(|| {
                format!("The total includes {}; the list of purchases below has them all.", count(more, "smaller deal"))
            }),
            Some("The walk-away price is the most that a site is worth paying for now.".into()),
            rows().any(|row| !row.exact).then(|| "The sign ≈ marks an estimate.".into()),
            (advice.winner.is_some() && rows().any(|row| row.walk_away < Some(row.site.cost)))
                .then(|| "It leaves the target aside, so a site that helps us to win may cost more.".into()),
        ];
        let bonuses = Some(advice.added_bonuses()).filter(|&gain| gain > Amount::ZERO);
        let (headline, detail) = lead(words, report);
        Recommendation {
            label: match words.year(advice.line.start.turns[0].saturating_add(1)) {
                Some(year) => format!("Recommendation for {year}"),
                None => "Recommendation".into(),
            },
            headline: words.say(&headline),
            detail: words.say(&detail),
            deals: listed.into_iter().take(MOST_DEALS).map(deal).collect(),
            has_regions: advice.deals.iter().any(|site| site.region.is_some()),
            bonuses: bonuses.map(|gain| words.cash(gain)),
            total: (advice.deals.len() > 1 || bonuses.is_some())
                .then(|| [advice.price, advice.paid, advice.added_gain].map(|amount| words.cash(amount))),
            remarks: remarks.into_iter().flatten().collect::<Vec<_>>().join(" "),
        }
    }
}

/// The headline, and a sentence under it.
pub fn lead(words: Wording, report: &Report) -> (String, String) {
    let (advice, period) = (&report.advice, words.period);
    let (start, price, paid) = (&advice.line.start, words.cash(advice.price), words.cash(advice.paid));
    let (cash, today) = (words.cash(start.cash[0]), words.cash(start.gain[0]));
    match &advice.buy {
        None if advice.line.turns == 0 => {
            ("The game is over.".into(), format!("We have a gain of {today} a {period}."))
        }
        None => (
            "The rival moves first.".into(),
            "What we buy depends on what it does. These are its likeliest moves, and our answer to each.".into(),
        ),
        Some(sites) if sites.is_empty() => {
            ("Buy nothing yet.".into(), format!("Our cash of {cash} is kept for a later {period}."))
        }
        Some(sites) => {
            let debt = if advice.price == advice.paid { "" } else { ", and borrow the rest" };
            let after = words.cash(start.gain[0].checked_add(advice.added_gain).unwrap_or(advice.added_gain));
            (
                format!("Buy {} for {price}.", count(sites.len() as u64, "site")),
                format!(
                    "We pay {paid} of our {cash} in cash{debt}. That takes our gain from {today} to {after} a {period}."
                ),
            )
        }
    }
}

pub struct Answer {
    pub rival: String,
    pub ours: String,
    pub expected: String,
}

pub fn playbook(words: Wording, report: &Report) -> Vec<Answer> {
    let answers = report.advice.playbook.iter().map(|reply| Answer {
        rival: words.bundle(&reply.rival),
        ours: reply.ours.as_ref().map_or("The game is over".into(), |ours| words.bundle(ours)),
        expected: words.estimate(reply.expected),
    });
    answers.collect()
}
