//! The most gain that money can buy, in a game without deal terms.

use landgrab_game::SiteSet;

use crate::market::{Bonus, LOSER, Market};

/// The most cases that one bound may need. A solver must claim a looser bound rather than more.
pub const MOST_CASES: usize = 1 << 14;

/// Something that the fractional knapsack can take a part of.
pub struct Item {
    pub cost: i128,
    pub gain: i128,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Site(usize),
    /// The bonus at this index of the list given, with its worst sites.
    Lump(usize),
}

/// Lemma "lumps": the sites of `open`, by falling gain per cost, once each of the live `bonuses`
/// has been merged with as many of its worst sites as it lifts.
pub fn items(market: &Market, open: &SiteSet, bonuses: &[&Bonus]) -> Vec<Item> {
    let mut single = open.clone();
    let mut lumps = Vec::new();
    for (index, bonus) in bonuses.iter().enumerate() {
        let mut lump = Item { cost: 0, gain: bonus.gain[LOSER], kind: Kind::Lump(index) };
        let sites: Vec<_> = bonus.sites.iter().filter(|&site| single.contains(site)).collect();
        for &site in sites.iter().rev() {
            if market.cost[LOSER][site] == 0
                || market.gain[LOSER][site] * lump.cost > lump.gain * market.cost[LOSER][site]
            {
                break;
            }
            (lump.cost, lump.gain) = (lump.cost + market.cost[LOSER][site], lump.gain + market.gain[LOSER][site]);
            single.remove(site);
        }
        lumps.push(lump);
    }
    let site =
        |site: usize| Item { cost: market.cost[LOSER][site], gain: market.gain[LOSER][site], kind: Kind::Site(site) };
    let mut items: Vec<_> = single.iter().map(site).chain(lumps).collect();
    items.sort_by(|a, b| (a.cost > 0).cmp(&(b.cost > 0)).then((b.gain * a.cost).cmp(&(a.gain * b.cost))));
    items
}

/// The bundles that hold the sites bought so far, and otherwise only sites of `open`.
#[derive(Clone)]
struct Case {
    /// With the sites bought so far.
    owned: SiteSet,
    open: SiteSet,
    /// The indices of the bonuses that these bundles do not complete, as a bit set to keep a case small.
    ruled_out: SiteSet,
    money: i128,
    gain: i128,
}

/// Lemma "gain bound": checks that a firm with `owned` adds at most `most` to its gain by any bundle of
/// `open` that costs at most `money`. If that cannot be shown, returns a bundle that may do better.
pub fn check(market: &Market, owned: &SiteSet, open: SiteSet, money: i128, most: i128) -> Result<(), SiteSet> {
    let live: Vec<_> = market.bonuses.iter().filter(|bonus| bonus.is_live(LOSER, owned, &open)).collect();
    let mut cases = vec![Case { owned: owned.clone(), open, ruled_out: SiteSet::new(), money: money.max(0), gain: 0 }];
    let mut count = 0;
    while let Some(mut case) = cases.pop() {
        case.open = case.open.iter().filter(|&site| market.cost[LOSER][site] <= case.money).collect();
        let is_possible = |&(index, bonus): &(usize, &Bonus)| {
            !case.ruled_out.contains(index)
                && bonus.is_live(LOSER, &case.owned, &case.open)
                && market.price(LOSER, &bonus.missing(&case.owned)) <= case.money
        };
        let (indices, bonuses): (Vec<usize>, Vec<&Bonus>) =
            live.iter().copied().enumerate().filter(is_possible).unzip();
        let items = items(market, &case.open, &bonuses);
        let (mut left, mut bound, mut whole) = (case.money, case.gain, 0);
        while let Some(item) = items.get(whole).filter(|item| item.cost <= left) {
            (left, bound, whole) = (left - item.cost, bound + item.gain, whole + 1);
        }
        let cut = items.get(whole);
        if bound + cut.map_or(0, |item| item.gain * left / item.cost) <= most {
            continue;
        }
        let sites = |item: &Item| match item.kind {
            Kind::Site(site) => SiteSet::from_iter([site]),
            Kind::Lump(index) => bonuses[index].missing(&case.owned),
        };
        count += 2;
        let Some(cut) = cut.filter(|_| count < MOST_CASES) else {
            let mut bundle: SiteSet = case.owned.iter().filter(|&site| !owned.contains(site)).collect();
            items[..whole].iter().for_each(|item| bundle.extend(sites(item).iter()));
            return Err(bundle);
        };
        // Either the bundle has all of the item that did not fit, or it has not.
        let mut with = case.clone();
        for site in sites(cut).iter() {
            with.open.remove(site);
            with.money -= market.cost[LOSER][site];
            with.gain += market.gain[LOSER][site];
            with.owned.insert(site);
        }
        let complete = bonuses.iter().filter(|bonus| bonus.sites.is_subset(&with.owned));
        with.gain += complete.map(|bonus| bonus.gain[LOSER]).sum::<i128>();
        match cut.kind {
            Kind::Site(site) => case.open.remove(site),
            Kind::Lump(index) => case.ruled_out.insert(indices[index]),
        };
        cases.extend([with, case]);
    }
    Ok(())
}
