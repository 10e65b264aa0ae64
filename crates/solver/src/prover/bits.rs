//! Sets of sites that fit in registers.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of up to `64 * W` sites. `a - b` is the sites of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Bits<const W: usize>(#[serde(with = "serde_big_array::BigArray")] pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Bits([0; W]);

    #[inline]
    pub fn contains(&self, site: usize) -> bool {
        self.0[site / 64 % W] >> (site % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, site: usize) {
        self.0[site / 64 % W] |= 1 << (site % 64);
    }

    #[inline]
    pub fn remove(&mut self, site: usize) {
        self.0[site / 64 % W] &= !(1 << (site % 64));
    }

    #[inline]
    pub fn with(mut self, site: usize) -> Self {
        self.insert(site);
        self
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (0..W).any(|i| self.0[i] & other.0[i] != 0)
    }

    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        (0..W).all(|i| self.0[i] & !other.0[i] == 0)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        (0..W).find(|&i| self.0[i] != 0).map(|i| i * 64 + self.0[i].trailing_zeros() as usize)
    }

    #[inline]
    pub fn last(&self) -> Option<usize> {
        (0..W).rfind(|&i| self.0[i] != 0).map(|i| i * 64 + self.0[i].ilog2() as usize)
    }

    /// The sites in rising order.
    #[inline]
    pub fn iter(self) -> Members<W> {
        Members { words: self.0, at: 0 }
    }
}

#[derive(Clone)]
pub(crate) struct Members<const W: usize> {
    words: [u64; W],
    at: usize,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.words[self.at % W] == 0 {
            if W == 1 || self.at + 1 == W {
                return None;
            }
            self.at += 1;
        }
        let word = &mut self.words[self.at % W];
        let site = self.at % W * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(site)
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(sites: I) -> Self {
        let mut set = Self::EMPTY;
        sites.into_iter().for_each(|site| set.insert(site));
        set
    }
}

macro_rules! wordwise {
    ($operator:ident, $method:ident, $words:expr) => {
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Bits(std::array::from_fn(|i| $words(self.0[i], other.0[i])))
            }
        }
    };
}
wordwise!(BitAnd, bitand, |a: u64, b: u64| a & b);
wordwise!(BitOr, bitor, |a: u64, b: u64| a | b);
wordwise!(Sub, sub, |a: u64, b: u64| a & !b);

/// Evaluates `$body` with the constant `$W` set to enough words for `$sites` sites.
macro_rules! with_width {
    ($sites:expr, $W:ident => $body:expr) => {
        $crate::prover::bits::with_width!(@ $sites, $W, $body, 0..=64 => 1, 65..=256 => 4, _ => 64)
    };
    (@ $sites:expr, $W:ident, $body:expr, $($range:pat => $words:literal),*) => {
        match $sites {
            $($range => {
                const $W: usize = $words;
                $body
            })*
        }
    };
}
pub(crate) use with_width;
