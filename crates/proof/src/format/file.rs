//! What surrounds a certificate's body: the header, the lengths and the checksums.

use std::io::Read;

use landgrab_game::{Firm, Game};

use super::{MAX_BYTES, put};
use crate::error::{Error, corrupt};

pub(super) const MAGIC: &[u8; 15] = b"landgrab proof\n";
pub(super) const VERSION: u8 = 3;
/// Before version 3: the magic, the version, the body's length and its checksum.
const HEADER: usize = MAGIC.len() + 1 + 8 + 4;
/// From version 3 on, the body comes in frames of at most this many bytes.
pub(super) const FRAME: usize = 1 << 20;

/// Appends the citations and the steps of a proof that comes after so many `lemmas`.
#[inline]
pub(super) fn put_proof(bytes: &mut Vec<u8>, lemmas: usize, cites: &[usize], steps: &[u8]) {
    put(bytes, cites.len() as u64);
    cites.iter().for_each(|&cited| put(bytes, lemmas.wrapping_sub(cited) as u64));
    put(bytes, steps.len() as u64);
    bytes.extend_from_slice(steps);
}

/// Puts a certificate of a winner together in memory, in version 1 or 2. [`Stream`](super::Stream) writes any other.
#[derive(Debug)]
pub struct Writer {
    bytes: Vec<u8>,
    lemmas: usize,
    version: u8,
}

impl Writer {
    /// A certificate with no lemmas yet, which is all that a finished game needs.
    pub fn new(game: &Game, winner: Firm) -> Writer {
        let mut bytes = vec![0; HEADER];
        for number in [winner.index() as u64, game.costs().len() as u64, game.model().digest()] {
            put(&mut bytes, number);
        }
        Writer { bytes, lemmas: 0, version: if game.model().is_plain() { 1 } else { 2 } }
    }

    /// Adds a lemma that cites the earlier ones at these positions. The last is the theorem.
    /// In a game with deal terms, `claim` ends with its [`Terms`](super::Terms).
    pub fn lemma(&mut self, claim: &[u8], cites: &[usize], steps: &[u8]) {
        self.bytes.extend_from_slice(claim);
        put_proof(&mut self.bytes, self.lemmas, cites, steps);
        self.lemmas += 1;
    }

    /// The whole file.
    pub fn finish(mut self) -> Vec<u8> {
        let (header, body) = self.bytes.split_at_mut(HEADER);
        let (length, checksum) = ((body.len() as u64).to_le_bytes(), crc32fast::hash(body).to_le_bytes());
        header.copy_from_slice(&[MAGIC.as_slice(), &[self.version], &length, &checksum].concat());
        self.bytes
    }
}

/// Whether `fingerprint` may be that of `game`. It only serves a better message in a rejection.
pub(crate) fn may_be_for(game: &Game, fingerprint: u64) -> bool {
    fingerprint == game.model().digest() || fingerprint == checksum_of_amounts(game)
}

/// The fingerprint that the first release wrote.
fn checksum_of_amounts(game: &Game) -> u64 {
    let start = game.start();
    let purses = Firm::BOTH.into_iter().flat_map(|firm| [start.cash(firm) as i64, game.funding(firm)]);
    let amounts = [game.costs(), game.gains(), game.bonus_gains()].concat().into_iter().chain(purses);
    crc32fast::hash(&amounts.chain([game.target()]).flat_map(i64::to_le_bytes).collect::<Vec<u8>>()).into()
}

fn malformed(why: &str) -> Error {
    Error::Malformed(why.to_string())
}

/// Appends the next `count` bytes of `file`. Memory grows with the bytes that are there, whatever is promised.
fn extend(bytes: &mut Vec<u8>, file: impl Read, count: u64) -> Result<(), Error> {
    if bytes.len() as u64 + count.min(MAX_BYTES + 1) > MAX_BYTES {
        Err(malformed("the certificate is past the limit of 4 GiB; certify the positions after each reply instead"))
    } else if (file.take(count).read_to_end(bytes)? as u64) < count {
        Err(malformed("the certificate is truncated; copy it again, or write it again"))
    } else {
        Ok(())
    }
}

/// A little-endian number of so many bytes.
fn fixed(file: impl Read, count: u64) -> Result<u64, Error> {
    let mut bytes = Vec::new();
    extend(&mut bytes, file, count)?;
    Ok(bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
}

/// Reads a file's version and body.
pub(crate) fn read_body(mut file: impl Read) -> Result<(u8, Vec<u8>), Error> {
    let mut magic = Vec::new();
    file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut magic)?;
    if magic.is_empty() || !MAGIC.starts_with(&magic) {
        return Err(malformed("this is not a landgrab certificate; check that it is the right file"));
    }
    let version = fixed(&mut file, 1)? as u8;
    if !(1..=VERSION).contains(&version) {
        return Err(malformed(&format!(
            "the certificate is of version {version}, and this reads up to version {VERSION}; upgrade landgrab"
        )));
    }
    let (mut body, mut sum) = (Vec::new(), crc32fast::Hasher::new());
    loop {
        let (start, length) = (body.len(), fixed(&mut file, if version < 3 { 8 } else { 4 })?);
        let checksum = fixed(&mut file, 4)?;
        if version >= 3 && length > FRAME as u64 {
            return Err(corrupt("a frame is too long"));
        }
        extend(&mut body, &mut file, length)?;
        sum.update(&body[start..]);
        let is_last = version < 3 || length == 0;
        if is_last && file.by_ref().take(1).read_to_end(&mut magic)? > 0 {
            return Err(corrupt("it goes on after its end"));
        } else if u64::from(sum.clone().finalize()) != checksum {
            return Err(corrupt("its checksum is wrong"));
        } else if is_last {
            return Ok((version, body));
        }
    }
}
