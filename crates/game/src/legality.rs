//! Which rule a turn breaks, if any.

use crate::{Amount, Firm, Game, Position, SiteSet};

/// Why a bundle cannot be bought.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalTurn {
    /// The game has ended.
    #[error("the game is already over")]
    Over,
    /// No site has this index.
    #[error("there is no site with index {0}")]
    NoSuchSite(usize),
    /// A site is not free.
    #[error("{id:?} already belongs to {}", ["us", "the rival"][owner.index()])]
    Taken {
        /// The site's id.
        id: String,
        /// Who has it.
        owner: Firm,
    },
    /// The mover has too little cash.
    #[error("this costs {price}, and the firm's cash is {cash}")]
    TooDear {
        /// What the bundle takes from the mover's cash.
        price: Amount,
        /// The mover's cash.
        cash: Amount,
    },
    /// A third party holds a site.
    #[error("{0:?} belongs to a third party, and is not for sale")]
    NotForSale(String),
    /// A site is for the other firm only.
    #[error("only {} may buy {id:?}", ["we", "the rival"][only.index()])]
    #[non_exhaustive]
    Reserved {
        /// The site's id.
        id: String,
        /// Who may buy it.
        only: Firm,
    },
    /// A site comes up for sale later.
    #[error("{id:?} is not for sale until turn {from_turn} (its from_turn), and this is the firm's turn {turn}")]
    #[non_exhaustive]
    TooEarly {
        /// The site's id.
        id: String,
        /// The first turn on which it may be bought.
        from_turn: u64,
        /// The mover's turn, counted from 1.
        turn: u64,
    },
    /// The bundle has too many sites.
    #[error("this is {deals} deals, and the firm's max_deals is {most} a turn")]
    #[non_exhaustive]
    TooManyDeals {
        /// Its sites.
        deals: usize,
        /// The most that are allowed.
        most: usize,
    },
    /// The mover would own too much of a set.
    #[error("the firm would own {owned} sites of {name}, which allows at most {most}")]
    #[non_exhaustive]
    OverCap {
        /// The cap's index.
        cap: usize,
        /// The cap in words, by its name or else its number.
        name: String,
        /// How many of its sites the mover would own.
        owned: usize,
        /// The most that it allows.
        most: usize,
    },
}

impl Game {
    /// The position after the mover buys `bundle`, if the rules allow that.
    pub fn play(&self, position: &Position, bundle: &SiteSet) -> Result<Position, IllegalTurn> {
        if self.outcome(position).is_some() {
            return Err(IllegalTurn::Over);
        }
        bundle.iter().try_for_each(|site| self.check_on_sale(position, site))?;
        let (model, firm) = (self.model(), position.mover());
        if bundle.len() > model.max_deals(firm) {
            return Err(IllegalTurn::TooManyDeals { deals: bundle.len(), most: model.max_deals(firm) });
        }
        for (cap, &most) in model.cap_limits(firm).iter().enumerate() {
            let among = |sites: &SiteSet| model.cap_sites(cap).iter().filter(|&&site| sites.contains(site)).count();
            let owned = among(bundle) + among(position.owned(firm));
            if among(bundle) > 0 && owned > most {
                let name = self.scenario().caps[cap].name.as_ref();
                let name = name.map_or(format!("cap {}", cap + 1), |name| format!("the cap {name:?}"));
                return Err(IllegalTurn::OverCap { cap, name, owned, most });
            }
        }
        let (price, cash) = (model.outlay(firm, bundle), position.cash(firm));
        if i128::from(price) > cash {
            return Err(IllegalTurn::TooDear { price: self.amount(price), cash: self.amount(cash) });
        }
        Ok(self.after(position, bundle))
    }

    fn check_on_sale(&self, position: &Position, site: usize) -> Result<(), IllegalTurn> {
        let id = &self.scenario().sites.get(site).ok_or(IllegalTurn::NoSuchSite(site))?.id;
        let (firm, turn) = (position.mover(), position.turns(position.mover()).saturating_add(1));
        if !position.free().contains(site) {
            let owner = Firm::BOTH.into_iter().find(|&firm| position.owned(firm).contains(site));
            return Err(
                owner.map_or(IllegalTurn::NotForSale(id.clone()), |owner| IllegalTurn::Taken { id: id.clone(), owner })
            );
        }
        match self.model().first_turn(firm, site) {
            None => Err(IllegalTurn::Reserved { id: id.clone(), only: firm.other() }),
            Some(from_turn) if from_turn > turn => Err(IllegalTurn::TooEarly { id: id.clone(), from_turn, turn }),
            Some(_) => Ok(()),
        }
    }
}
