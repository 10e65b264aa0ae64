//! The deal terms that are in force.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Goal, Scenario, Site};
use serde::{Deserialize, Serialize};

/// A scenario's deal terms in brief. Pairs are ours, then the rival's. It is the default if there are none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DealTerms {
    /// The most sites in a bundle.
    pub max_deals: [Option<u64>; 2],
    /// The multiple of a site's gain that is borrowed for it.
    #[serde(with = "as_text")]
    pub leverage: [Amount; 2],
    /// The share of gain that becomes cash, if not all of it.
    #[serde(with = "as_text")]
    pub reinvest: [Option<Amount>; 2],
    /// The gain at which the rival wins, if it races to a target of its own.
    #[serde(with = "as_text")]
    pub rival_target: Option<Amount>,
    /// How many sites cost or pay the rival something else than us.
    pub unequal_sites: usize,
    /// How many of the sites that start free only one firm may buy.
    pub reserved_sites: usize,
    /// How many of them come up for sale after the first turn.
    pub late_sites: usize,
    /// How many sites a third party holds.
    pub third_party_sites: usize,
    /// How many bonuses need only some of their sites.
    pub partial_bonuses: usize,
    /// How many bonuses are for one firm alone.
    pub reserved_bonuses: usize,
    /// How many caps there are.
    pub caps: usize,
}

impl DealTerms {
    pub(crate) fn new(scenario: &Scenario) -> DealTerms {
        let (purses, bonuses) = (Firm::BOTH.map(|firm| scenario.purse(firm)), || scenario.bonuses.iter());
        let sites = || scenario.sites.iter().filter(|site| !site.third_party);
        let free = || sites().filter(|site| site.owner.is_none());
        let is_unequal =
            |site: &&Site| (site.cost, site.gain) != (site.cost_to(Firm::Rival), site.gain_to(Firm::Rival));
        DealTerms {
            max_deals: purses.map(|purse| purse.max_deals),
            leverage: purses.map(|purse| purse.leverage),
            reinvest: purses.map(|purse| purse.reinvest.filter(|&share| share != 1.into())),
            rival_target: scenario.rival_target.filter(|_| scenario.goal == Goal::Race),
            unequal_sites: sites().filter(is_unequal).count(),
            reserved_sites: free().filter(|site| site.only.is_some()).count(),
            late_sites: free().filter(|site| site.from_turn > Some(1)).count(),
            third_party_sites: scenario.sites.len() - sites().count(),
            partial_bonuses: bonuses().filter(|bonus| bonus.need.is_some_and(|need| need < bonus.sites.len())).count(),
            reserved_bonuses: bonuses().filter(|bonus| bonus.firm.is_some()).count(),
            caps: scenario.caps.len(),
        }
    }

    /// Whether either firm borrows, so that a price and the cash paid may differ.
    pub fn has_debt(&self) -> bool {
        self.leverage != [Amount::ZERO; 2]
    }
}
