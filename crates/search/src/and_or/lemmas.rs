//! How a worker writes down what it has proved. The table may forget an entry; this does not.

use integer_encoding::VarInt;
use serde::{Deserialize, Serialize};

use super::archive::Archive;

/// A worker's number is its rank and its seat in that rank.
pub(super) const SEAT_BITS: u32 = 12;
const WORKER_BITS: u32 = 28;
/// A worker hands its lemmas to the archive once they take this many bytes.
const CHUNK_BYTES: usize = 1 << 16;

/// Names a lemma in the record of one [`Searcher`](super::Searcher).
// A Lamport clock, then the worker's number. So a lemma's name is greater than those of all that it cites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LemmaId(u64);

impl LemmaId {
    pub(super) fn new(clock: u64, worker: u64) -> LemmaId {
        LemmaId(clock << WORKER_BITS | worker)
    }

    pub(super) fn clock(self) -> u64 {
        self.0 >> WORKER_BITS
    }

    pub(super) fn worker(self) -> u64 {
        self.0 & ((1 << WORKER_BITS) - 1)
    }
}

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

/// Consecutive lemmas of one worker. Each is the rise of the clock, the lengths of its claim, steps and citations,
/// and then those three.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chunk {
    /// The name of its last lemma.
    pub last: LemmaId,
    pub bytes: Vec<u8>,
}

/// One lemma of a [`Chunk`].
pub(super) struct Written<'a> {
    pub id: LemmaId,
    pub claim: &'a [u8],
    pub steps: &'a [u8],
    cites: &'a [u8],
}

#[inline]
fn put(bytes: &mut Vec<u8>, number: u64) {
    if number < 0x80 {
        return bytes.push(number as u8);
    }
    let (mut digits, end) = ([0; 10], bytes.len());
    let length = number.encode_var(&mut digits);
    bytes.extend_from_slice(&digits);
    bytes.truncate(end + length);
}

#[inline]
fn number(bytes: &mut &[u8]) -> Option<u64> {
    let (number, length) = u64::decode_var(bytes)?;
    *bytes = &bytes[length..];
    Some(number)
}

impl<'a> Written<'a> {
    /// Reads the lemma that follows `previous` from the front of `bytes`, and moves past it.
    #[inline]
    pub fn read(previous: LemmaId, bytes: &mut &'a [u8]) -> Option<Written<'a>> {
        let id = LemmaId::new(previous.clock() + number(bytes)?, previous.worker());
        let lengths = [number(bytes)?, number(bytes)?, number(bytes)?];
        let [claim, steps, cites] = lengths.map(|length| bytes.split_off(..length as usize));
        Some(Written { id, claim: claim?, steps: steps?, cites: cites? })
    }

    #[inline]
    pub fn cites(&self) -> impl Iterator<Item = LemmaId> + use<'a> {
        let (id, mut bytes) = (self.id, self.cites);
        std::iter::from_fn(move || {
            let back = number(&mut bytes)?;
            let worker = if back & 1 == 1 { number(&mut bytes)? } else { id.worker() };
            Some(LemmaId::new(id.clock().checked_sub(back >> 1)?, worker))
        })
    }
}

/// The lemmas of one worker that the archive does not have yet.
#[derive(Debug)]
pub(super) struct Log {
    archive: Archive,
    /// The name of the last lemma.
    last: LemmaId,
    bytes: Vec<u8>,
    cites: Vec<u8>,
}

impl Log {
    pub fn new(archive: &Archive, rank: usize, seat: usize) -> Log {
        let last = LemmaId::new(0, (rank as u64) << SEAT_BITS | seat as u64);
        Log { archive: archive.clone(), last, bytes: Vec::new(), cites: Vec::new() }
    }

    pub fn push(&mut self, claim: &[u8], steps: &[u8], cites: &[LemmaId]) -> LemmaId {
        let latest = cites.iter().fold(self.last, |latest, &cited| latest.max(cited));
        let (clock, worker) = (latest.clock().max(self.archive.epoch()) + 1, self.last.worker());
        self.cites.clear();
        for cited in cites {
            put(&mut self.cites, (clock - cited.clock()) << 1 | u64::from(cited.worker() != worker));
            if cited.worker() != worker {
                put(&mut self.cites, cited.worker());
            }
        }
        let parts = [claim, steps, &self.cites];
        // A chunk is read on its own, so its first clock is counted from 0.
        let rise = if self.bytes.is_empty() { clock } else { clock - self.last.clock() };
        put(&mut self.bytes, rise);
        parts.iter().for_each(|part| put(&mut self.bytes, part.len() as u64));
        parts.iter().for_each(|part| self.bytes.extend_from_slice(part));
        self.last = LemmaId::new(clock, worker);
        if self.bytes.len() >= CHUNK_BYTES {
            self.flush();
        }
        self.last
    }

    pub fn flush(&mut self) {
        if !self.bytes.is_empty() {
            self.archive.add(self.last, &self.bytes);
            self.bytes.clear();
        }
    }
}
