//! Who owns what, by region and year.

use std::collections::{BTreeMap, HashMap};

use landgrab_game::{Firm, Position, SiteSet};

use super::wording::{Wording, percent};
use crate::output::line::Row;
use crate::output::text;

pub struct Region {
    pub name: String,
    /// Each firm's share of the region's gain at the end, as a percentage.
    pub shares: [String; 2],
    /// What each firm buys there, earliest first.
    pub lots: [Vec<Lot>; 2],
    pub unsold: String,
    /// Who earns a bonus whose sites all lie in the region.
    pub bonuses: Vec<String>,
}

/// The sites of one region that a firm buys in one year.
pub struct Lot {
    pub when: String,
    pub sites: String,
}

pub fn regions(words: Wording, rows: &[Row], end: &Position) -> Vec<Region> {
    let (game, sites) = (words.game, &words.game.scenario().sites);
    let bought: HashMap<usize, u64> =
        rows.iter().flat_map(|row| row.buy.iter().map(|site| (site, row.round))).collect();
    let mut places: HashMap<Option<&str>, usize> = HashMap::new();
    let mut groups: Vec<(Option<&str>, Vec<usize>)> = Vec::new();
    for (index, site) in sites.iter().enumerate() {
        let place: usize = *places.entry(site.region.as_deref()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((site.region.as_deref(), Vec::new()));
        }
        groups[place].1.push(index);
    }
    // For each group, the gain that each firm has from bonuses that lie within it.
    let mut earned: Vec<[i64; 2]> = vec![[0; 2]; groups.len()];
    for (bonus, gain) in game.bonus_gains().iter().enumerate() {
        let members: &[usize] = game.bonus_sites(bonus);
        let region: Option<&str> = sites[members[0]].region.as_deref();
        let holds = |firm: &Firm| {
            members.iter().all(|&site| end.owned(*firm).contains(site) && sites[site].region.as_deref() == region)
        };
        if let Some(firm) = Firm::BOTH.into_iter().find(holds) {
            earned[places[&region]][firm.index()] += gain;
        }
    }

    let unnamed: &str = if groups.len() == 1 { "All sites" } else { "No region" };
    let region = |((name, members), earned): (&(Option<&str>, Vec<usize>), [i64; 2])| {
        let among =
            |held: &SiteSet| -> SiteSet { members.iter().copied().filter(|&site| held.contains(site)).collect() };
        let gain = |sites: &mut dyn Iterator<Item = usize>| sites.map(|site| game.gains()[site]).sum::<i64>() as f64;
        let lots = |firm: Firm| -> Vec<Lot> {
            let mut years: BTreeMap<Option<u64>, SiteSet> = BTreeMap::new();
            for site in among(end.owned(firm)).iter() {
                years.entry(bought.get(&site).copied()).or_default().insert(site);
            }
            let when = |year: Option<u64>| year.map_or("Today".to_owned(), |year| format!("{} {year}", words.title()));
            years.into_iter().map(|(year, sites)| Lot { when: when(year), sites: words.bundle(&sites) }).collect()
        };
        let bonus = |firm: Firm| {
            format!("{} a bonus of {}", ["We earn", "The rival earns"][firm.index()], words.cash(earned[firm.index()]))
        };
        let unsold: SiteSet = among(end.free());
        Region {
            name: text::safe(name.unwrap_or(unnamed)).into_owned(),
            shares: Firm::BOTH
                .map(|firm| percent(gain(&mut among(end.owned(firm)).iter()), gain(&mut members.iter().copied()))),
            lots: Firm::BOTH.map(lots),
            unsold: if unsold.is_empty() { String::new() } else { words.bundle(&unsold) },
            bonuses: Firm::BOTH.into_iter().filter(|firm| earned[firm.index()] > 0).map(bonus).collect(),
        }
    };
    groups.iter().zip(earned).map(region).collect()
}
