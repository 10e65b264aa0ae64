//! What one worker knows, whichever task it is working on.

use super::cutoff_stats::CutoffStats;
use super::lemmas::{LemmaId, Log, Mark};
use super::problem::{Notes, Problem};
use super::split::Loan;
use super::table::{Entry, Known, Place, Table};

/// A result for another worker's table, with the nodes that it cost.
pub(super) type Update<K, S> = (Entry<K, S>, u64);

/// A node's place in the table.
pub(super) type Address<P> = (Place, <P as Problem>::Key, <P as Problem>::Standing);

pub(super) struct Cache<P: Problem> {
    pub table: Table<P>,
    pub log: Log,
    pub scratch: P::Scratch,
    pub cutoffs: Box<CutoffStats>,
    pub recording: bool,
    /// Results that cost at least this many nodes are worth the other workers' time to store.
    pub worth_sharing: u64,
    pub updates: Vec<Update<P::Key, P::Standing>>,
    /// Lent children that no longer matter, of which the borrowers are yet to hear.
    pub recalled: Vec<Loan>,
}

impl<P: Problem> Cache<P> {
    pub fn new(memory: usize, recording: bool) -> Cache<P> {
        Cache {
            table: Table::new(memory),
            log: Log::default(),
            scratch: P::Scratch::default(),
            cutoffs: Box::default(),
            recording,
            worth_sharing: u64::MAX,
            updates: Vec::new(),
            recalled: Vec::new(),
        }
    }

    pub fn notes(&self) -> Notes {
        Notes { recording: self.recording, ..Notes::default() }
    }

    /// Stores a proved node. Its notes, from `start` on, become a lemma and a citation of it.
    pub fn store_proof(&mut self, problem: &P, address: Address<P>, notes: &mut Notes, start: Mark, nodes: u64) {
        let mut lemma = LemmaId::default();
        if self.recording {
            lemma = self.log.push(|bytes| problem.write_claim(&address.1, &address.2, bytes), notes.steps.since(start));
            notes.steps.cut(start);
            notes.cite(P::CITE, lemma);
        }
        self.store(problem, address, Known::Proved(lemma), nodes);
    }

    pub fn store(&mut self, problem: &P, (place, key, standing): Address<P>, known: Known, nodes: u64) {
        let entry = Entry { key, standing, known };
        self.table.store(problem, place, entry, nodes);
        if nodes >= self.worth_sharing {
            self.updates.push((entry, nodes));
        }
    }
}
