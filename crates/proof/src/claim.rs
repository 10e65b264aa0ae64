//! A claim with its deal terms and targets, as the checker holds it.

use std::ops::{Deref, DerefMut};

use crate::format;

#[derive(Clone)]
pub struct Claim {
    pub base: format::Claim,
    /// As in [`format::Terms`].
    pub deals: u64,
    pub listing: u64,
    /// The gain at which each firm wins, which is out of reach for one that has no target.
    pub target: [i128; 2],
}

impl Deref for Claim {
    type Target = format::Claim;

    fn deref(&self) -> &format::Claim {
        &self.base
    }
}

impl DerefMut for Claim {
    fn deref_mut(&mut self) -> &mut format::Claim {
        &mut self.base
    }
}
