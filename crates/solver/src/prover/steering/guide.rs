//! A market, with what is needed to guess about it.

use std::ops::Deref;

use landgrab_game::Game;

use super::network::{NETWORKS, Network};
use super::tuning::{TUNINGS, Tuning};
use crate::options::Options;
use crate::prover::exact::{Board, Market};
use crate::pruning::ENDGAME;

/// The endgame's table gets one part in this many of the memory.
pub(crate) const ENDGAME_PARTS: usize = 4;
/// Sites are of nearly the same multiple if their gains per cost are within this factor.
pub(crate) const EVEN_RATES: f32 = 1.1;

pub(crate) struct Guide<const W: usize> {
    pub market: Market<W>,
    pub tuning: Tuning,
    pub network: &'static Network,
    /// `None` if the market has no endgame.
    pub board: Option<Box<Board>>,
    /// Whether the games down a list are tried.
    pub has_lists: bool,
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
        let tuning = tunings[if market.terms.is_some() { 2 } else { usize::from(is_even) }];
        let table_bytes = options.memory / ENDGAME_PARTS;
        let board = ENDGAME.applies(game.model()).then(|| Board::new(&market, tuning.endgame, table_bytes)).flatten();
        Guide {
            has_lists: market.terms.is_some() && market.endings.horizon().is_some(),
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
