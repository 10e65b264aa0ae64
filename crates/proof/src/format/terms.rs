//! What a claim adds in a game with deal terms.

use super::{number, put};
use crate::error::Error;

/// The end of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The most sites in the hidden bundle.
    pub deals: u64,
    /// The last `from_turn` less the winner's turns so far, or 0 if that is less or no site is late.
    pub listing: u64,
}

impl Terms {
    /// The terms with these fields.
    pub fn new(deals: u64, listing: u64) -> Terms {
        Terms { deals, listing }
    }

    /// Appends their bytes.
    #[inline]
    pub fn write(&self, bytes: &mut Vec<u8>) {
        [self.deals, self.listing].into_iter().for_each(|number| put(bytes, number));
    }

    /// Reads what [`Terms::write`] wrote from the front of `bytes`, and moves past it.
    pub fn read(bytes: &mut &[u8]) -> Result<Terms, Error> {
        Ok(Terms { deals: number(bytes)?, listing: number(bytes)? })
    }
}
