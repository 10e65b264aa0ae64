//! What `advise`, `sites`, `openings` and `stress` take and give.

use landgrab_game::{Amount, Firm, Line, SiteSet};

use crate::ranges::Threshold;

/// The result of [`Analysis::advise`](crate::Analysis::advise). Gains are ours, when the sites run out or
/// the horizon is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The bundle to buy now. `None` if the rival is to move or the game is over.
    pub buy: Option<SiteSet>,
    /// We are proved to reach this much after that bundle.
    pub floor: Amount,
    /// An estimate of what we reach after it, if both firms play well.
    pub expected: Amount,
    /// It is proved that no bundle that competes guarantees more.
    pub ceiling: Amount,
    /// If there is a target: the firm that wins after that bundle, or that is expected to.
    pub winner: Option<Firm>,
    /// Whether that is proved.
    pub proved: bool,
    /// One way that the game may go. It begins with `buy` and the first entry of `playbook`, and is played on past
    /// any target or pass limit. It ends near `expected`, and need not end on it.
    pub line: Line,
    /// An estimate of our gain if we simply buy the best multiples on every turn.
    pub naive: Amount,
    /// An estimate of our gain after `buy` if the rival does so.
    pub against_naive: Amount,
    /// The rival's likeliest next moves, its best first. There are none if it has no more turns.
    pub playbook: Vec<Reply>,
    /// Positions looked at.
    pub nodes: u64,
}

impl Advice {
    /// Whether the floor, the expected gain and the ceiling are one amount.
    pub fn is_exact(&self) -> bool {
        self.floor == self.ceiling
    }
}

/// A move of the rival, and our answer to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The rival's bundle.
    pub rival: SiteSet,
    /// Ours. `None` if no site is left.
    pub ours: Option<SiteSet>,
    /// An estimate of the gain that we then reach.
    pub expected: Amount,
}

/// The result of [`Analysis::sites`](crate::Analysis::sites).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sites {
    /// The expected gain of the advice.
    pub expected: Amount,
    /// A row for each free site, in the scenario's order.
    pub sites: Vec<SiteWorth>,
    /// Positions looked at.
    pub nodes: u64,
}

/// What one free site is worth to us.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SiteWorth {
    /// The site.
    pub site: usize,
    /// Our turn, counted from 1 at the start of the game, on which the line of the advice buys it.
    pub turn: Option<u64>,
    /// The value, less the value if we may never buy it.
    pub loss: Amount,
    /// The highest price at which buying it now is no worse than never buying it. `None` if no price is low
    /// enough, or we may not buy it now.
    pub walk_away: Option<Amount>,
    /// If the line buys it: the site outside that line that we would most likely buy instead. It is an estimate.
    pub substitute: Option<usize>,
    /// Whether `loss` and `walk_away` are both proved.
    pub exact: bool,
}

/// A bundle that the mover can buy, and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The bundle.
    pub buy: SiteSet,
    /// The firm that then wins, or that is expected to. With no target it says nothing, and is never proved.
    pub winner: Firm,
    /// Whether that is proved.
    pub proved: bool,
    /// For an opening of ours: a number of our turns, this one included, within which we are proved
    /// to win. It is the least such number unless time ran out.
    pub within: Option<u64>,
    /// The other firm's best reply, unless the game is over. If that firm is the proved winner, the
    /// reply keeps its win, unless time ran out after only the position itself was proved.
    pub reply: Option<SiteSet>,
    /// An estimate of the gain that we reach after it, unless time ran out.
    pub expected: Option<Amount>,
}

impl Opening {
    /// One of which nothing is known yet.
    pub(super) fn new(buy: SiteSet, winner: Firm) -> Opening {
        Opening { buy, winner, proved: false, within: None, reply: None, expected: None }
    }
}

/// The result of [`openings`](crate::openings).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Openings {
    /// Best first for the mover: proved wins (the sooner, then the cheaper), estimated wins, estimated
    /// losses, and proved losses (the closer first). A pass of ours that only repeats the position is
    /// first only if all else is proved to lose. With no target they go by expected gain, and the advice is
    /// first. There are none if the game is over.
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
    /// The opening to test, if it is our turn. The default is the move of [`solve`](crate::solve), or with no
    /// target the advice.
    pub opening: Option<SiteSet>,
}

impl Default for StressOptions {
    fn default() -> StressOptions {
        StressOptions { samples: 100, error: 10, seed: 1, opening: None }
    }
}

/// The results of [`stress`](crate::stress). With no target, only the gains and the opening say anything.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stress {
    /// Who wins with the numbers as given.
    pub winner: Firm,
    /// Whether that is proved.
    pub proved: bool,
    /// An estimate of the gain that we reach with the numbers as given.
    pub expected: Amount,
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
    /// An estimate of the gain that we then reach, unless time ran out.
    pub expected: Option<Amount>,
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
    /// Estimates of the gain that we reach in them, unless there was no time for any.
    pub gains: Option<Spread>,
}

/// Where most of some amounts lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spread {
    /// A tenth are lower.
    pub low: Amount,
    /// Half are lower.
    pub median: Amount,
    /// A tenth are higher.
    pub high: Amount,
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
