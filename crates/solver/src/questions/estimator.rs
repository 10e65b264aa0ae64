//! Estimates of the value that are repeatable, and steady enough to subtract.

use std::time::Duration;

use landgrab_game::{Game, Position};
use landgrab_search::tasks::{self, Task};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::allowance::Allowance;
use crate::amounts::common_step;
use crate::engine::{Engine, Forecast, Given, SMALL_MARKET, work_per_turn};
use crate::options::Options;
use crate::variant::{Distorted, Factors, Rounding, WHOLE, distorted, for_gain};

/// What the engine is taken to need for each site and bonus of a turn. An ordinary core needs 15 to 25 ns.
const SECONDS_PER_WORK: f64 = 28e-9;
/// The most searches in an estimate, and the fewest nodes in each.
const MOST_SEARCHES: u64 = 32;
const LEAST_NODES: u64 = 1500;
/// Each search has every cost and gain off by up to this much, so that their quirks differ and cancel.
const DITHER: i64 = WHOLE * 3 / 200;
const ROUND_NUMBERS: [f64; 9] = [1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0];

/// The nodes for an estimate. They follow from the limits and the market, and not from the clock, so
/// the same question gets the same answer.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Effort {
    pub nodes: u64,
    /// What they are taken to need.
    pub time: Duration,
}

impl Effort {
    /// What fits in this `share` of the limits, and in `most`.
    pub fn new(game: &Game, position: &Position, options: &Options, share: f64, most: Duration) -> Effort {
        let seconds = options.time_limit.map_or(f64::MAX, |limit| round_seconds(limit) * share).min(most.as_secs_f64());
        let each = SECONDS_PER_WORK * work_per_turn(game).max(32) as f64;
        let counted = options.node_limit.map_or(f64::MAX, |limit| limit as f64 * share);
        // A tiny market has little to search.
        let useful = 64.0 * 2f64.powi(position.free().len().min(64) as i32);
        let nodes = (seconds / each).min(counted).min(useful);
        Effort { nodes: nodes as u64, time: Duration::from_secs_f64(nodes * each) }
    }

    pub fn share(self, share: f64) -> Effort {
        Effort { nodes: (self.nodes as f64 * share) as u64, time: self.time.mul_f64(share) }
    }

    /// One of so many equal parts.
    pub fn part(self, parts: usize) -> Effort {
        self.share(1.0 / parts.max(1) as f64)
    }
}

/// The round number of seconds that `limit` was taken from. A caller may have spent a varying moment of it on reading a file.
fn round_seconds(limit: Duration) -> f64 {
    let most = limit.as_secs_f64() * 1.1;
    let unit = 10f64.powf(most.log10().floor());
    ROUND_NUMBERS.into_iter().map(|number| number * unit).rfind(|&seconds| seconds <= most).unwrap_or(0.0)
}

/// Our gain at the end, in the game's units, and for each site the share of the searches in which we buy it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Estimate {
    pub gain: f64,
    pub purchases: Vec<f32>,
}

/// Estimates for the positions that follow one position, all by one method so that they can be compared.
#[derive(Clone, Copy)]
pub(super) struct Estimator<'a> {
    /// With no target.
    pub game: &'a Game,
    /// A large market gets several shallow searches. In a small one, depth pays more.
    pub is_large: bool,
    /// For those searches. The estimate is the same on any number.
    pub threads: usize,
}

impl<'a> Estimator<'a> {
    pub fn new(game: &'a Game, position: &Position) -> Estimator<'a> {
        Estimator { game, is_large: position.free().len() > SMALL_MARKET, threads: 1 }
    }

    /// One search of the market as it is, which alone can say what to buy.
    pub fn search(&self, position: &Position, given: Given, effort: Effort, allowance: &Allowance) -> Option<Forecast> {
        search(self.game, position, given, effort, allowance)
    }

    /// `None` if the allowance ran out first. Estimates with the same effort share their dither, so
    /// their difference is steadier than either.
    pub fn estimate(
        &self,
        position: &Position,
        given: Given,
        effort: Effort,
        allowance: &Allowance,
    ) -> Option<Estimate> {
        let sites = self.game.model().sites();
        let pairs = if self.is_large { (effort.nodes / LEAST_NODES).min(MOST_SEARCHES) / 2 } else { 0 };
        let searches = (2 * pairs).max(1);
        let mut mean = Estimate { gain: 0.0, purchases: vec![0.0; sites] };
        let mut add = |forecast: Forecast, scale: f64| {
            mean.gain += forecast.gain / scale / searches as f64;
            forecast.purchases.iter().for_each(|site| mean.purchases[site] += 1.0 / searches as f32);
        };
        if pairs == 0 {
            add(self.search(position, given, effort, allowance)?, 1.0);
        }
        let dithered = |Task { index, .. }: Task| {
            let (mut random, sign) = (ChaCha8Rng::seed_from_u64(index as u64 / 2), [1, -1][index % 2]);
            let mut factor = || WHOLE + sign * random.random_range(-DITHER..=DITHER);
            let factors: Vec<_> = (0..sites).map(|_| Factors { cost: factor(), gain: factor() }).collect();
            let Distorted { game, position, scale, .. } =
                distorted(self.game, position, &factors, WHOLE, Rounding::Inward);
            Some((
                search(&game, &position, Given { smoothed: true, ..given }, effort.part(searches as usize), allowance)?,
                scale,
            ))
        };
        for found in tasks::run(2 * pairs as usize, &allowance.for_tasks(self.threads), dithered) {
            let (forecast, scale) = found??;
            add(forecast, scale);
        }
        Some(mean)
    }

    /// The gain nearest to `estimate` that a firm could have.
    pub fn rounded(&self, estimate: f64) -> i64 {
        let step = gain_step(self.game);
        ((estimate / step as f64).round() as i64).saturating_mul(step).max(0)
    }
}

/// Estimates for markets with other numbers, in the units of the original.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct WhatIf {
    effort: Effort,
    /// What turns an estimate with this effort into one that can be set beside the original's.
    factor: f64,
}

impl WhatIf {
    /// `expected` is what a better estimate gave for the original.
    pub fn new(game: &Game, position: &Position, expected: i64, effort: Effort, allowance: &Allowance) -> WhatIf {
        let own = Estimator::new(&for_gain(game), position).estimate(position, Given::default(), effort, allowance);
        let factor = own.filter(|own| own.gain >= 0.5).map_or(1.0, |own| expected as f64 / own.gain.round());
        WhatIf { effort, factor }
    }

    pub fn gain(&self, Distorted { game, position, scale, .. }: &Distorted, allowance: &Allowance) -> Option<f64> {
        let game = (!allowance.is_spent()).then(|| for_gain(game))?;
        let found = Estimator::new(&game, position).estimate(position, Given::default(), self.effort, allowance)?;
        Some(found.gain / scale * self.factor)
    }
}

/// The first play-out is finished whatever the effort, since there is no estimate without it.
fn search(game: &Game, position: &Position, given: Given, effort: Effort, allowance: &Allowance) -> Option<Forecast> {
    if allowance.is_spent() {
        return None;
    }
    let mut engine = Engine::new(game);
    let play_out = || 8 * position.free().len() as u64 + 16;
    let found = engine.forecast(position, given, &allowance.with_nodes(effort.nodes));
    found.or_else(|| engine.forecast(position, given, &allowance.with_nodes(play_out())))
}

/// The largest number that divides every gain that we can have.
pub(super) fn gain_step(game: &Game) -> i64 {
    common_step(game.gains().iter().chain(game.bonus_gains()).copied())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moment_off_a_limit_leaves_the_effort_as_it_was() {
        for seconds in [0.0, 0.1, 0.5, 1.0, 2.0, 3.0, 7.0, 10.0, 45.0, 60.0, 600.0] {
            let [whole, less] = [1.0, 0.95].map(|share| round_seconds(Duration::from_secs_f64(seconds * share)));
            assert_eq!(whole, less);
            assert!((0.7 * seconds..=1.1 * seconds).contains(&whole), "{seconds} became {whole}");
        }
    }
}
