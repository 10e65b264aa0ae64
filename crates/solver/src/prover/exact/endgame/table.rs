//! The endgame's table, which the threads of a process share. It is in many shards, each with a lock of its own.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::board::Board;
use super::entry::{Entry, Key};
use super::shard::Shard;
use super::slack::{Point, Slack};

const MOST_SHARDS: usize = 64;
/// A small table has fewer shards, of at least this many bytes.
const LEAST_SHARD: usize = 1 << 16;

/// One thread's handle. A clone is another thread's.
#[derive(Clone, Default)]
pub(super) struct Table(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// With the rival's target, for which alone the results hold.
    shards: OnceLock<(Vec<Mutex<Shard>>, i64)>,
    /// Results that cost this many nodes are kept for other ranks. None are while it is 0.
    worth_exporting: AtomicU64,
    exports: Mutex<Vec<(Key, Entry)>>,
}

/// The table for the length of one search.
pub(super) struct View<'a> {
    shards: &'a [Mutex<Shard>],
    exports: &'a Mutex<Vec<(Key, Entry)>>,
    worth_exporting: u64,
}

#[inline(always)]
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Table {
    /// The first call says what it may grow to. `None` if that was for another target of the rival.
    pub fn view(&self, board: &Board, rival_target: i64) -> Option<View<'_>> {
        let (shards, target) = self.0.shards.get_or_init(|| {
            let bytes = board.table_bytes;
            let count = 1 << (bytes / LEAST_SHARD).clamp(1, MOST_SHARDS).ilog2();
            // A shard that is being swept has its keys twice.
            ((0..count).map(|_| Mutex::new(Shard::new(bytes / (count + 1), board.scale))).collect(), rival_target)
        });
        let worth_exporting = Some(self.0.worth_exporting.load(Relaxed)).filter(|&nodes| nodes > 0).unwrap_or(u64::MAX);
        (*target == rival_target).then_some(View { shards, exports: &self.0.exports, worth_exporting })
    }

    /// Writes down the results since the last call, and from now on keeps those that cost `nodes`.
    pub fn export(&self, nodes: u64, bytes: &mut Vec<u8>) {
        self.0.worth_exporting.store(nodes.max(1), Relaxed);
        let results = std::mem::take(&mut *lock(&self.0.exports));
        if !results.is_empty() {
            bytes.extend(postcard::to_stdvec(&results).expect("lists of numbers can be encoded"));
        }
    }
}

impl View<'_> {
    /// A shard uses the lowest and the highest bits of the hash itself.
    #[inline(always)]
    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard> {
        lock(&self.shards[(hash >> 40) as usize & (self.shards.len() - 1)])
    }

    /// A result that holds at `point`, and the slack that it leaves there.
    #[inline(always)]
    pub fn probe(&self, hash: u64, key: &Key, point: &Point) -> Option<(Entry, Slack)> {
        self.shard(hash).probe(hash, key, point)
    }

    #[inline(always)]
    pub fn store(&self, hash: u64, key: &Key, entry: Entry, nodes: u64) {
        self.shard(hash).store(hash, key, entry);
        if nodes >= self.worth_exporting {
            lock(self.exports).push((*key, entry));
        }
    }

    pub fn import(&self, bytes: &[u8]) {
        for (key, entry) in postcard::from_bytes::<Vec<(Key, Entry)>>(bytes).unwrap_or_default() {
            self.store(key.hash(), &key, entry, 0);
        }
    }
}
