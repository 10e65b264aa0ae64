//! The answer of `stress`, in words and as JSON.

use landgrab_game::{Amount, Firm, Game, Position};
use landgrab_solver::{Input, Overpay, Samples, Shock, Stress, Tally};
use serde::Serialize;

use super::json::{self, Exact, Word};
use super::table::{Align, table};
use super::text;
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
    let cautions: Vec<String> = cautions((found.winner, found.proved), &found.shocks, "costs");
    let shocks: Option<String> =
        shocks(&found.shocks).map(|table| cautions.iter().fold(table, |all, caution| all + caution + "\n"));
    let parts = [Some(position::heading(game)), Some(verdict), Some(rival), shocks, samples(&found.samples)];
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
    (!shocks.is_empty()).then(|| table(&columns, &percents.into_iter().map(row).collect::<Vec<_>>()))
}

/// One result in a column of shocks. At 0 percent it is the verdict itself.
#[derive(Clone, Copy)]
struct Cell {
    percent: i32,
    winner: Firm,
    proved: bool,
}

/// What a reader must know so as not to misread the `shocks`, a sentence or two each. `given` is the
/// winner with no shock and whether that is proved, and `costs` is the reader's word for them.
pub fn cautions(given: (Firm, bool), shocks: &[Shock], costs: &str) -> Vec<String> {
    let column = |input: Input| -> Vec<Cell> {
        let of_input = shocks.iter().filter(|shock| shock.input == input);
        let cells = of_input.map(|&Shock { percent, winner, proved, .. }| Cell { percent, winner, proved });
        cells.chain([Cell { percent: 0, winner: given.0, proved: given.1 }]).collect()
    };
    let guessed: Option<String> = shocks.iter().any(|shock| !shock.proved).then(|| {
        "Each estimate is a separate guess from a short search, so they show no trend and no safe margin.".to_owned()
    });
    let surprises = [surprise(&column(Input::Gains), "gains", 1), surprise(&column(Input::Costs), costs, -1)];
    guessed.into_iter().chain(surprises.into_iter().flatten()).collect()
}

/// Points out a win with worse figures than those of a loss, and says how sure that is. It need not be
/// a mistake, since a shock also helps or hurts the rival. `better` is the sign of a change for the better.
fn surprise(column: &[Cell], what: &str, better: i32) -> Option<String> {
    let won_by = |firm: Firm| column.iter().filter(move |cell| cell.winner == firm);
    let pairs = won_by(Firm::Us).flat_map(|win| won_by(Firm::Rival).map(move |loss| (win, loss)));
    let (win, loss) = pairs
        .filter(|(win, loss)| win.percent * better < loss.percent * better)
        .min_by_key(|(win, loss)| (!(win.proved && loss.proved), win.percent.abs_diff(loss.percent)))?;
    let [winning, losing] = [win, loss].map(|cell| match cell.percent {
        0 => "as given".to_owned(),
        percent => change(percent),
    });
    Some(if win.proved && loss.proved {
        format!(
            "We win with {what} {winning}, yet lose with them {losing}. Both are proved: the change affects the rival too."
        )
    } else {
        format!(
            "A win with {what} {winning} but a loss with them {losing} is possible, as the change affects the rival too. \
             It is not proved, and may be an error of the estimate: treat those cases as undecided."
        )
    })
}

/// A shock's size in words, as "10% lower".
pub fn change(percent: i32) -> String {
    format!("{}% {}", percent.abs(), if percent < 0 { "lower" } else { "higher" })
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
            "In {} where each site's cost and gain is off by up to {}% (seed {}):\n{}Won and lost are proved; likely is an estimate, not a probability.\n",
            text::count(samples.count.into(), "market"),
            samples.error,
            samples.seed,
            table(&columns, &rows)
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

#[cfg(test)]
mod tests {
    use super::*;

    /// From 30% lower to 30% higher: `W` and `L` are proved for us, and `w` and `l` are estimated.
    fn column(results: &str) -> Vec<Cell> {
        let winner = |result: char| if result.eq_ignore_ascii_case(&'w') { Firm::Us } else { Firm::Rival };
        let cell = |(result, percent)| Cell { percent, winner: winner(result), proved: result.is_uppercase() };
        results.chars().zip((-30..).step_by(10)).map(cell).collect()
    }

    #[test]
    fn results_in_the_expected_order_need_no_remark() {
        assert_eq!(surprise(&column("LllwwWW"), "gains", 1), None);
        assert_eq!(surprise(&column("WWwllLL"), "costs", -1), None);
    }

    #[test]
    fn estimates_out_of_order_are_called_undecided() {
        let said = surprise(&column("wllwwww"), "gains", 1).unwrap();
        assert!(said.contains("gains 30% lower but a loss with them 20% lower") && said.contains("undecided"));
    }

    #[test]
    fn proofs_out_of_order_are_called_proved() {
        let said = surprise(&column("wlWLlWL"), "costs", -1).unwrap();
        assert!(said.contains("costs 20% higher, yet lose with them as given. Both are proved"), "{said}");
    }
}
