//! A turn before which the target cannot be reached.

use landgrab_game::{Firm, Game, MAX_UNITS};

use super::market::{Holdings, Market};

/// Over a long wait, the money may grow by this part of itself in one step.
const STRIDE: i128 = 32;

/// The first turn on which `holdings` could reach the target, or `None` if it never can.
pub(super) fn earliest_turn(market: &Market, holdings: &Holdings) -> Option<u64> {
    if holdings.gain >= market.game.target() {
        return Some(holdings.turn);
    }
    let worth = worth(market, holdings);
    let by_count = if market.is_plain { 0 } else { turn_by_count(market, holdings, &worth)? };
    Some(turn_by_money(market, holdings, &worth)?.max(by_count))
}

/// Each site's gain with its part of the bonuses, and nothing if we cannot buy it. No purchases gain more than
/// the sum of these: the parts of any sites that earn a bonus come to the whole of it.
pub(super) fn worth(market: &Market, holdings: &Holdings) -> Vec<i128> {
    let game = market.game;
    let (mut worth, mut missing) = (vec![0; game.gains().len()], Vec::new());
    for &site in market.sites.iter().filter(|&&site| holdings.may_buy(market, site)) {
        worth[site] = game.gains()[site].into();
    }
    for &bonus in &market.bonuses {
        missing.clear();
        missing.extend(holdings.missing(market, bonus));
        let needed = if market.is_plain { missing.len() } else { holdings.needed(game, bonus) };
        let gain = game.bonus_gains()[bonus].into();
        if needed == missing.len() {
            share_out(game, gain, &mut missing, &mut worth);
        } else if (1..missing.len()).contains(&needed) {
            missing.iter().for_each(|&site| worth[site] += divide_up(gain, needed as i128));
        }
    }
    worth
}

/// The bound if money were no object: enough worth must be on sale, and there must be deals to buy it.
///
/// Each site is counted against its first cap only. The caps then do not overlap, and taking the worthiest
/// sites that fit gives the most worth for any number of deals.
fn turn_by_count(market: &Market, holdings: &Holdings, worth: &[i128]) -> Option<u64> {
    let wanted = i128::from(market.game.target() - holdings.gain);
    let enough = |sites: &[usize]| {
        let mut sum = 0;
        sites.iter().position(|&site| {
            sum += worth[site];
            sum >= wanted
        })
    };
    let mut sites: Vec<_> = market.sites.iter().copied().filter(|&site| worth[site] > 0).collect();
    sites.sort_unstable_by_key(|&site| market.listings[site]);
    let listed = market.listings[sites[enough(&sites)?]];
    sites.sort_unstable_by_key(|&site| -worth[site]);
    let mut rooms = holdings.rooms.clone();
    let mut take_room = |&cap: &usize| rooms[cap].checked_sub(1).map(|left| rooms[cap] = left).is_some();
    sites.retain(|&site| market.game.model().caps_of(site).first().is_none_or(&mut take_room));
    Some(listed.max(holdings.turn + ((holdings.deals + enough(&sites)?) / market.max_deals()) as u64))
}

/// The bound if only money were short.
///
/// Let sites be bought in fractions, best first, with each bonus paid out in parts along with its
/// sites. No real purchase gains more for the same money, and so by induction no real route has
/// received more money by any turn. Every rounding is in our favour.
fn turn_by_money(market: &Market, holdings: &Holdings, worth: &[i128]) -> Option<u64> {
    let game = market.game;
    let curve = Curve::new(market, worth);
    let needed = curve.money_for((game.target() - holdings.gain).into())?;
    // No fraction is real before a whole site can be paid for.
    let mut saved = holdings.clone();
    let open = market.sites.iter().filter(|&&site| holdings.may_buy(market, site));
    saved.wait_for(game, holdings.turn_to_afford(game, open.map(|&site| game.costs()[site]).min()?)?);
    let (top, bottom) = game.model().reinvest(Firm::Us);
    let income = |money: i128| {
        let gain = (i128::from(holdings.gain) + curve.gain_for(money)).min(MAX_UNITS.into()) * i128::from(top);
        i128::from(game.funding(Firm::Us)) + if bottom == 1 { gain } else { divide_up(gain, bottom.into()) }
    };
    let (mut money, mut turn) = (i128::from(saved.cash), saved.turn);
    while money < needed {
        // Until the money reaches `ahead`, the income is at most what it is there.
        let ahead = (money + money / STRIDE).min(needed - 1);
        let turns = (ahead - money).checked_div(income(ahead))?;
        let earned = if turns > 1 { turns * income(ahead) } else { income(money) };
        if earned == 0 {
            return None;
        }
        money += earned;
        turn += turns.max(1) as u64;
    }
    Some(turn)
}

/// The most gain for any sum of money, as running totals of (cost, gain) from (0, 0).
struct Curve(Vec<(i128, i128)>);

impl Curve {
    fn new(market: &Market, worth: &[i128]) -> Curve {
        let (game, sites) = (market.game, market.sites.iter().filter(|&&site| worth[site] > 0));
        let mut points: Vec<(i128, i128)> = sites.map(|&site| (game.costs()[site].into(), worth[site])).collect();
        points.sort_unstable_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)));
        points.insert(0, (0, 0));
        for index in 1..points.len() {
            points[index] = (points[index].0 + points[index - 1].0, points[index].1 + points[index - 1].1);
        }
        Curve(points)
    }

    fn gain_for(&self, money: i128) -> i128 {
        let next = self.0.partition_point(|point| point.0 <= money);
        let (cost, gain) = self.0[next - 1];
        gain + self.0.get(next).map_or(0, |end| divide_up((money - cost) * (end.1 - gain), end.0 - cost))
    }

    /// Less money than this cannot buy `wanted`, which is above zero.
    fn money_for(&self, wanted: i128) -> Option<i128> {
        let next = self.0.partition_point(|point| point.1 < wanted);
        let ((cost, gain), end) = (self.0[next - 1], self.0.get(next)?);
        Some(cost + divide_up((wanted - gain) * (end.0 - cost), end.1 - gain))
    }
}

/// Adds at least `gain` to the worth of `sites`. Any split keeps the bound true; the tightest lifts the
/// poorest sites to one gain per cost, so that the best ones cannot earn part of a bonus on their own.
fn share_out(game: &Game, gain: i128, sites: &mut Vec<usize>, worth: &mut [i128]) {
    let cost = |site: usize| i128::from(game.costs()[site]);
    let Some(&any) = sites.first() else { return };
    sites.retain(|&site| cost(site) > 0);
    sites.sort_unstable_by(|&a, &b| (worth[a] * cost(b)).cmp(&(worth[b] * cost(a))));
    let (mut pool, mut price, mut lifted) = (gain, 0i128, 0usize);
    while let Some(&site) = sites.get(lifted).filter(|&&site| worth[site] * price < pool * cost(site)) {
        (pool, price, lifted) = (pool + worth[site], price + cost(site), lifted + 1);
    }
    sites[..lifted].iter().for_each(|&site| worth[site] = divide_up(pool * cost(site), price));
    if lifted == 0 {
        worth[any] += gain;
    }
}

fn divide_up(top: i128, bottom: i128) -> i128 {
    (top + bottom - 1) / bottom
}
