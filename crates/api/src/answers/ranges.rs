//! Proved ranges: the gain that we can count on, the cash that a firm needs, and the fastest route.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Game, Goal, Position};
use landgrab_solver::{Plan, Threshold, Value};
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::heading::Heading;
use crate::answers::price::price_and_paid;
use crate::answers::transcript::Transcript;

/// Our gain when the sites run out or the horizon is reached, with no target and no pass limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Valued {
    /// The scenario.
    pub heading: Heading,
    /// We can guarantee this much.
    #[serde(with = "as_text")]
    pub lower: Amount,
    /// The rival can hold us to this much.
    #[serde(with = "as_text")]
    pub upper: Amount,
    /// Whether the two are equal.
    pub exact: bool,
    /// A bundle that secures `lower`, if it is our turn and there is something to play for.
    pub opening: Option<Bundle>,
    /// What that bundle costs.
    #[serde(with = "as_text")]
    pub price: Amount,
    /// The part of the price that is paid from cash, and not borrowed.
    #[serde(with = "as_text")]
    pub paid: Amount,
    /// Whether `lower` meets the target of a race, which the rival may yet reach first.
    pub race_is_open: bool,
    /// Positions looked at.
    pub nodes: u64,
}

/// The least cash with which a firm wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CashRange {
    /// The scenario.
    pub heading: Heading,
    /// Whose cash it is.
    pub firm: Firm,
    /// With less than this the firm loses. `None` if it loses with any cash.
    #[serde(with = "as_text")]
    pub lower: Option<Amount>,
    /// With this much it wins. `None` if no cash is proved to be enough.
    #[serde(with = "as_text")]
    pub upper: Option<Amount>,
    /// Whether more search could not narrow it.
    pub exact: bool,
    /// What the firm has.
    #[serde(with = "as_text")]
    pub cash: Amount,
    /// How far that is from the range, if it is outside it.
    pub margin: Option<Margin>,
    /// Positions looked at.
    pub nodes: u64,
}

/// How far a firm's cash is from what it needs. If the range is not exact, it is at least this far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Margin {
    /// It has this much more.
    Spare(#[serde(with = "as_text")] Amount),
    /// It has this much less.
    Short(#[serde(with = "as_text")] Amount),
}

/// The fastest route to the target if the rival never buys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Planned {
    /// The scenario.
    pub heading: Heading,
    /// Our turns in the fastest route found, if one was.
    pub turns: Option<u64>,
    /// No route takes fewer. `None` if the target is proved to be out of reach.
    pub lower: Option<u64>,
    /// Whether no route is faster.
    pub exact: bool,
    /// That route, with the rival's passes between our turns.
    pub line: Transcript,
    /// Whether it ends too late to win.
    pub after_horizon: bool,
    /// Partial routes looked at.
    pub nodes: u64,
}

impl Valued {
    pub(crate) fn new(game: &Game, found: &Value) -> Valued {
        let (price, paid) = price_and_paid(game, Firm::Us, &found.opening.clone().unwrap_or_default());
        Valued {
            heading: Heading::new(game),
            lower: found.lower,
            upper: found.upper,
            exact: found.is_exact(),
            opening: found.opening.as_ref().map(|sites| Bundle::new(game, sites)),
            price,
            paid,
            race_is_open: game.scenario().goal == Goal::Race
                && !game.scenario().no_target
                && found.lower >= game.scenario().target,
            nodes: found.nodes,
        }
    }
}

impl CashRange {
    pub(crate) fn new(game: &Game, position: &Position, firm: Firm, found: &Threshold) -> CashRange {
        let cash = game.amount(position.cash(firm));
        let margin = match (found.lower, found.upper) {
            (_, Some(upper)) if cash > upper => cash.checked_sub(upper).map(Margin::Spare),
            (Some(lower), _) if cash < lower => lower.checked_sub(cash).map(Margin::Short),
            _ => None,
        };
        let (lower, upper, exact, nodes) = (found.lower, found.upper, found.is_exact(), found.nodes);
        CashRange { heading: Heading::new(game), firm, lower, upper, exact, cash, margin, nodes }
    }
}

impl Planned {
    pub(crate) fn new(game: &Game, start: &Position, found: &Plan) -> Planned {
        let (heading, line) = (Heading::new(game), Transcript::new(game, start, &found.line));
        let last = line.end.turns[Firm::Us.index()];
        let after_horizon = line.turns > 0 && heading.horizon.is_some_and(|horizon| last > horizon);
        let (turns, lower, exact, nodes) = (found.turns, found.lower, found.is_exact(), found.nodes);
        Planned { heading, turns, lower, exact, line, after_horizon, nodes }
    }
}
