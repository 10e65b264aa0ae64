//! The race bound: the winner buys down the list of sites, best gain per cost first, and waits at
//! the first that it cannot afford. Whatever either firm buys pushes the other down that list.

use landgrab_game::Firm;

use super::claim::{Claim, LOSER, WINNER};
use super::hope::{Shelf, is_better, share};
use super::market::Market;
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
    /// is waiting at some site, having bought all before it that the loser did not.
    fn least_spent(&self, money: i64, taken: i64) -> i64 {
        let mut least: i64 = self.end().0 - taken;
        for pair in self.0[self.0.partition_point(|&(cost, _)| cost <= money) - 1..].windows(2) {
            if pair[0].0 - taken >= least {
                break;
            }
            least = least.min((money - (pair[1].0 - pair[0].0) + 1).max(pair[0].0 - taken));
        }
        least
    }
}

impl<const W: usize> Market<W> {
    /// What the winner buys now under this plan, when nothing is hidden.
    pub fn racing_bundle(&self, claim: &Claim<W>) -> Bits<W> {
        let mut cash: i64 = claim.money.cash;
        let affords = |&site: &usize| {
            cash -= self.cost(site);
            cash >= 0
        };
        claim.sites.open.iter().take_while(affords).collect()
    }

    /// Whether the winner can always afford the dearest site before it has passed too often.
    fn never_forfeits(&self, claim: &Claim<W>) -> bool {
        self.max_passes.is_none_or(|most| {
            let dearest: i128 = claim.sites.open.iter().map(|site| self.cost(site)).max().unwrap_or(0).into();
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

    /// Whether the plan wins against a loser that wastes no money and buys fractions of sites.
    pub fn wins_race(&self, claim: &Claim<W>, shelf: &mut Shelf<W>, curves: &mut [Curve; 2]) -> bool {
        let Claim { sites, money: start } = claim;
        let (is_rival, never_forfeits) = (sites.winner == Firm::Rival, self.never_forfeits(claim));
        let targets: [i64; 2] = [WINNER, LOSER].map(|side| self.target_of(claim.firm(side)));
        let funding: [i64; 2] = [WINNER, LOSER].map(|side| self.funding[claim.firm(side).index()]);
        let [plain, lumped] = curves;
        plain.restart();
        sites.open.iter().for_each(|site| plain.push(self.cost(site), self.gain(site)));
        let total: i64 = plain.end().0;
        self.list_prizes(sites.owned[LOSER], sites.open, total, shelf);
        let bonuses = |shelf: &Shelf<W>, money: i64| -> i64 {
            shelf.prizes.iter().filter(|prize| prize.price <= money).map(|prize| prize.gain).sum()
        };
        if is_rival && never_forfeits && start.gain[LOSER] + plain.end().1 + bonuses(shelf, total) < targets[LOSER] {
            return true;
        }
        lumped.0.clear();

        // Money past the market's price buys nothing more.
        let mut money: [i64; 2] = [start.cash.min(total), start.pool.clamp(0, total)];
        let (mut spent, mut taken) = (0, money[LOSER].min(self.price(sites.hideable)));
        let mut bought: [i128; 2] = [0, plain.at(taken) + 1];
        for turn in 0..MOST_TURNS {
            let room: i64 = taken.min(total - spent);
            let prizes: i64 = bonuses(shelf, room);
            if lumped.0.is_empty() {
                self.lump_curve(sites.open, shelf, lumped);
            }
            let most: i128 = (bought[LOSER] / FINE + i128::from(prizes)).min(lumped.at(room) / FINE);
            let hope: i64 = start.gain[LOSER] + most as i64;
            let may_forfeit = self.max_passes.is_some_and(|most| start.passes[WINNER].saturating_add(turn) > most);
            if hope >= targets[LOSER] || (may_forfeit && !never_forfeits) {
                return false;
            }
            if self.horizon.is_some() && turn == start.turns {
                return is_rival;
            }
            if taken + spent >= total {
                return is_rival && never_forfeits;
            }
            let now: i64 = plain.least_spent(money[WINNER], taken);
            if now > spent {
                bought[WINNER] += (plain.at(now + taken) - plain.at(spent + taken) - 1).max(0);
                spent = now;
            }
            let secured: i64 = start.gain[WINNER] + ((bought[WINNER] + FINE - 1) / FINE) as i64;
            if secured >= targets[WINNER] {
                return true;
            }
            let before: [i64; 2] = money;
            money = [
                (money[WINNER] + secured + funding[WINNER]).min(total),
                (money[LOSER] + hope + funding[LOSER]).min(total),
            ];
            if money == before && taken == money[LOSER] && self.horizon.is_none() {
                return false;
            }
            bought[LOSER] += plain.at(money[LOSER] + spent) + 1 - plain.at(taken + spent);
            taken = money[LOSER];
        }
        false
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
