//! What a certificate proves, in words.

use landgrab_api::{Amount, Heading, RangeKind, Verified, VerifiedRange};

use crate::naming::named;
use crate::words::{bundle, count, money};

fn holds(about: &Heading, claim: &str, more: &str, (lemmas, seconds): (usize, f64)) -> String {
    let (claim, lemmas) = (named(about, claim), count(lemmas as u64, "lemma"));
    format!("The certificate holds: {claim}.\n{more}Checked {lemmas} in {seconds:.3} s.\n")
}

pub fn winner(checked: &Verified) -> String {
    let verdict = ["we win, whatever the rival does", "the rival wins, whatever we do"][checked.winner.index()];
    holds(&checked.heading, verdict, "", (checked.lemmas, checked.seconds))
}

pub fn range(checked: &VerifiedRange) -> String {
    let money = |amount: Amount| money(&checked.heading, amount);
    let among = if checked.question == RangeKind::Advice { "we win, and with a winning bundle " } else { "" };
    let claim = match (checked.question, checked.lower.map(money), checked.upper.map(money)) {
        (_, None, _) => "we lose with any cash".into(),
        (_, Some(_), None) if checked.lower == Some(Amount::ZERO) => {
            "it shows no amount of cash to be enough, nor to be too little".into()
        }
        (_, Some(lower), None) => format!("we lose with less cash than {lower}"),
        (RangeKind::Budget, _, Some(upper)) if checked.lower == Some(Amount::ZERO) => {
            format!("we win with cash of {upper} or more")
        }
        (RangeKind::Budget, Some(lower), Some(upper)) => {
            format!("we win with cash of {upper} or more, and lose with less than {lower}")
        }
        (_, Some(lower), _) if checked.lower == checked.upper => {
            format!("{among}we can guarantee a gain of {lower}, and no more")
        }
        (_, Some(lower), Some(upper)) => {
            format!("{among}we can guarantee a gain of {lower}, and the rival can hold us to {upper}")
        }
    };
    let opening = checked.opening.as_ref().zip(checked.lower).map_or(String::new(), |(sites, lower)| {
        let action = if sites.is_empty() { "pass".into() } else { format!("buy {}", bundle(sites)) };
        format!("The opening that secures {}: {action}.\n", money(lower))
    });
    holds(&checked.heading, &claim, &opening, (checked.lemmas, checked.seconds))
}
