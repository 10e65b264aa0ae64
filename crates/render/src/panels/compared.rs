//! Cases side by side, or the result against one input or two.

use askama::Template;
use landgrab_api::{Advised, Bundle, Case, Compared};

use crate::figures::sweep::Sweep;
use crate::link::Link;
use crate::options::PageOptions;
use crate::report::ranges::expected_gain;
use crate::report::verdict::Mark;
use crate::wording::{Round, Wording, percent};
use crate::words::{change_from, count, safe};

/// A case lists this many of its sites, those in which it differs first.
const MOST_SITES: usize = 8;
/// The strongest tint of a cell, as a share of our colour. Text can still be read on it.
const DEEPEST: f64 = 0.4;

#[derive(Template)]
#[template(path = "compared.html")]
struct Comparison {
    gain: String,
    inputs: Vec<String>,
    cases: Vec<Outcome>,
    sweep: Option<Sweep>,
    /// With two inputs, the values of each.
    grid: Option<(Vec<String>, Vec<String>)>,
    has_target: bool,
    is_exact: bool,
}

struct Outcome {
    name: String,
    expected: String,
    change: String,
    range: String,
    mark: Option<Mark>,
    /// How many sites to buy now, and for how much.
    action: String,
    /// Each with whether the first case does without it.
    sites: Vec<(String, Link, bool)>,
    more: Option<String>,
    shade: String,
}

/// `None` if there is no case.
pub fn html(found: &Compared, options: &PageOptions) -> Option<String> {
    let first = &found.cases.first()?.advice;
    let words = Wording::live(&first.heading, options.period);
    let gains = || found.cases.iter().map(|case| case.advice.expected.to_f64());
    let (least, most) = (gains().fold(f64::MAX, f64::min), gains().fold(0.0, f64::max));
    let outcome = |(index, case): (usize, &Case)| {
        let (advice, words) = (&case.advice, Wording::live(&case.advice.heading, options.period));
        let is_comparable = index > 0 && advice.heading.unit == first.heading.unit;
        let sign = if advice.exact && first.exact { "" } else { "≈\u{a0}" };
        let change = Some(change_from(first.expected, advice.expected)).filter(|it| is_comparable && !it.is_empty());
        let labels = Some(&case.scenario).filter(|_| found.scenarios.len() > 1 || case.values.is_empty());
        let (sites, more) = listed(words, advice.buy.as_ref(), first.buy.as_ref());
        Outcome {
            name: labels.into_iter().chain(&case.values).map(|label| safe(label)).collect::<Vec<_>>().join(", "),
            expected: expected_gain(words, advice),
            change: change.map_or(String::new(), |change| format!("{sign}{change}")),
            range: if advice.exact { "Exact".into() } else { words.range(advice.floor, advice.ceiling, Round::Down) },
            mark: Mark::of(advice),
            action: action(words, advice),
            sites,
            more,
            shade: percent(DEEPEST * (advice.expected.to_f64() - least), most - least),
        }
    };
    let paths = found.varied.iter().enumerate().map(|(at, key)| options.inputs.get(at).unwrap_or(&key.path));
    let inputs = paths.map(|name| safe(name).into_owned()).collect::<Vec<_>>();
    let values = |at: usize| found.varied[at].values.iter().map(|value| safe(value).into_owned()).collect::<Vec<_>>();
    let varies = |keys: usize| found.scenarios.len() == 1 && inputs.len() == keys;
    let is_one_end = found.cases.iter().all(|case| case.advice.heading.horizon == first.heading.horizon);
    let comparison = Comparison {
        gain: words.say(&format!("Our gain {}", if is_one_end { words.by_the_end() } else { "in the end".into() })),
        cases: found.cases.iter().enumerate().map(outcome).collect(),
        sweep: varies(1).then(|| Sweep::new(words, &inputs[0], &found.cases)),
        grid: varies(2)
            .then(|| (values(0), values(1)))
            .filter(|(down, across)| down.len() * across.len() == found.cases.len()),
        has_target: found.cases.iter().any(|case| case.advice.heading.target.is_some()),
        is_exact: found.cases.iter().all(|case| case.advice.exact),
        inputs,
    };
    Some(comparison.to_string())
}

fn action(words: Wording, advice: &Advised) -> String {
    match &advice.buy {
        None if advice.line.turns == 0 => "The game is over".into(),
        None => words.say("The rival moves first"),
        Some(sites) if sites.is_empty() => "Nothing".into(),
        Some(sites) => format!("{} for {}", count(sites.len() as u64, "site"), words.cash(advice.price)),
    }
}

/// The sites to list, and a count of the rest.
fn listed(words: Wording, buy: Option<&Bundle>, base: Option<&Bundle>) -> (Vec<(String, Link, bool)>, Option<String>) {
    let differs = |id: &String| base.is_some_and(|base| !base.contains(id));
    let mut ids = buy.map_or(Vec::new(), |ids| ids.to_vec());
    ids.sort_by_cached_key(|id| !differs(id));
    let site = |id: &String| (safe(id).into_owned(), words.link(std::slice::from_ref(id)), differs(id));
    let more = ids.len().checked_sub(MOST_SITES).filter(|&more| more > 0);
    (ids.iter().take(MOST_SITES).map(site).collect(), more.map(|more| format!("and {more} more")))
}
