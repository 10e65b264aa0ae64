//! Three figures, each a proved range: the gain we can count on, the cash we need, the fastest route.

use landgrab_api::{Amount, CashRange, Planned, Valued};

use crate::wording::{Round, Wording, percent};

pub struct Figure {
    pub label: String,
    pub figure: String,
    pub detail: String,
    pub gauge: Option<Gauge>,
}

/// A bar that is solid up to a range's lower end and hatched to its upper, with a mark to compare it to.
pub struct Gauge {
    pub lower: String,
    pub upper: String,
    pub mark: String,
    pub caption: String,
}

impl Gauge {
    fn new(lower: Amount, upper: Amount, mark: Amount, caption: String) -> Gauge {
        let [lower, upper, mark] =
            [lower, upper, mark].map(|end| percent(end.to_f64(), 1.05 * upper.max(mark).to_f64()));
        Gauge { lower, upper, mark, caption }
    }
}

pub fn value(words: Wording, value: &Valued) -> Figure {
    let end = if words.about.horizon.is_some() { "to the horizon" } else { "until no site is left" };
    let claim = match value.exact {
        true => "this is the most that we can guarantee",
        false => "we can guarantee the lower figure, and no more than the upper",
    };
    let opening = value.opening.as_ref().map_or(String::new(), |bundle| match bundle.is_empty() {
        true => " To secure it, we begin by buying nothing.".to_owned(),
        false => format!(" To secure it, we begin with {}.", words.bundle(bundle)),
    });
    let target = words.target;
    Figure {
        label: format!("{} we can count on", words.gain_title()),
        figure: words.range(value.lower, value.upper, Round::Down),
        detail: format!("If play goes on {end}, {claim}.{opening}"),
        gauge: Some(Gauge::new(value.lower, value.upper, target, format!("Target: {}", words.target()))),
    }
}

pub fn budget(words: Wording, budget: &CashRange) -> Figure {
    let cash = budget.cash;
    let gauge = |lower, upper| Some(Gauge::new(lower, upper, cash, format!("Our cash: {}", words.cash(cash))));
    let (figure, detail, gauge) = match (budget.lower, budget.upper) {
        (None, _) => ("No cash is enough".to_owned(), "We lose however much we start with.", None),
        (Some(lower), None) if lower == Amount::ZERO => {
            ("Not settled".to_owned(), "No amount was proved to be enough, or too little, in the time allowed.", None)
        }
        (Some(lower), None) => (
            format!("At least {}", words.money(lower, Round::Down)),
            "With less we lose. No amount was proved to be enough in the time allowed.",
            None,
        ),
        (Some(lower), Some(upper)) if lower == upper => {
            (words.money(upper, Round::Up), "The least starting cash with which we win.", gauge(lower, upper))
        }
        (Some(lower), Some(upper)) => (
            words.range(lower, upper, Round::Up),
            "With less than the lower figure we lose, and with the upper we win.",
            gauge(lower, upper),
        ),
    };
    Figure { label: "Cash we need to win".into(), figure, detail: detail.to_owned(), gauge }
}

pub fn plan(words: Wording, plan: &Planned) -> Figure {
    let (figure, detail) = match (plan.turns, plan.lower) {
        (_, None) => ("Out of reach".to_owned(), "We cannot reach the target even if the rival never buys."),
        (None, Some(lower)) => (
            format!("At least {}", words.periods(lower)),
            "No route to the target was found in the time allowed, even if the rival never buys. One may exist.",
        ),
        (Some(turns), Some(lower)) if turns == lower => {
            (words.periods(turns), "The soonest that we could reach the target if the rival never bought anything.")
        }
        (Some(turns), Some(lower)) => (
            format!("{lower} to {}", words.periods(turns)),
            "If the rival never bought anything, a known route takes the upper figure, and none beats the lower.",
        ),
    };
    Figure { label: "Time with no rival".into(), figure, detail: detail.to_owned(), gauge: None }
}
