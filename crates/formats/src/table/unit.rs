//! What stands around a number or after a column's name: a currency, a scale, a period, `%`.

use super::words::{Terms, fold};

const CURRENCIES: [(&str, Terms); 14] = [
    ("€", Terms("eur|euro|euros")),
    ("$", Terms("usd|dollar|dollars|dolar|dolares")),
    ("£", Terms("gbp|pounds|libras")),
    ("¥", Terms("jpy|yen")),
    ("₹", Terms("inr|rs")),
    ("CHF", Terms("chf")),
    ("CAD", Terms("cad")),
    ("AUD", Terms("aud")),
    ("MXN", Terms("mxn")),
    ("BRL", Terms("brl")),
    ("CNY", Terms("cny|rmb")),
    ("PLN", Terms("pln|zł")),
    ("kr", Terms("kr")),
    ("pesos", Terms("pesos")),
];
const OTHER_CODES: [&str; 14] =
    ["ARS", "CLP", "COP", "PEN", "UYU", "SEK", "NOK", "DKK", "CZK", "NZD", "SGD", "HKD", "ZAR", "AED"];
/// Signs of more than one letter, with the word that each stands for.
const SIGNS: [(&str, &str); 12] = [
    ("us$", "usd"),
    ("ca$", "cad"),
    ("c$", "cad"),
    ("au$", "aud"),
    ("a$", "aud"),
    ("mx$", "mxn"),
    ("r$", "brl"),
    ("$", "usd"),
    ("€", "eur"),
    ("£", "gbp"),
    ("¥", "jpy"),
    ("₹", "inr"),
];
const SCALES: [(u32, Terms); 3] = [
    (9, Terms("mil millones|miles de millones|billions|billion|bn|b")),
    (6, Terms("millions|million|millones|millon|mill|mln|mio|mn|mm|m")),
    (3, Terms("thousands|thousand|miles|000s|000|k")),
];
/// Scales written against a currency's code, as in `kEUR` and `USDm`.
const JOINED: [(&str, &str); 8] = [
    ("keur", "k eur"),
    ("meur", "m eur"),
    ("eurk", "k eur"),
    ("eurm", "m eur"),
    ("kusd", "k usd"),
    ("musd", "m usd"),
    ("usdk", "k usd"),
    ("usdm", "m usd"),
];
const PERIODS: [(&str, Terms); 4] = [
    ("year", Terms("per year|per annum|a year|por ano|al ano|p a|annually|annual|yearly|anuales|anual|year|yr|pa|ano")),
    ("quarter", Terms("per quarter|por trimestre|quarterly|trimestral|quarter|trimestre")),
    ("month", Terms("per month|a month|por mes|al mes|monthly|mensuales|mensual|month|mo|pcm|mes")),
    ("week", Terms("per week|a week|por semana|weekly|semanal|week|wk|semana")),
];

/// What an amount is counted in, as far as a text says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Unit {
    pub currency: Option<&'static str>,
    /// A power of ten: 3 for `k`.
    pub scale: Option<u32>,
    /// Whether the scale is written `mil`, a thousand in Spanish and a million in English.
    pub is_mil: bool,
    pub period: Option<&'static str>,
    pub is_percent: bool,
}

impl Unit {
    /// The unit that `text` names, and its other words, folded.
    pub fn split(text: &str) -> (Unit, String) {
        if text.trim().is_empty() {
            return (Unit::default(), String::new());
        }
        let mut spelt: String = text.to_lowercase();
        for (sign, word) in SIGNS {
            // `R$` is a currency, but the end of `dollar$` is not.
            let stands_alone = |at: usize| sign.chars().count() == 1 || !spelt[..at].ends_with(char::is_alphabetic);
            if spelt.find(sign).is_some_and(stands_alone) {
                spelt = spelt.replace(sign, &format!(" {word} "));
            }
        }
        let mut rest: String = fold(&spelt).split(' ').map(parted).collect::<Vec<&str>>().join(" ");
        let mut unit = Unit {
            currency: take(&CURRENCIES, &mut rest),
            period: take(&PERIODS, &mut rest),
            scale: take(&SCALES, &mut rest),
            is_percent: text.contains('%'),
            is_mil: false,
        };
        if let Some(code) = OTHER_CODES.into_iter().find(|code| rest.eq_ignore_ascii_case(code) || text.contains(code))
        {
            let kept: Vec<&str> = rest.split(' ').filter(|word| !word.eq_ignore_ascii_case(code)).collect();
            if kept.len() < rest.split(' ').count() {
                (unit.currency, rest) = (Some(code), kept.join(" "));
            }
        }
        if unit.scale.is_none() {
            unit.scale = take(&[(3, Terms("mil"))], &mut rest);
            unit.is_mil = unit.scale.is_some();
        }
        (unit, Terms("in|en|de|of").removed_from(&rest))
    }

    /// This unit, with what it leaves unsaid taken from `other`.
    pub fn or(self, other: Unit) -> Unit {
        Unit {
            currency: self.currency.or(other.currency),
            scale: self.scale.or(other.scale),
            is_mil: if self.scale.is_some() { self.is_mil } else { other.is_mil },
            period: self.period.or(other.period),
            is_percent: self.is_percent || other.is_percent,
        }
    }
}

fn parted(word: &str) -> &str {
    JOINED.iter().find(|(joined, _)| *joined == word).map_or(word, |(_, parts)| parts)
}

/// The last meaning in `table` that `words` name, which they then lose. Being last puts `CAD`
/// before the `$` in `CAD $`.
fn take<Meaning: Copy>(table: &[(Meaning, Terms)], words: &mut String) -> Option<Meaning> {
    let mut found: Option<Meaning> = None;
    for &(meaning, terms) in table {
        if terms.occur_in(words) {
            *words = terms.removed_from(words);
            found = Some(meaning);
        }
    }
    found
}

/// A short name such as `k€` for amounts in a currency at a scale.
pub(super) fn label(currency: Option<&str>, scale: u32) -> Option<String> {
    let (prefix, word) = match scale {
        0 => return currency.map(str::to_owned),
        3 => ("k", "thousand"),
        6 => ("M", "million"),
        _ => ("bn", "billion"),
    };
    Some(currency.map_or(word.to_owned(), |currency| format!("{prefix}{currency}")))
}
