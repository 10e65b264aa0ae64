//! Results of earlier searches, within a fixed amount of memory.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use serde::{Deserialize, Serialize};

use super::lemmas::LemmaId;
use super::problem::Problem;

const WAYS: usize = 8;
const FIRST_BUCKETS: usize = 32;
/// Entries that fill one part in so many of their room reserve all of it. Untouched pages cost nothing, while the
/// allocator would keep each block that they outgrew.
const RESERVING: usize = 32;

/// What became of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Known {
    Proved(LemmaId),
    /// With this effort.
    Failed(u32),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Entry<K, S> {
    pub key: K,
    pub standing: S,
    pub known: Known,
}

/// One cache line that says which entries are worth reading.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket {
    /// Never zero for a way in use. A match is only a hint: the whole key is compared too.
    tags: [u16; WAYS],
    /// The logarithm of the nodes that each entry cost. The cheapest is evicted.
    work: [u8; WAYS],
    entries: [u32; WAYS],
}

/// Entries lie in the order of their arrival, so storing one seldom misses the cache.
pub(super) struct Table<P: Problem> {
    buckets: Vec<Bucket>,
    entries: Vec<Entry<P::Key, P::Standing>>,
    most_buckets: usize,
    most_entries: usize,
}

/// Where a key belongs.
#[derive(Clone, Copy)]
pub(super) struct Place(u64);

impl Place {
    pub fn of<P: Problem>(key: &P::Key) -> Place {
        Place(FixedState::default().hash_one(key))
    }

    /// Bits that neither the tag nor the bucket uses.
    pub fn shard(self) -> usize {
        (self.0 >> 32) as usize
    }

    fn tag(self) -> u16 {
        (self.0 >> 48) as u16 | 1
    }
}

impl<P: Problem> Table<P> {
    pub fn new(memory: usize) -> Table<P> {
        // While the buckets double, the old ones are there too.
        let per_bucket = size_of::<Bucket>() * 3 / 2 + WAYS / 2 * size_of::<Entry<P::Key, P::Standing>>();
        let most_buckets = 1 << (memory / per_bucket).clamp(1, 1 << 28).ilog2();
        let room = memory.saturating_sub(most_buckets * size_of::<Bucket>() * 3 / 2);
        let most_entries = (room / size_of::<Entry<P::Key, P::Standing>>()).min(most_buckets * WAYS);
        let buckets = vec![Bucket::default(); FIRST_BUCKETS.min(most_buckets)];
        Table { buckets, entries: Vec::new(), most_buckets, most_entries }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.buckets) + size_of_val(&*self.entries)
    }

    fn bucket(&self, place: Place) -> usize {
        place.0 as usize & (self.buckets.len() - 1)
    }

    /// A proof that implies the node, or a failure with at least `effort` of one that it implies.
    pub fn probe(&self, problem: &P, place: Place, key: &P::Key, standing: &P::Standing, effort: u32) -> Option<Known> {
        let bucket = &self.buckets[self.bucket(place)];
        let mut found = None;
        for way in (0..WAYS).filter(|&way| bucket.tags[way] == place.tag()) {
            let entry = &self.entries[bucket.entries[way] as usize];
            match entry.known {
                _ if entry.key != *key => {}
                Known::Proved(_) if problem.implies(key, &entry.standing, standing) => return Some(entry.known),
                Known::Failed(tried) if tried >= effort && problem.implies(key, standing, &entry.standing) => {
                    found = Some(entry.known);
                }
                _ => {}
            }
        }
        found
    }

    pub fn store(&mut self, problem: &P, place: Place, new: Entry<P::Key, P::Standing>, nodes: u64) {
        if self.entries.len() >= self.buckets.len() * WAYS / 2 && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        let index = self.bucket(place);
        let (bucket, entries) = (&mut self.buckets[index], &mut self.entries);
        let outdated = |&way: &usize| -> bool {
            let old = &entries[bucket.entries[way] as usize];
            old.key == new.key
                && match (old.known, new.known) {
                    (_, Known::Proved(_)) => problem.implies(&new.key, &new.standing, &old.standing),
                    (Known::Failed(before), Known::Failed(now)) => {
                        before <= now && problem.implies(&new.key, &old.standing, &new.standing)
                    }
                    (Known::Proved(_), Known::Failed(_)) => false,
                }
        };
        let has_room = entries.len() < self.most_entries;
        let way = (0..WAYS)
            .filter(|&way| bucket.tags[way] == place.tag())
            .find(outdated)
            .or_else(|| (0..WAYS).filter(|&way| has_room || bucket.tags[way] != 0).min_by_key(|&way| bucket.work[way]));
        let Some(way) = way else { return };
        if bucket.tags[way] == 0 {
            if entries.len() == self.most_entries / RESERVING {
                // If the system refuses, they go on doubling.
                let _ = entries.try_reserve_exact(self.most_entries - entries.len());
            }
            bucket.entries[way] = entries.len() as u32;
            entries.push(new);
        } else {
            entries[bucket.entries[way] as usize] = new;
        }
        bucket.tags[way] = place.tag();
        bucket.work[way] = nodes.max(1).ilog2() as u8 + 1;
    }

    /// The entries that cost about `nodes` or more, each with its cost rounded down to a power of two.
    pub fn more_expensive_than(&self, nodes: u64) -> impl Iterator<Item = (Entry<P::Key, P::Standing>, u64)> {
        let least = nodes.max(1).ilog2() as u8 + 1;
        self.buckets.iter().flat_map(move |bucket| {
            let ways = (0..WAYS).filter(move |&way| bucket.work[way] >= least);
            ways.map(|way| (self.entries[bucket.entries[way] as usize], 1 << (bucket.work[way] - 1)))
        })
    }

    /// For each way, 0 if it is free, and otherwise one more than the logarithm of its cost.
    pub fn works(&self) -> impl Iterator<Item = u8> {
        self.buckets.iter().flat_map(|bucket| bucket.work)
    }

    /// Each bucket splits in two, so every entry finds a way.
    fn grow(&mut self) {
        let doubled = vec![Bucket::default(); self.buckets.len() * 2];
        let old = std::mem::replace(&mut self.buckets, doubled);
        // Reading the entries in their own order is far faster than in the buckets'.
        let upper: Vec<_> =
            self.entries.iter().map(|entry| Place::of::<P>(&entry.key).0 as usize & old.len() != 0).collect();
        for (index, from) in old.iter().enumerate() {
            for way in (0..WAYS).filter(|&way| from.tags[way] != 0) {
                let half = usize::from(upper[from.entries[way] as usize]) * old.len();
                let to = &mut self.buckets[index + half];
                (to.tags[way], to.work[way], to.entries[way]) = (from.tags[way], from.work[way], from.entries[way]);
            }
        }
    }
}
