//! The headline figures: the gain that we expect, the cash that we need, and the fastest route.

use std::cmp::Ordering;

use landgrab_api::{Advised, Amount, CashRange, Firm, Planned};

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

/// The gain that we expect, marked as an estimate unless it is proved.
pub fn expected_gain(words: Wording, advice: &Advised) -> String {
    if advice.exact { words.gain(advice.expected, Firm::Us) } else { words.estimate(advice.expected) }
}

/// The gain that we expect, and what two simpler ways of playing would make of it.
pub fn outlook(words: Wording, advice: &Advised) -> [Figure; 3] {
    let (floor, ceiling) = (words.money(advice.floor, Round::Down), words.money(advice.ceiling, Round::Up));
    let expected = Figure {
        label: words.say(&format!("Our gain {}", words.by_the_end())),
        figure: expected_gain(words, advice),
        detail: words.say(&match advice.exact {
            true => "Proved: we can guarantee this much, and the rival can hold us to it.".into(),
            false => format!(
                "An estimate. It is proved that we can get {floor}, and that the rival can hold us to {ceiling}."
            ),
        }),
        gauge: (!advice.exact).then(|| Gauge::new(advice.floor, advice.ceiling, advice.expected, "Expected".into())),
    };
    let simpler = |label: &str, gain: Amount, meaning: &str| {
        let gap = |more: Amount, less| words.cash(more.checked_sub(less).unwrap_or_default());
        let difference = match gain.cmp(&advice.expected) {
            Ordering::Less => format!("{} less", gap(advice.expected, gain)),
            Ordering::Equal => "the same".into(),
            Ordering::Greater => format!("{} more", gap(gain, advice.expected)),
        };
        let detail = words.say(&format!("{meaning}, we expect {difference}. An estimate."));
        Figure { label: words.say(label), figure: words.estimate(gain), detail, gauge: None }
    };
    [
        expected,
        simpler("If we go by multiples alone", advice.naive, "If we simply buy the best multiples each time"),
        simpler("If the rival does so", advice.against_naive, "If it simply buys the best multiples and we play well"),
    ]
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
    Figure { label: "Time with no rival".into(), figure, detail: words.say(detail), gauge: None }
}
