//! How far an answer survives wrong inputs.

use landgrab_api::{Amount, Firm, Heading, Input, Overpay, Samples, Spread, Stressed, Tally};

use crate::naming::{by_the_end, named};
use crate::table::{Align, filled_table, table};
use crate::text::ranges;
use crate::wording::{Round, figure};
use crate::words;

/// Our gain and any verdict, and the tests of them.
pub fn describe(found: &Stressed, width: usize) -> String {
    let (about, has_target) = (&found.heading, found.heading.target.is_some());
    let gain = format!("a gain of {} {} (estimate)", estimate(about, found.expected), by_the_end(about));
    let verdict = match has_target {
        true => format!("With the numbers as given, {}.\nWe expect {gain}.\n", result(found.winner, found.proved)),
        false => format!("With the numbers as given, we expect {gain}.\n"),
    };
    let mut verdict = named(about, &verdict);
    if let Some(sites) = &found.opening {
        verdict += &format!("The opening tested: {}.\n", words::action(about, sites, found.price, found.paid));
    }
    verdict.extend(found.overpay.as_ref().filter(|_| has_target).map(|overpay| overpaying(about, overpay)));
    let cautions: String = found.cautions.iter().map(|caution| words::caution(caution, "costs") + "\n").collect();
    let parts = [
        Some(verdict),
        has_target.then(|| ranges::cash(&found.rival_cash)),
        shocks(found, width).map(|table| table + &named(about, &cautions)),
        samples(about, &found.samples, width),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn estimate(about: &Heading, gain: Amount) -> String {
    words::with_unit(about, &figure(gain, Round::Nearest), " ")
}

fn result(winner: Firm, proved: bool) -> String {
    format!("{} ({})", ["we win", "the rival wins"][winner.index()], if proved { "proved" } else { "estimate" })
}

fn overpaying(about: &Heading, overpay: &Overpay) -> String {
    let [lower, upper] = [overpay.lower, overpay.upper].map(|amount| words::money(about, amount));
    let limit = if overpay.spare == Amount::ZERO {
        return "It takes all our cash, so we cannot pay more for it.\n".into();
    } else if overpay.lower == overpay.spare {
        "which is all the cash that it leaves".into()
    } else if overpay.exact {
        "and no more".into()
    } else {
        format!("and perhaps up to {upper}")
    };
    format!("We still win if we overpay for it by {lower}, {limit}.\n")
}

fn shocks(found: &Stressed, width: usize) -> Option<String> {
    let (about, shocks) = (&found.heading, &found.shocks);
    let mut percents: Vec<_> = shocks.iter().map(|shock| shock.percent).collect();
    percents.sort_unstable();
    percents.dedup();
    let cells = |input: Input, percent: i32| {
        let Some(shock) = shocks.iter().find(|shock| (shock.input, shock.percent) == (input, percent)) else {
            return ["no time".into(), String::new(), String::new()];
        };
        let verdict = about.target.map_or(String::new(), |_| named(about, &result(shock.winner, shock.proved)));
        match shock.expected {
            Some(gain) => [figure(gain, Round::Nearest), words::change_from(found.expected, gain), verdict],
            None => ["no time".into(), String::new(), verdict],
        }
    };
    let row = |percent: i32| {
        let [gains, costs] = [Input::Gains, Input::Costs].map(|input| cells(input, percent));
        [format!("{percent:+}%")].into_iter().chain(gains).chain(costs).collect()
    };
    let (gains, [change, verdict]) = (named(about, "All gains"), [("Change", Align::Right), ("Result", Align::Left)]);
    let [off, gains, costs] = ["Off by", &gains, "All costs"].map(|title| (title, Align::Right));
    let rows = percents.into_iter().map(row).collect::<Vec<_>>();
    let table = filled_table(&[off, gains, change, verdict, costs, change, verdict], &rows, width);
    (!shocks.is_empty()).then(|| named(about, "Our expected gain, by estimate, if every site is off alike:\n") + &table)
}

fn samples(about: &Heading, samples: &Samples, width: usize) -> Option<String> {
    let markets = words::count(samples.count.into(), "market");
    let (error, seed) = (samples.error, samples.seed);
    let lead = format!("In {markets} where each site's cost and gain is off by up to {error}% (seed {seed}):\n");
    let spread = samples.gains.map_or(String::new(), |Spread { low, median, high, .. }| {
        let [low, median, high] = [low, median, high].map(|gain| estimate(about, gain));
        format!("By estimate, the median gain is {median}, and eight in ten lie between {low} and {high}.\n")
    });
    let tallies = about.target.map_or(String::new(), |_| tallies(samples, width));
    (samples.count > 0).then(|| named(about, &(lead + &spread)) + &tallies)
}

fn tallies(samples: &Samples, width: usize) -> String {
    let row = |name: &str, tally: Tally, unaffordable: Option<u32>| -> Vec<String> {
        let counts = [tally.won, tally.lost, tally.likely_won, tally.likely_lost].into_iter().chain(unaffordable);
        std::iter::once(name.into()).chain(counts.map(|count| count.to_string())).collect()
    };
    let mut rows = vec![row("with best play", samples.best_play, None)];
    rows.extend(samples.opening.map(|tally| row("with that opening", tally, Some(samples.unaffordable))));
    let headings =
        ["Won", "Lost", "Likely won", "Likely lost"].into_iter().chain(samples.opening.map(|_| "Cannot pay"));
    let columns: Vec<_> = std::iter::once(("", Align::Left)).chain(headings.map(|name| (name, Align::Right))).collect();
    table(&columns, &rows, width) + "Won and lost are proved; likely is an estimate, not a probability.\n"
}
