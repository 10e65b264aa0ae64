//! One part of the endgame's table: for each key, a short list of results.

use hashbrown::HashTable;
use landgrab_search::and_or::LemmaId;
use serde::{Deserialize, Serialize};

use super::slack::{Point, Slack};

/// A list has room for 2 to the power of its class, which is less than this.
const CLASSES: usize = 7;
/// A full list loses the cheapest of this many results that have been of no use for longest.
const STALEST: usize = 16;
/// The share of the memory for results, in percent. The keys get the rest.
const RESULTS_SHARE: usize = 65;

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
    /// With every bit flipped if the winner is the rival, so that more is better for the winner.
    corner: Point,
    /// The winner's move, if it is to move, and the lemma for when it is not.
    pub bundle: u64,
    pub lemma: LemmaId,
    pub is_rivals: bool,
    /// The logarithm of the nodes that it cost, less the sweeps that it has lived through.
    work: u8,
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
        let corner = std::array::from_fn(|place| (point[place] ^ -i64::from(is_rivals)) - slack[place]);
        Entry { corner, bundle, lemma, is_rivals, work: nodes.max(1).ilog2() as u8 }
    }

    /// The slack that it leaves at `point`, if it holds there.
    #[inline(always)]
    pub fn slack(&self, point: &Point) -> Option<Slack> {
        let slack: Point =
            std::array::from_fn(|place| (point[place] ^ -i64::from(self.is_rivals)) - self.corner[place]);
        (slack.iter().fold(0, |signs, amount| signs | amount) >= 0).then_some(Slack(slack))
    }

    #[inline(always)]
    fn implies(&self, other: &Entry) -> bool {
        (0..self.corner.len())
            .fold(self.is_rivals == other.is_rivals, |all, place| all & (self.corner[place] <= other.corner[place]))
    }
}

/// A key's results are a run of the shard's, with the last to be of use last.
struct List {
    key: Key,
    start: u32,
    length: u8,
    class: u8,
}

impl List {
    #[inline(always)]
    fn run(&self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

pub(super) struct Shard {
    lists: HashTable<List>,
    entries: Vec<Entry>,
    /// By class, the runs that lists have outgrown.
    vacant: [Vec<u32>; CLASSES],
    most_lists: usize,
    most_entries: usize,
}

impl Shard {
    /// It grows as it is used, to about `bytes`.
    pub fn new(bytes: usize) -> Shard {
        let buckets = 1 << (bytes / 100 * (100 - RESULTS_SHARE) / (size_of::<List>() + 1)).max(8).ilog2();
        let for_entries = bytes.saturating_sub(buckets * (size_of::<List>() + 1));
        let most_entries = (for_entries / size_of::<Entry>()).min(u32::MAX as usize);
        Shard {
            lists: HashTable::new(),
            entries: Vec::new(),
            vacant: Default::default(),
            most_lists: buckets / 8 * 7,
            most_entries,
        }
    }

    #[inline(always)]
    pub fn probe(&mut self, hash: u64, key: &Key, point: &Point) -> Option<(Entry, Slack)> {
        let run = &mut self.entries[self.lists.find(hash, |list| list.key == *key)?.run()];
        let (place, slack) =
            run.iter().enumerate().rev().find_map(|(place, entry)| Some((place, entry.slack(point)?)))?;
        let nearer = (place + run.len()) / 2;
        run.swap(place, nearer);
        Some((run[nearer], slack))
    }

    #[inline(always)]
    pub fn store(&mut self, hash: u64, key: &Key, mut entry: Entry) {
        if self.lists.len() >= self.most_lists
            || self.entries.len() + (1 << (CLASSES - 1)).min(self.most_entries / 2) > self.most_entries
        {
            self.sweep();
        }
        let Shard { lists, entries, vacant, most_entries, .. } = self;
        let mut take_run = |entries: &mut Vec<Entry>, class: usize| {
            vacant[class].pop().unwrap_or_else(|| {
                let start = entries.len();
                if entries.capacity() < start + (1 << class) {
                    entries.reserve_exact(start.min(most_entries.saturating_sub(start)).max(1 << class));
                }
                entries.resize(start + (1 << class), Entry::default());
                start as u32
            })
        };
        let list = lists.entry(hash, |list| list.key == *key, |list| list.key.hash());
        let list =
            list.or_insert_with(|| List { key: *key, start: take_run(entries, 0), length: 0, class: 0 }).into_mut();
        let (run, mut kept) = (&mut entries[list.run()], 0);
        for place in 0..run.len() {
            if entry.implies(&run[place]) {
                entry.work = entry.work.max(run[place].work);
            } else {
                if kept < place {
                    run[kept] = run[place];
                }
                kept += 1;
            }
        }
        if kept == 1 << (CLASSES - 1) {
            let cheapest = (0..STALEST).min_by_key(|&place| run[place].work).unwrap_or(0);
            kept -= 1;
            run.copy_within(cheapest + 1.., cheapest);
        } else if kept == 1 << list.class {
            let start = take_run(entries, usize::from(list.class) + 1);
            entries.copy_within(list.run(), start as usize);
            vacant[usize::from(list.class)].push(list.start);
            (list.start, list.class) = (start, list.class + 1);
        }
        entries[list.start as usize + kept] = entry;
        list.length = kept as u8 + 1;
    }

    /// Drops at least half of the results, the cheapest, and closes the gaps.
    #[cold]
    fn sweep(&mut self) {
        let mut counts = [0usize; 64];
        self.lists
            .iter()
            .flat_map(|list| &self.entries[list.run()])
            .for_each(|entry| counts[usize::from(entry.work)] += 1);
        let mut room = counts.iter().sum::<usize>() / 2;
        let least = counts
            .iter()
            .rposition(|&count| room.checked_sub(count).map(|left| room = left).is_none())
            .map_or(0, |work| work + 1);
        let old = std::mem::replace(&mut self.entries, Vec::with_capacity(self.most_entries));
        // A table from which keys are only removed would fill up with their marks, and grow.
        let lists: Vec<_> = self.lists.drain().collect();
        for list in lists {
            let start = self.entries.len();
            let kept = old[list.run()].iter().filter(|entry| usize::from(entry.work) >= least);
            self.entries.extend(kept.map(|&entry| Entry { work: entry.work.saturating_sub(1), ..entry }));
            let length = self.entries.len() - start;
            if length > 0 {
                let class = length.next_power_of_two().ilog2() as u8;
                self.entries.resize(start + (1 << class), Entry::default());
                let list = List { start: start as u32, length: length as u8, class, ..list };
                self.lists.insert_unique(list.key.hash(), list, |list| list.key.hash());
            }
        }
        self.vacant = Default::default();
    }
}
