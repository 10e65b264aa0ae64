//! The simplest sensible player.

use landgrab_game::{Game, Position, SiteSet};

use super::board::Board;
use super::market::{Market, Site, by_rate};
use super::shadow_price::cash_price;

/// Goes through the free sites by falling gain per cost, and buys each that the cash still covers. If that
/// uses up its deals, it goes by gain less the shadow price of the cash instead, which favours large sites.
pub(crate) fn greedy(game: &Game, position: &Position) -> SiteSet {
    Greedy::new(game).bundle(position)
}

/// [`greedy`] for many turns of one game: it sorts the sites only once.
pub(crate) struct Greedy<'a> {
    game: &'a Game,
    sites: [Vec<Site>; 2],
}

impl<'a> Greedy<'a> {
    pub fn new(game: &'a Game) -> Greedy<'a> {
        Greedy { game, sites: by_rate(game) }
    }

    pub fn bundle(&self, position: &Position) -> SiteSet {
        let (model, firm) = (self.game.model(), position.mover());
        let (market, sites) = (Market::new(model, firm), &self.sites[firm.index()]);
        let by_rate = self.fill(position, sites);
        if by_rate.len() < market.max_deals {
            return by_rate;
        }
        let (cash, turn) = (position.cash(firm), position.turns(firm).saturating_add(1));
        let is_offered = |&site: &Site| {
            position.free().contains(site.into())
                && i128::from(market.outlay(site)) <= cash
                && model.first_turn(firm, site.into()) <= Some(turn)
        };
        let mut sites: Vec<_> = sites.iter().copied().filter(is_offered).collect();
        let offer = |site: &Site| (market.gain(*site) as f32, market.outlay(*site) as f32);
        let price = cash_price(&mut sites.iter().map(offer).collect::<Vec<_>>(), cash as f32, market.max_deals);
        let net = |site: &Site| offer(site).0 - price * offer(site).1;
        sites.sort_unstable_by(|a, b| net(b).total_cmp(&net(a)));
        let gain = |bundle: &SiteSet| bundle.iter().map(|site| market.gains[site]).sum::<i64>();
        std::cmp::max_by_key(self.fill(position, &sites), by_rate, gain)
    }

    /// The plainer rule, which goes by gain per cost even if deals are short.
    pub fn by_multiple(&self, position: &Position) -> SiteSet {
        self.fill(position, &self.sites[position.mover().index()])
    }

    fn fill(&self, position: &Position, sites: &[Site]) -> SiteSet {
        let mut basket = self.game.basket(position, sites.iter().map(|&site| site.into()));
        basket.fill_from(0);
        basket.bundle()
    }
}

/// Adds to `bundle` each site that the mover can still buy, the lowest multiple first.
pub(super) fn best_multiples(board: &Board, bundle: &mut Vec<Site>) {
    let (model, firm) = (board.game.model(), board.totals.mover);
    let (mut cash, mut rooms) = (board.totals.cash[firm.index()], board.rooms[firm.index()].clone());
    for &site in board.open_to(firm).iter().filter(|&&site| board.turns_to_listing(firm, site) == 0) {
        let outlay = board.market(firm).outlay(site);
        let caps = if board.is_plain { &[] } else { model.caps_of(site.into()) };
        if outlay <= cash && bundle.len() < board.deals_left() && caps.iter().all(|&cap| rooms[cap] > 0) {
            caps.iter().for_each(|&cap| rooms[cap] -= 1);
            cash -= outlay;
            bundle.push(site);
        }
    }
}
