//! A market, with what is needed to guess about it.

use std::ops::Deref;

use landgrab_game::Game;

use super::network::{NETWORKS, Network};
use super::tuning::{TUNINGS, Tuning};
use crate::options::Options;
use crate::prover::exact::{Board, Market};
use crate::pruning::ENDGAME;

/// A market of up to this many free sites has so few sets of them that the endgame's table answers most positions. The
/// endgame is then quicker for any claim that the first search does not settle.
const MOST_WHOLE: usize = 21;
/// Without deal terms, the search shows more than the games down a list do in a market of up to this many sites.
const MOST_UNLISTED: usize = 48;
/// Sites are of nearly the same multiple if their gains per cost are within this factor.
pub(crate) const EVEN_RATES: f32 = 1.1;

/// The most bytes for each of a prover's tables.
#[derive(Clone, Copy)]
pub(crate) struct Memory {
    pub search: usize,
    pub endgame: usize,
    pub lists: usize,
}

impl Memory {
    /// The endgame makes results about ten times as fast as the main search does, so it gets the most.
    fn divided(bytes: usize, has_lists: bool, has_endgame: bool) -> Memory {
        let lists = if has_lists { bytes / 4 } else { 0 };
        let endgame = if has_endgame { (bytes - lists) / 3 * 2 } else { 0 };
        Memory { search: bytes - lists - endgame, endgame, lists }
    }
}

pub(crate) struct Guide<const W: usize> {
    pub market: Market<W>,
    pub tuning: Tuning,
    pub network: &'static Network,
    /// `None` if the market has no endgame.
    pub board: Option<Box<Board>>,
    /// Whether the games down a list are tried.
    pub has_lists: bool,
    pub memory: Memory,
}

impl<const W: usize> Guide<W> {
    pub fn new(game: &Game, options: &Options) -> Guide<W> {
        Guide::tuned(game, options, &TUNINGS)
    }

    /// `tunings` are for markets whose sites differ in gain per cost, for those where they hardly do,
    /// and for those with deal terms.
    pub fn tuned(game: &Game, options: &Options, tunings: &[Tuning; 3]) -> Guide<W> {
        let market = Market::new(game);
        // Judged by the middle half, so that a few odd sites do not decide.
        let rate = |quarters: usize| market.approx(market.ranking.len() * quarters / 4).rate;
        let is_even = rate(1) < rate(3) * EVEN_RATES.sqrt();
        let mut tuning = tunings[if market.terms.is_some() { 2 } else { usize::from(is_even) }];
        if game.start().free().len() <= MOST_WHOLE {
            tuning.endgame_size = f32::INFINITY;
        }
        let has_lists = match market.terms {
            Some(_) => market.endings.horizon().is_some(),
            None => market.ranking.len() > MOST_UNLISTED,
        };
        let memory = Memory::divided(options.memory, has_lists, true);
        let board =
            ENDGAME.applies(game.model()).then(|| Board::new(&market, tuning.endgame, memory.endgame)).flatten();
        Guide {
            has_lists,
            memory: Memory::divided(options.memory, has_lists, board.is_some()),
            network: &NETWORKS[usize::from(market.terms.is_some())],
            market,
            tuning,
            board,
        }
    }
}

impl<const W: usize> Deref for Guide<W> {
    type Target = Market<W>;

    #[inline]
    fn deref(&self) -> &Market<W> {
        &self.market
    }
}
