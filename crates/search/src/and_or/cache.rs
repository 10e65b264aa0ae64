//! What one worker knows, whichever task it is working on.

use std::sync::Arc;

use super::lemmas::{LemmaId, Log};
use super::problem::{Notes, Problem};
use super::shared_table::{Address, Costed, SharedTable};
use super::statistics::Statistics;
use super::steps::{Mark, Steps};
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
    /// Present if proofs are recorded.
    pub log: Option<Box<Log>>,
    /// Room to write a claim in.
    pub claim: Vec<u8>,
    pub scratch: P::Scratch,
    /// Results that cost at least this many nodes are worth the other ranks' time to store.
    pub worth_sharing: u64,
    pub updates: Vec<Costed<P>>,
    /// Since they were last handed in.
    pub statistics: Statistics,
}

impl<P: Problem> Cache<P> {
    pub fn new(table: Arc<SharedTable<P>>, log: Option<Box<Log>>, scratch: P::Scratch) -> Cache<P> {
        let (claim, updates, statistics) = Default::default();
        Cache { table, log, claim, scratch, worth_sharing: u64::MAX, updates, statistics }
    }

    pub fn is_recording(&self) -> bool {
        self.log.is_some()
    }

    pub fn notes(&self) -> Notes {
        Notes { recording: self.is_recording(), ..Notes::default() }
    }

    /// Stores a node that cost `nodes`. If it is proved, its `steps` from `start` on become a lemma and a
    /// citation of it.
    pub fn store(&mut self, problem: &P, record: &Record<P>, proof: Option<(&mut Steps, Mark)>, nodes: u64) {
        let Some((place, key, standing)) = record.address else { return };
        let known = match (proof, &mut self.log) {
            (None, _) => Known::Failed(record.effort),
            (Some(_), None) => Known::Proved(LemmaId::default()),
            (Some((steps, start)), Some(log)) => {
                self.claim.clear();
                problem.write_claim(&key, &standing, &mut self.claim);
                let (bytes, cites) = steps.since(start);
                let lemma = log.push(&self.claim, bytes, cites);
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
