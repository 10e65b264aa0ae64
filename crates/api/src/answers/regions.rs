//! Who owns what at the end of a game, by region and round.

use std::collections::{BTreeMap, HashMap};

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Game, Line, Position, SiteSet, Step};
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;

/// A region at the end of a game. Pairs are ours, then the rival's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Region {
    /// `None` for the sites that have no region.
    pub name: Option<String>,
    /// The gain of all its sites, without bonuses: the rival's at what they pay it, and the rest at what they pay us.
    #[serde(with = "as_text")]
    pub gain: Amount,
    /// How much of that each firm owns.
    #[serde(with = "as_text")]
    pub held: [Amount; 2],
    /// What each earns from bonuses whose sites all lie here.
    #[serde(with = "as_text")]
    pub bonuses: [Amount; 2],
    /// What each buys here, earliest first.
    pub lots: [Vec<Lot>; 2],
    /// The sites that are still free.
    pub unsold: Bundle,
    /// The sites that a third party holds.
    pub third_party: Bundle,
}

/// The sites of one region that a firm buys in one turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lot {
    /// Which of the firm's turns that is. `None` if it had them before the game shown.
    pub round: Option<u64>,
    /// The sites.
    pub sites: Bundle,
}

/// The position after `line`, and on which of its buyer's turns each site is bought in it.
pub(crate) fn play_out(game: &Game, start: &Position, line: &Line) -> (Position, HashMap<usize, u64>) {
    let (mut end, mut bought) = (start.clone(), HashMap::new());
    for step in line.steps() {
        let mover = end.mover();
        end = game.after_step(&end, step);
        if let Step::Buy(bundle) = step {
            bought.extend(bundle.iter().map(|site| (site, end.turns(mover))));
        }
    }
    (end, bought)
}

/// The regions after `line`, in the order of their first sites.
pub(crate) fn regions(game: &Game, start: &Position, line: &Line) -> Vec<Region> {
    let (sites, (end, bought)) = (&game.scenario().sites, play_out(game, start, line));
    let (mut places, mut groups) = (HashMap::new(), Vec::new());
    for (index, site) in sites.iter().enumerate() {
        let place = *places.entry(&site.region).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(index);
    }
    let mut earned = vec![[0; 2]; groups.len()];
    for bonus in 0..game.scenario().bonuses.len() {
        let members = game.bonus_sites(bonus);
        let region = &sites[members[0]].region;
        if members.iter().all(|&site| sites[site].region == *region) {
            for firm in Firm::BOTH.into_iter().filter(|&firm| game.model().earns(bonus, end.owned(firm))) {
                earned[places[region]][firm.index()] += game.model().bonus_gains(firm)[bonus];
            }
        }
    }

    let region = |(members, earned): (&Vec<usize>, [i64; 2])| {
        let among = |held: &SiteSet| members.iter().copied().filter(|&site| held.contains(site)).collect::<SiteSet>();
        let valuer = |site: usize| if end.owned(Firm::Rival).contains(site) { Firm::Rival } else { Firm::Us };
        let units = |site: usize| i128::from(game.model().gains(valuer(site))[site]);
        let gain = |sites: SiteSet| game.amount(sites.iter().map(units).sum::<i128>());
        let lots = |firm| {
            let mut rounds = BTreeMap::<_, SiteSet>::new();
            for site in among(end.owned(firm)).iter() {
                rounds.entry(bought.get(&site).copied()).or_default().insert(site);
            }
            rounds.into_iter().map(|(round, sites)| Lot { round, sites: Bundle::new(game, &sites) }).collect()
        };
        Region {
            name: sites[members[0]].region.clone(),
            gain: gain(members.iter().copied().collect()),
            held: Firm::BOTH.map(|firm| gain(among(end.owned(firm)))),
            bonuses: earned.map(|units| game.amount(units)),
            lots: Firm::BOTH.map(lots),
            unsold: Bundle::new(game, &among(end.free())),
            third_party: Bundle::new(game, &members.iter().copied().filter(|&site| sites[site].third_party).collect()),
        }
    };
    groups.iter().zip(earned).map(region).collect()
}
