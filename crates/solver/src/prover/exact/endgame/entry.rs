//! What the endgame's table holds.

use landgrab_search::and_or::LemmaId;
use serde::{Deserialize, Serialize};

use super::slack::{Point, Slack};

/// All of a position but its amounts.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Key {
    pub open: u64,
    pub held: [u64; 2],
    pub clocks: [u16; 6],
}

impl Key {
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let [a, b, c, d, e, f] = self.clocks.map(u64::from);
        let clocks = (a | b << 16 | e << 32 | f << 48) ^ (c << 8 | d << 24);
        let words = (self.open, clocks, self.held[0], self.held[1]);
        std::hash::BuildHasher::hash_one(&foldhash::fast::FixedState::default(), words)
    }
}

/// That a firm wins wherever its amounts are at least as good as those of a corner.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    corner: Point,
    /// The winner's move, if it is to move, and the lemma for when it is not.
    pub bundle: u64,
    pub lemma: LemmaId,
    pub is_rivals: bool,
    /// The logarithm of the nodes that it cost, less the sweeps that it has lived through.
    pub work: u8,
}

impl Entry {
    #[inline(always)]
    pub fn new(
        point: &Point,
        Slack(slack): Slack,
        is_rivals: bool,
        (bundle, lemma): (u64, LemmaId),
        nodes: u64,
    ) -> Entry {
        let corner = std::array::from_fn(|place| point[place] - signed(slack[place], is_rivals));
        Entry { corner, bundle, lemma, is_rivals, work: nodes.max(1).ilog2() as u8 }
    }

    /// The slack that it leaves at `point`, if it holds there.
    #[inline(always)]
    pub fn slack(&self, point: &Point) -> Option<Slack> {
        let slack: Point = std::array::from_fn(|place| signed(point[place] - self.corner[place], self.is_rivals));
        (slack.iter().fold(0, |signs, amount| signs | amount) >= 0).then_some(Slack(slack))
    }

    #[inline(always)]
    pub fn implies(&self, other: &Entry) -> bool {
        self.is_rivals == other.is_rivals && self.slack(&other.corner).is_some()
    }
}

#[inline(always)]
fn signed(amount: i64, is_negated: bool) -> i64 {
    (amount ^ -i64::from(is_negated)) + i64::from(is_negated)
}

/// A point in one word: each amount is rounded to a field of a few bits, and a last field says whose corner it is. One
/// subtraction then compares all the amounts, and rules out nearly every entry that does not hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Sketch(u64);

/// The bits of a field. The highest is left free to show the sign of a difference.
const FIELD: u32 = 12;
const LEVELS: i64 = 1 << (FIELD - 1);
const WINNER: u64 = 1 << (5 * FIELD);
const ONES: u64 = (WINNER - 1) / ((1 << FIELD) - 1);
const SIGNS: u64 = ONES << (FIELD - 1) | WINNER << 1;

/// How amounts are rounded. Any way that keeps their order is right, and one that spreads them out is quick.
#[derive(Clone, Copy)]
pub(super) struct Scale([u32; 5]);

impl Scale {
    /// For firms that seldom have more than this cash and gain.
    pub fn new(cash: i64, gain: i64) -> Scale {
        Scale([cash, gain, gain, cash, gain].map(|most| (most / LEVELS).checked_ilog2().map_or(0, |power| power + 1)))
    }

    #[inline(always)]
    pub fn of_point(&self, point: &Point) -> Sketch {
        // Our lead and the rival's amounts are negative.
        let level = |place: usize| {
            ((point[place] >> self.0[place]) + if place < 2 { 0 } else { LEVELS - 2 }).clamp(0, LEVELS - 2)
        };
        Sketch((0..5).fold(0, |word, place| word | (level(place) as u64) << (place as u32 * FIELD)))
    }

    /// The rival's corners are one level up, so that a point which they cover is below them in every field.
    #[inline(always)]
    pub fn of_entry(&self, entry: &Entry) -> Sketch {
        Sketch(self.of_point(&entry.corner).0 + if entry.is_rivals { ONES | WINNER } else { 0 })
    }
}

impl Sketch {
    /// Whether the entry of this sketch may hold at `point`.
    #[inline(always)]
    pub fn may_cover(self, point: Sketch) -> bool {
        let signs = ((point.0 | SIGNS) - self.0) & SIGNS;
        (signs == SIGNS) | (signs == 0)
    }

    /// Whether the entry of this sketch may imply that of `other`.
    #[inline(always)]
    pub fn may_imply(self, other: Sketch) -> bool {
        // With the winner's bit flipped, a corner of the other firm is on the wrong side in that field.
        let [high, low] =
            if self.0 & WINNER == 0 { [other, self] } else { [self, other] }.map(|sketch| sketch.0 ^ WINNER);
        ((high | SIGNS) - low) & SIGNS == SIGNS
    }
}
