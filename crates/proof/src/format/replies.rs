//! The step that lists the loser's bundles, as an endgame does.

use landgrab_game::SiteSet;

use super::{below, bundle, put, put_sites};
use crate::error::Error;

pub(super) const STEP: u64 = 11;
/// The most hidden bundles that one step may have to answer.
pub const MOST_REPLIES: usize = 1 << 12;

/// The winner's turn after each hidden bundle that is not dominated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replies {
    /// Hidden bundles, each with the winner's answer. Each uses the next citation, for the claim that follows.
    pub answers: Vec<[SiteSet; 2]>,
    /// For any other hidden bundle, one of these or a pass must settle the game.
    pub finishes: Vec<SiteSet>,
}

impl Replies {
    /// The step with these fields.
    pub fn new(answers: Vec<[SiteSet; 2]>, finishes: Vec<SiteSet>) -> Replies {
        Replies { answers, finishes }
    }

    /// Appends the bytes of the step whose sets are these words, in a game of at most 64 sites.
    #[inline]
    pub fn write_words(answers: &[[u64; 2]], finishes: &[u64], bytes: &mut Vec<u8>) {
        bytes.push(STEP as u8);
        for (count, sets) in [(answers.len(), answers.as_flattened()), (finishes.len(), finishes)] {
            put(bytes, count as u64);
            for mut set in sets.iter().copied() {
                bytes.push(set.count_ones() as u8);
                while set != 0 {
                    bytes.push(set.trailing_zeros() as u8);
                    set &= set - 1;
                }
            }
        }
    }

    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(STEP as u8);
        for (count, sets) in [(self.answers.len(), self.answers.as_flattened()), (self.finishes.len(), &self.finishes)]
        {
            put(bytes, count as u64);
            sets.iter().for_each(|set| put_sites(bytes, set));
        }
    }

    pub(super) fn read(sites: usize, bytes: &mut &[u8]) -> Result<Replies, Error> {
        let answers = (0..below(bytes, MOST_REPLIES + 1)?).map(|_| Ok([bundle(sites, bytes)?, bundle(sites, bytes)?]));
        let answers = answers.collect::<Result<_, Error>>()?;
        let finishes = (0..below(bytes, MOST_REPLIES + 1)?).map(|_| bundle(sites, bytes)).collect::<Result<_, _>>()?;
        Ok(Replies { answers, finishes })
    }
}
