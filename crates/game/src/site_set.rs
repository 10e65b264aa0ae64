//! Sets of sites.

use std::fmt;

use smallvec::SmallVec;

/// A set of site indices: a bundle, a firm's holdings, or what is free.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SiteSet {
    /// The last word is never zero, so equal sets compare equal.
    words: SmallVec<[u64; 2]>,
}

impl Clone for SiteSet {
    /// A copy of the words, where the derived form would clone them one by one.
    #[inline]
    fn clone(&self) -> SiteSet {
        SiteSet { words: SmallVec::from_slice(&self.words) }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for SiteSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().map(|site| site as u16).collect::<Vec<_>>().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for SiteSet {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<SiteSet, D::Error> {
        Ok(Vec::<u16>::deserialize(deserializer)?.into_iter().map(usize::from).collect())
    }
}

impl SiteSet {
    /// The empty set, which as a bundle is a pass.
    pub fn new() -> SiteSet {
        SiteSet::default()
    }

    /// Those of the first `sites` whose bits are set in `bytes`, lowest bit first.
    pub fn from_bits(bytes: &[u8], sites: usize) -> SiteSet {
        let word = |(index, bytes): (usize, &[u8])| {
            let beyond = (64 * (index + 1)).saturating_sub(sites);
            bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)) & u64::MAX >> beyond
        };
        let mut set = SiteSet { words: bytes.chunks(8).take(sites.div_ceil(64)).enumerate().map(word).collect() };
        set.trim();
        set
    }

    #[inline]
    fn trim(&mut self) {
        while self.words.last() == Some(&0) {
            self.words.pop();
        }
    }

    /// How many sites are in both sets.
    #[inline]
    pub fn common(&self, other: &SiteSet) -> usize {
        self.words.iter().zip(&other.words).map(|(mine, theirs)| (mine & theirs).count_ones() as usize).sum()
    }

    /// Whether `site` is in the set.
    #[inline]
    pub fn contains(&self, site: usize) -> bool {
        self.words.get(site / 64).is_some_and(|word| word >> (site % 64) & 1 == 1)
    }

    /// Adds `site`, and says whether it was new.
    pub fn insert(&mut self, site: usize) -> bool {
        let new = !self.contains(site);
        if self.words.len() <= site / 64 {
            self.words.resize(site / 64 + 1, 0);
        }
        self.words[site / 64] |= 1 << (site % 64);
        new
    }

    /// Takes `site` out, and says whether it was there.
    pub fn remove(&mut self, site: usize) -> bool {
        let present = self.contains(site);
        if present {
            self.words[site / 64] ^= 1 << (site % 64);
            self.trim();
        }
        present
    }

    /// How many sites there are.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether every site of this set is in `other`.
    pub fn is_subset(&self, other: &SiteSet) -> bool {
        self.words.len() <= other.words.len()
            && self.words.iter().zip(&other.words).all(|(mine, theirs)| mine & !theirs == 0)
    }

    /// The sites in rising order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = rest.trailing_zeros() as usize;
                rest &= rest.checked_sub(1)?;
                Some(index * 64 + bit)
            })
        })
    }
}

impl Extend<usize> for SiteSet {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, sites: I) {
        for site in sites {
            self.insert(site);
        }
    }
}

impl FromIterator<usize> for SiteSet {
    fn from_iter<I: IntoIterator<Item = usize>>(sites: I) -> SiteSet {
        let mut set = SiteSet::new();
        set.extend(sites);
        set
    }
}

impl fmt::Debug for SiteSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
