//! The race bound: the winner buys down a list of the sites, and waits at the first that it cannot
//! afford. If the list is by gain per cost, whatever either firm buys pushes the other down it. If
//! it is by cost, the winner may get the worst sites, but less of its cash lies idle, and it can
//! block the loser's bonuses on the way.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::Order;

use super::claim::{Claim, LOSER, WINNER};
use super::hope::{Prize, Shelf, is_better, share};
use super::market::{EVEN_RATES, Market};
use crate::bits::Bits;

/// The checker looks no further ahead.
const MOST_TURNS: u64 = 1024;
/// Gains are summed in this many parts of a unit, as in the checker.
const FINE: i128 = 16;

/// The running cost and gain of a list of items.
#[derive(Default)]
pub(super) struct Curve(Vec<(i64, i64)>);

impl Curve {
    fn restart(&mut self) {
        self.0.clear();
        self.0.push((0, 0));
    }

    #[inline]
    fn push(&mut self, cost: i64, gain: i64) {
        let last: (i64, i64) = self.end();
        self.0.push((last.0 + cost, last.1 + gain));
    }

    #[inline]
    fn end(&self) -> (i64, i64) {
        self.0.last().copied().unwrap_or_default()
    }

    /// The gain of the list's first `money`, in fine parts and rounded down.
    #[inline]
    fn at(&self, money: i64) -> i128 {
        let next: usize = self.0.partition_point(|&(cost, _)| cost <= money);
        let (cost, gain) = self.0[next - 1];
        let part = |&(end, top): &(i64, i64)| share(FINE * i128::from(top - gain), money - cost, end - cost);
        FINE * i128::from(gain) + self.0.get(next).map_or(0, part)
    }

    /// The least that the winner has spent once it has had `money`, if the loser took `taken`: it
    /// is waiting at some site, having bought all before it that the loser did not. Money that
    /// went on blocking may leave it waiting at a site within the list's first `money`.
    fn least_spent(&self, money: i64, taken: i64, order: Order) -> i64 {
        let first: usize =
            if order == Order::BlockFirst { 0 } else { self.0.partition_point(|&(cost, _)| cost <= money) - 1 };
        let mut least: i64 = self.end().0 - taken;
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
        shelf: &mut Shelf<W>,
        curves: &mut [Curve; 3],
    ) -> Bits<W> {
        let mut blockers: Bits<W> = Bits::EMPTY;
        if order == Order::BlockFirst && self.race(claim, order, shelf, curves).is_ok() {
            for prize in shelf.prizes.iter().filter(|prize| prize.gain == 0) {
                let site: Option<usize> =
                    self.by_cost(prize.missing).next().filter(|_| !prize.missing.meets(&blockers));
                match site.map(|site| blockers.with(site)) {
                    Some(more) if self.price(more) > claim.money.cash => return blockers,
                    Some(more) => blockers = more,
                    None => {}
                }
            }
        }
        let mut cash: i64 = claim.money.cash - self.price(blockers);
        let affords = |&site: &usize| {
            cash -= self.cost(site);
            cash >= 0
        };
        match order {
            Order::BestFirst => claim.sites.open.iter().take_while(affords).collect(),
            _ => blockers | self.by_cost(claim.sites.open - blockers).take_while(affords).collect(),
        }
    }

    /// An order of buying with which the winner is sure to win, if a likely one is. If not, roughly
    /// how much gain the nearest one falls short by.
    pub fn winning_order(&self, claim: &Claim<W>, shelf: &mut Shelf<W>, curves: &mut [Curve; 3]) -> Result<Order, f32> {
        let rate = |site: Option<usize>| site.map_or(0.0, |site| self.rough(site).rate);
        let is_even: bool = rate(claim.sites.open.first()) < rate(claim.sites.open.last()) * EVEN_RATES;
        let order: Order = if is_even { Order::CheapestFirst } else { Order::BestFirst };
        let Err(shortfall) = self.race(claim, order, shelf, curves) else { return Ok(order) };
        let prizes: f32 = shelf.prizes.iter().map(|prize| prize.gain as f32).sum();
        if prizes <= self.tuning.block_from * self.target as f32 || prizes < shortfall * self.tuning.block_hope {
            return Err(shortfall);
        }
        let blocking: Result<(), f32> = self.race(claim, Order::BlockFirst, shelf, curves);
        blocking.map(|()| Order::BlockFirst).map_err(|other| other.min(shortfall))
    }

    /// The most that the cheapest free site of `prize` can cost once the loser has spent `taken`,
    /// unless that may have bought them all.
    fn blocking_price(&self, prize: &Prize<W>, taken: i64) -> Option<i64> {
        let mut left: i64 = taken;
        let is_left = |cost: &i64| {
            left -= cost;
            left < 0
        };
        (prize.price > taken).then(|| self.by_cost(prize.missing).map(|site| self.cost(site)).find(is_left)).flatten()
    }

    /// Whether the winner can always afford the dearest site before it has passed too often.
    fn never_forfeits(&self, claim: &Claim<W>, dearest: i128) -> bool {
        self.max_passes.is_none_or(|most| {
            let income: i128 = self.income(claim, WINNER).into();
            i128::from(claim.money.cash) + i128::from(most - claim.money.passes[WINNER]) * income >= dearest
                && (i128::from(most) + 1) * income >= dearest
        })
    }

    /// The gain of a firm that got every open site.
    pub fn ceiling(&self, claim: &Claim<W>, side: usize) -> i64 {
        let live = self.bonuses.iter().filter(|bonus| bonus.is_live(claim.sites.owned[side], claim.sites.open));
        claim.money.gain[side]
            + claim.sites.open.iter().map(|site| self.gain(site)).sum::<i64>()
            + live.map(|bonus| bonus.gain).sum::<i64>()
    }

    /// Whether the plan wins against a loser that wastes no money and buys fractions of sites. It
    /// leaves the loser's bonuses on the shelf, with no gain for those that the plan blocks.
    pub fn race(
        &self,
        claim: &Claim<W>,
        order: Order,
        shelf: &mut Shelf<W>,
        curves: &mut [Curve; 3],
    ) -> Result<(), f32> {
        let Claim { sites, money: start } = claim;
        let dearest = self.max_passes.and_then(|_| sites.open.iter().map(|site| self.cost(site)).max());
        let dearest: i128 = dearest.unwrap_or(0).into();
        let (is_rival, mut never_forfeits) = (sites.winner == Firm::Rival, self.never_forfeits(claim, dearest));
        let targets: [i64; 2] = [WINNER, LOSER].map(|side| self.target_of(claim.firm(side)));
        let funding: [i64; 2] = [WINNER, LOSER].map(|side| self.funding[claim.firm(side).index()]);
        let [plain, lumped, cheapest] = curves;
        plain.restart();
        sites.open.iter().for_each(|site| plain.push(self.cost(site), self.gain(site)));
        let total: i64 = plain.end().0;
        self.list_prizes(sites.owned[LOSER], sites.open, total, shelf);
        let bonuses = |shelf: &Shelf<W>, money: i64| -> i64 {
            shelf.prizes.iter().filter(|prize| prize.price <= money).map(|prize| prize.gain).sum()
        };
        if is_rival && never_forfeits && start.gain[LOSER] + plain.end().1 + bonuses(shelf, total) < targets[LOSER] {
            return Ok(());
        }
        let is_best_first: bool = order == Order::BestFirst;
        if !is_best_first {
            cheapest.restart();
            self.by_cost(sites.open).for_each(|site| cheapest.push(self.cost(site), 0));
        }
        let list: &Curve = if is_best_first { plain } else { cheapest };
        let lumped: &Curve = if shelf.prizes.is_empty() {
            plain
        } else {
            self.lump_curve(sites.open, shelf, lumped);
            lumped
        };

        // Money past the market's price buys nothing more.
        let mut money: [i64; 2] = [start.cash, start.pool.clamp(0, total)];
        let (mut spent, mut taken) = (0, money[LOSER].min(self.price(sites.hideable)));
        let mut bought: [i128; 2] = [0, plain.at(taken) + 1];
        // The next bonus to block, and the most that the earlier ones have cost.
        let (mut next, mut paid) = (shelf.prizes.len(), 0);
        if order == Order::BlockFirst {
            shelf.prizes.sort_by_key(|prize| prize.price);
            next = 0;
        }
        let mut secured: i64 = start.gain[WINNER];
        for turn in 0..MOST_TURNS {
            let room: i64 = taken.min(total - spent);
            let prizes: i64 = bonuses(shelf, room);
            let most: i128 = (bought[LOSER] / FINE + i128::from(prizes)).min(lumped.at(room) / FINE);
            let hope: i64 = start.gain[LOSER] + most as i64;
            let may_forfeit = self.max_passes.is_some_and(|most| start.passes[WINNER].saturating_add(turn) > most);
            let is_out_of_time: bool = self.horizon.is_some() && turn == start.turns;
            let is_late: bool = hope >= targets[LOSER] || (may_forfeit && !never_forfeits);
            if is_late || is_out_of_time || taken + spent >= total {
                if is_rival && !is_late && (is_out_of_time || never_forfeits) {
                    return Ok(());
                }
                let unsold: f32 = (total - taken - spent).max(0) as f32 * plain.end().1 as f32 / total.max(1) as f32;
                let needed: f32 = (targets[WINNER] - secured) as f32;
                let overshoot: f32 = (hope - targets[LOSER].min(hope)) as f32;
                return Err(if is_rival { needed.min(unsold) } else { needed } + overshoot);
            }
            while let Some(prize) = shelf.prizes.get_mut(next) {
                match self.blocking_price(prize, taken) {
                    Some(price) if paid + price > money[WINNER] => break,
                    Some(price) => (prize.gain, paid) = (0, paid + price),
                    None => {}
                }
                next += 1;
            }
            let waits = shelf.prizes[next..].iter().filter_map(|prize| self.blocking_price(prize, taken));
            let now: i64 = waits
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
                return Ok(());
            }
            // A purchase starts the count of passes again, on a higher income.
            let saved = |most: u64| (i128::from(most) + 1) * i128::from(secured + funding[WINNER]);
            never_forfeits |= spent > 0 && self.max_passes.is_some_and(|most| saved(most) >= dearest);
            let before: [i64; 2] = money;
            money = [
                (money[WINNER] + secured + funding[WINNER]).min(MAX_UNITS),
                (money[LOSER] + hope + funding[LOSER]).min(total),
            ];
            if money == before && taken == money[LOSER] && self.horizon.is_none() {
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

    fn lump_curve(&self, open: Bits<W>, shelf: &mut Shelf<W>, curve: &mut Curve) {
        let singles: Bits<W> = open - self.merge_lumps(0, shelf);
        let mut lumps = shelf.lumps.iter().peekable();
        curve.restart();
        for site in singles.iter() {
            let item: (i64, i64) = (self.cost(site), self.gain(site));
            while let Some(lump) = lumps.next_if(|lump| is_better((lump.cost, lump.gain), item)) {
                curve.push(lump.cost, lump.gain);
            }
            curve.push(item.0, item.1);
        }
        lumps.for_each(|lump| curve.push(lump.cost, lump.gain));
    }
}
