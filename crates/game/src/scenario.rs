//! A market as a user describes it.

use std::fmt;

use crate::Amount;

/// One of the two firms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Firm {
    /// The firm that wants to reach the target.
    #[default]
    Us,
    /// The firm that wins whenever we do not.
    Rival,
}

impl Firm {
    /// Us, then the rival.
    pub const BOTH: [Firm; 2] = [Firm::Us, Firm::Rival];

    /// The opponent.
    #[inline]
    pub fn other(self) -> Firm {
        Firm::BOTH[1 - self.index()]
    }

    /// 0 for us and 1 for the rival.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Firm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["us", "rival"][self.index()])
    }
}

/// Whose arrival at the target ends the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The first firm to arrive wins.
    #[default]
    Race,
    /// Only our arrival matters.
    Reach,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Goal::Race => "race",
            Goal::Reach => "reach",
        })
    }
}

/// Something to buy.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site {
    /// Its name, unique in the scenario.
    pub id: String,
    /// Its price.
    pub cost: Amount,
    /// What it pays its owner each turn.
    pub gain: Amount,
    /// A label with no effect on the rules.
    pub region: Option<String>,
    /// Who holds it from the start.
    pub owner: Option<Firm>,
    /// Whether a third party holds it, so that neither firm can buy it. Then it has no `owner`.
    pub third_party: bool,
    /// Its price to the rival, where that differs.
    pub rival_cost: Option<Amount>,
    /// What it pays the rival, where that differs.
    pub rival_gain: Option<Amount>,
    /// The one firm that may buy it.
    pub only: Option<Firm>,
    /// A firm may buy it from its own turn of this number on, counting from 1.
    pub from_turn: Option<u64>,
    /// A label with no effect on the rules.
    pub location: Option<Location>,
}

/// A point on the globe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// In ten-millionths of a degree, which is about a centimetre.
    lat: i32,
    lon: i32,
}

impl Location {
    /// From degrees north and east, unless they are past 90 and 180.
    pub fn new(lat: f64, lon: f64) -> Option<Location> {
        let [north, east] = [lat, lon].map(|degrees| (degrees * 1e7).round() as i32);
        (lat.abs() <= 90.0 && lon.abs() <= 180.0).then_some(Location { lat: north, lon: east })
    }

    /// Degrees north.
    pub fn lat(self) -> f64 {
        f64::from(self.lat) / 1e7
    }

    /// Degrees east.
    pub fn lon(self) -> f64 {
        f64::from(self.lon) / 1e7
    }
}

impl Site {
    /// A free site with no region.
    pub fn new(id: impl Into<String>, cost: Amount, gain: Amount) -> Site {
        Site {
            id: id.into(),
            cost,
            gain,
            region: None,
            owner: None,
            third_party: false,
            rival_cost: None,
            rival_gain: None,
            only: None,
            from_turn: None,
            location: None,
        }
    }

    /// Its whole price to `firm`, with the part that is borrowed.
    pub fn cost_to(&self, firm: Firm) -> Amount {
        self.rival_cost.filter(|_| firm == Firm::Rival).unwrap_or(self.cost)
    }

    /// What it pays `firm` each turn.
    pub fn gain_to(&self, firm: Firm) -> Amount {
        self.rival_gain.filter(|_| firm == Firm::Rival).unwrap_or(self.gain)
    }
}

/// Extra gain for a firm that owns enough of a set of sites.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bonus {
    /// A label with no effect on the rules.
    pub name: Option<String>,
    /// What it pays each turn.
    pub gain: Amount,
    /// Indices into [`Scenario::sites`].
    pub sites: Vec<usize>,
    /// How many of them a firm must own, if not all. Both firms may then earn it.
    pub need: Option<usize>,
    /// The one firm that can earn it.
    pub firm: Option<Firm>,
}

impl Bonus {
    /// A bonus with no name.
    pub fn new(gain: Amount, sites: Vec<usize>) -> Bonus {
        Bonus { name: None, gain, sites, need: None, firm: None }
    }
}

/// A limit on what a firm may own in a set of sites. Holdings may start above it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cap {
    /// A label with no effect on the rules.
    pub name: Option<String>,
    /// A bundle with one of the sites is illegal if the buyer would then own more of them than this.
    pub most: usize,
    /// Indices into [`Scenario::sites`].
    pub sites: Vec<usize>,
    /// The one firm that it binds.
    pub firm: Option<Firm>,
}

impl Cap {
    /// A cap on both firms, with no name.
    pub fn new(most: usize, sites: Vec<usize>) -> Cap {
        Cap { name: None, most, sites, firm: None }
    }
}

/// A firm's money.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Purse {
    /// The firm's name, for reports.
    pub name: Option<String>,
    /// What it can spend on its first turn.
    pub cash: Amount,
    /// What it receives after each of its turns besides its gain.
    pub funding: Amount,
    /// The most sites in one of its bundles, 1 or more.
    pub max_deals: Option<u64>,
    /// As it buys a site it borrows this multiple of what the site pays it, up to the price.
    pub leverage: Amount,
    /// The share of its gain that becomes cash, if not all of it.
    pub reinvest: Option<Amount>,
}

/// A market, two purses and the conditions that end the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// A title.
    pub name: Option<String>,
    /// What amounts are counted in, such as `k€`.
    pub unit: Option<String>,
    /// What was decided or doubted when it was made, for whoever reads its results.
    pub notes: Vec<String>,
    /// The gain to reach.
    pub target: Amount,
    /// Whether no target is set. Then `target` counts for nothing and we cannot win by our gain, so only
    /// a question that needs no target has a meaning.
    pub no_target: bool,
    /// The gain at which the rival wins a race, if not `target`.
    pub rival_target: Option<Amount>,
    /// Whether the rival can win by reaching it too.
    pub goal: Goal,
    /// Who moves first.
    pub first: Firm,
    /// How many turns we have.
    pub horizon: Option<u64>,
    /// A firm that passes more than this many turns in a row loses.
    pub max_passes: Option<u64>,
    /// Our money.
    pub us: Purse,
    /// The rival's money.
    pub rival: Purse,
    /// The market.
    pub sites: Vec<Site>,
    /// The bonuses, whose sets may overlap.
    pub bonuses: Vec<Bonus>,
    /// The caps, whose sets may overlap.
    pub caps: Vec<Cap>,
    /// A label: the calendar year of the first turn.
    pub start_year: Option<u64>,
    /// A label: the user's word for gain, such as `EBITDA`.
    pub gain_label: Option<String>,
}

impl Scenario {
    /// A race to `target` with no sites and no money yet.
    pub fn new(target: Amount) -> Scenario {
        Scenario { target, ..Scenario::default() }
    }

    /// The money of `firm`.
    pub fn purse(&self, firm: Firm) -> &Purse {
        [&self.us, &self.rival][firm.index()]
    }

    /// The money of `firm`, to change.
    pub fn purse_mut(&mut self, firm: Firm) -> &mut Purse {
        match firm {
            Firm::Us => &mut self.us,
            Firm::Rival => &mut self.rival,
        }
    }
}
