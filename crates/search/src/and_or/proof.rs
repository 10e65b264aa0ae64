//! The lemmas of an archive that a result rests on. They are marked in one pass from the last to the first, and
//! then read in one pass forward, so a file is read in order and is never held whole.

use std::io;

use super::archive::Archive;
use super::lemmas::{Lemma, LemmaId, Written};

/// Some lemmas and all that they rest on, each after those it cites. [`Archive::proof`] gives one.
#[derive(Debug)]
pub struct Proof {
    archive: Archive,
    /// The numbers of the workers that have lemmas, in rising order.
    workers: Vec<u64>,
    /// A bit for each clock and worker, in the order of the lemmas' names.
    marks: Vec<u64>,
    /// How many marks come before each run of [`WORDS_PER_COUNT`] words, and last how many there are.
    counts: Vec<usize>,
}

const WORDS_PER_COUNT: usize = 2;

/// One worker's chunk that was read last.
#[derive(Clone, Default)]
struct Page {
    bytes: Vec<u8>,
    /// Each lemma's name, with where it starts.
    index: Vec<(LemmaId, usize)>,
}

impl Page {
    #[inline]
    fn lemma(&mut self, archive: &Archive, id: LemmaId) -> io::Result<Written<'_>> {
        let first = LemmaId::new(0, id.worker());
        if self.index.first().zip(self.index.last()).is_none_or(|(first, last)| id < first.0 || id > last.0) {
            self.bytes = archive.chunk(id)?.bytes;
            self.index.clear();
            let (mut rest, mut previous) = (self.bytes.as_slice(), first);
            while let (start, Some(lemma)) = (self.bytes.len() - rest.len(), Written::read(previous, &mut rest)) {
                previous = lemma.id;
                self.index.push((lemma.id, start));
            }
        }
        let read = |place: usize| {
            let previous = place.checked_sub(1).map_or(first, |before| self.index[before].0);
            Written::read(previous, &mut &self.bytes[self.index[place].1..])
        };
        self.index.binary_search_by_key(&id, |&(id, _)| id).ok().and_then(read).ok_or_else(|| archive.loss())
    }
}

impl Proof {
    pub(super) fn new(archive: Archive, workers: Vec<u64>, roots: &[LemmaId]) -> io::Result<Proof> {
        let slots = roots.iter().max().map_or(0, |last| (last.clock() as usize + 1) * workers.len());
        let mut pages = vec![Page::default(); workers.len()];
        let mut proof = Proof { archive, workers, marks: vec![0; slots.div_ceil(64)], counts: Vec::new() };
        roots.iter().try_for_each(|&root| proof.mark(root))?;
        for word in (0..proof.marks.len()).rev() {
            let mut unread = u64::MAX;
            while let Some(bit) = (proof.marks[word] & unread).checked_ilog2() {
                unread = (1 << bit) - 1;
                let (id, page) = proof.name(word * 64 + bit as usize);
                pages[page].lemma(&proof.archive, id)?.cites().try_for_each(|cited| proof.mark(cited))?;
            }
        }
        let mut count = 0;
        proof.counts.push(count);
        for words in proof.marks.chunks(WORDS_PER_COUNT) {
            count += words.iter().map(|word| word.count_ones() as usize).sum::<usize>();
            proof.counts.push(count);
        }
        Ok(proof)
    }

    #[inline]
    fn slot(&self, id: LemmaId) -> Option<usize> {
        let slot = id.clock() as usize * self.workers.len() + self.workers.binary_search(&id.worker()).ok()?;
        (slot / 64 < self.marks.len()).then_some(slot)
    }

    /// The lemma in a slot, and the place of its worker.
    #[inline]
    fn name(&self, slot: usize) -> (LemmaId, usize) {
        let (clock, place) = (slot / self.workers.len(), slot % self.workers.len());
        (LemmaId::new(clock as u64, self.workers[place]), place)
    }

    #[inline]
    fn mark(&mut self, id: LemmaId) -> io::Result<()> {
        let slot = self.slot(id).ok_or_else(|| self.archive.loss())?;
        self.marks[slot / 64] |= 1 << (slot % 64);
        Ok(())
    }

    /// How many lemmas it has.
    pub fn lemmas(&self) -> usize {
        self.counts.last().copied().unwrap_or(0)
    }

    /// The position of a lemma in it.
    #[inline]
    pub fn place(&self, id: LemmaId) -> Option<usize> {
        let slot = self.slot(id)?;
        let (word, bit) = (slot / 64, 1 << (slot % 64));
        let whole = &self.marks[word - word % WORDS_PER_COUNT..word];
        let before =
            whole.iter().fold((self.marks[word] & (bit - 1)).count_ones(), |sum, word| sum + word.count_ones());
        (self.marks[word] & bit != 0).then_some(self.counts[word / WORDS_PER_COUNT] + before as usize)
    }

    /// Gives each lemma to `take`, in order.
    pub fn read(&self, mut take: impl FnMut(&Lemma) -> io::Result<()>) -> io::Result<()> {
        let (mut pages, mut cites) = (vec![Page::default(); self.workers.len()], Vec::new());
        for (word, mut marks) in self.marks.iter().copied().enumerate() {
            while marks != 0 {
                let (id, page) = self.name(word * 64 + marks.trailing_zeros() as usize);
                marks &= marks - 1;
                let written = pages[page].lemma(&self.archive, id)?;
                cites.clear();
                cites.extend(written.cites().filter_map(|cited| self.place(cited)));
                let lemma = Lemma { claim: written.claim, steps: written.steps, cites };
                take(&lemma)?;
                cites = lemma.cites;
            }
        }
        Ok(())
    }

    /// All its lemmas, each as its claim, the places of those that it cites, and its steps.
    pub(super) fn load(&self) -> io::Result<Vec<Loaded>> {
        let mut lemmas = Vec::with_capacity(self.lemmas());
        self.read(|lemma| {
            lemmas.push((lemma.claim.to_vec(), lemma.cites.clone(), lemma.steps.to_vec()));
            Ok(())
        })?;
        Ok(lemmas)
    }
}

pub(super) type Loaded = (Vec<u8>, Vec<usize>, Vec<u8>);
