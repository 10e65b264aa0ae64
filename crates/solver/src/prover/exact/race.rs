//! The race bound: the winner buys down a list of the sites, and waits at the first that it cannot
//! afford. If the list is by gain per cost, whatever either firm buys pushes the other down it. If
//! it is by cost, the winner may get the worst sites, but less of its cash lies idle, and it can
//! block the loser's bonuses on the way.
//!
//! Under deal terms the one plan that is tried at every node is the rival's of passing to the end.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::{Order, Step};

use super::claim::{Claim, LOSER, WINNER};
use super::gain_bound::{Items, LiveBonus, is_better, share};
use super::market::Market;
use crate::prover::bits::Bits;

/// The checker looks no further ahead.
const MOST_TURNS: u64 = 1024;
/// Gains are summed in this many parts of a unit, as in the checker.
const FINE: i128 = 16;

/// The race bound holds for a claim.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct RaceWin(Option<Order>);

impl RaceWin {
    /// The order in which the winner buys, unless it only passes.
    pub fn order(self) -> Option<Order> {
        self.0
    }

    /// As a certificate has it.
    pub fn step(self) -> Step {
        self.0.map_or(Step::Outlast, Step::Race)
    }
}

/// The running cost and gain of a list of items.
#[derive(Default)]
pub(crate) struct Curve(Vec<(i64, i64)>);

impl Curve {
    fn restart(&mut self) {
        self.0.clear();
        self.0.push((0, 0));
    }

    #[inline]
    fn push(&mut self, cost: i64, gain: i64) {
        let last = self.end();
        self.0.push((last.0 + cost, last.1 + gain));
    }

    #[inline]
    fn end(&self) -> (i64, i64) {
        self.0.last().copied().unwrap_or_default()
    }

    /// The gain of the list's first `money`, in fine parts and rounded down.
    #[inline]
    fn at(&self, money: i64) -> i128 {
        let next = self.0.partition_point(|&(cost, _)| cost <= money);
        let (cost, gain) = self.0[next - 1];
        let part = |&(end, top): &(i64, i64)| share(FINE * i128::from(top - gain), money - cost, end - cost);
        FINE * i128::from(gain) + self.0.get(next).map_or(0, part)
    }

    /// The least that the winner has spent once it has had `money`, if the loser took `taken`: it
    /// is waiting at some site, having bought all before it that the loser did not. Money that
    /// went on blocking may leave it waiting at a site within the list's first `money`.
    fn least_spent(&self, money: i64, taken: i64, order: Order) -> i64 {
        let first = if order == Order::BlockFirst { 0 } else { self.0.partition_point(|&(cost, _)| cost <= money) - 1 };
        let mut least = self.end().0 - taken;
        for pair in self.0[first..].windows(2) {
            if pair[0].0 - taken >= least {
                break;
            }
            least = least.min((money - (pair[1].0 - pair[0].0) + 1).max(pair[0].0 - taken));
        }
        least
    }
}

impl<const W: usize> Market<W> {
    /// What the winner buys now by this order, when nothing is hidden.
    pub fn racing_bundle(
        &self,
        claim: &Claim<W>,
        order: Order,
        items: &mut Items<W>,
        curves: &mut [Curve; 3],
    ) -> Bits<W> {
        let mut blockers = Bits::EMPTY;
        if order == Order::BlockFirst && self.race(claim, order, items, curves).is_ok() {
            for live_bonus in items.live_bonuses.iter().filter(|live_bonus| live_bonus.gain == 0) {
                let site = self.by_cost(live_bonus.missing).next().filter(|_| !live_bonus.missing.meets(&blockers));
                match site.map(|site| blockers.with(site)) {
                    Some(more) if self.price(more) > claim.money.cash => return blockers,
                    Some(more) => blockers = more,
                    None => {}
                }
            }
        }
        let mut cash = claim.money.cash - self.price(blockers);
        let affords = |&site: &usize| {
            cash -= self.cost(site);
            cash >= 0
        };
        match order {
            Order::BestFirst => claim.sites.open.iter().take_while(affords).collect(),
            _ => blockers | self.by_cost(claim.sites.open - blockers).take_while(affords).collect(),
        }
    }

    /// The most that the cheapest free site of `bonus` can cost once the loser has spent `taken`,
    /// unless that may have bought them all.
    fn blocking_price(&self, live_bonus: &LiveBonus<W>, taken: i64) -> Option<i64> {
        let mut left = taken;
        let is_left = |cost: &i64| {
            left -= cost;
            left < 0
        };
        (live_bonus.price > taken)
            .then(|| self.by_cost(live_bonus.missing).map(|site| self.cost(site)).find(is_left))
            .flatten()
    }

    /// Whether the winner can always afford the most expensive site before it has passed too often.
    fn never_forfeits(&self, claim: &Claim<W>, top_price: i128) -> bool {
        self.endings.max_passes().is_none_or(|most| {
            let income: i128 = self.income(claim, WINNER).into();
            i128::from(claim.money.cash) + i128::from(most - claim.money.passes[WINNER]) * income >= top_price
                && (i128::from(most) + 1) * income >= top_price
        })
    }

    /// The gain of a firm that got every open site that it may buy.
    pub fn ceiling(&self, claim: &Claim<W>, side: usize) -> i64 {
        let (firm, Claim { sites, money }) = (claim.firm(side), claim);
        let open = self.offered(claim, side, u64::MAX);
        let live = self.bonuses.iter().filter(|bonus| self.is_live(bonus, firm, sites.owned[side], open));
        money.gain[side]
            + open.iter().map(|site| self.tariff(firm).gain(site)).sum::<i64>()
            + live.map(|bonus| bonus.pays(firm)).sum::<i64>()
    }

    /// Whether the plan wins against a loser that wastes no money and buys fractions of sites. It
    /// leaves the loser's bonuses in `items`, with no gain for those that the plan blocks. If not, it
    /// says roughly how much gain the plan falls short by.
    pub fn race(
        &self,
        claim: &Claim<W>,
        order: Order,
        items: &mut Items<W>,
        curves: &mut [Curve; 3],
    ) -> Result<RaceWin, f32> {
        let Claim { sites, money: start } = claim;
        if self.terms.is_some() {
            let excess = (sites.winner == Firm::Rival).then(|| self.outlasting(claim, items)).flatten();
            return excess
                .map_or(Err(f32::MAX), |excess| if excess < 0 { Ok(RaceWin(None)) } else { Err(excess as f32) });
        }
        let top_price = self.endings.max_passes().and_then(|_| sites.open.iter().map(|site| self.cost(site)).max());
        let top_price: i128 = top_price.unwrap_or(0).into();
        let (is_rival, mut never_forfeits) = (sites.winner == Firm::Rival, self.never_forfeits(claim, top_price));
        let targets = [WINNER, LOSER].map(|side| self.endings.target(claim.firm(side)));
        let funding = [WINNER, LOSER].map(|side| self.income_at(claim.firm(side), 0));
        let [plain, lumped, cheapest] = curves;
        plain.restart();
        sites.open.iter().for_each(|site| plain.push(self.cost(site), self.gain(site)));
        let total = plain.end().0;
        self.list_bonuses(sites.owned[LOSER], sites.open, total, items);
        let bonuses = |items: &Items<W>, money: i64| -> i64 {
            items
                .live_bonuses
                .iter()
                .filter(|live_bonus| live_bonus.price <= money)
                .map(|live_bonus| live_bonus.gain)
                .sum()
        };
        if is_rival && never_forfeits && start.gain[LOSER] + plain.end().1 + bonuses(items, total) < targets[LOSER] {
            return Ok(RaceWin(Some(order)));
        }
        let is_best_first = order == Order::BestFirst;
        if !is_best_first {
            cheapest.restart();
            self.by_cost(sites.open).for_each(|site| cheapest.push(self.cost(site), 0));
        }
        let list = if is_best_first { &*plain } else { cheapest };
        let lumped: &Curve = if items.live_bonuses.is_empty() {
            plain
        } else {
            self.lump_curve(sites.open, items, lumped);
            lumped
        };

        // Money past the market's price buys nothing more.
        let mut money = [start.cash, start.pool.clamp(0, total)];
        let (mut spent, mut taken) = (0, money[LOSER].min(self.price(sites.hideable)));
        let mut bought = [0, plain.at(taken) + 1];
        // The next bonus to block, and the most that the earlier ones have cost.
        let (mut next, mut paid) = (items.live_bonuses.len(), 0);
        if order == Order::BlockFirst {
            items.live_bonuses.sort_by_key(|live_bonus| live_bonus.price);
            next = 0;
        }
        let mut secured = start.gain[WINNER];
        for turn in 0..MOST_TURNS {
            let room = taken.min(total - spent);
            let live_bonuses = bonuses(items, room);
            let most = (bought[LOSER] / FINE + i128::from(live_bonuses)).min(lumped.at(room) / FINE);
            let gain_bound = start.gain[LOSER] + most as i64;
            let may_forfeit =
                self.endings.max_passes().is_some_and(|most| start.passes[WINNER].saturating_add(turn) > most);
            let is_out_of_time = self.endings.horizon().is_some() && turn == start.turns;
            let is_late = gain_bound >= targets[LOSER] || (may_forfeit && !never_forfeits);
            if is_late || is_out_of_time || taken + spent >= total {
                if is_rival && !is_late && (is_out_of_time || never_forfeits) {
                    return Ok(RaceWin(Some(order)));
                }
                let unsold = (total - taken - spent).max(0) as f32 * plain.end().1 as f32 / total.max(1) as f32;
                let needed = (targets[WINNER] - secured) as f32;
                let overshoot = (gain_bound - targets[LOSER].min(gain_bound)) as f32;
                return Err(if is_rival { needed.min(unsold) } else { needed } + overshoot);
            }
            while let Some(live_bonus) = items.live_bonuses.get_mut(next) {
                match self.blocking_price(live_bonus, taken) {
                    Some(price) if paid + price > money[WINNER] => break,
                    Some(price) => (live_bonus.gain, paid) = (0, paid + price),
                    None => {}
                }
                next += 1;
            }
            let waits =
                items.live_bonuses[next..].iter().filter_map(|live_bonus| self.blocking_price(live_bonus, taken));
            let now = waits
                .map(|price| money[WINNER] - price + 1)
                .fold(list.least_spent(money[WINNER], taken, order), i64::min);
            if now > spent {
                bought[WINNER] = if is_best_first {
                    bought[WINNER] + (plain.at(now + taken) - plain.at(spent + taken) - 1).max(0)
                } else {
                    (plain.at(total) - plain.at(total - now) - 1).max(0)
                };
                spent = now;
            }
            secured = start.gain[WINNER] + ((bought[WINNER] + FINE - 1) / FINE) as i64;
            if secured >= targets[WINNER] {
                return Ok(RaceWin(Some(order)));
            }
            // A purchase starts the count of passes again, on a higher income.
            let saved = |most: u64| (i128::from(most) + 1) * i128::from(secured + funding[WINNER]);
            never_forfeits |= spent > 0 && self.endings.max_passes().is_some_and(|most| saved(most) >= top_price);
            let before = money;
            money = [
                (money[WINNER] + secured + funding[WINNER]).min(MAX_UNITS),
                (money[LOSER] + gain_bound + funding[LOSER]).min(total),
            ];
            if money == before && taken == money[LOSER] && self.endings.horizon().is_none() {
                break;
            }
            bought[LOSER] = if is_best_first {
                bought[LOSER] + plain.at(money[LOSER] + spent) + 1 - plain.at(taken + spent)
            } else {
                plain.at(money[LOSER].min(total - spent)) + 1
            };
            taken = money[LOSER];
        }
        Err(f32::MAX)
    }

    /// The most gain that the loser can add with any sum of money, in a game without deal terms.
    pub(super) fn by_lumps(&self, claim: &Claim<W>, items: &mut Items<W>) -> impl Fn(i64) -> i64 + use<W> {
        let mut curve = Curve::default();
        self.list_bonuses(claim.sites.owned[LOSER], claim.sites.open, MAX_UNITS, items);
        self.lump_curve(claim.sites.open, items, &mut curve);
        move |money| (curve.at(money) / FINE) as i64
    }

    fn lump_curve(&self, open: Bits<W>, items: &mut Items<W>, curve: &mut Curve) {
        let singles = open - self.merge_lumps(0, items);
        let mut lumps = items.lumps.iter().peekable();
        curve.restart();
        for site in singles.iter() {
            let item = (self.cost(site), self.gain(site));
            while let Some(lump) = lumps.next_if(|lump| is_better((lump.cost, lump.gain), item)) {
                curve.push(lump.cost, lump.gain);
            }
            curve.push(item.0, item.1);
        }
        lumps.for_each(|lump| curve.push(lump.cost, lump.gain));
    }
}
