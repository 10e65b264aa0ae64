//! The endgame's table. For each position it keeps a few pairs of cash with which the mover wins
//! or loses: a win stays one with more cash for the mover and less for the other firm.

const PAIRS: usize = 4;
const FIRST_SLOTS: usize = 64;
/// The table grows to about one slot for this many nodes searched.
const NODES_PER_SLOT: u64 = 12;

/// All of a position but the cash.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Key {
    pub open: u64,
    pub live: [u64; 2],
    pub gain: [i64; 2],
    pub target: i64,
    pub clocks: [u16; 4],
}

/// Two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(128))]
struct Slot {
    key: Key,
    /// The mover's and the other's.
    cash: [[i64; 2]; PAIRS],
    wins: [bool; PAIRS],
    /// How many pairs are in use, and which is the next to go.
    count: u8,
    oldest: u8,
    /// The logarithm of the most nodes that a pair cost. It falls each time that it keeps a key out.
    work: u8,
}

#[derive(Default)]
pub(super) struct Table {
    slots: Vec<Slot>,
}

impl Table {
    /// Makes room for what `nodes` have found, in at most `bytes` even while the slots are moved.
    pub fn grow(&mut self, nodes: u64, bytes: usize) {
        let most = 1 << (bytes / 3 * 2 / size_of::<Slot>()).max(1).ilog2();
        let wanted = (self.slots.len() * 2).max(FIRST_SLOTS).min(most);
        if wanted > self.slots.len() && nodes / NODES_PER_SLOT >= self.slots.len() as u64 {
            let old = std::mem::replace(&mut self.slots, vec![Slot::default(); wanted]);
            for slot in old.into_iter().filter(|slot| slot.count > 0) {
                let place = self.place(&slot.key);
                self.slots[place] = slot;
            }
        }
    }

    #[inline]
    fn place(&self, key: &Key) -> usize {
        let clocks = key.clocks.iter().fold(0, |all, &clock| all << 8 ^ u64::from(clock));
        let sites = (key.open ^ clocks.rotate_left(37)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let rest = (key.gain[0] - key.target) as u64 ^ key.live[0].rotate_left(32) ^ key.live[1].rotate_left(48);
        // The high bits of a product are the well mixed ones.
        let hash = sites ^ rest.wrapping_mul(0xd6e8_feb8_6659_fd93);
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    /// Whether the mover wins, if that is known.
    #[inline]
    pub fn probe(&self, key: &Key, cash: [i64; 2]) -> Option<bool> {
        let slot = &self.slots[self.place(key)];
        let count = if slot.key == *key { slot.count.into() } else { 0 };
        let mut pairs = slot.cash.iter().zip(slot.wins).take(count);
        pairs.find(|&(&known, wins)| implies(known, wins, cash)).map(|(_, wins)| wins)
    }

    #[inline]
    pub fn store(&mut self, key: &Key, cash: [i64; 2], wins: bool, nodes: u64) {
        let (place, work) = (self.place(key), nodes.max(1).ilog2() as u8);
        let slot = &mut self.slots[place];
        if slot.key != *key {
            if slot.work > work {
                slot.work -= 1;
                return;
            }
            (slot.key, slot.count, slot.oldest) = (*key, 0, 0);
        }
        let outdated = slot.cash.iter().take(slot.count.into()).position(|&old| implies(cash, wins, old));
        let index = outdated.unwrap_or(slot.oldest.into());
        if outdated.is_none() {
            (slot.count, slot.oldest) = ((slot.count + 1).min(PAIRS as u8), (slot.oldest + 1) % PAIRS as u8);
        }
        (slot.cash[index], slot.wins[index], slot.work) = (cash, wins, slot.work.max(work));
    }
}

/// Whether the result with the `known` cash holds with the `other`.
#[inline]
fn implies(known: [i64; 2], wins: bool, other: [i64; 2]) -> bool {
    let [more, less] = if wins { [other, known] } else { [known, other] };
    (more[0] >= less[0]) & (more[1] <= less[1])
}
