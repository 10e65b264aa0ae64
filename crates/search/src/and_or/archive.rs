//! Where the lemmas of all workers are kept: in memory, or in a file.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::lemmas::{Chunk, LemmaId};
use super::proof::Proof;

trait Storage: Read + Write + Seek + Send {}

impl<S: Read + Write + Seek + Send> Storage for S {}

/// All the lemmas of a [`Searcher`](super::Searcher), needed or not. A clone is another handle to the same
/// ones, and may outlive the searcher. The default is in memory.
#[derive(Clone)]
pub struct Archive(Arc<Shared>);

struct Shared {
    shelf: Mutex<Shelf>,
    epoch: AtomicU64,
}

struct Shelf {
    storage: Box<dyn Storage>,
    end: u64,
    /// Where each chunk is, by its worker and the clock of its last lemma.
    chunks: BTreeMap<(u64, u64), (u64, usize)>,
    /// The highest clock so far.
    clock: u64,
    /// The first write that failed. Nothing is kept after it.
    failure: Option<io::Error>,
}

impl Default for Archive {
    fn default() -> Archive {
        Archive::new(Cursor::new(Vec::new()))
    }
}

/// Two are equal if they are handles to the same lemmas.
impl PartialEq for Archive {
    fn eq(&self, other: &Archive) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

impl Archive {
    /// An archive in `storage`, such as a temporary file, which it overwrites. If a write fails the search goes
    /// on, and [`Archive::proof`] gives the error for any proof that needed it.
    pub fn new(storage: impl Read + Write + Seek + Send + 'static) -> Archive {
        let shelf = Shelf { storage: Box::new(storage), end: 0, chunks: BTreeMap::new(), clock: 0, failure: None };
        Archive(Arc::new(Shared { shelf: Mutex::new(shelf), epoch: AtomicU64::new(0) }))
    }

    /// How much of its storage it has filled.
    pub fn bytes(&self) -> u64 {
        self.shelf().end
    }

    /// Finds the lemmas that `roots` rest on. That takes two bits of memory for each lemma in the archive.
    pub fn proof(&self, roots: &[LemmaId]) -> io::Result<Proof> {
        let mut workers: Vec<_> = self.shelf().chunks.keys().map(|&(worker, _)| worker).collect();
        workers.dedup();
        Proof::new(self.clone(), workers, roots)
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.0.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn clock(&self) -> u64 {
        self.shelf().clock
    }

    /// New lemmas have later clocks than this. A rank that has started afresh must not use a name again.
    #[inline]
    pub(super) fn epoch(&self) -> u64 {
        self.0.epoch.load(Relaxed)
    }

    pub(super) fn set_epoch(&self, clock: u64) {
        self.0.epoch.store(clock, Relaxed);
    }

    /// Keeps the chunk whose last lemma is `last`.
    pub(super) fn add(&self, last: LemmaId, bytes: &[u8]) {
        let shelf = &mut *self.shelf();
        shelf.clock = shelf.clock.max(last.clock());
        if shelf.failure.is_none() {
            shelf.failure =
                shelf.storage.seek(SeekFrom::Start(shelf.end)).and_then(|_| shelf.storage.write_all(bytes)).err();
        }
        if shelf.failure.is_none() {
            shelf.chunks.insert((last.worker(), last.clock()), (shelf.end, bytes.len()));
            shelf.end += bytes.len() as u64;
        }
    }

    /// The chunk that has lemma `id`, if any does.
    pub(super) fn chunk(&self, id: LemmaId) -> io::Result<Chunk> {
        let shelf = &mut *self.shelf();
        let found = shelf.chunks.range((id.worker(), id.clock())..(id.worker() + 1, 0)).next();
        let (&name, &place) = found.ok_or_else(|| shelf.loss())?;
        shelf.read(name, place)
    }

    /// Why a lemma is not there.
    pub(super) fn loss(&self) -> io::Error {
        self.shelf().loss()
    }

    /// Takes out every chunk, for rank 0. The other ranks' archives are in memory, so this cannot fail.
    pub(super) fn drain(&self) -> Vec<Chunk> {
        let shelf = &mut *self.shelf();
        shelf.end = 0;
        std::mem::take(&mut shelf.chunks).into_iter().filter_map(|(name, place)| shelf.read(name, place).ok()).collect()
    }
}

impl Shelf {
    fn read(&mut self, (worker, clock): (u64, u64), (start, length): (u64, usize)) -> io::Result<Chunk> {
        let mut bytes = vec![0; length];
        self.storage.seek(SeekFrom::Start(start))?;
        self.storage.read_exact(&mut bytes)?;
        Ok(Chunk { last: LemmaId::new(clock, worker), bytes })
    }

    fn loss(&self) -> io::Error {
        match &self.failure {
            Some(error) => io::Error::new(error.kind(), error.to_string()),
            None => io::Error::new(io::ErrorKind::NotFound, "a lemma is missing from the archive"),
        }
    }
}
