//! The answer of `stress`, in words and as JSON.

use landgrab_game::{Amount, Firm, Game, Position};
use landgrab_solver::{Input, Overpay, Samples, Shock, Stress, Tally};
use serde::Serialize;

use super::json::{self, Exact, Word};
use super::text::{self, Align};
use super::{position, range};
use crate::failure::Result;

/// The verdict and the four tests of it.
pub fn describe(game: &Game, start: &Position, found: &Stress) -> String {
    let mut verdict: String = format!("With the numbers as given, {}.\n", result(found.winner, found.proved));
    if let Some(bundle) = &found.opening {
        verdict += &format!("The opening tested: {}.\n", text::action(game, bundle));
    }
    verdict.extend(found.overpay.as_ref().map(|overpay| overpaying(game, overpay)));
    let rival: String = range::cash(game, start, Firm::Rival, &found.rival_cash);
    let parts =
        [Some(position::heading(game)), Some(verdict), Some(rival), shocks(&found.shocks), samples(&found.samples)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn result(winner: Firm, proved: bool) -> String {
    format!("{} ({})", ["we win", "the rival wins"][winner.index()], if proved { "proved" } else { "estimate" })
}

fn overpaying(game: &Game, overpay: &Overpay) -> String {
    let [lower, upper] = [overpay.lower, overpay.upper].map(|amount| text::money(game, amount));
    let limit: String = if overpay.spare == Amount::ZERO {
        return "It takes all our cash, so we cannot pay more for it.\n".into();
    } else if overpay.lower == overpay.spare {
        "which is all the cash that it leaves".into()
    } else if overpay.lower == overpay.upper {
        "and no more".into()
    } else {
        format!("and perhaps up to {upper}")
    };
    format!("We still win if we overpay for it by {lower}, {limit}.\n")
}

fn shocks(shocks: &[Shock]) -> Option<String> {
    let mut percents: Vec<i32> = shocks.iter().map(|shock| shock.percent).collect();
    percents.sort_unstable();
    percents.dedup();
    let cell = |input: Input, percent: i32| {
        let shock: Option<&Shock> = shocks.iter().find(|shock| (shock.input, shock.percent) == (input, percent));
        shock.map_or("not tried".into(), |shock| result(shock.winner, shock.proved))
    };
    let row = |percent: i32| vec![format!("{percent:+}%"), cell(Input::Gains, percent), cell(Input::Costs, percent)];
    let columns = [("Off by", Align::Right), ("All gains", Align::Left), ("All costs", Align::Left)];
    (!shocks.is_empty()).then(|| text::table(&columns, &percents.into_iter().map(row).collect::<Vec<_>>()))
}

fn samples(samples: &Samples) -> Option<String> {
    let row = |name: &str, tally: Tally, unaffordable: Option<u32>| -> Vec<String> {
        let counts = [tally.won, tally.lost, tally.likely_won, tally.likely_lost].into_iter().chain(unaffordable);
        std::iter::once(name.into()).chain(counts.map(|count| count.to_string())).collect()
    };
    let mut rows: Vec<Vec<String>> = vec![row("with best play", samples.best_play, None)];
    rows.extend(samples.opening.map(|tally| row("with that opening", tally, Some(samples.unaffordable))));
    let headings =
        ["Won", "Lost", "Likely won", "Likely lost"].into_iter().chain(samples.opening.map(|_| "Cannot pay"));
    let columns: Vec<_> = std::iter::once(("", Align::Left)).chain(headings.map(|name| (name, Align::Right))).collect();
    (samples.count > 0).then(|| {
        format!(
            "In {} where each site's cost and gain is off by up to {}% (seed {}):\n{}Won and lost are proved; likely is an estimate.\n",
            text::count(samples.count.into(), "market"),
            samples.error,
            samples.seed,
            text::table(&columns, &rows)
        )
    })
}

#[derive(Serialize)]
struct Answer<'a> {
    winner: Word<Firm>,
    proved: bool,
    opening: Option<Vec<&'a str>>,
    overpay: Option<Extra>,
    rival_cash: range::Cash,
    shocks: Vec<Case>,
    samples: Drawn,
}

#[derive(Serialize)]
struct Extra {
    lower: Exact,
    upper: Exact,
    exact: bool,
    spare: Exact,
}

#[derive(Serialize)]
struct Case {
    input: &'static str,
    percent: i32,
    winner: Word<Firm>,
    proved: bool,
}

#[derive(Serialize)]
struct Drawn {
    count: u32,
    error: u32,
    seed: u64,
    best_play: Counts,
    opening: Option<Counts>,
    unaffordable: u32,
}

#[derive(Serialize)]
struct Counts {
    won: u32,
    lost: u32,
    likely_won: u32,
    likely_lost: u32,
}

pub fn print_json(game: &Game, start: &Position, found: &Stress) -> Result<()> {
    let counts = |Tally { won, lost, likely_won, likely_lost, .. }| Counts { won, lost, likely_won, likely_lost };
    let case = |&Shock { input, percent, winner, proved, .. }: &Shock| Case {
        input: if input == Input::Gains { "gains" } else { "costs" },
        percent,
        winner: Word(winner),
        proved,
    };
    let extra = |&Overpay { lower, upper, spare, .. }: &Overpay| Extra {
        lower: Exact(lower),
        upper: Exact(upper),
        exact: lower == upper,
        spare: Exact(spare),
    };
    let Samples { count, error, seed, best_play, opening, unaffordable, .. } = found.samples;
    json::print(&Answer {
        winner: Word(found.winner),
        proved: found.proved,
        opening: found.opening.as_ref().map(|bundle| json::ids(game, bundle)),
        overpay: found.overpay.as_ref().map(extra),
        rival_cash: range::Cash::new(game, start, Firm::Rival, &found.rival_cash),
        shocks: found.shocks.iter().map(case).collect(),
        samples: Drawn { count, error, seed, best_play: counts(best_play), opening: opening.map(counts), unaffordable },
    })
}
