//! The order of a list, and the grid for the winner's cash.

use landgrab_game::Firm;
use landgrab_proof::format::{List, Track};
use num_integer::Integer;
use rand::Rng;

use crate::amounts::common_step;
use crate::prover::bits::Bits;
use crate::prover::exact::{Claim, LOSER, Market, WINNER};

/// The sites in the order in which the two firms would buy them, if each turn they took those with the best
/// `score` on it. So a late site comes where its turn does. Those that the winner cannot add are left out.
pub fn scheduled<const W: usize>(
    market: &Market<W>,
    claim: &Claim<W>,
    turns: u64,
    score: impl Fn(usize, usize) -> f32,
) -> Vec<usize> {
    let tariffs = [WINNER, LOSER].map(|side| market.tariff(claim.firm(side)));
    let (mut order, mut left) = (Vec::new(), claim.sites.open);
    let mut cash = [claim.money.cash as f32, claim.money.pool as f32];
    let mut incomes = [WINNER, LOSER].map(|side| market.income(claim, side) as f32);
    for turn in 0..turns {
        let mut sites: Vec<_> = (market.offered(claim, WINNER, turn) & left).iter().collect();
        sites.sort_by(|&a, &b| score(b, turn as usize).total_cmp(&score(a, turn as usize)));
        let mut sites = sites.into_iter();
        for side in
            [LOSER, WINNER].into_iter().filter(|&side| side == WINNER || !market.reachable(claim, turn).is_empty())
        {
            let tariff = tariffs[side];
            for _ in 0..tariff.max_deals {
                let Some(site) = sites.as_slice().first().filter(|&&site| tariff.approx(site).cost < 2.0 * cash[side])
                else {
                    break;
                };
                cash[side] -= tariff.approx(*site).cost;
                incomes[side] += tariff.approx(*site).gain * tariff.share();
                order.extend(sites.next());
            }
        }
        order.extend(sites.filter(|_| turn + 1 == turns));
        order.iter().for_each(|&site| left.remove(site));
        cash = [WINNER, LOSER].map(|side| cash[side] + incomes[side]);
    }
    order
}

/// `order` with a site moved or two exchanged, mostly by a few places. A long one has more changes.
pub fn shuffled(order: &[usize], random: &mut impl Rng) -> Vec<usize> {
    let mut order = order.to_vec();
    for _ in 0..order.len().div_ceil(64) {
        let from = random.random_range(0..order.len());
        let reach = 1 + order.len() / [8, 3, 1][random.random_range(0..3)];
        let to = random.random_range(from.saturating_sub(reach)..order.len().min(from + reach + 1));
        if random.random() {
            order.swap(from, to);
        } else {
            let site = order.remove(from);
            order.insert(to, site);
        }
    }
    order
}

/// A list in the making: an order, and the sites that count toward tracked bonuses.
#[derive(Clone)]
pub struct Draft<const W: usize> {
    pub order: Vec<usize>,
    pub counted: Bits<W>,
}

impl<const W: usize> Draft<W> {
    /// The list of its open sites, with tracks for the bonuses of `side`. Each track's sites are moved up to its first,
    /// so that only one is remembered at a time. Those that `come_again` also keep their places.
    pub fn list(
        &self,
        market: &Market<W>,
        claim: &Claim<W>,
        side: usize,
        mut come_again: impl FnMut(usize) -> bool,
    ) -> List {
        let (mut list, mut groups) = (List::new(Vec::new(), 1, 1), vec![None; market.ranking.len()]);
        let listed = self.order.iter().copied().collect::<Bits<W>>() & claim.sites.open;
        let mut free = listed & self.counted;
        for (index, (bonus, lacks)) in market.live_bonuses(claim, side).into_iter().enumerate() {
            let sites = bonus.sites & free;
            let uncounted = (bonus.sites & claim.sites.open) - sites;
            let decides = if side == LOSER { uncounted.len() < lacks } else { sites.len() >= lacks };
            if decides {
                sites.iter().for_each(|site| groups[site] = Some(list.tracks.len()));
                list.tracks.push(Track::new(index, sites.iter().collect()));
                free = free - sites;
            }
        }
        let order = || self.order.iter().copied().filter(|&site| listed.contains(site));
        let mut members = vec![Vec::new(); list.tracks.len()];
        order().for_each(|site| groups[site].iter().for_each(|&group| members[group].push(site)));
        for site in order() {
            match groups[site].map(|group| std::mem::take(&mut members[group])) {
                Some(group) if !group.is_empty() => list.sites.extend(group),
                Some(_) if !come_again(site) => {}
                _ => list.sites.push(site),
            }
        }
        list
    }

    /// Counts the first `count` of `sites` in its order, and none of the others.
    pub fn count(&mut self, sites: Bits<W>, count: usize) {
        let first = self.order.iter().copied().filter(|&site| sites.contains(site)).take(count);
        self.counted = (self.counted - sites) | first.collect();
    }
}

/// Gives `list` at most so many `cells`, in all and for a typical site, for the cash of a winner whose gain stays under
/// `gain`. Returns the cost of that site.
pub fn put_on_grid<const W: usize>(
    market: &Market<W>,
    claim: &Claim<W>,
    list: &mut List,
    gain: i64,
    (cells, per_site): (u64, f32),
) -> i64 {
    let (firm, tariff, sites) = (claim.sites.winner, market.tariff(claim.sites.winner), &list.sites);
    let (price, income) = (sites.iter().map(|&site| tariff.cost(site)).sum::<i64>(), tariff.income_on(gain));
    let typical = (price / sites.len().max(1) as i64).max(1);
    let kept = claim.money.cash.max(income).saturating_add(typical.saturating_add(income / 4));
    let top = if claim.money.turns > 1 || firm == Firm::Rival { kept } else { claim.money.cash }.clamp(1, price.max(1));
    let cells = cells.min((per_site * top as f32 / typical as f32) as u64).max(2);
    let common = common_step(sites.iter().map(|&site| tariff.cost(site)));
    let step = Integer::div_ceil(&top, &(cells as i64 - 1));
    list.step = if step / 8 > common { step } else { Integer::next_multiple_of(&step, &common) };
    list.cash_cells = (top / list.step) as u64 + 1;
    typical
}
