//! The one table of a process, in shards that threads lock one at a time.

use crossbeam_utils::CachePadded;

use super::problem::Problem;
use super::table::{Entry, Known, Place, Table};
use crate::sync::{Mutex, MutexGuard, lock};

/// Enough that two threads seldom want the same shard.
const SHARDS_PER_THREAD: usize = 8;
/// A smaller shard would waste too much on rounding.
const LEAST_SHARD_BYTES: usize = 16 << 10;
const MOST_SHARDS: usize = 1024;

/// A node's place in the table.
pub(super) type Address<P> = (Place, <P as Problem>::Key, <P as Problem>::Standing);
/// A result, with the nodes that it cost.
pub(super) type Costed<P> = (Entry<<P as Problem>::Key, <P as Problem>::Standing>, u64);

pub(super) struct SharedTable<P: Problem> {
    shards: Box<[CachePadded<Mutex<Table<P>>>]>,
}

impl<P: Problem> SharedTable<P> {
    pub fn new(memory: usize, threads: usize) -> SharedTable<P> {
        let wanted = (threads - 1).saturating_mul(SHARDS_PER_THREAD).min(memory / LEAST_SHARD_BYTES);
        let count = 1 << wanted.clamp(1, MOST_SHARDS).ilog2();
        SharedTable { shards: (0..count).map(|_| CachePadded::new(Mutex::new(Table::new(memory / count)))).collect() }
    }

    fn shard(&self, place: Place) -> MutexGuard<'_, Table<P>> {
        lock(&self.shards[place.shard() & (self.shards.len() - 1)])
    }

    fn each(&self) -> impl Iterator<Item = MutexGuard<'_, Table<P>>> {
        self.shards.iter().map(|shard| lock(shard))
    }

    pub fn bytes(&self) -> usize {
        self.each().map(|shard| shard.bytes()).sum()
    }

    /// A proof that implies the node, or a failure with at least `effort` of one that it implies.
    pub fn probe(&self, problem: &P, (place, key, standing): &Address<P>, effort: u32) -> Option<Known> {
        self.shard(*place).probe(problem, *place, key, standing, effort)
    }

    /// Says whether the result is news.
    pub fn store(&self, problem: &P, place: Place, (entry, nodes): Costed<P>) -> bool {
        let mut shard = self.shard(place);
        let effort = if let Known::Failed(effort) = entry.known { effort } else { u32::MAX };
        let is_news = match (shard.probe(problem, place, &entry.key, &entry.standing, effort), entry.known) {
            (None, _) | (Some(Known::Failed(_)), Known::Proved(_)) => true,
            (Some(_), _) => false,
        };
        shard.store(problem, place, entry, nodes);
        is_news
    }

    /// The entries that cost about `nodes` or more.
    pub fn more_expensive_than(&self, nodes: u64) -> Vec<Costed<P>> {
        let mut entries = Vec::new();
        self.each().for_each(|shard| entries.extend(shard.more_expensive_than(nodes)));
        entries
    }

    /// The least cost that at most `count` entries reach.
    pub fn cost_of_top(&self, count: usize) -> u64 {
        let mut counts = [0; 65];
        self.each().for_each(|shard| shard.works().for_each(|work| counts[usize::from(work)] += 1));
        let power = (0..64).find(|&power| counts[power + 1..].iter().sum::<usize>() <= count);
        1 << power.unwrap_or(63)
    }
}
