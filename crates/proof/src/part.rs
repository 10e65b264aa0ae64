//! The lemmas of one winner. Each is checked against the claims before it, so no argument is circular.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use landgrab_game::Firm;

use crate::check::{Checker, Cited};
use crate::claim::Claim;
use crate::error::{Error, corrupt};
use crate::format::{self, Terms, below, number, read_target, take};
use crate::market::LOSER;

/// A thread takes this many lemmas at a time.
const BATCH: usize = 1024;

/// How a file writes its claims.
#[derive(Clone, Copy)]
pub struct Layout {
    pub version: u8,
    pub has_terms: bool,
}

pub struct Part<'a> {
    pub checker: Checker<'a>,
    layout: Layout,
    bytes: &'a [u8],
    /// Where each lemma starts.
    starts: Vec<usize>,
}

/// The citations and the steps of a lemma or a theorem.
pub struct Proof<'a> {
    cites: &'a [u8],
    pub steps: &'a [u8],
}

impl<'a> Proof<'a> {
    /// That of a theorem which the last lemma covers.
    pub const BY_LAST_LEMMA: Proof<'static> = Proof { cites: &[1], steps: &[format::CITE] };

    pub fn read(bytes: &mut &'a [u8]) -> Result<Proof<'a>, Error> {
        let (count, cites) = (number(bytes)?, *bytes);
        (0..count).try_for_each(|_| number(bytes).map(drop))?;
        let (cites, length) = (&cites[..cites.len() - bytes.len()], below(bytes, usize::MAX)?);
        Ok(Proof { cites, steps: take(bytes, length)? })
    }
}

impl<'a> Part<'a> {
    /// Moves past so many lemmas, or with `None` all that are left. They are not checked yet.
    pub fn read(
        checker: Checker<'a>,
        layout: Layout,
        count: Option<u64>,
        rest: &mut &'a [u8],
    ) -> Result<Part<'a>, Error> {
        let mut part = Part { checker, layout, bytes: rest, starts: Vec::new() };
        while count.map_or(!rest.is_empty(), |count| (part.starts.len() as u64) < count) {
            part.starts.push(part.bytes.len() - rest.len());
            if layout.version < 3 {
                drop(part.claim(rest)?)
            } else {
                _ = Part::measured(rest)?
            }
            Proof::read(rest)?;
        }
        Ok(part)
    }

    pub fn lemmas(&self) -> usize {
        self.starts.len()
    }

    fn measured(bytes: &mut &'a [u8]) -> Result<&'a [u8], Error> {
        below(bytes, usize::MAX).and_then(|length| take(bytes, length))
    }

    fn claim(&self, bytes: &mut &'a [u8]) -> Result<Claim, Error> {
        let (market, Layout { version, has_terms }) = (&self.checker.market, self.layout);
        let own = if version < 3 { bytes } else { &mut Part::measured(bytes)? };
        let mut base = format::Claim::read(market.ranking.len(), own)?;
        let Terms { deals, listing } = if has_terms { Terms::read(own)? } else { Terms::new(u64::MAX, 0) };
        let target = if version < 3 || own.is_empty() { market.game.target() } else { read_target(own)? };
        if version >= 3 && !own.is_empty() {
            return Err(corrupt("a claim is too long"));
        }
        // The first release counted passes that no limit needs, and only one of ours with no income is idle there.
        if !has_terms && market.max_passes.is_none() {
            let is_idle = market.winner == Firm::Rival && market.income(LOSER, base.gain[LOSER].into()) == 0;
            base.passes[LOSER] = base.passes[LOSER].min(is_idle.into());
        }
        Ok(Claim { base, deals, listing, target: market.targets(target) })
    }

    fn cited(&self, place: usize, mut cites: &[u8]) -> impl Cited {
        move || {
            let back: usize = number(&mut cites)?.try_into().unwrap_or(usize::MAX);
            let start = place.checked_sub(back).and_then(|index| self.starts[..place].get(index));
            start.map(|&start| self.claim(&mut &self.bytes[start..])).transpose()
        }
    }

    fn check_lemma(&self, place: usize) -> Result<(), Error> {
        let bytes = &mut &self.bytes[self.starts[place]..];
        let (claim, proof) = (self.claim(bytes)?, Proof::read(bytes)?);
        self.checker.lemma(claim, proof.steps, self.cited(place, proof.cites))
    }

    /// Checks every lemma, on all cores. The error is that of the first which fails.
    pub fn check_lemmas(&self) -> Result<(), Error> {
        let next = AtomicUsize::new(0);
        let work = || {
            let batches = std::iter::repeat_with(|| next.fetch_add(BATCH, Relaxed));
            let places = batches.flat_map(|first| first..first + BATCH).take_while(|&place| place < self.lemmas());
            let failure = { places }.find_map(|place| Some((place, self.check_lemma(place).err()?)));
            failure.inspect(|_| _ = next.fetch_max(self.lemmas(), Relaxed))
        };
        let threads = match self.lemmas().div_ceil(BATCH) {
            ..2 => 1,
            batches => thread::available_parallelism().map_or(1, usize::from).min(batches),
        };
        let failure = thread::scope(|scope| {
            // If the system gives fewer threads, those that there are take every batch.
            let helpers: Vec<_> =
                (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let own = work();
            let theirs = helpers.into_iter().filter_map(|helper| helper.join().expect("the checker does not panic"));
            theirs.chain(own).min_by_key(|(place, _)| *place)
        });
        failure.map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Checks the proof of a claim that comes after all the lemmas.
    pub fn check_theorem(&self, claim: Claim, proof: &Proof) -> Result<(), Error> {
        self.checker.lemma(claim, proof.steps, self.cited(self.lemmas(), proof.cites))
    }
}
