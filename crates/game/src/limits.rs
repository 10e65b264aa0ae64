//! The limits on a scenario, and why one is refused.

use crate::amount::Amount;

/// The latest turn from which a site can be on sale.
pub const MAX_FROM_TURN: u64 = 10_000;
/// The most sites in a scenario.
pub const MAX_SITES: usize = 4096;
/// The most bonuses in a scenario.
pub const MAX_BONUSES: usize = 100_000;
/// The most caps in a scenario.
pub const MAX_CAPS: usize = 4096;
/// The most units in any amount, in all costs together and in all gains together. Cash, gain and
/// funding can then be added in 64 bits.
pub const MAX_UNITS: i64 = 1 << 61;

/// Why a scenario is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    /// More than [`MAX_SITES`] sites.
    #[error("{0} sites are past the limit of 4,096 sites; merge or leave out the smallest")]
    TooManySites(usize),
    /// More than [`MAX_BONUSES`] bonuses.
    #[error("{0} bonuses are past the limit of 100,000 bonuses; merge or leave out the smallest")]
    TooManyBonuses(usize),
    /// Two sites have this id.
    #[error("two sites have the id {0:?}; rename one")]
    DuplicateId(String),
    /// The bonus at this index has no site, repeats one, or names one that does not exist.
    #[error("bonus {} must list one or more of the scenario's sites, each once", .0 + 1)]
    BadBonus(usize),
    /// More than [`MAX_CAPS`] caps.
    #[error("{0} caps are past the limit of 4,096 caps; merge them, or leave out those that cannot bind")]
    TooManyCaps(usize),
    /// The cap at this index has no site, repeats one, or names one that does not exist.
    #[error("cap {} must list one or more of the scenario's sites, each once", .0 + 1)]
    BadCap(usize),
    /// A deal term has a value that makes no sense. The text says which, and what it may be.
    #[error("{0}")]
    BadTerm(String),
    /// The amounts do not fit on one scale.
    #[error(
        "the amounts' common scale would overflow: counted in steps fine enough for {finest}, \
         {what} is past the limit of 2^61 steps; round to fewer decimals, or use a larger unit"
    )]
    #[non_exhaustive]
    Overflow {
        /// The amount with the largest denominator.
        finest: Amount,
        /// What became too large.
        what: &'static str,
    },
}
