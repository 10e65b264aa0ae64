//! How far the answer survives wrong inputs.

use landgrab_game::{Amount, Firm, Game, Position, SiteSet};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::narrow::{Ruler, narrow, side_of};
use super::ranges::{Threshold, threshold};
use super::variant::{Distorted, Factors, Rounding, WHOLE, distorted};
use crate::engine::Engine;
use crate::options::{Budget, Options};
use crate::prover::Prover;
use crate::solve::{Solution, solve_within};

/// By what percentages all gains, and then all costs, are moved.
const SHOCKS: [i32; 6] = [-30, -20, -10, 10, 20, 30];

/// What to test, and how hard.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StressOptions {
    /// How many markets to draw. The default is 100.
    pub samples: u32,
    /// In a sample each site's cost and gain is off by up to this percentage, at most 100. The default is 10.
    pub error: u32,
    /// The same seed draws the same markets.
    pub seed: u64,
    /// The opening to test, if it is our turn. The default is the move of [`solve`](crate::solve).
    pub opening: Option<SiteSet>,
}

impl Default for StressOptions {
    fn default() -> StressOptions {
        StressOptions { samples: 100, error: 10, seed: 1, opening: None }
    }
}

/// The results of [`stress`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stress {
    /// Who wins with the numbers as given.
    pub winner: Firm,
    /// Whether that is proved.
    pub proved: bool,
    /// The opening that was tested, if it is our turn.
    pub opening: Option<SiteSet>,
    /// The least cash with which the rival wins.
    pub rival_cash: Threshold,
    /// How much more the opening may cost, if it buys something and is proved to win.
    pub overpay: Option<Overpay>,
    /// The winner with all gains, or all costs, 10, 20 and 30% lower and higher.
    pub shocks: Vec<Shock>,
    /// The winners of markets with an error in every site.
    pub samples: Samples,
}

/// A proved range for the most that we can pay on top of an opening's price and still win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overpay {
    /// We still win if we pay this much more.
    pub lower: Amount,
    /// With more than this we lose, or cannot pay.
    pub upper: Amount,
    /// The cash that the opening leaves, which is all that we could add.
    pub spare: Amount,
}

/// A kind of number that may be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// The gains of all sites and bonuses.
    Gains,
    /// The costs of all sites.
    Costs,
}

/// The winner when one kind of number is off by the same percentage everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shock {
    /// What is off.
    pub input: Input,
    /// By how much: -10 is a tenth less.
    pub percent: i32,
    /// The firm that wins, or that is expected to.
    pub winner: Firm,
    /// Whether that is proved. It never is where the moved amounts are too large to hold exactly.
    pub proved: bool,
}

/// What happened in the sampled markets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Samples {
    /// How many were drawn: fewer than asked for if time ran out.
    pub count: u32,
    /// The largest error in a cost or a gain, in percent.
    pub error: u32,
    /// The seed that they were drawn from.
    pub seed: u64,
    /// How we fare if we choose our moves knowing the true numbers.
    pub best_play: Tally,
    /// How we fare with the tested opening, if there is one, in the samples where we can pay for it.
    pub opening: Option<Tally>,
    /// In how many samples the opening costs more than our cash.
    pub unaffordable: u32,
}

/// Counts of results, with those that are not proved kept apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Proved wins for us.
    pub won: u32,
    /// Proved wins for the rival.
    pub lost: u32,
    /// Not proved, and estimated to be ours.
    pub likely_won: u32,
    /// Not proved, and estimated to be the rival's.
    pub likely_lost: u32,
}

impl Tally {
    /// How many are not proved.
    pub fn unproved(&self) -> u32 {
        self.likely_won + self.likely_lost
    }

    fn add(&mut self, (winner, proved): (Firm, bool)) {
        *match (winner, proved) {
            (Firm::Us, true) => &mut self.won,
            (Firm::Rival, true) => &mut self.lost,
            (Firm::Us, false) => &mut self.likely_won,
            (Firm::Rival, false) => &mut self.likely_lost,
        } += 1;
    }
}

/// Tests the verdict and the opening against wrong inputs, all within one time limit.
pub fn stress(game: &Game, position: &Position, what: &StressOptions, options: &Options) -> Stress {
    let budget: Budget = options.budget();
    let mut prover: Prover = Prover::new(game, options);
    let solution: Solution = solve_within(game, position, &mut prover, &budget.share(0.2));
    let asked: Option<SiteSet> = what.opening.clone().filter(|bundle| game.play(position, bundle).is_ok());
    let opening: Option<SiteSet> = asked.or(solution.line.first()).filter(|_| position.mover() == Firm::Us);
    let overpay: Option<Overpay> = opening
        .as_ref()
        .filter(|bundle| !bundle.is_empty() && solution.winner == Firm::Us)
        .and_then(|bundle| overpay(game, position, bundle, &mut prover, &budget.share(0.1)));
    let rival_cash: Threshold = threshold(game, position, Firm::Rival, &mut prover, &budget.share(0.2));
    drop(prover);
    let shocks: Vec<Shock> = shocks(game, position, options, &budget.share(0.35));
    let samples: Samples = samples(game, position, opening.as_ref(), what, options, &budget);
    Stress { winner: solution.winner, proved: solution.proved, opening, rival_cash, overpay, shocks, samples }
}

fn overpay(
    game: &Game,
    position: &Position,
    bundle: &SiteSet,
    prover: &mut Prover,
    budget: &Budget,
) -> Option<Overpay> {
    let after: Position = game.after(position, bundle);
    prover.prove(Firm::Us, &after, &budget.share(0.5))?;
    let spare: i128 = position.cash(Firm::Us) - i128::from(game.price(bundle));
    // Cash beyond the price of all that is left can be given away freely.
    let idle: i128 = (after.cash(Firm::Us) - i128::from(game.price(after.free()))).clamp(0, spare);
    let ruler: Ruler = Ruler { step: game.amount(1).to_f64(), offsets: [0, -1] };
    let (wins, loses) = narrow((0, (spare - idle) as i64 + 1), ruler, budget, |extra, expected, budget| {
        let poorer: Position = after.with_cash(Firm::Us, after.cash(Firm::Us) - idle - i128::from(extra));
        Some(side_of(prover, &poorer, Firm::Us, expected, budget)?.0)
    });
    let [lower, upper] = [wins, loses - 1].map(|extra| game.amount(idle + i128::from(extra)));
    Some(Overpay { lower, upper, spare: game.amount(spare) })
}

fn shocks(game: &Game, position: &Position, options: &Options, budget: &Budget) -> Vec<Shock> {
    let cases = [Input::Gains, Input::Costs].into_iter().flat_map(|input| SHOCKS.map(|percent| (input, percent)));
    let judged = cases.enumerate().take_while(|_| !budget.is_spent()).map(|(done, (input, percent))| {
        let budget: Budget = budget.share(fair_share(2 * SHOCKS.len() - done));
        let factor = |of: Input| WHOLE + if of == input { WHOLE / 100 * i64::from(percent) } else { 0 };
        let factors: Factors = Factors { cost: factor(Input::Costs), gain: factor(Input::Gains) };
        let Distorted { game, position, is_exact } =
            distorted(game, position, &vec![factors; game.costs().len()], factors.gain, Rounding::Outward);
        let (winner, proved) = judge(&game, &position, &mut Prover::new(&game, options), &budget);
        Shock { input, percent, winner, proved: proved && is_exact }
    });
    judged.collect()
}

fn samples(
    game: &Game,
    position: &Position,
    opening: Option<&SiteSet>,
    what: &StressOptions,
    options: &Options,
    budget: &Budget,
) -> Samples {
    let (error, seed) = (what.error.min(100), what.seed);
    let mut samples: Samples =
        Samples { error, seed, opening: opening.map(|_| Tally::default()), ..Samples::default() };
    let mut random: ChaCha8Rng = ChaCha8Rng::seed_from_u64(seed);
    let most: i64 = WHOLE / 100 * i64::from(error);
    let mut factor = || WHOLE + random.random_range(-most..=most);
    while samples.count < what.samples && !budget.is_spent() {
        let budget: Budget = budget.share(fair_share((what.samples - samples.count) as usize));
        let factors: Vec<Factors> = game.costs().iter().map(|_| Factors { cost: factor(), gain: factor() }).collect();
        let Distorted { game, position, is_exact } = distorted(game, position, &factors, WHOLE, Rounding::Inward);
        let counted = |(winner, proved): (Firm, bool)| (winner, proved && is_exact);
        let mut prover: Prover = Prover::new(&game, options);
        let mut best: (Firm, bool) = judge(&game, &position, &mut prover, &budget.share(0.6));
        if let Some((bundle, tally)) = opening.zip(samples.opening.as_mut()) {
            if game.outcome(&position).is_some() {
                tally.add(counted(best));
            } else if let Ok(after) = game.play(&position, bundle) {
                // No opening does better than best play, so each result can settle the other.
                let lost: bool = best == (Firm::Rival, true);
                let result: (Firm, bool) = if lost { best } else { judge(&game, &after, &mut prover, &budget) };
                best = if result.0 == Firm::Us && !best.1 { result } else { best };
                tally.add(counted(result));
            } else {
                samples.unaffordable += 1;
            }
        }
        samples.best_play.add(counted(best));
        samples.count += 1;
    }
    samples
}

/// The share of the time for one of `left` cases. Most end early, so each may take a little more than an even share.
fn fair_share(left: usize) -> f64 {
    1.5 / (left as f64 + 0.5)
}

/// The winner, and whether that is proved.
fn judge(game: &Game, position: &Position, prover: &mut Prover, budget: &Budget) -> (Firm, bool) {
    match prover.decide(position, &budget.share(0.8)) {
        Some(verdict) => (verdict.winner, true),
        None => (Engine::new(game).think(position, budget).winner(), false),
    }
}
