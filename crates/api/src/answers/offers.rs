//! The free sites, and the caps on owning them.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Game, Position, SiteSet};
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;

/// A site that is still free.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// Its name.
    pub id: String,
    /// Its price to us.
    #[serde(with = "as_text")]
    pub cost: Amount,
    /// What it pays us each turn.
    #[serde(with = "as_text")]
    pub gain: Amount,
    /// Where it is.
    pub region: Option<String>,
    /// Its price to the rival.
    #[serde(with = "as_text")]
    pub rival_cost: Amount,
    /// What it pays the rival each turn.
    #[serde(with = "as_text")]
    pub rival_gain: Amount,
    /// What we would pay for it from cash, after borrowing, and what the rival would.
    #[serde(with = "as_text")]
    pub outlay: [Amount; 2],
    /// The one firm that may buy it.
    pub only: Option<Firm>,
    /// The turn on which it comes up for sale, if that is still to come for the mover.
    pub from_turn: Option<u64>,
    /// Whether the mover may buy it now, given the cash.
    pub on_sale: bool,
}

/// A limit on what a firm may own in a set of sites.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CapRow {
    /// Its label.
    pub name: Option<String>,
    /// How many of the sites a firm may come to own.
    pub most: usize,
    /// The one firm that it binds.
    pub firm: Option<Firm>,
    /// Its set.
    pub sites: Bundle,
    /// How many of them we own, and the rival does.
    pub held: [usize; 2],
}

/// The free sites that `firm` is allowed to buy, now or later.
pub(crate) fn open_to(game: &Game, position: &Position, firm: Firm) -> SiteSet {
    let model = game.model();
    let rooms = model.cap_rooms(firm, position.owned(firm));
    let is_open =
        |&site: &usize| model.first_turn(firm, site).is_some() && model.caps_of(site).iter().all(|&cap| rooms[cap] > 0);
    position.free().iter().filter(is_open).collect()
}

/// How many sites of `set` each firm owns.
pub(crate) fn held(position: &Position, set: &[usize]) -> [usize; 2] {
    Firm::BOTH.map(|firm| set.iter().filter(|&&site| position.owned(firm).contains(site)).count())
}

impl Offer {
    /// Its price to us for each unit of its gain, to four decimals. `None` if it pays nothing.
    pub fn multiple(&self) -> Option<Amount> {
        self.cost.checked_div(self.gain)?.rounded(4)
    }

    pub(crate) fn all(game: &Game, position: &Position) -> Vec<Offer> {
        let mover = position.mover();
        let (open, turn) = (open_to(game, position, mover), position.turns(mover).saturating_add(1));
        let offer = |index: usize| {
            let site = &game.scenario().sites[index];
            let from_turn = site.from_turn.filter(|&first| first > turn);
            Offer {
                id: site.id.clone(),
                cost: site.cost,
                gain: site.gain,
                region: site.region.clone(),
                rival_cost: site.cost_to(Firm::Rival),
                rival_gain: site.gain_to(Firm::Rival),
                outlay: Firm::BOTH.map(|firm| game.amount(game.model().outlays(firm)[index])),
                only: site.only,
                from_turn,
                on_sale: open.contains(index) && from_turn.is_none(),
            }
        };
        position.free().iter().map(offer).collect()
    }
}

impl CapRow {
    pub(crate) fn all(game: &Game, position: &Position) -> Vec<CapRow> {
        let rows = game.scenario().caps.iter().map(|cap| CapRow {
            name: cap.name.clone(),
            most: cap.most,
            firm: cap.firm,
            sites: Bundle::new(game, &cap.sites.iter().copied().collect()),
            held: held(position, &cap.sites),
        });
        rows.collect()
    }
}
