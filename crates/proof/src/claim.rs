//! A claim with its deal terms, as the checker holds it.

use std::ops::{Deref, DerefMut};

use crate::error::Error;
use crate::format::{self, Terms};

#[derive(Clone)]
pub struct Claim {
    pub base: format::Claim,
    /// As in [`Terms`].
    pub deals: u64,
    pub listing: u64,
}

impl Claim {
    pub fn read(version: u8, sites: usize, bytes: &mut &[u8]) -> Result<Claim, Error> {
        let base = format::Claim::read(sites, bytes)?;
        let Terms { deals, listing } = if version == 1 { Terms::new(u64::MAX, 0) } else { Terms::read(bytes)? };
        Ok(Claim { base, deals, listing })
    }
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
