//! The record of what has been proved. The table may forget an entry; this does not.

/// Names a lemma in the record of one [`Searcher`](super::Searcher).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LemmaId(pub(super) u64);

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

/// Where a lemma's parts end in the log. They start where the last lemma's end.
#[derive(Clone, Copy, Default)]
struct Ends {
    claim: usize,
    steps: usize,
    cites: usize,
}

/// Lemmas in the order in which they were proved, so each cites only earlier ones.
#[derive(Default)]
pub(super) struct Log {
    bytes: Vec<u8>,
    cites: Vec<LemmaId>,
    ends: Vec<Ends>,
}

impl Log {
    pub fn push(&mut self, claim: impl FnOnce(&mut Vec<u8>), steps: &[u8], cites: &[LemmaId]) -> LemmaId {
        claim(&mut self.bytes);
        let claim: usize = self.bytes.len();
        self.bytes.extend_from_slice(steps);
        self.cites.extend_from_slice(cites);
        self.ends.push(Ends { claim, steps: self.bytes.len(), cites: self.cites.len() });
        LemmaId(self.ends.len() as u64 - 1)
    }

    fn parts(&self, index: usize) -> (&[u8], &[u8], &[LemmaId]) {
        let start: Ends = index.checked_sub(1).map_or(Ends::default(), |last| self.ends[last]);
        let end: Ends = self.ends[index];
        (&self.bytes[start.steps..end.claim], &self.bytes[end.claim..end.steps], &self.cites[start.cites..end.cites])
    }

    /// The lemmas that `root` rests on, and `root` last.
    pub fn proof(&self, root: LemmaId) -> impl Iterator<Item = Lemma<'_>> {
        let count: usize = root.0 as usize + 1;
        let mut needed: Vec<bool> = vec![false; count];
        needed[count - 1] = true;
        for index in (0..count).rev() {
            if needed[index] {
                self.parts(index).2.iter().for_each(|cited| needed[cited.0 as usize] = true);
            }
        }
        let mut places: Vec<usize> = vec![0; count];
        (0..count).filter(move |&index| needed[index]).enumerate().map(move |(place, index)| {
            places[index] = place;
            let (claim, steps, cites) = self.parts(index);
            Lemma { claim, steps, cites: cites.iter().map(|cited| places[cited.0 as usize]).collect() }
        })
    }
}
