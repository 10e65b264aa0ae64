//! One part of the endgame's table: for each key, a list of results.

use hashbrown::HashTable;

use super::entry::{Entry, Key, Scale, Sketch};
use super::slack::{Point, Slack};

/// A list has room for 2 to the power of its class, which is less than this.
const CLASSES: usize = 11;
/// A full list loses the cheapest of this many results.
const SAMPLE: usize = 4;
/// Sketches are compared this many at a time.
const BLOCK: usize = 16;
/// The share of the memory for results, in percent. The keys get the rest.
const RESULTS_SHARE: usize = 75;
/// Results that fill one part in so many of their room reserve all of it. Untouched pages cost nothing, while the
/// allocator would keep each block that they outgrew.
const RESERVING: usize = 32;

/// A key's results are a run of the shard's, and those that have lately been of use are near its end.
struct List {
    key: Key,
    start: u32,
    length: u16,
    class: u8,
}

impl List {
    #[inline(always)]
    fn run(&self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

/// Entries, each with its sketch.
#[derive(Default)]
struct Results {
    entries: Vec<Entry>,
    sketches: Vec<Sketch>,
    /// By class, the runs that lists have outgrown.
    vacant: [Vec<u32>; CLASSES],
    most: usize,
}

impl Results {
    fn new(most: usize) -> Results {
        Results { most, ..Results::default() }
    }

    /// Where a run of this class starts, if there is room for one.
    fn take_run(&mut self, class: u8) -> Option<u32> {
        self.vacant[usize::from(class)].pop().or_else(|| {
            let (start, end) = (self.entries.len(), self.entries.len() + (1 << class));
            if end > self.most {
                return None;
            } else if end > self.entries.capacity() && end > self.most / RESERVING {
                // If the system refuses, they go on doubling.
                let more = self.most - start;
                let _ = self.entries.try_reserve_exact(more).and(self.sketches.try_reserve_exact(more));
            }
            self.entries.resize(end, Entry::default());
            self.sketches.resize(end, Sketch::default());
            Some(start as u32)
        })
    }

    fn truncate(&mut self, length: usize) {
        self.entries.truncate(length);
        self.sketches.truncate(length);
        self.vacant.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    fn put(&mut self, place: usize, entry: Entry, sketch: Sketch) {
        (self.entries[place], self.sketches[place]) = (entry, sketch);
    }
}

/// The last place in `sketches` that `may_do`.
#[inline(always)]
fn last_of(sketches: &[Sketch], may_do: impl Fn(Sketch) -> bool) -> Option<usize> {
    let (rest, blocks) = sketches.as_rchunks::<BLOCK>();
    let block = blocks.iter().rposition(|block| block.iter().fold(false, |any, &sketch| any | may_do(sketch)));
    sketches[..rest.len() + block.map_or(0, |block| (block + 1) * BLOCK)].iter().rposition(|&sketch| may_do(sketch))
}

pub(super) struct Shard {
    lists: HashTable<List>,
    most_lists: usize,
    results: Results,
    scale: Scale,
    /// Says where the next sample is taken.
    turn: usize,
}

impl Shard {
    /// It grows as it is used, to about `bytes`.
    pub fn new(bytes: usize, scale: Scale) -> Shard {
        let per_key = size_of::<List>() + 1;
        let buckets = 1 << (bytes / 100 * (100 - RESULTS_SHARE) / per_key).max(8).ilog2();
        let most = bytes.saturating_sub(buckets * per_key) / size_of::<(Entry, Sketch)>();
        Shard {
            lists: HashTable::new(),
            most_lists: buckets / 8 * 7,
            results: Results::new(most.min(u32::MAX as usize)),
            scale,
            turn: 0,
        }
    }

    #[inline(always)]
    pub fn probe(&mut self, hash: u64, key: &Key, point: &Point) -> Option<(Entry, Slack)> {
        let run = self.lists.find(hash, |list| list.key == *key)?.run();
        let (entries, sketches) = (&mut self.results.entries[run.clone()], &mut self.results.sketches[run]);
        let (sketch, mut place) = (self.scale.of_point(point), entries.len());
        loop {
            place = last_of(&sketches[..place], |other| other.may_cover(sketch))?;
            let entry = entries[place];
            if let Some(slack) = entry.slack(point) {
                if entries.len() - place > 2 * BLOCK {
                    let nearer = entries.len() - (entries.len() - place) / 4;
                    entries.swap(place, nearer);
                    sketches.swap(place, nearer);
                }
                return Some((entry, slack));
            }
        }
    }

    #[inline(always)]
    pub fn store(&mut self, hash: u64, key: &Key, entry: Entry) {
        if self.insert(hash, key, entry).is_none() {
            self.sweep();
            self.insert(hash, key, entry);
        }
    }

    /// Fails if there is no room.
    #[inline(always)]
    fn insert(&mut self, hash: u64, key: &Key, mut entry: Entry) -> Option<()> {
        let (lists, results, sketch) = (&mut self.lists, &mut self.results, self.scale.of_entry(&entry));
        let Some(list) = lists.find_mut(hash, |list| list.key == *key) else {
            let start = (lists.len() < self.most_lists).then(|| results.take_run(0))??;
            lists.insert_unique(hash, List { key: *key, start, length: 1, class: 0 }, |list| list.key.hash());
            results.put(start as usize, entry, sketch);
            return Some(());
        };
        let (start, mut end) = (list.start as usize, list.run().end);
        while let Some(place) = last_of(&results.sketches[start..end], |other| sketch.may_imply(other)) {
            end = start + place;
            if entry.implies(&results.entries[end]) {
                entry.work = entry.work.max(results.entries[end].work);
                list.length -= 1;
                results.put(end, results.entries[list.run().end], results.sketches[list.run().end]);
            }
        }
        if list.length == 1 << (CLASSES - 1) {
            self.turn += SAMPLE + 1;
            let first = start + self.turn % (usize::from(list.length) / 2);
            let cheapest = (first..first + SAMPLE).min_by_key(|&place| results.entries[place].work)?;
            list.length -= 1;
            results.put(cheapest, results.entries[list.run().end], results.sketches[list.run().end]);
        } else if list.length == 1 << list.class {
            let start = results.take_run(list.class + 1)?;
            results.entries.copy_within(list.run(), start as usize);
            results.sketches.copy_within(list.run(), start as usize);
            results.vacant[usize::from(list.class)].push(list.start);
            (list.start, list.class) = (start, list.class + 1);
        }
        results.put(list.run().end, entry, sketch);
        list.length += 1;
        Some(())
    }

    /// Drops at least half of the results, the cheapest, and closes the gaps.
    #[cold]
    fn sweep(&mut self) {
        let mut counts = [0usize; 64];
        let entries = self.lists.iter().flat_map(|list| &self.results.entries[list.run()]);
        entries.for_each(|entry| counts[usize::from(entry.work)] += 1);
        let mut room = counts.iter().sum::<usize>() / 2;
        let fits = |&count: &usize| room.checked_sub(count).map(|left| room = left).is_some();
        let least = counts.len() - counts.into_iter().rev().take_while(fits).count();
        // A table from which keys are only removed would fill up with their marks, and grow.
        let mut lists: Vec<_> = self.lists.drain().collect();
        // No run grows, so in this order each moves down over results that have been read.
        lists.sort_unstable_by_key(|list| list.start);
        let (results, mut start) = (&mut self.results, 0);
        for list in lists {
            let mut length = 0;
            for from in list.run() {
                let mut entry = results.entries[from];
                if usize::from(entry.work) >= least {
                    entry.work = entry.work.saturating_sub(1);
                    results.put(start + length, entry, results.sketches[from]);
                    length += 1;
                }
            }
            if length > 0 {
                let class = length.next_power_of_two().ilog2() as u8;
                let list = List { start: start as u32, length: length as u16, class, ..list };
                self.lists.insert_unique(list.key.hash(), list, |list| list.key.hash());
                start += 1 << class;
            }
        }
        results.truncate(start);
    }
}
