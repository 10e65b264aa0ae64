//! The endgame's table, which the threads of a process share. No thread ever waits for it: a slot that is
//! being written is a miss, and while one thread makes a larger table the rest use the old one.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use arc_swap::{ArcSwap, Guard};

use super::slot::{Key, Slot, hash};

const FIRST_SLOTS: usize = 64;
/// The table grows to about one slot for this many nodes searched.
const NODES_PER_SLOT: u64 = 12;

/// A position, its cash, whether the mover wins, and the nodes that this cost.
type Finding = (Key, [i64; 2], bool, u64);

/// One thread's handle. A clone is another thread's.
#[derive(Clone, Default)]
pub(crate) struct Table(Arc<Shared>);

struct Shared {
    slots: ArcSwap<Vec<Slot>>,
    /// Searched by all threads.
    nodes: AtomicU64,
    growing: Mutex<()>,
    /// Findings that cost this many nodes are kept for other ranks.
    worth_exporting: AtomicU64,
    exports: Mutex<Vec<Finding>>,
}

impl Default for Shared {
    fn default() -> Shared {
        let (slots, nodes, growing, exports) = Default::default();
        Shared { slots, nodes, growing, worth_exporting: AtomicU64::new(u64::MAX), exports }
    }
}

/// The table for the length of one search.
pub(super) struct View<'a> {
    slots: &'a [Slot],
    shared: &'a Shared,
    is_alone: bool,
    worth_exporting: u64,
}

impl Table {
    /// Runs a search, which gives its result and its nodes. First makes room for what all searches have found, in at
    /// most `bytes` even while the slots are moved.
    pub(super) fn with<T>(&mut self, bytes: usize, search: impl FnOnce(View) -> (T, u64)) -> T {
        let is_alone = Arc::get_mut(&mut self.0).is_some();
        let (shared, slots) = (&*self.0, self.0.grown(bytes));
        let worth_exporting = shared.worth_exporting.load(Relaxed);
        let (result, nodes) = search(View { slots: &slots, shared, is_alone, worth_exporting });
        shared.nodes.fetch_add(nodes, Relaxed);
        result
    }

    /// Writes down the findings since the last call, and from now on keeps those that cost `nodes`.
    pub fn export(&self, nodes: u64, bytes: &mut Vec<u8>) {
        self.0.worth_exporting.store(nodes, Relaxed);
        let findings = std::mem::take(&mut *self.0.exports.lock().unwrap_or_else(PoisonError::into_inner));
        if !findings.is_empty() {
            bytes.extend(postcard::to_stdvec(&findings).expect("lists of numbers can be encoded"));
        }
    }

    /// Takes in what another rank has exported.
    pub(super) fn import(&mut self, most_bytes: usize, bytes: &[u8]) {
        let findings = postcard::from_bytes::<Vec<Finding>>(bytes).unwrap_or_default();
        self.with(most_bytes, |view| {
            findings.iter().for_each(|finding| view.put(finding));
            ((), findings.len() as u64 * NODES_PER_SLOT)
        });
    }
}

impl Shared {
    fn grown(&self, bytes: usize) -> Guard<Arc<Vec<Slot>>> {
        let old = self.slots.load();
        let most = 1 << (bytes / 3 * 2 / size_of::<Slot>()).max(1).ilog2();
        let wanted = (old.len() * 2).max(FIRST_SLOTS).min(most);
        if wanted > old.len()
            && self.nodes.load(Relaxed) / NODES_PER_SLOT >= old.len() as u64
            && let Ok(_growing) = self.growing.try_lock()
            && self.slots.load().len() == old.len()
        {
            let mut slots: Vec<_> = std::iter::repeat_with(Slot::default).take(wanted).collect();
            old.iter().filter_map(Slot::copy).for_each(|(hash, slot)| slots[place(hash, wanted)] = slot);
            self.slots.store(Arc::new(slots));
            return self.slots.load();
        }
        old
    }
}

#[inline]
fn place(hash: u64, slots: usize) -> usize {
    ((u128::from(hash) * slots as u128) >> 64) as usize
}

impl View<'_> {
    /// Whether the mover wins, if that is known.
    #[inline]
    pub fn probe(&self, key: &Key, cash: [i64; 2]) -> Option<bool> {
        let key = key.packed();
        // There are no slots while another thread makes the first.
        self.slots.get(place(hash(&key), self.slots.len()))?.probe(&key, cash)
    }

    #[inline]
    pub fn store(&self, key: &Key, cash: [i64; 2], wins: bool, nodes: u64) {
        let finding = (*key, cash, wins, nodes);
        self.put(&finding);
        if nodes >= self.worth_exporting {
            self.shared.exports.lock().unwrap_or_else(PoisonError::into_inner).push(finding);
        }
    }

    #[inline]
    fn put(&self, &(key, cash, wins, nodes): &Finding) {
        let key = key.packed();
        if let Some(slot) = self.slots.get(place(hash(&key), self.slots.len())) {
            slot.store(&key, cash, wins, nodes, self.is_alone);
        }
    }
}
