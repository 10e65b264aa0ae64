//! The sites that matter most.

use std::slice::from_ref;

use landgrab_api::{Amount, Appraised, SiteWorth};

use crate::link::Link;
use crate::wording::{Round, Wording};
use crate::words::{count, multiple, safe};

const MOST_ROWS: usize = 8;

pub struct KeySites {
    pub introduction: String,
    pub rows: Vec<Row>,
    pub has_substitutes: bool,
}

pub struct Row {
    pub link: Link,
    pub site: String,
    pub price: String,
    pub multiple: String,
    pub when: String,
    pub loss: String,
    pub walk_away: String,
    pub substitute: String,
}

impl KeySites {
    pub fn new(words: Wording, found: &Appraised) -> KeySites {
        let row = |row: &SiteWorth| Row {
            link: words.link(from_ref(&row.site.id)),
            site: safe(&row.site.id).into_owned(),
            price: words.cash(row.site.cost),
            multiple: multiple(&row.site),
            when: row.turn.map_or("Not planned".into(), |turn| words.turn_title(turn)),
            loss: loss(words, row),
            walk_away: walk_away(words, row),
            substitute: safe(row.substitute.as_deref().unwrap_or_default()).into_owned(),
        };
        let missed = || found.sites.iter().filter(|row| row.loss > Amount::ZERO);
        let (all, end) = (count(found.sites.len() as u64, "free site"), words.by_the_end());
        let meaning = format!("The loss is how much lower our gain is {end} if we may never buy the site.");
        let scope = match missed().count() {
            0 => format!("No one site would be missed, of {all}: we do as well without it."),
            1..=MOST_ROWS => format!("{meaning} Of {all}, no other has a loss."),
            _ => format!("{meaning} Of {all}, these have the greatest."),
        };
        let basis = match (found.exact, missed().next()) {
            (true, None) => "This is proved.",
            (true, Some(_)) => "Losses and walk-away prices are proved.",
            (false, Some(_)) => "The sign ≈ marks an estimate.",
            (false, None) => "This is an estimate.",
        };
        KeySites {
            has_substitutes: missed().take(MOST_ROWS).any(|row| row.substitute.is_some()),
            introduction: words.say(&format!("{scope} {basis}")),
            rows: missed().take(MOST_ROWS).map(row).collect(),
        }
    }
}

pub fn loss(words: Wording, row: &SiteWorth) -> String {
    marked(row, words.cash(row.loss))
}

pub fn walk_away(words: Wording, row: &SiteWorth) -> String {
    let none = if row.site.from_turn.is_some() { "Not on sale yet" } else { "None" };
    row.walk_away.map_or(none.into(), |price| marked(row, words.money(price, Round::Down)))
}

fn marked(row: &SiteWorth, figure: String) -> String {
    if row.exact { figure } else { format!("≈{figure}") }
}
