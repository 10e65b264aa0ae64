//! Version 3, which is written as it goes and can prove both ends of a range.

use std::io::{self, Write};

use landgrab_game::{Firm, Game, Property, SiteSet};

use super::file::{FRAME, MAGIC, VERSION, put_proof};
use super::{MAX_BYTES, amount, below, bundle, put, put_sites, read_target, write_target};
use crate::error::Error;

/// What a certificate is the answer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Who wins.
    Winner,
    /// The gain that we can guarantee.
    Value,
    /// The least cash with which we win.
    Budget,
    /// The gain that one opening secures, and the most that any winning one can.
    Advice,
}

/// The game that a part of a certificate is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// The scenario's.
    Own,
    /// The same with no race and no pass limit, so that only our gain counts.
    Gain,
}

/// That a part's winner wins the position that is asked about, with these changes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theorem {
    /// Our target.
    pub target: i64,
    /// Our cash, in place of what we have.
    pub cash: Option<i64>,
    /// A bundle that we buy first.
    pub after: Option<SiteSet>,
}

impl Question {
    pub(crate) const ALL: [Question; 4] = [Question::Winner, Question::Value, Question::Budget, Question::Advice];
}

impl Rules {
    pub(crate) const ALL: [Rules; 2] = [Rules::Own, Rules::Gain];

    /// Whether `game` has deal terms under these rules. The rival's own target is one, unless it plays no part.
    pub(crate) fn have_terms(self, game: &Game) -> bool {
        use Property::{DisjointBonuses, NoHorizon, NoPassLimit, NoRace, OneTarget};
        match self {
            Rules::Own => !game.model().is_plain(),
            Rules::Gain => !game.model().has_all_but(&[DisjointBonuses, NoRace, NoPassLimit, NoHorizon, OneTarget]),
        }
    }
}

impl Theorem {
    /// The theorem with these fields.
    pub fn new(target: i64, cash: Option<i64>, after: Option<SiteSet>) -> Theorem {
        Theorem { target, cash, after }
    }

    pub(crate) fn read(sites: usize, bytes: &mut &[u8]) -> Result<Theorem, Error> {
        let (target, changes) = (read_target(bytes)?, below(bytes, 4)?);
        let cash = (changes & 1 != 0).then(|| amount(bytes)).transpose()?;
        Ok(Theorem { target, cash, after: (changes & 2 != 0).then(|| bundle(sites, bytes)).transpose()? })
    }
}

/// Writes a certificate: for each part, [`Stream::part`], then as many lemmas and theorems as that promised.
#[derive(Debug)]
pub struct Stream<W: Write> {
    file: W,
    /// The body that is in no frame yet, and the length and the checksum of the rest.
    bytes: Vec<u8>,
    length: u64,
    sum: crc32fast::Hasher,
    /// For each kind of rules.
    has_terms: [bool; 2],
    /// Of this part.
    lemmas: usize,
}

impl<W: Write> Stream<W> {
    /// Begins the certificate in `file`.
    pub fn new(mut file: W, game: &Game, question: Question) -> io::Result<Stream<W>> {
        file.write_all(&[MAGIC.as_slice(), &[VERSION]].concat())?;
        let (model, mut bytes) = (game.model(), Vec::new());
        for number in [question as u64, model.sites() as u64, model.digest()] {
            put(&mut bytes, number);
        }
        let has_terms = Rules::ALL.map(|rules| rules.have_terms(game));
        Ok(Stream { file, bytes, length: 0, sum: crc32fast::Hasher::new(), has_terms, lemmas: 0 })
    }

    /// Begins a part, in which all claims have this winner.
    pub fn part(&mut self, rules: Rules, winner: Firm, lemmas: usize, theorems: usize) {
        for number in [rules as usize, winner.index(), self.has_terms[rules as usize].into(), lemmas, theorems] {
            put(&mut self.bytes, number as u64);
        }
        self.lemmas = 0;
    }

    /// Adds a lemma that cites those at these positions in the part. In a game with deal terms `claim` goes on with its
    /// [`Terms`](super::Terms). It may end with [a target](write_target), and otherwise has the scenario's.
    #[inline]
    pub fn lemma(&mut self, claim: &[u8], cites: &[usize], steps: &[u8]) -> io::Result<()> {
        put(&mut self.bytes, claim.len() as u64);
        self.bytes.extend_from_slice(claim);
        put_proof(&mut self.bytes, self.lemmas, cites, steps);
        self.lemmas += 1;
        self.frames_of(FRAME)
    }

    /// Adds a theorem, with the proof of its position's claim. A finished game needs no steps.
    pub fn theorem(&mut self, Theorem { target, cash, after }: &Theorem, cites: &[usize], steps: &[u8]) {
        write_target(*target, &mut self.bytes);
        self.bytes.push(u8::from(cash.is_some()) + 2 * u8::from(after.is_some()));
        cash.iter().for_each(|&cash| put(&mut self.bytes, cash as u64));
        after.iter().for_each(|bundle| put_sites(&mut self.bytes, bundle));
        put_proof(&mut self.bytes, self.lemmas, cites, steps);
    }

    /// Ends the certificate. Like [`Stream::lemma`], it fails if the body is past [`MAX_BYTES`].
    pub fn finish(mut self) -> io::Result<()> {
        self.frames_of(1)?;
        self.frame(0)?;
        self.file.flush()
    }

    /// Writes frames for as long as there are `least` bytes for one.
    #[inline]
    fn frames_of(&mut self, least: usize) -> io::Result<()> {
        while self.bytes.len() >= least {
            self.frame(self.bytes.len().min(FRAME))?;
        }
        Ok(())
    }

    fn frame(&mut self, length: usize) -> io::Result<()> {
        self.length += length as u64;
        if self.length > MAX_BYTES {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "the certificate is past the limit of 4 GiB"));
        }
        self.sum.update(&self.bytes[..length]);
        self.file.write_all([length as u32, self.sum.clone().finalize()].map(u32::to_le_bytes).as_flattened())?;
        self.file.write_all(self.bytes.drain(..length).as_slice())
    }
}
