//! The results that a search can report while it is still running.

use landgrab_game::{Amount, Line, SiteSet};

/// A proved range for the largest gain that we can guarantee.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// We can guarantee this much.
    pub lower: Amount,
    /// The rival can hold us to this much.
    pub upper: Amount,
    /// A bundle that secures `lower`, if it is our turn and there is still something to play for.
    pub opening: Option<SiteSet>,
    /// Positions looked at.
    pub nodes: u64,
}

impl Value {
    /// Whether the range is one amount.
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }
}

/// A proved range for the least cash with which a firm wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threshold {
    /// With less than this the firm loses. `None` if it loses with any cash.
    pub lower: Option<Amount>,
    /// With this much the firm wins. `None` if no cash is proved to be enough.
    pub upper: Option<Amount>,
    /// Positions looked at.
    pub nodes: u64,
}

impl Threshold {
    /// Whether the range is one amount, or no cash is enough.
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }
}

/// The result of [`plan`](crate::plan).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Our turns in the fastest route found. `None` if none was found.
    pub turns: Option<u64>,
    /// No route takes fewer of our turns. `None` if the target is proved to be out of reach.
    pub lower: Option<u64>,
    /// That route, with the rival's passes between our turns.
    pub line: Line,
    /// Partial routes looked at.
    pub nodes: u64,
}

impl Plan {
    /// Whether no faster route exists.
    pub fn is_exact(&self) -> bool {
        self.turns == self.lower
    }
}
