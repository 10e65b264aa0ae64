//! One position in the endgame's table, with a few pairs of cash with which the mover wins or loses:
//! a win stays one with more cash for the mover and less for the other firm.

use serde::{Deserialize, Serialize};

use super::seqlock::{SeqLock, Words};

const PAIRS: usize = 4;
const KEY_WORDS: usize = 7;
const WORDS: usize = KEY_WORDS + 2 * PAIRS;

/// All of a position but the cash.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Key {
    pub open: u64,
    pub live: [u64; 2],
    pub gain: [i64; 2],
    pub target: i64,
    pub clocks: [u16; 4],
}

/// A key as a slot holds it.
pub(super) type Packed = [u64; KEY_WORDS];

/// Two cache lines: the key, then the mover's cash and the other's for each pair.
#[repr(align(128))]
pub(super) struct Slot(SeqLock<WORDS>);

/// The rest of a slot, which fits in its tag.
#[derive(Clone, Copy)]
struct Header {
    /// A bit for each pair.
    wins: u16,
    /// How many pairs are in use, and which is the next to go.
    count: u16,
    oldest: u16,
    /// The logarithm of the most nodes that a pair cost. It falls each time that it keeps a key out.
    work: u16,
}

impl Header {
    #[inline]
    fn of(tag: u16) -> Header {
        Header { wins: tag & 15, count: tag >> 4 & 7, oldest: tag >> 7 & 3, work: tag >> 9 }
    }

    #[inline]
    fn tag(self) -> u16 {
        self.wins | self.count << 4 | self.oldest << 7 | self.work << 9
    }
}

impl Key {
    #[inline]
    pub fn packed(&self) -> Packed {
        let Key { open, live, gain, target, clocks } = *self;
        let clocks = clocks.iter().fold(0, |all, &clock| all << 16 | u64::from(clock));
        [open, live[0], live[1], gain[0] as u64, gain[1] as u64, target as u64, clocks]
    }
}

/// The high bits are the well mixed ones.
#[inline]
pub(super) fn hash(&[open, ours, theirs, gain, _, target, clocks]: &Packed) -> u64 {
    let clocks = [48, 32, 16, 0].iter().fold(0, |all, shift| all << 8 ^ clocks >> shift & 0xffff);
    let sites = (open ^ u64::rotate_left(clocks, 37)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let rest = gain.wrapping_sub(target) ^ ours.rotate_left(32) ^ theirs.rotate_left(48);
    sites ^ rest.wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl Default for Slot {
    fn default() -> Slot {
        Slot(SeqLock::new(0, [0; WORDS]))
    }
}

impl Slot {
    /// Whether the mover wins, if that is known.
    #[inline]
    pub fn probe(&self, key: &Packed, cash: [i64; 2]) -> Option<bool> {
        self.0.read(|tag, words| {
            let header = Header::of(tag);
            let count = if holds(words, key) { header.count } else { 0 };
            let mut pairs = pairs(words, count).zip((0..PAIRS).map(|index| header.wins >> index & 1 == 1));
            pairs.find(|&(known, wins)| implies(known, wins, cash)).map(|(_, wins)| wins)
        })
    }

    #[inline]
    pub fn store(&self, key: &Packed, cash: [i64; 2], wins: bool, nodes: u64, is_alone: bool) {
        let work = nodes.max(1).ilog2() as u16;
        self.0.write(is_alone, |tag, words| {
            let mut header = Header::of(tag);
            if !holds(words, key) {
                if header.work > work {
                    return Header { work: header.work - 1, ..header }.tag();
                }
                key.iter().enumerate().for_each(|(index, &word)| words.set(index, word));
                (header.count, header.oldest) = (0, 0);
            }
            let outdated = pairs(words, header.count).position(|old| implies(cash, wins, old));
            let index = outdated.unwrap_or(header.oldest.into());
            if outdated.is_none() {
                (header.count, header.oldest) =
                    ((header.count + 1).min(PAIRS as u16), (header.oldest + 1) % PAIRS as u16);
            }
            words.set(KEY_WORDS + 2 * index, cash[0] as u64);
            words.set(KEY_WORDS + 2 * index + 1, cash[1] as u64);
            let wins = header.wins & !(1 << index) | u16::from(wins) << index;
            Header { wins, work: header.work.max(work), ..header }.tag()
        });
    }

    /// A copy and the hash of its key, unless it is empty or being written.
    pub fn copy(&self) -> Option<(u64, Slot)> {
        self.0.read(|tag, words| {
            let key = (Header::of(tag).count > 0).then(|| std::array::from_fn(|index| words.get(index)))?;
            Some((hash(&key), Slot(SeqLock::new(tag, std::array::from_fn(|index| words.get(index))))))
        })
    }
}

#[inline]
fn holds(words: &Words<WORDS>, key: &Packed) -> bool {
    key.iter().enumerate().all(|(index, &word)| words.get(index) == word)
}

#[inline]
fn pairs(words: &Words<WORDS>, count: u16) -> impl Iterator<Item = [i64; 2]> {
    (0..PAIRS.min(count.into())).map(|pair| [0, 1].map(|side| words.get(KEY_WORDS + 2 * pair + side) as i64))
}

/// Whether the result with the `known` cash holds with the `other`.
#[inline]
fn implies(known: [i64; 2], wins: bool, other: [i64; 2]) -> bool {
    let [more, less] = if wins { [other, known] } else { [known, other] };
    (more[0] >= less[0]) & (more[1] <= less[1])
}
