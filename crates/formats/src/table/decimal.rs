//! The decimal mark.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The mark between a number's whole part and its decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    /// As in `1,200.50`.
    Point,
    /// As in `1.200,50`.
    Comma,
}

impl Decimal {
    pub(super) const BOTH: [Decimal; 2] = [Decimal::Point, Decimal::Comma];

    pub(super) fn other(self) -> Decimal {
        Decimal::BOTH[1 - self as usize]
    }

    pub(super) fn mark(self) -> char {
        ['.', ','][self as usize]
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["point", "comma"][*self as usize])
    }
}
