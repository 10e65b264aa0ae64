//! What one worker knows, whichever task it is working on.

use super::lemmas::{LemmaId, Log, Mark};
use super::odds::Odds;
use super::split::Loan;
use super::table::{Entry, Known, Place, Table};
use super::{Notes, Problem};

/// A result for another worker's table, with the nodes that it cost.
pub(super) type News<K, S> = (Entry<K, S>, u64);

/// A node's place in the table.
pub(super) type Filed<P> = (Place, <P as Problem>::Key, <P as Problem>::Standing);

pub(super) struct Lore<P: Problem> {
    pub table: Table<P>,
    pub log: Log,
    pub scratch: P::Scratch,
    pub odds: Box<Odds>,
    pub recording: bool,
    /// Results that cost at least this many nodes are worth the other workers' time to store.
    pub newsworthy: u64,
    pub news: Vec<News<P::Key, P::Standing>>,
    /// Lent children that no longer matter, of which the borrowers are yet to hear.
    pub recalled: Vec<Loan>,
}

impl<P: Problem> Lore<P> {
    pub fn new(memory: usize, recording: bool) -> Lore<P> {
        Lore {
            table: Table::new(memory),
            log: Log::default(),
            scratch: P::Scratch::default(),
            odds: Box::default(),
            recording,
            newsworthy: u64::MAX,
            news: Vec::new(),
            recalled: Vec::new(),
        }
    }

    pub fn notes(&self) -> Notes {
        Notes { recording: self.recording, ..Notes::default() }
    }

    /// Files a proved node. Its notes, from `start` on, become a lemma and a citation of it.
    pub fn file_proof(&mut self, problem: &P, filed: Filed<P>, notes: &mut Notes, start: Mark, nodes: u64) {
        let mut lemma: LemmaId = LemmaId::default();
        if self.recording {
            lemma = self.log.push(|bytes| problem.write_claim(&filed.1, &filed.2, bytes), notes.steps.since(start));
            notes.steps.cut(start);
            notes.cite(P::CITE, lemma);
        }
        self.file(problem, filed, Known::Proved(lemma), nodes);
    }

    pub fn file(&mut self, problem: &P, (place, key, standing): Filed<P>, known: Known, nodes: u64) {
        let entry: Entry<P::Key, P::Standing> = Entry { key, standing, known };
        self.table.store(problem, place, entry, nodes);
        if nodes >= self.newsworthy {
            self.news.push((entry, nodes));
        }
    }
}
