//! What happens if the figures are wrong, and what the model leaves out.

use landgrab_game::{Firm, Goal, Position, Scenario};
use landgrab_solver::{Input, Overpay, Samples, Shock, Stress, Tally, Threshold};

use super::summary::Mark;
use super::wording::{Round, Wording, percent};
use crate::output::{stress, text};

pub struct Risks {
    /// Each a heading and a sentence.
    pub margins: Vec<(&'static str, String)>,
    pub shocks: Vec<ShockRow>,
    /// How to read the shocks.
    pub cautions: Vec<String>,
    pub sampling: String,
    pub tallies: Vec<Bar>,
}

/// The winner with all gains, and with all prices, moved by one percentage. Time may run out before either.
pub struct ShockRow {
    pub change: String,
    pub marks: [Option<Mark>; 2],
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
    pub fn new(words: Wording, start: &Position, stress: &Stress) -> Risks {
        let overpay = stress.overpay.as_ref().map(|overpay| ("If the opening costs more", overpaying(words, overpay)));
        let rival: (&str, String) =
            ("If the rival has more or less cash", rival_cash(words, start, &stress.rival_cash));
        let samples: &Samples = &stress.samples;
        let bars = [
            Some(bar("Choosing our moves once we know the true figures", &samples.best_play, 0)),
            samples.opening.map(|tally| bar("Keeping to the opening above", &tally, samples.unaffordable)),
        ];
        Risks {
            margins: [rival].into_iter().chain(overpay).collect(),
            shocks: shocks(&stress.shocks),
            cautions: stress::cautions((stress.winner, stress.proved), &stress.shocks, "prices"),
            sampling: match samples.count {
                0 => "No random markets were tested in the time allowed.".to_owned(),
                count => format!(
                    "{} in which each site's price and gain is off by up to {}% either way (seed {}).",
                    text::count(count.into(), "random market"),
                    samples.error,
                    samples.seed
                ),
            },
            tallies: bars.into_iter().flatten().filter(|_| samples.count > 0).collect(),
        }
    }
}

fn rival_cash(words: Wording, start: &Position, threshold: &Threshold) -> String {
    let safe = |lower| format!("We win if it has less than {}", words.money(lower, Round::Down));
    let lost = |upper| format!("wins with {} or more", words.money(upper, Round::Up));
    let is_nothing = |amount| amount == landgrab_game::Amount::ZERO;
    let finding: String = match (threshold.lower, threshold.upper) {
        (None, _) => "We win however much it has.".to_owned(),
        (_, Some(upper)) if is_nothing(upper) => "It wins even with none.".to_owned(),
        (Some(lower), None) if is_nothing(lower) => "No amount was settled in the time allowed.".to_owned(),
        (Some(lower), None) => format!("{}; more was not settled in the time allowed.", safe(lower)),
        (Some(lower), Some(upper)) if is_nothing(lower) => {
            format!("It {}; less was not settled in the time allowed.", lost(upper))
        }
        (Some(lower), Some(upper)) => {
            let gap: &str = if lower == upper { "" } else { " Amounts between were not settled in the time allowed." };
            format!("{}, and it {}.{gap}", safe(lower), lost(upper))
        }
    };
    format!("The rival is taken to have {}. {finding}", words.cash(start.cash(Firm::Rival)))
}

fn overpaying(words: Wording, overpay: &Overpay) -> String {
    let (safe, most) = (words.money(overpay.lower, Round::Down), words.money(overpay.upper, Round::Up));
    match *overpay {
        Overpay { spare, .. } if spare == landgrab_game::Amount::ZERO => {
            "It takes all our cash, so we cannot pay more.".to_owned()
        }
        Overpay { lower, spare, .. } if lower == spare => {
            format!("We still win if we pay up to {safe} more, which is all our spare cash.")
        }
        Overpay { lower, upper, .. } if lower == upper => {
            format!("We still win if we pay up to {safe} more, and lose beyond that.")
        }
        _ => format!("We still win if we pay up to {safe} more. Beyond {most} more we lose, or cannot pay."),
    }
}

fn shocks(shocks: &[Shock]) -> Vec<ShockRow> {
    let mut changes: Vec<i32> = shocks.iter().map(|shock| shock.percent).collect();
    changes.sort_unstable();
    changes.dedup();
    let row = |change: i32| ShockRow {
        change: stress::change(change),
        marks: [Input::Gains, Input::Costs].map(|input| {
            let shock: &Shock = shocks.iter().find(|shock| (shock.input, shock.percent) == (input, change))?;
            Some(Mark { winner: shock.winner, proved: shock.proved })
        }),
    };
    changes.into_iter().map(row).collect()
}

fn bar(label: &'static str, tally: &Tally, unaffordable: u32) -> Bar {
    let counts: [(&str, u32, &str); 5] = [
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

/// The rules of this scenario, a sentence each.
pub fn assumptions(words: Wording, start: &Position) -> Vec<String> {
    let (scenario, period): (&Scenario, &str) = (words.game.scenario(), words.period);
    let purse = |firm: Firm| {
        let (subject, has, gets) = [("We", "have", "receive"), ("The rival", "has", "receives")][firm.index()];
        let funding: String = match words.game.funding(firm) {
            0 => String::new(),
            units => format!(", and {gets} {} of new funds each {period}", words.cash(units)),
        };
        let (cash, sites) = (words.cash(start.cash(firm)), text::count(start.owned(firm).len() as u64, "site"));
        let sites: &str = if start.owned(firm).is_empty() { "no sites" } else { &sites };
        format!("{subject} {has} {cash} in cash and {sites}{funding}.")
    };
    let goal: String = match scenario.goal {
        Goal::Race => format!("The first firm whose gain reaches {} a {period} wins.", words.target()),
        _ => format!("We win if our gain reaches {} a {period}, however well the rival does.", words.target()),
    };
    let mover: &str = ["We move", "The rival moves"][start.mover().index()];
    let sentences: [Option<String>; 7] = [
        Some(format!("{goal} If the sites run out first, we lose.")),
        Some(purse(Firm::Us)),
        Some(purse(Firm::Rival)),
        Some(format!(
            "{mover} first. Each {period}, each firm in turn buys any sites that it can afford, then adds its gain to its cash."
        )),
        (!scenario.bonuses.is_empty())
            .then(|| "A firm that owns every site of a bonus adds that bonus to its gain.".into()),
        scenario.horizon.map(|turns| format!("We lose if we have not won after {}.", words.periods(turns))),
        scenario
            .max_passes
            .map(|most| format!("A firm forfeits if it buys nothing for more than {} in a row.", words.periods(most))),
    ];
    sentences.into_iter().flatten().collect()
}
