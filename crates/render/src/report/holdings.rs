//! Who owns what, by region and year.

use landgrab_api::{self as api, Amount, Bundle, Firm};

use crate::wording::{Wording, percent};
use crate::words::safe;

pub struct Region {
    pub name: String,
    /// Each firm's share of the region's gain at the end, as a percentage.
    pub shares: [String; 2],
    /// What each firm buys there, earliest first.
    pub lots: [Vec<Lot>; 2],
    pub unsold: String,
    pub third_party: String,
    /// Who earns a bonus whose sites all lie in the region.
    pub bonuses: Vec<String>,
}

/// The sites of one region that a firm buys in one year.
pub struct Lot {
    pub when: String,
    pub sites: String,
}

pub fn regions(words: Wording, regions: &[api::Region]) -> Vec<Region> {
    let unnamed = if regions.len() == 1 { "All sites" } else { "No region" };
    let lot = |lot: &api::Lot| Lot {
        when: lot.round.map_or("Today".to_owned(), |round| words.turn_title(round)),
        sites: words.bundle(&lot.sites),
    };
    let names = |sites: &Bundle| if sites.is_empty() { String::new() } else { words.bundle(sites) };
    let region = |region: &api::Region| {
        let bonus = |firm: Firm| {
            let (earns, gain) = (["We earn", "The rival earns"][firm.index()], region.bonuses[firm.index()]);
            (gain > Amount::ZERO).then(|| words.say(&format!("{earns} a bonus of {}", words.cash(gain))))
        };
        Region {
            name: safe(region.name.as_deref().unwrap_or(unnamed)).into_owned(),
            shares: region.held.map(|gain| percent(gain.to_f64(), region.gain.to_f64())),
            lots: region.lots.each_ref().map(|lots| lots.iter().map(lot).collect()),
            unsold: names(&region.unsold),
            third_party: names(&region.third_party),
            bonuses: Firm::BOTH.into_iter().filter_map(bonus).collect(),
        }
    };
    regions.iter().map(region).collect()
}
