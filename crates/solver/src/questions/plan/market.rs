//! What we have, and what we can still get, while the rival never buys.

use landgrab_game::{Firm, Game, Position, SiteSet};

/// What we can still get.
pub(super) struct Market<'a> {
    pub game: &'a Game,
    /// The free sites that add gain, alone or in a bonus.
    pub sites: Vec<usize>,
    /// The bonuses that pay, are not complete, and have no site of the rival's.
    pub bonuses: Vec<usize>,
}

impl<'a> Market<'a> {
    pub fn new(game: &'a Game, position: &Position) -> Market<'a> {
        let live = |&bonus: &usize| {
            let sites = || game.bonus_sites(bonus).iter();
            game.bonus_gains()[bonus] > 0
                && sites().any(|&site| position.free().contains(site))
                && !sites().any(|&site| position.owned(Firm::Rival).contains(site))
        };
        let bonuses: Vec<_> = (0..game.bonus_gains().len()).filter(live).collect();
        let in_bonus: SiteSet = bonuses.iter().flat_map(|&bonus| game.bonus_sites(bonus)).copied().collect();
        let sites = position.free().iter().filter(|&site| game.gains()[site] > 0 || in_bonus.contains(site));
        Market { game, sites: sites.collect(), bonuses }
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
}

impl Holdings {
    pub fn new(game: &Game, position: &Position) -> Holdings {
        let cash = position.cash(Firm::Us).min(game.price(position.free()).into()) as i64;
        Holdings { owned: position.owned(Firm::Us).clone(), gain: position.gain(Firm::Us), cash, turn: 1 }
    }

    pub fn income(&self, game: &Game) -> i64 {
        game.model().income(Firm::Us, self.gain)
    }

    /// Passes until the cash covers `price`, if it ever does.
    pub fn save(&mut self, game: &Game, price: i64) -> Option<()> {
        if price > self.cash {
            let turns = (price - self.cash - 1).checked_div(self.income(game))? + 1;
            self.cash += turns * self.income(game);
            self.turn += turns as u64;
        }
        Some(())
    }

    /// Buys `site` as soon as possible, if that is ever.
    pub fn buy(&mut self, game: &Game, site: usize) -> Option<()> {
        self.save(game, game.costs()[site])?;
        self.cash -= game.costs()[site];
        self.gain += game.model().acquire(Firm::Us, &mut self.owned, site);
        Some(())
    }

    /// The sites of `bonus` that are not ours yet.
    pub fn missing(&self, game: &Game, bonus: usize) -> impl Iterator<Item = usize> {
        game.bonus_sites(bonus).iter().copied().filter(|&site| !self.owned.contains(site))
    }
}
