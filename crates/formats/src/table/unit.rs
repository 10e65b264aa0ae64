//! What stands around a number or after a column's name: a currency, a scale, a period, `%`.

use super::words::{Terms, fold};

const CURRENCIES: [(&str, Terms); 14] = [
    ("€", Terms("eur|euro|euros")),
    ("$", Terms("usd|dollar|dollars|dolar|dolares")),
    ("£", Terms("gbp|pounds|sterling|libras")),
    ("¥", Terms("jpy|yen")),
    ("₹", Terms("inr|rs")),
    ("CHF", Terms("chf")),
    ("CAD", Terms("cad")),
    ("AUD", Terms("aud")),
    ("MXN", Terms("mxn")),
    ("BRL", Terms("brl|reais")),
    ("CNY", Terms("cny|rmb")),
    ("PLN", Terms("pln|zł")),
    ("kr", Terms("kr")),
    ("pesos", Terms("pesos")),
];
const OTHER_CODES: &str = "AED ARS BGN CLP COP CZK DKK EGP HKD HUF IDR ILS ISK KES KRW MAD MYR NGN NOK NZD PEN PHP \
    PKR QAR \
                           RON RUB SAR SEK SGD THB TRY TWD UAH UYU VND ZAR";
/// The currencies besides the US dollar that are written `$` at home.
const DOLLARS: [&str; 13] =
    ["CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP", "UYU", "BRL", "pesos"];
/// Signs of more than one letter, with the word that each stands for.
const SIGNS: [(&str, &str); 17] = [
    ("t€", "k eur"),
    ("nz$", "nzd"),
    ("hk$", "hkd"),
    ("₩", "krw"),
    ("₽", "rub"),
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
const SCALES: [(u32, Terms); 5] = [
    (
        9,
        Terms("mil millones|miles de millones|mil milhoes|billions|billion|milliarden|milliards|miliardi|mrd|mld|bn|b"),
    ),
    (7, Terms("crores|crore")),
    (
        6,
        Terms("000 000|millions|million|millones|millon|millionen|milhoes|milhao|milioni|milione|mill|mln|mio|mn|mm|m"),
    ),
    (5, Terms("lakhs|lakh")),
    (
        3,
        Terms(
            "thousands|thousand|tausend|tsd|milliers|milhares|migliaia|mila|miles|x 1 000|x 1000|x1000|1 \
                000|000s|000|k",
        ),
    ),
];
/// Scales written against a currency's code, as in `kEUR` and `USDm`.
const JOINED: [(&str, &str); 17] = [
    ("teur", "k eur"),
    ("teuro", "k eur"),
    ("tchf", "k chf"),
    ("kchf", "k chf"),
    ("mchf", "m chf"),
    ("tusd", "k usd"),
    ("kgbp", "k gbp"),
    ("gbpk", "k gbp"),
    ("gbpm", "m gbp"),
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
    (
        "year",
        Terms(
            "per year|per annum|a year|por ano|al ano|pro jahr|par an|per anno|p \
                a|jahrlich|annuel|annuo|annuale|annually|annual|yearly|anuales|anual|year|yr|pa|ano",
        ),
    ),
    ("quarter", Terms("per quarter|por trimestre|quarterly|trimestral|quarter|trimestre")),
    (
        "month",
        Terms(
            "per month|a month|por mes|al mes|pro monat|par mois|al \
                mese|monatlich|mensuel|mensile|mensal|monat|mois|mese|mtl|monthly|mensuales|mensual|month|mo|pcm|mes",
        ),
    ),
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
        let mut spelt = text.to_lowercase();
        let has_signs = !text.is_ascii() || text.contains('$');
        for (sign, word) in SIGNS {
            // `R$` is a currency, but the end of `dollar$` is not.
            let stands_alone = |at: usize| sign.chars().count() == 1 || !spelt[..at].ends_with(char::is_alphabetic);
            if has_signs && spelt.find(sign).is_some_and(stands_alone) {
                spelt = spelt.replace(sign, &format!(" {word} "));
            }
        }
        let mut rest = fold(&spelt).split(' ').map(parted).collect::<Vec<&str>>().join(" ");
        let mut unit = Unit {
            currency: take(&CURRENCIES, &mut rest),
            period: take(&PERIODS, &mut rest),
            scale: take(&SCALES, &mut rest),
            is_percent: text.contains('%'),
            is_mil: false,
        };
        // Some codes are also words, so among other words only capitals count.
        let is_named = |code: &&str| rest.eq_ignore_ascii_case(code) || text.contains(code);
        let may_be_named = rest.split(' ').any(|word| word.len() == 3);
        if let Some(code) = may_be_named.then(|| OTHER_CODES.split(' ').find(is_named)).flatten() {
            let kept = rest.split(' ').filter(|word| !word.eq_ignore_ascii_case(code)).collect::<Vec<_>>();
            if kept.len() < rest.split(' ').count() {
                (unit.currency, rest) = (Some(code), kept.join(" "));
            }
        }
        if unit.scale.is_none() {
            unit.scale = take(&[(3, Terms("mil"))], &mut rest);
            unit.is_mil = unit.scale.is_some();
        }
        (unit, Terms("in|en|em|de|di|d|of").removed_from(&rest))
    }

    /// The unit that is all of `text`, if it is one.
    pub fn alone(text: &str) -> Option<Unit> {
        let (unit, rest) = Unit::split(text);
        (rest.is_empty() && unit != Unit::default()).then_some(unit)
    }

    /// Whether it names a currency or a scale.
    pub fn is_money(self) -> bool {
        self.currency.is_some() || self.scale.is_some()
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
    let mut found = None;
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
        5 => ("lakh ", "lakh"),
        6 => ("M", "million"),
        7 => ("crore ", "crore"),
        _ => ("bn", "billion"),
    };
    // A code is set apart from its scale, so that the label can be read again.
    let gap =
        |currency: &str| if currency.starts_with(char::is_alphabetic) && !prefix.ends_with(' ') { " " } else { "" };
    Some(currency.map_or(word.to_owned(), |currency| format!("{prefix}{}{currency}", gap(currency))))
}

/// Whether `sign` may be how `currency` is written: itself, or the `$` of a Canadian price.
pub(super) fn stands_for(sign: &str, currency: &str) -> bool {
    sign == currency
        || sign == "$" && DOLLARS.contains(&currency)
        || sign == "kr" && ["SEK", "NOK", "DKK", "ISK"].contains(&currency)
        || sign == "¥" && currency == "CNY"
}

/// Whether two texts may mean the same currency.
pub(super) fn may_match(one: &str, other: &str) -> bool {
    stands_for(one, other) || stands_for(other, one)
}
