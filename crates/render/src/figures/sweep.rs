//! Our gain against one input: a line through what we expect, in a band of what is proved.

use askama::Template;
use landgrab_api::{Amount, Case};
use landgrab_formats::{read_amount, read_share};

use crate::figures::{Tick, gain_ticks, margin};
use crate::wording::{Wording, percent};
use crate::words::safe;

/// More labels than this would run into each other on a phone.
const MOST_LABELS: usize = 6;
/// The axis spans at least this share of the highest gain, so that noise does not look like a trend.
const LEAST_SPAN: f64 = 0.1;

#[derive(Template)]
#[template(path = "sweep.html")]
pub struct Sweep {
    /// The chart in words, for those who cannot see it.
    description: String,
    /// SVG points in a square of side 100, with y upward.
    line: String,
    band: String,
    /// Each with whether it is proved.
    markers: Vec<(String, String, bool)>,
    gains: Vec<Tick>,
    values: Vec<Tick>,
    axis: String,
    margin: usize,
}

impl Sweep {
    /// `cases` differ in one value, of the input called `axis`.
    pub fn new(words: Wording, axis: &str, cases: &[Case]) -> Sweep {
        let typed = |case: &Case| safe(case.values.first().map_or("", String::as_str)).into_owned();
        let number = |text: String| read_amount(&text).map(|it| it.amount()).or_else(|_| read_share(&text)).ok();
        // Values such as `none` have no place on a scale, so all are then evenly spaced.
        let numbers = cases.iter().map(|case| number(typed(case)).map(Amount::to_f64)).collect::<Option<Vec<_>>>();
        let places = numbers.unwrap_or_else(|| (0..cases.len()).map(|place| place as f64).collect());
        let mut points = places.into_iter().zip(cases).collect::<Vec<_>>();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [left, right] = [points.first(), points.last()].map(|point| point.map_or(0.0, |point| point.0));
        let low = cases.iter().map(|case| case.advice.floor).min().unwrap_or_default().to_f64();
        let high = cases.iter().map(|case| case.advice.ceiling).max().unwrap_or_default().to_f64();
        let room = 0.08 * (high - low) + (LEAST_SPAN * high - (high - low)).max(0.0) / 2.0;
        let (bottom, top) = ((low - room).max(0.0), high + room);
        let x = |place: f64| percent(place - left, right - left);
        let y = |gain: Amount| percent(gain.to_f64() - bottom, top - bottom);
        let through =
            |gain: fn(&Case) -> Amount| points.iter().map(move |&(at, case)| format!("{},{} ", x(at), y(gain(case))));

        let mut labelled = f64::MIN;
        let has_room = |&&(at, _): &&(f64, &Case)| {
            let fits = at - labelled >= (right - left) / MOST_LABELS as f64;
            labelled = if fits { at } else { labelled };
            fits
        };
        let gains = gain_ticks(bottom..top);
        Sweep {
            description: format!("{} against {}. The table below has the figures.", words.say("Our gain"), safe(axis)),
            line: through(|case| case.advice.expected).collect(),
            band: through(|case| case.advice.floor).chain(through(|case| case.advice.ceiling).rev()).collect(),
            markers: points.iter().map(|&(at, case)| (x(at), y(case.advice.expected), case.advice.exact)).collect(),
            values: points.iter().filter(has_room).map(|&(at, case)| Tick { at: x(at), label: typed(case) }).collect(),
            axis: safe(axis).into_owned(),
            margin: margin(&gains),
            gains,
        }
    }
}
