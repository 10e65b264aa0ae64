//! The proof of a node that is still open.

use serde::{Deserialize, Serialize};

use super::lemmas::LemmaId;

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
