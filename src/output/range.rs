//! Proved ranges of cash, in words and as JSON.

use landgrab_game::{Amount, Firm, Game, Position};
use landgrab_solver::Threshold;
use serde::Serialize;

use super::json::Exact;
use super::text;

/// The least cash with which a firm wins, and the cash that it has.
#[derive(Serialize)]
pub struct Cash {
    lower: Option<Exact>,
    upper: Option<Exact>,
    exact: bool,
    cash: Exact,
    nodes: u64,
}

impl Cash {
    pub fn new(game: &Game, position: &Position, firm: Firm, found: &Threshold) -> Cash {
        let (lower, upper) = (found.lower.map(Exact), found.upper.map(Exact));
        Cash {
            lower,
            upper,
            exact: found.is_exact(),
            cash: Exact(game.amount(position.cash(firm))),
            nodes: found.nodes,
        }
    }
}

/// What cash `firm` needs to win, beside what it has.
pub fn cash(game: &Game, position: &Position, firm: Firm, found: &Threshold) -> String {
    let money = |amount: Amount| text::money(game, amount);
    let [wins, loses, has] =
        [["We win", "We lose", "We have"], ["The rival wins", "The rival loses", "It has"]][firm.index()];
    let less: &str = ["lose", "loses"][firm.index()];
    let range: String = match (found.lower, found.upper) {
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
    let own: Amount = game.amount(position.cash(firm));
    let gap = |more: Amount, less: Amount| money(more.checked_sub(less).unwrap_or_default());
    let at_least: &str = if found.is_exact() { "" } else { "at least " };
    let standing: String = match (found.lower, found.upper) {
        (_, Some(upper)) if own > upper => format!(": {at_least}{} to spare", gap(own, upper)),
        (Some(lower), _) if own < lower => format!(": {at_least}{} too little", gap(lower, own)),
        _ => String::new(),
    };
    format!("{range}\n{has} {}{standing}.\n", money(own))
}

/// Says how to get a range that is not yet exact narrower.
pub fn note_if_open(is_exact: bool) {
    if !is_exact {
        super::note("The search stopped before the range was exact. A longer `--time-limit` narrows it.");
    }
}
