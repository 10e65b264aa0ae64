//! What happens if the figures are wrong.

use landgrab_api::{Amount, CashRange, Input, Overpay, Shock, Spread, Stressed, Tally};

use crate::report::verdict::Mark;
use crate::wording::{Round, Wording, percent};
use crate::words::{caution, change, count};

pub struct Risks {
    /// Each a heading and a sentence.
    pub margins: Vec<(String, String)>,
    pub shocks: Vec<ShockRow>,
    /// How to read the shocks.
    pub cautions: Vec<String>,
    pub sampling: String,
    /// How our gain varies in the samples.
    pub spread: Option<String>,
    pub tallies: Vec<Bar>,
}

/// Our gain and any winner with all gains, and with all prices, moved by one percentage. Time may run out before either.
pub struct ShockRow {
    pub change: String,
    pub cells: [Option<(String, Option<Mark>)>; 2],
}

pub struct Bar {
    pub label: &'static str,
    pub parts: Vec<Part>,
}

pub struct Part {
    pub class: &'static str,
    pub width: String,
    pub label: String,
}

impl Risks {
    pub fn new(words: Wording, stress: &Stressed) -> Risks {
        let overpay = stress.overpay.as_ref().map(|overpay| ("If these deals cost more", overpaying(words, overpay)));
        let rival = ("If the rival has more or less cash", rival_cash(words, &stress.rival_cash));
        let (samples, has_target) = (&stress.samples, words.about.target.is_some());
        let margins = [rival].into_iter().chain(overpay).filter(|_| has_target);
        let bars = [
            Some(bar("Choosing our moves once we know the true figures", &samples.best_play, 0)),
            samples.opening.map(|tally| bar("Keeping to the recommendation", &tally, samples.unaffordable)),
        ];
        Risks {
            margins: margins.map(|(heading, sentence)| (words.say(heading), words.say(&sentence))).collect(),
            shocks: shocks(words, &stress.shocks),
            cautions: stress.cautions.iter().map(|one| words.say(&caution(one, "prices"))).collect(),
            sampling: match samples.count {
                0 => "No random markets were tested in the time allowed.".to_owned(),
                drawn => words.say(&format!(
                    "{} in which each site's price and gain is off by up to {}% either way (seed {}).",
                    count(drawn.into(), "random market"),
                    samples.error,
                    samples.seed
                )),
            },
            spread: samples.gains.map(|Spread { low, median, high, .. }| {
                let ([low, median, high], end) =
                    ([low, median, high].map(|gain| words.estimate(gain)), words.by_the_end());
                words.say(&format!(
                    "Our gain {end} has a median of {median}. In eight of ten it is between {low} and {high}."
                ))
            }),
            tallies: bars.into_iter().flatten().filter(|_| has_target && samples.count > 0).collect(),
        }
    }
}

fn rival_cash(words: Wording, threshold: &CashRange) -> String {
    let safe = |lower| format!("We win if it has less than {}", words.money(lower, Round::Down));
    let lost = |upper| format!("wins with {} or more", words.money(upper, Round::Up));
    let is_nothing = |amount| amount == Amount::ZERO;
    let finding = match (threshold.lower, threshold.upper) {
        (None, _) => "We win however much it has.".to_owned(),
        (_, Some(upper)) if is_nothing(upper) => "It wins even with none.".to_owned(),
        (Some(lower), None) if is_nothing(lower) => "No amount was settled in the time allowed.".to_owned(),
        (Some(lower), None) => format!("{}; more was not settled in the time allowed.", safe(lower)),
        (Some(lower), Some(upper)) if is_nothing(lower) => {
            format!("It {}; less was not settled in the time allowed.", lost(upper))
        }
        (Some(lower), Some(upper)) => {
            let gap = if lower == upper { "" } else { " Amounts between were not settled in the time allowed." };
            format!("{}, and it {}.{gap}", safe(lower), lost(upper))
        }
    };
    format!("The rival is taken to have {}. {finding}", words.cash(threshold.cash))
}

fn overpaying(words: Wording, overpay: &Overpay) -> String {
    let (safe, most) = (words.money(overpay.lower, Round::Down), words.money(overpay.upper, Round::Up));
    match *overpay {
        Overpay { spare, .. } if spare == Amount::ZERO => "It takes all our cash, so we cannot pay more.".to_owned(),
        Overpay { lower, spare, .. } if lower == spare => {
            format!("We still win if we pay up to {safe} more, which is all our spare cash.")
        }
        Overpay { lower, upper, .. } if lower == upper => {
            format!("We still win if we pay up to {safe} more, and lose beyond that.")
        }
        Overpay { lower, .. } if lower == Amount::ZERO => {
            format!("No higher price was proved to keep the win. Beyond {most} more we lose, or cannot pay.")
        }
        _ => format!("We still win if we pay up to {safe} more. Beyond {most} more we lose, or cannot pay."),
    }
}

fn shocks(words: Wording, shocks: &[Shock]) -> Vec<ShockRow> {
    let mut changes: Vec<_> = shocks.iter().map(|shock| shock.percent).collect();
    changes.sort_unstable();
    changes.dedup();
    let row = |size: i32| ShockRow {
        change: change(size),
        cells: [Input::Gains, Input::Costs].map(|input| {
            let shock = shocks.iter().find(|shock| (shock.input, shock.percent) == (input, size))?;
            let mark = words.about.target.map(|_| Mark { winner: shock.winner, proved: shock.proved });
            let gain = shock.expected.map(|gain| words.estimate(gain));
            (gain.is_some() || mark.is_some()).then(|| (gain.unwrap_or_default(), mark))
        }),
    };
    changes.into_iter().map(row).collect()
}

fn bar(label: &'static str, tally: &Tally, unaffordable: u32) -> Bar {
    let counts = [
        ("us", tally.won, "won, proved"),
        ("us unproved", tally.likely_won, "likely won"),
        ("rival unproved", tally.likely_lost, "likely lost"),
        ("rival", tally.lost, "lost, proved"),
        ("neither", unaffordable, "in which we cannot afford it"),
    ];
    let all: u32 = counts.iter().map(|(_, count, _)| count).sum();
    let part = |(class, count, what): (&'static str, u32, &str)| Part {
        class,
        width: percent(count.into(), all.into()),
        label: format!("{count} {what}"),
    };
    Bar { label, parts: counts.into_iter().filter(|(_, count, _)| *count > 0).map(part).collect() }
}
