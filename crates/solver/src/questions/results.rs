//! What `openings` and `stress` take and give.

use landgrab_game::{Amount, Firm, SiteSet};

use crate::ranges::Threshold;

/// A bundle that the mover can buy, and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The bundle.
    pub buy: SiteSet,
    /// The firm that then wins, or that is expected to.
    pub winner: Firm,
    /// Whether that is proved.
    pub proved: bool,
    /// For an opening of ours: a number of our turns, this one included, within which we are proved
    /// to win. It is the least such number unless time ran out.
    pub within: Option<u64>,
    /// The other firm's best reply, unless the game is over. If that firm is the proved winner, the
    /// reply keeps its win, unless time ran out after only the position itself was proved.
    pub reply: Option<SiteSet>,
}

/// The result of [`openings`](crate::openings).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Openings {
    /// Best first for the mover: proved wins (the sooner, then the cheaper), estimated wins, estimated
    /// losses, and proved losses (the closer first). A pass of ours that only repeats the position is
    /// first only if all else is proved to lose. There are none if the game is over.
    pub openings: Vec<Opening>,
    /// Whether `openings` holds every legal bundle.
    pub complete: bool,
    /// How many bundles were ranked.
    pub considered: usize,
    /// Whether those were all the legal bundles.
    pub considered_all: bool,
    /// Positions looked at.
    pub nodes: u64,
}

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

/// The results of [`stress`](crate::stress).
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

    pub(super) fn add(&mut self, (winner, proved): (Firm, bool)) {
        *match (winner, proved) {
            (Firm::Us, true) => &mut self.won,
            (Firm::Rival, true) => &mut self.lost,
            (Firm::Us, false) => &mut self.likely_won,
            (Firm::Rival, false) => &mut self.likely_lost,
        } += 1;
    }
}
