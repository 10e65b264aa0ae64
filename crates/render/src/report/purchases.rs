//! A game, purchase by purchase.

use askama::Template;
use landgrab_api::{Firm, Transcript, Turn};

use crate::wording::Wording;

#[derive(Template)]
#[template(path = "purchases.html")]
pub struct Purchases<'a> {
    words: Wording<'a>,
    has_debt: bool,
    pub rows: Vec<Purchase>,
}

pub struct Purchase {
    when: String,
    firm: Firm,
    buyer: String,
    sites: String,
    price: String,
    paid: String,
    cash: String,
    gain: String,
}

impl<'a> Purchases<'a> {
    pub fn new(words: Wording<'a>, line: &Transcript) -> Purchases<'a> {
        let purchase = |row: &Turn| Purchase {
            when: words.turn_title(row.round),
            firm: row.firm,
            buyer: words.firm(row.firm),
            sites: words.bundle(&row.buy),
            price: words.cash(row.price),
            paid: words.cash(row.paid),
            cash: words.cash(row.cash),
            gain: words.gain(row.gain, row.firm),
        };
        let rows = line.rows.iter().filter(|row| !row.buy.is_empty()).map(purchase).collect();
        Purchases { words, has_debt: words.about.terms.has_debt(), rows }
    }
}
