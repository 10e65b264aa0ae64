//! What each free site is worth to us.

use std::cmp::Reverse;
use std::collections::HashMap;

use landgrab_formats::as_text;
use landgrab_game::{Amount, Game, Position};
use landgrab_solver::Sites;
use serde::{Deserialize, Serialize};

use crate::answers::heading::Heading;
use crate::answers::offers::Offer;

/// What each free site is worth to us.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Appraised {
    /// The scenario.
    pub heading: Heading,
    /// The gain that we expect at the end, from which each loss is counted.
    #[serde(with = "as_text")]
    pub expected: Amount,
    /// The greatest loss first; then the sooner that we would buy, and then the lower multiple.
    pub sites: Vec<SiteWorth>,
    /// Whether every row is exact.
    pub exact: bool,
    /// Positions looked at.
    pub nodes: u64,
}

/// What one site is worth to us.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SiteWorth {
    /// The site and its terms.
    pub site: Offer,
    /// Our turn on which we buy it in the game that we expect, counted from 1 at the scenario's start.
    pub turn: Option<u64>,
    /// How much lower our gain ends if we may never buy it.
    #[serde(with = "as_text")]
    pub loss: Amount,
    /// The highest price at which buying it now is no worse than never buying it. `None` if no price is low
    /// enough, or we may not buy it now.
    #[serde(with = "as_text")]
    pub walk_away: Option<Amount>,
    /// If we buy it, the id of the site that we would most likely buy instead. It is always an estimate.
    pub substitute: Option<String>,
    /// Whether `loss` and `walk_away` are proved. If not, they are estimates.
    pub exact: bool,
}

impl Appraised {
    pub(crate) fn new(game: &Game, start: &Position, found: &Sites) -> Appraised {
        let mut offers = start.free().iter().zip(Offer::all(game, start)).collect::<HashMap<_, _>>();
        let rows = found.sites.iter().filter_map(|worth| {
            Some(SiteWorth {
                site: offers.remove(&worth.site)?,
                turn: worth.turn,
                loss: worth.loss,
                walk_away: worth.walk_away,
                substitute: worth.substitute.map(|site| game.scenario().sites[site].id.clone()),
                exact: worth.exact,
            })
        });
        let mut sites = rows.collect::<Vec<_>>();
        sites.sort_by_cached_key(|row| {
            let multiple = row.site.multiple();
            (Reverse(row.loss), row.turn.unwrap_or(u64::MAX), multiple.is_none(), multiple)
        });
        let exact = sites.iter().all(|row| row.exact);
        Appraised { heading: Heading::new(game), expected: found.expected, sites, exact, nodes: found.nodes }
    }
}
