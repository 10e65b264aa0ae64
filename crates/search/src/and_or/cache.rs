//! What one worker knows, whichever task it is working on.

use std::sync::Arc;

use super::lemmas::{LemmaId, Log, Mark, Steps};
use super::problem::{Notes, Problem};
use super::shared_table::{Address, Costed, SharedTable};
use super::statistics::Statistics;
use super::table::{Entry, Known};

/// What is kept about a node from its opening until its result is stored.
pub(super) struct Record<P: Problem> {
    pub address: Option<Address<P>>,
    pub effort: u32,
    /// The nodes that it cost to open.
    pub opening: u64,
}

pub(super) struct Cache<P: Problem> {
    pub table: Arc<SharedTable<P>>,
    pub log: Log,
    pub scratch: P::Scratch,
    pub recording: bool,
    /// Results that cost at least this many nodes are worth the other ranks' time to store.
    pub worth_sharing: u64,
    pub updates: Vec<Costed<P>>,
    /// Since they were last handed in.
    pub statistics: Statistics,
}

impl<P: Problem> Cache<P> {
    pub fn new(table: Arc<SharedTable<P>>, log: Log, scratch: P::Scratch, recording: bool) -> Cache<P> {
        let (updates, statistics) = Default::default();
        Cache { table, log, scratch, recording, worth_sharing: u64::MAX, updates, statistics }
    }

    pub fn notes(&self) -> Notes {
        Notes { recording: self.recording, ..Notes::default() }
    }

    /// Stores a node that cost `nodes`. If it is proved, its `steps` from `start` on become a lemma and a
    /// citation of it.
    pub fn store(&mut self, problem: &P, record: &Record<P>, proof: Option<(&mut Steps, Mark)>, nodes: u64) {
        let Some((place, key, standing)) = record.address else { return };
        let known = match proof {
            None => Known::Failed(record.effort),
            Some(_) if !self.recording => Known::Proved(LemmaId::default()),
            Some((steps, start)) => {
                let lemma = self.log.push(|bytes| problem.write_claim(&key, &standing, bytes), steps.since(start));
                steps.cut(start);
                steps.cite(P::CITE, lemma);
                Known::Proved(lemma)
            }
        };
        let result = (Entry { key, standing, known }, nodes);
        if !self.table.store(problem, place, result) {
            self.statistics.repetition += record.opening;
        } else if nodes >= self.worth_sharing {
            self.updates.push(result);
        }
    }
}
