//! What the provers of one call have proved, with where each proof is. A certificate is made of its entries.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use landgrab_game::{Firm, Position, SiteSet};
use landgrab_proof::format::Rules;
use landgrab_search::and_or::{Archive, LemmaId};

use crate::amounts::is_within;

/// A prover's lemmas go to a file once they take this much memory.
const SPOOLED_BYTES: usize = 1 << 20;

/// The proof of a position's claim. A finished game's has no steps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Argument {
    /// A bundle that the winner buys first. The steps are then for the position after it.
    pub opening: Option<SiteSet>,
    pub steps: Vec<u8>,
    /// The lemma that the steps cite, if they do.
    pub lemma: Option<(Archive, LemmaId)>,
}

#[derive(Default)]
pub(crate) struct Ledger {
    /// Where lemmas are kept, if not in memory.
    folder: Option<PathBuf>,
    /// For each position and winner, the target that is hardest for it, and the proof.
    entries: Mutex<Entries>,
}

type Entries = HashMap<(Rules, Position, Firm), (i64, Argument)>;

impl Ledger {
    pub fn new(folder: Option<PathBuf>) -> Ledger {
        Ledger { folder, entries: Mutex::default() }
    }

    /// One for a new prover. Its file has no name, so nothing is ever left behind.
    pub(super) fn archive(&self) -> Archive {
        let file = |folder: &PathBuf| Archive::new(tempfile::spooled_tempfile_in(SPOOLED_BYTES, folder));
        self.folder.as_ref().map_or_else(Archive::default, file)
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn enter(
        &self,
        key @ (.., winner): (Rules, Position, Firm),
        target: i64,
        argument: impl FnOnce() -> Argument,
    ) {
        let mut entries = self.entries();
        if entries.get(&key).is_none_or(|&(known, _)| !is_within(winner, target, known)) {
            entries.insert(key, (target, argument()));
        }
    }

    /// The hardest target for which `winner` is proved to win `position`, and the proof.
    pub fn win(&self, rules: Rules, position: &Position, winner: Firm) -> Option<(i64, Argument)> {
        self.entries().get(&(rules, position.clone(), winner)).cloned()
    }
}
