//! Fits a column of the prover's tuning table to the time that proofs take.

use std::time::{Duration, Instant};

use landgrab_game::{Firm, Game};
use landgrab_solver::fitting::{TUNING, decide, reached};
use landgrab_solver::{Family, Options};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::markets::{SEED, varied, with_terms};
use crate::spsa::{Parameter, minimize};

/// A proof that takes longer counts as taking this long.
const LONGEST: Duration = Duration::from_secs(1);
/// Differences well below this are of no interest to anyone who is waiting.
const SHORTEST: Duration = Duration::from_millis(1);
/// A market with no target gets this many nodes to prove a gain,
const NODES_TO_REACH: u64 = 6000;
/// and a hundredth more gain takes about this many hundredths more time.
const TIME_PER_GAIN: f32 = 20.0;

/// A kind of market that has a column of its own.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Column {
    /// Sites differ in gain per cost
    Spread,
    /// They hardly do, so bonuses decide
    Even,
    /// They have deal terms
    Terms,
}

/// The built-in table with a better `column`, and its time over the built-in one's on `checks` fresh markets.
pub fn tune(column: Column, rounds: u64, checks: u64) -> (String, f32) {
    let parameter = |row: Vec<&str>| {
        let [value, step, least] =
            [1 + column as usize, 4, 5].map(|at| row[at].parse().expect("the table is of numbers"));
        Parameter { value, step, least }
    };
    let mut parameters: Vec<_> = TUNING.lines().filter_map(row).map(parameter).collect();
    minimize(&mut parameters, rounds, &mut ChaCha8Rng::seed_from_u64(SEED), |round, values| {
        log_ratio(&market(column, round), values.map(|values| table(column, values)), round)
    });
    let fitted = table(column, &parameters.iter().map(|it| it.value).collect::<Vec<_>>());
    let check = |index| log_ratio(&market(column, index), [fitted.clone(), TUNING.into()], index);
    let ratio = ((rounds..rounds + checks).map(check).sum::<f32>() / checks as f32).exp();
    (fitted, ratio)
}

fn row(line: &str) -> Option<Vec<&str>> {
    (!line.starts_with('#')).then(|| line.split_whitespace().collect())
}

/// The built-in table with these values in `column`.
fn table(column: Column, values: &[f32]) -> String {
    let mut values = values.iter().map(|value| ((value * 1e4).round() / 1e4).to_string());
    let changed = |line: &str| {
        let Some(mut row) = row(line) else { return format!("{line}\n") };
        let value = values.next().expect("there is a value for each row");
        row[1 + column as usize] = &value;
        format!("{:24}{:>9}{:>9}{:>9}{:>9}{:>9}\n", row[0], row[1], row[2], row[3], row[4], row[5])
    };
    TUNING.lines().map(changed).collect()
}

fn market(column: Column, index: u64) -> Game {
    let random = &mut ChaCha8Rng::seed_from_u64(SEED ^ index);
    let (family, sites) = match column {
        Column::Terms if index.is_multiple_of(4) => return with_terms(random, index, 12..=18),
        Column::Terms => return Game::new(Family::Deals.scenario(random.random_range(36..=64), SEED, index)).unwrap(),
        Column::Even => (Family::Slow, 14..=22),
        Column::Spread if index.is_multiple_of(4) => (Family::Thesis, 30..=60),
        Column::Spread => (Family::Market, 18..=24),
    };
    varied(family, random.random_range(sites), random, index)
}

/// The logarithm of the time with the first table over that with the second. They take turns to go
/// first, since the second run finds the caches warm. With no target, it is judged by the gain that is proved.
fn log_ratio(game: &Game, tables: [String; 2], round: u64) -> f32 {
    let mut options = Options::default();
    (options.threads, options.time_limit) = (1, Some(LONGEST));
    if game.scenario().no_target {
        options.node_limit = Some(NODES_TO_REACH);
        let least = game.start().gain(Firm::Us).max(game.gains().iter().sum::<i64>() / 8);
        let [first, second] = tables.map(|table| {
            let targets = std::iter::successors(Some(least + 1), |target| Some(target + 1 + target / 64));
            reached(game, &table, targets, &options).expect("the table has the built-in one's rows").unwrap_or(least)
        });
        return TIME_PER_GAIN * (second as f32 / first as f32).ln();
    }
    let mut times = [0.0; 2];
    for which in [round as usize % 2, 1 - round as usize % 2] {
        let started = Instant::now();
        decide(game, &tables[which], &options).expect("the table has the built-in one's rows");
        times[which] = (started.elapsed() + SHORTEST).as_secs_f32();
    }
    (times[0] / times[1]).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_rounds_give_the_built_in_table_and_a_few_change_only_their_column() {
        let column = |table: &str, at: usize| -> Vec<f32> {
            table.lines().filter_map(row).map(|row| row[at].parse().unwrap()).collect()
        };
        let (same, tuned) = (tune(Column::Spread, 0, 1).0, tune(Column::Spread, 2, 1).0);
        assert_eq!([1, 2].map(|at| column(&same, at)), [1, 2].map(|at| column(TUNING, at)));
        assert!(column(&tuned, 1) != column(TUNING, 1) && column(&tuned, 2) == column(TUNING, 2));
    }

    #[test]
    fn a_table_with_a_row_too_few_or_too_many_is_refused_and_any_other_proves_the_same() {
        let (game, options) = (Game::new(Family::Market.scenario(10, 1, 0)).unwrap(), Options::default());
        for wrong in [
            TUNING.replace("\ncaution", "\n#"),
            format!("{TUNING}speed 1 1 1 1 0\n"),
            format!("{TUNING}caution 1 1 1 1 0\n"),
        ] {
            assert!(decide(&game, &wrong, &options).is_err());
        }
        let winner = landgrab_solver::solve(&game, &game.start(), &options).winner;
        assert_eq!(decide(&game, &table(Column::Spread, &[1.0; 99]), &options), Ok(Some(winner)));
    }
}
