//! What we have, and what we can still get, while the rival never buys.

use landgrab_game::{Firm, Game, Position, SiteSet};

/// What we can still get.
pub(super) struct Market<'a> {
    pub game: &'a Game,
    /// The free sites that we may buy and that add gain, alone or in a bonus.
    pub sites: Vec<usize>,
    /// The bonuses that pay us, that we do not have yet, and that those sites can earn.
    pub bonuses: Vec<usize>,
    /// For each site, the first turn of a route on which we may buy it. `u64::MAX` if there is none.
    pub listings: Vec<u64>,
    /// Whether the game has no deal terms.
    pub is_plain: bool,
}

impl<'a> Market<'a> {
    pub fn new(game: &'a Game, position: &Position) -> Market<'a> {
        let (model, owned) = (game.model(), position.owned(Firm::Us));
        let rooms = model.cap_rooms(Firm::Us, owned);
        let listing = |site: usize| {
            let is_open = position.free().contains(site) && model.caps_of(site).iter().all(|&cap| rooms[cap] > 0);
            let first = model.first_turn(Firm::Us, site).filter(|_| is_open);
            first.map_or(u64::MAX, |turn| turn.saturating_sub(position.turns(Firm::Us)).max(1))
        };
        let listings: Vec<_> = (0..model.sites()).map(listing).collect();
        let open = || position.free().iter().filter(|&site| listings[site] < u64::MAX);
        let everything: SiteSet = owned.iter().chain(open()).collect();
        let live = |&bonus: &usize| {
            game.bonus_gains()[bonus] > 0 && !model.earns(bonus, owned) && model.earns(bonus, &everything)
        };
        let bonuses: Vec<_> = (0..game.bonus_gains().len()).filter(live).collect();
        let in_bonus: SiteSet = bonuses.iter().flat_map(|&bonus| game.bonus_sites(bonus)).copied().collect();
        let sites = open().filter(|&site| game.gains()[site] > 0 || in_bonus.contains(site)).collect();
        Market { game, sites, bonuses, listings, is_plain: model.is_plain() }
    }

    pub fn max_deals(&self) -> usize {
        self.game.model().max_deals(Firm::Us)
    }
}

/// What we have part of the way through a turn.
#[derive(Clone, Debug)]
pub(super) struct Holdings {
    pub owned: SiteSet,
    pub gain: i64,
    /// What is left to spend on this turn.
    pub cash: i64,
    /// Counted from 1.
    pub turn: u64,
    /// How many sites were bought on this turn.
    pub deals: usize,
    /// How many more sites each cap allows.
    pub rooms: Vec<usize>,
}

impl Holdings {
    pub fn new(game: &Game, position: &Position) -> Holdings {
        let cash = position.cash(Firm::Us).min(game.price(position.free()).into()) as i64;
        let owned = position.owned(Firm::Us).clone();
        let rooms = game.model().cap_rooms(Firm::Us, &owned);
        Holdings { owned, gain: position.gain(Firm::Us), cash, turn: 1, deals: 0, rooms }
    }

    pub fn income(&self, game: &Game) -> i64 {
        game.model().income(Firm::Us, self.gain)
    }

    /// The first turn on which the cash covers `price`, if it ever does.
    pub fn turn_to_afford(&self, game: &Game, price: i64) -> Option<u64> {
        let turns = if price > self.cash { (price - self.cash - 1).checked_div(self.income(game))? + 1 } else { 0 };
        Some(self.turn + turns as u64)
    }

    /// The first turn on which `site` could be the next purchase, if there is one.
    pub fn turn_to_buy(&self, market: &Market, site: usize) -> Option<u64> {
        let turn = self.turn_to_afford(market.game, market.game.costs()[site])?;
        let next_deal = self.turn + u64::from(self.deals == market.max_deals());
        self.may_buy(market, site).then(|| turn.max(next_deal).max(market.listings[site]))
    }

    /// Whether `site` is still for us to buy, now or later.
    pub fn may_buy(&self, market: &Market, site: usize) -> bool {
        let has_room = || market.game.model().caps_of(site).iter().all(|&cap| self.rooms[cap] > 0);
        !self.owned.contains(site) && market.listings[site] < u64::MAX && (self.rooms.is_empty() || has_room())
    }

    /// Passes until `turn`, which is not in the past.
    pub fn wait_for(&mut self, game: &Game, turn: u64) {
        if turn > self.turn {
            self.cash = self.cash.saturating_add(self.income(game).saturating_mul((turn - self.turn) as i64));
            (self.turn, self.deals) = (turn, 0);
        }
    }

    /// Buys `site` as soon as possible, if that is ever.
    pub fn buy(&mut self, market: &Market, site: usize) -> Option<()> {
        let game = market.game;
        self.wait_for(game, self.turn_to_buy(market, site)?);
        self.cash -= game.costs()[site];
        self.gain += game.model().acquire(Firm::Us, &mut self.owned, site);
        self.deals += 1;
        game.model().caps_of(site).iter().for_each(|&cap| self.rooms[cap] -= 1);
        Some(())
    }

    /// The sites of `bonus` that are still for us to buy.
    pub fn missing(&self, market: &Market, bonus: usize) -> impl Iterator<Item = usize> {
        market.game.bonus_sites(bonus).iter().copied().filter(|&site| self.may_buy(market, site))
    }

    /// How many more sites `bonus` needs.
    pub fn needed(&self, game: &Game, bonus: usize) -> usize {
        let owned = game.bonus_sites(bonus).iter().filter(|&&site| self.owned.contains(site)).count();
        game.model().bonus_need(bonus).saturating_sub(owned)
    }
}
