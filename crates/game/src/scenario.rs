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
    pub fn other(self) -> Firm {
        Firm::BOTH[1 - self.index()]
    }

    /// 0 for us and 1 for the rival.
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
}

impl Site {
    /// A free site with no region.
    pub fn new(id: impl Into<String>, cost: Amount, gain: Amount) -> Site {
        Site { id: id.into(), cost, gain, region: None, owner: None }
    }
}

/// Extra gain for the firm that owns a whole set of sites.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bonus {
    /// A label with no effect on the rules.
    pub name: Option<String>,
    /// What it pays each turn.
    pub gain: Amount,
    /// Indices into [`Scenario::sites`].
    pub sites: Vec<usize>,
}

impl Bonus {
    /// A bonus with no name.
    pub fn new(gain: Amount, sites: Vec<usize>) -> Bonus {
        Bonus { name: None, gain, sites }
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
