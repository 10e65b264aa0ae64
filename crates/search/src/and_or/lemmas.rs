//! The record of what has been proved. The table may forget an entry; this does not.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// A lemma's name is a rank, a worker's seat in that rank, and that worker's count of lemmas.
pub(super) const SEAT_BITS: u32 = 12;
const COUNT_BITS: u32 = 36;

/// Names a lemma in the record of one [`Searcher`](super::Searcher).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LemmaId(u64);

/// A proved statement, in the problem's own bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lemma<'a> {
    /// What [`Problem::write_claim`](super::Problem::write_claim) wrote.
    pub claim: &'a [u8],
    /// Its proof.
    pub steps: &'a [u8],
    /// The earlier lemmas of the same proof that the steps cite, in order, by position.
    pub cites: Vec<usize>,
}

/// A stretch of a proof: the problem's bytes, and the lemmas that they cite.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Steps {
    pub bytes: Vec<u8>,
    pub cites: Vec<LemmaId>,
}

/// How much had been written at some moment, to cut back to.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    bytes: usize,
    cites: usize,
}

impl std::ops::Sub for Mark {
    type Output = Mark;

    /// The same moment, once all before `cut` is gone.
    fn sub(self, cut: Mark) -> Mark {
        Mark { bytes: self.bytes - cut.bytes, cites: self.cites - cut.cites }
    }
}

impl Steps {
    pub fn cite(&mut self, byte: u8, lemma: LemmaId) {
        self.bytes.push(byte);
        self.cites.push(lemma);
    }

    pub fn mark(&self) -> Mark {
        Mark { bytes: self.bytes.len(), cites: self.cites.len() }
    }

    pub fn cut(&mut self, mark: Mark) {
        self.bytes.truncate(mark.bytes);
        self.cites.truncate(mark.cites);
    }

    pub fn since(&self, mark: Mark) -> (&[u8], &[LemmaId]) {
        (&self.bytes[mark.bytes..], &self.cites[mark.cites..])
    }

    pub fn split_off(&mut self, mark: Mark) -> Steps {
        Steps { bytes: self.bytes.split_off(mark.bytes), cites: self.cites.split_off(mark.cites) }
    }

    pub fn append(&mut self, later: Steps) {
        self.bytes.extend(later.bytes);
        self.cites.extend(later.cites);
    }

    pub fn prepend(&mut self, earlier: Steps) {
        let later = std::mem::replace(self, earlier);
        self.append(later);
    }
}

/// Where a lemma's parts end in the log. They start where the last lemma's end.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Ends {
    claim: usize,
    steps: usize,
    cites: usize,
}

/// Consecutive lemmas of one worker.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Log {
    first: LemmaId,
    bytes: Vec<u8>,
    cites: Vec<LemmaId>,
    ends: Vec<Ends>,
}

type Parts<'a> = (&'a [u8], &'a [u8], &'a [LemmaId]);

impl Log {
    pub fn of_worker(rank: usize, seat: usize) -> Log {
        Log { first: LemmaId(((rank as u64) << SEAT_BITS | seat as u64) << COUNT_BITS), ..Log::default() }
    }

    fn next_id(&self) -> LemmaId {
        LemmaId(self.first.0 + self.ends.len() as u64)
    }

    pub fn push(&mut self, claim: impl FnOnce(&mut Vec<u8>), (steps, cites): (&[u8], &[LemmaId])) -> LemmaId {
        let id = self.next_id();
        claim(&mut self.bytes);
        let claim = self.bytes.len();
        self.bytes.extend_from_slice(steps);
        self.cites.extend_from_slice(cites);
        self.ends.push(Ends { claim, steps: self.bytes.len(), cites: self.cites.len() });
        id
    }

    /// Takes out the lemmas so far, if there are any. The numbering goes on.
    pub fn take(&mut self) -> Option<Log> {
        let next = Log { first: self.next_id(), ..Log::default() };
        (!self.ends.is_empty()).then(|| std::mem::replace(self, next))
    }

    fn parts(&self, id: LemmaId) -> Parts<'_> {
        let index = (id.0 - self.first.0) as usize;
        let start = index.checked_sub(1).map_or(Ends::default(), |last| self.ends[last]);
        let end = self.ends[index];
        (&self.bytes[start.steps..end.claim], &self.bytes[end.claim..end.steps], &self.cites[start.cites..end.cites])
    }
}

/// The logs of all workers, as rank 0 collects them.
#[derive(Default)]
pub(super) struct Archive(BTreeMap<LemmaId, Log>);

impl Archive {
    pub fn add(&mut self, log: Log) {
        self.0.insert(log.first, log);
    }

    fn parts(&self, id: LemmaId) -> Parts<'_> {
        self.0.range(..=id).next_back().expect("every log has arrived when a run ends").1.parts(id)
    }

    /// `roots` and the lemmas that they rest on, each after those it cites.
    pub fn proof(&self, roots: &[LemmaId]) -> Proof<'_> {
        let stack: Vec<_> = roots.iter().rev().map(|&root| (root, false)).collect();
        Proof { archive: self, places: HashMap::default(), stack }
    }
}

pub(super) struct Proof<'a> {
    archive: &'a Archive,
    places: HashMap<LemmaId, usize>,
    /// Each lemma comes up twice: first to put what it cites on top of it, then ready to be given.
    stack: Vec<(LemmaId, bool)>,
}

impl Proof<'_> {
    /// The position of a lemma that has been given.
    pub fn place(&self, id: LemmaId) -> usize {
        self.places[&id]
    }
}

impl<'a> Iterator for Proof<'a> {
    type Item = Lemma<'a>;

    fn next(&mut self) -> Option<Lemma<'a>> {
        loop {
            let (id, ready) = self.stack.pop()?;
            if self.places.contains_key(&id) {
                continue;
            }
            let (claim, steps, cites) = self.archive.parts(id);
            if ready {
                self.places.insert(id, self.places.len());
                return Some(Lemma { claim, steps, cites: cites.iter().map(|&cited| self.place(cited)).collect() });
            }
            self.stack.push((id, true));
            self.stack.extend(cites.iter().rev().map(|&cited| (cited, false)));
        }
    }
}
