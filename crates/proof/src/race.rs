//! Lemma "race": the winner buys in a fixed order, and the loser cannot keep up. It is for games
//! without deal terms, where the loser's prices are the winner's too.

use landgrab_game::{Firm, MAX_UNITS, SiteSet};

use crate::claim::Claim;
use crate::format::Order;
use crate::gain_bound::{Item, items};
use crate::market::{Bonus, LOSER, Market, WINNER};

/// The most turns of the winner that the argument looks ahead.
const MOST_TURNS: u64 = 1024;
/// Gains are summed in this many parts of a unit, so that rounding costs little.
const FINE: i128 = 16;

/// The running cost and gain of a list of items.
struct Curve(Vec<(i128, i128)>);

impl Curve {
    fn new(items: &[Item]) -> Curve {
        let mut sums: Vec<(i128, i128)> = vec![(0, 0)];
        items.iter().enumerate().for_each(|(i, item)| sums.push((sums[i].0 + item.cost, sums[i].1 + item.gain)));
        Curve(sums)
    }

    fn cost(&self) -> i128 {
        self.0[self.0.len() - 1].0
    }

    /// The gain of the list's first `money`, in fine parts and rounded down.
    fn at(&self, money: i128) -> i128 {
        let next = self.0.partition_point(|&(cost, _)| cost <= money);
        let (cost, gain) = self.0[next - 1];
        let part = |&(end, top): &(i128, i128)| FINE * (top - gain) * (money - cost) / (end - cost);
        FINE * gain + self.0.get(next).map_or(0, part)
    }

    /// The least that the winner has spent once it has had `money`, if the loser took `taken`.
    /// It has either stopped at a site that it cannot afford, or reached the end of the list.
    /// Unless it has bought sites out of turn, it cannot stop within the list's first `money`.
    fn least_spent(&self, money: i128, taken: i128, order: Order) -> i128 {
        let stops = self.0.windows(2).filter(|pair| order == Order::BlockFirst || pair[1].0 > money);
        let spent = stops.map(|pair| (money - (pair[1].0 - pair[0].0) + 1).max(pair[0].0 - taken));
        spent.fold(self.cost() - taken, i128::min)
    }
}

/// A bonus that the loser can still complete.
struct Threat {
    /// Its missing sites, cheapest first.
    sites: Curve,
    gain: i128,
    is_blocked: bool,
}

impl Threat {
    /// The most that its cheapest free site can cost, unless `taken` may have bought them all.
    fn blocking_price(&self, taken: i128) -> Option<i128> {
        self.sites.0.windows(2).find(|pair| pair[1].0 > taken).map(|pair| pair[1].0 - pair[0].0)
    }
}

/// Lemma "lumps": the most gain that the loser can add with `money`.
pub fn by_lumps(market: &Market, claim: &Claim, money: i128) -> i128 {
    let live: Vec<_> = market.live(claim, LOSER).into_iter().map(|(bonus, _)| bonus).collect();
    Curve::new(&items(market, &claim.open, &live)).at(money) / FINE
}

fn top_price(market: &Market, claim: &Claim) -> i128 {
    claim.open.iter().map(|site| market.cost[LOSER][site]).max().unwrap_or(0)
}

/// Whether the winner can always afford the most expensive site before it has passed too often.
fn never_forfeits(market: &Market, claim: &Claim) -> bool {
    market.max_passes.is_none_or(|most| {
        let (income, top_price) = (market.income(WINNER, claim.gain[WINNER].into()), top_price(market, claim));
        claim.passes[WINNER] <= most
            && i128::from(claim.cash) + i128::from(most - claim.passes[WINNER]) * income >= top_price
            && (i128::from(most) + 1) * income >= top_price
    })
}

/// Whether the rival wins because all that is left would leave us short of the target.
pub fn is_out_of_reach(market: &Market, claim: &Claim) -> bool {
    let live = market.bonuses.iter().filter(|bonus| bonus.is_live(LOSER, &claim.owned[LOSER], &claim.open));
    let left = claim.open.iter().map(|site| market.gain[LOSER][site]).chain(live.map(|bonus| bonus.gain[LOSER]));
    market.winner == Firm::Rival
        && i128::from(claim.gain[LOSER]) + left.sum::<i128>() < claim.target[LOSER]
        && never_forfeits(market, claim)
}

/// Whether buying in `order` is shown to win every position of `claim`.
pub fn holds(market: &Market, claim: &Claim, order: Order) -> bool {
    if is_out_of_reach(market, claim) {
        return true;
    }
    let live: Vec<_> = market.bonuses.iter().filter(|b| b.is_live(LOSER, &claim.owned[LOSER], &claim.open)).collect();
    let listed = |sites: &SiteSet, is_by_cost: bool| -> Curve {
        let mut sites = items(market, sites, &[]);
        sites.sort_by_key(|site| if is_by_cost { site.cost } else { 0 });
        Curve::new(&sites)
    };
    let threat = |bonus: &&Bonus| Threat {
        sites: listed(&bonus.missing(&claim.owned[LOSER]), true),
        gain: bonus.gain[LOSER],
        is_blocked: false,
    };
    let mut threats: Vec<_> = live.iter().map(threat).collect();
    threats.sort_by_key(|threat| threat.sites.cost());
    let bonuses = |threats: &[Threat], money: i128| -> i128 {
        threats
            .iter()
            .filter(|threat| !threat.is_blocked && threat.sites.cost() <= money)
            .map(|threat| threat.gain)
            .sum()
    };
    let (plain, list) = (listed(&claim.open, false), listed(&claim.open, order != Order::BestFirst));
    let lumped = Curve::new(&items(market, &claim.open, &live));
    let (total, gain) = (market.price(LOSER, &claim.open), claim.gain.map(i128::from));
    let (is_rival, pool) = (market.winner == Firm::Rival, i128::from(claim.pool).max(0));

    let top_price = top_price(market, claim);
    let mut never_forfeits = never_forfeits(market, claim);

    // All the money that each firm has had; the least that the winner and the most that the loser has spent.
    let mut money = [claim.cash.into(), pool];
    let (mut spent, mut taken) = (0, pool.min(market.price(LOSER, &market.reachable(claim, 0))));
    // What the sites that each has bought pay: the least for the winner, the most for the loser.
    let mut bought = [0, plain.at(taken) + 1];
    // The next bonus to block, and the most that the earlier ones have cost.
    let (mut next, mut paid) = (if order == Order::BlockFirst { 0 } else { threats.len() }, 0);
    for turn in 0..MOST_TURNS {
        let room = taken.min(total - spent);
        let bound = gain[LOSER] + (bought[LOSER] / FINE + bonuses(&threats, room)).min(lumped.at(room) / FINE);
        let may_forfeit = market.max_passes.is_some_and(|most| claim.passes[WINNER].saturating_add(turn) > most);
        if bound >= claim.target[LOSER] || (may_forfeit && !never_forfeits) {
            return false;
        }
        if market.has_horizon && turn == claim.turns {
            return is_rival;
        }
        if is_rival && never_forfeits && taken + spent >= total {
            return true;
        }
        while let Some(threat) = threats.get_mut(next) {
            match threat.blocking_price(taken) {
                Some(price) if paid + price > money[WINNER] => break,
                Some(price) => (threat.is_blocked, paid) = (true, paid + price),
                None => {}
            }
            next += 1;
        }
        let waits = threats[next..].iter().filter_map(|threat| threat.blocking_price(taken));
        let down_the_list = list.least_spent(money[WINNER], taken, order);
        let now = waits.map(|price| money[WINNER] - price + 1).fold(down_the_list, i128::min);
        if now > spent {
            bought[WINNER] = match order {
                Order::BestFirst => bought[WINNER] + (plain.at(now + taken) - plain.at(spent + taken) - 1).max(0),
                _ => (plain.at(total) - plain.at(total - now) - 1).max(0),
            };
            spent = now;
        }
        let secured = gain[WINNER] + (bought[WINNER] + FINE - 1) / FINE;
        if secured >= claim.target[WINNER] {
            return true;
        }
        let saved = |most: u64| (i128::from(most) + 1) * (secured + market.income(WINNER, 0));
        never_forfeits |= spent > 0 && market.max_passes.is_some_and(|most| saved(most) >= top_price);
        money[WINNER] = (money[WINNER] + secured + market.income(WINNER, 0)).min(MAX_UNITS.into());
        money[LOSER] += bound + market.income(LOSER, 0);
        bought[LOSER] = match order {
            Order::BestFirst => bought[LOSER] + plain.at(money[LOSER] + spent) + 1 - plain.at(taken + spent),
            _ => plain.at(money[LOSER].min(total - spent)) + 1,
        };
        taken = money[LOSER];
    }
    false
}
