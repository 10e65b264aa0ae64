//! What a searcher has learnt, in the problem's own bytes, to carry on from another day.

use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::cache::Cache;
use super::lemmas::LemmaId;
use super::problem::Problem;
use super::proof::Loaded;
use super::table::{Entry, Known, Place};

/// The most expensive results of a [`Searcher`](super::Searcher). It says nothing of workers or tables,
/// so any searcher of the same problem can take it in. Its serde layout will not change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Each as its claim, the places of the earlier ones that it cites, and its steps.
    lemmas: Vec<Loaded>,
    /// Each with the nodes that it cost.
    findings: Vec<(Finding, u64)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Finding {
    /// The lemma at this place.
    Recorded(usize),
    /// A claim that was proved while no record was kept.
    Proved(Vec<u8>),
    /// A claim that this effort did not prove.
    Failed(Vec<u8>, u32),
}

impl Snapshot {
    /// How many results it holds.
    pub fn len(&self) -> usize {
        self.findings.len()
    }

    /// Whether it holds no results.
    pub fn is_empty(&self) -> bool {
        self.findings.is_empty()
    }

    /// Keeps only what is proved: for a problem whose efforts no longer mean what they did.
    pub fn forget_failures(&mut self) {
        self.findings.retain(|(finding, _)| !matches!(finding, Finding::Failed(..)));
    }

    pub(super) fn of<P: Problem>(
        problem: &P,
        cache: &Cache<P>,
        archive: &Archive,
        most: usize,
        keep: impl Fn(&P::Key) -> bool,
    ) -> Snapshot {
        let mut entries = cache.table.more_expensive_than(cache.table.cost_of_top(most));
        entries.retain(|(entry, _)| keep(&entry.key));
        let lemma_of = |known: Known| match known {
            Known::Proved(lemma) if cache.is_recording() => Some(lemma),
            Known::Proved(_) | Known::Failed(_) => None,
        };
        let roots: Vec<_> = entries.iter().filter_map(|(entry, _)| lemma_of(entry.known)).collect();
        // The results are worth keeping even if their proofs have been lost.
        let (lemmas, proof) =
            archive.proof(&roots).and_then(|proof| Ok((proof.load()?, Some(proof)))).unwrap_or_default();
        let finding = |Entry { key, standing, known }: Entry<P::Key, P::Standing>| -> Finding {
            let mut claim: Vec<u8> = Vec::new();
            problem.write_claim(&key, &standing, &mut claim);
            match (known, lemma_of(known).and_then(|lemma| proof.as_ref()?.place(lemma))) {
                (_, Some(place)) => Finding::Recorded(place),
                (Known::Proved(_), None) => Finding::Proved(claim),
                (Known::Failed(effort), None) => Finding::Failed(claim, effort),
            }
        };
        Snapshot { lemmas, findings: entries.into_iter().map(|(entry, nodes)| (finding(entry), nodes)).collect() }
    }

    pub(super) fn restore<P: Problem>(
        &self,
        problem: &P,
        cache: &mut Cache<P>,
        read_claim: impl Fn(&[u8]) -> Option<(P::Key, P::Standing)>,
    ) -> Option<()> {
        let mut ids = Vec::new();
        for (claim, cites, steps) in &self.lemmas {
            let Some(log) = &mut cache.log else { break };
            let cites: Vec<LemmaId> = cites.iter().map(|&place| ids.get(place).copied()).collect::<Option<_>>()?;
            ids.push(log.push(claim, steps, &cites));
        }
        for (finding, nodes) in &self.findings {
            let (claim, known) = match finding {
                Finding::Recorded(place) => {
                    (&self.lemmas.get(*place)?.0, Known::Proved(ids.get(*place).copied().unwrap_or_default()))
                }
                // A record cannot cite what has no lemma, so that must be proved again.
                Finding::Proved(_) if cache.is_recording() => continue,
                Finding::Proved(claim) => (claim, Known::Proved(LemmaId::default())),
                Finding::Failed(claim, effort) => (claim, Known::Failed(*effort)),
            };
            let (key, standing) = read_claim(claim)?;
            cache.table.store(problem, Place::of::<P>(&key), (Entry { key, standing, known }, *nodes));
        }
        Some(())
    }
}
