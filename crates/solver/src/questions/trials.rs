//! The market with other numbers: who wins it, and what we gain.

use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_search::tasks::Task;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::batch::{Batch, fair_share};
use super::estimator::WhatIf;
use super::facts::{Judgement, Sample};
use crate::allowance::Allowance;
use crate::engine::Engine;
use crate::options::Options;
use crate::prover::Prover;
use crate::ranks::Kind;
use crate::variant::{Distorted, Factors, Rounding, WHOLE, distorted};

/// How a market differs from the original.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Change {
    /// Every site by the same factors, and the bonuses with the gains.
    Shock { cost: i64, gain: i64 },
    /// Each site by its own error of up to this percentage, drawn from this place in the seed's random numbers.
    Sample { error: u32, seed: u64, place: u128 },
}

/// The random markets of a seed, in order.
pub(super) fn samples(game: &Game, error: u32, seed: u64) -> impl Iterator<Item = Change> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let place = random.get_word_pos();
        errors(game, error, &mut random);
        Change::Sample { error, seed, place }
    })
}

fn errors(game: &Game, error: u32, random: &mut ChaCha8Rng) -> Vec<Factors> {
    let most = WHOLE / 100 * i64::from(error);
    let mut factor = || WHOLE + random.random_range(-most..=most);
    game.costs().iter().map(|_| Factors { cost: factor(), gain: factor() }).collect()
}

/// Markets to judge, each with what an earlier try found.
#[derive(Serialize, Deserialize)]
pub(super) struct Trials {
    pub markets: Vec<(Change, Option<Sample>)>,
    pub opening: Option<SiteSet>,
    pub what_if: WhatIf,
}

impl Batch for Trials {
    const KIND: Kind = Kind::Trials;
    type Found = Sample;

    fn count(&self) -> usize {
        self.markets.len()
    }

    fn answer(&self, task: Task, game: &Game, position: &Position, options: &Options, allowance: &Allowance) -> Sample {
        let (change, earlier) = &self.markets[task.index];
        let market = match *change {
            Change::Shock { cost, gain } => {
                distorted(game, position, &vec![Factors { cost, gain }; game.costs().len()], gain, Rounding::Outward)
            }
            Change::Sample { error, seed, place } => {
                let mut random = ChaCha8Rng::seed_from_u64(seed);
                random.set_word_pos(place);
                distorted(game, position, &errors(game, error, &mut random), WHOLE, Rounding::Inward)
            }
        };
        let gain = self.what_if.gain(&market, allowance).or(earlier.as_ref().and_then(|earlier| earlier.gain));
        let found =
            sample(&market, self.opening.as_ref(), earlier.as_ref(), options, &allowance.share(fair_share(task)));
        Sample { gain, ..found }
    }
}

/// Judges one market, keeping what an `earlier` try has proved.
fn sample(
    Distorted { game, position, is_exact, .. }: &Distorted,
    opening: Option<&SiteSet>,
    earlier: Option<&Sample>,
    options: &Options,
    allowance: &Allowance,
) -> Sample {
    let mut prover = Prover::new(game, options);
    let proved = |judgement: Option<Judgement>| judgement.filter(|&(_, proved)| proved);
    let counted = |(winner, proved): Judgement| (winner, proved && *is_exact);
    let mut best = proved(earlier.map(|earlier| earlier.best_play)).unwrap_or_else(|| {
        judge(game, position, &mut prover, &allowance.share(if opening.is_some() { 0.6 } else { 1.0 }))
    });
    let mut openings = earlier.map(|earlier| earlier.openings.clone()).unwrap_or_default();
    if let Some(bundle) = opening {
        // No opening does better than best play, so each result can settle the other.
        let result = match game.play(position, bundle) {
            _ if game.outcome(position).is_some() => Some(best),
            Ok(_) if best == (Firm::Rival, true) => Some(best),
            Ok(after) => proved(openings.get(bundle).copied().flatten())
                .or_else(|| Some(judge(game, &after, &mut prover, allowance))),
            Err(_) => None,
        };
        best = result.filter(|&(winner, _)| winner == Firm::Us && !best.1).unwrap_or(best);
        openings.insert(bundle.clone(), result.map(counted));
    }
    Sample { best_play: counted(best), gain: None, openings }
}

/// The winner, and whether that is proved.
fn judge(game: &Game, position: &Position, prover: &mut Prover, allowance: &Allowance) -> Judgement {
    if game.scenario().no_target {
        return (Firm::Rival, false);
    }
    match prover.decide(position, &allowance.share(0.8)) {
        Some(verdict) => (verdict.winner, true),
        None => (Engine::new(game).think(position, allowance).winner(), false),
    }
}
