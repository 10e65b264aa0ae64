//! How far an answer survives wrong inputs.

use landgrab_api::{Amount, Firm, Heading, Input, Overpay, Samples, Shock, Stressed, Tally};

use crate::table::{Align, table};
use crate::text::ranges;
use crate::words;

/// The verdict and the four tests of it.
pub fn describe(found: &Stressed, width: usize) -> String {
    let mut verdict = format!("With the numbers as given, {}.\n", result(found.winner, found.proved));
    if let Some(sites) = &found.opening {
        verdict += &format!("The opening tested: {}.\n", words::action(&found.heading, sites, found.price, found.paid));
    }
    verdict.extend(found.overpay.as_ref().map(|overpay| overpaying(&found.heading, overpay)));
    let cautions: String = found.cautions.iter().map(|caution| words::caution(caution, "costs") + "\n").collect();
    let shocks = shocks(&found.shocks, width).map(|table| table + &cautions);
    let parts = [Some(verdict), Some(ranges::cash(&found.rival_cash)), shocks, samples(&found.samples, width)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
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

fn shocks(shocks: &[Shock], width: usize) -> Option<String> {
    let mut percents: Vec<_> = shocks.iter().map(|shock| shock.percent).collect();
    percents.sort_unstable();
    percents.dedup();
    let cell = |input: Input, percent: i32| {
        let shock = shocks.iter().find(|shock| (shock.input, shock.percent) == (input, percent));
        shock.map_or("not tried".into(), |shock| result(shock.winner, shock.proved))
    };
    let row = |percent: i32| vec![format!("{percent:+}%"), cell(Input::Gains, percent), cell(Input::Costs, percent)];
    let columns = [("Off by", Align::Right), ("All gains", Align::Left), ("All costs", Align::Left)];
    (!shocks.is_empty()).then(|| table(&columns, &percents.into_iter().map(row).collect::<Vec<_>>(), width))
}

fn samples(samples: &Samples, width: usize) -> Option<String> {
    let row = |name: &str, tally: Tally, unaffordable: Option<u32>| -> Vec<String> {
        let counts = [tally.won, tally.lost, tally.likely_won, tally.likely_lost].into_iter().chain(unaffordable);
        std::iter::once(name.into()).chain(counts.map(|count| count.to_string())).collect()
    };
    let mut rows = vec![row("with best play", samples.best_play, None)];
    rows.extend(samples.opening.map(|tally| row("with that opening", tally, Some(samples.unaffordable))));
    let headings =
        ["Won", "Lost", "Likely won", "Likely lost"].into_iter().chain(samples.opening.map(|_| "Cannot pay"));
    let columns: Vec<_> = std::iter::once(("", Align::Left)).chain(headings.map(|name| (name, Align::Right))).collect();
    (samples.count > 0).then(|| {
        format!(
            "In {} where each site's cost and gain is off by up to {}% (seed {}):\n{}Won and lost are proved; likely is an estimate, not a probability.\n",
            words::count(samples.count.into(), "market"),
            samples.error,
            samples.seed,
            table(&columns, &rows, width)
        )
    })
}
