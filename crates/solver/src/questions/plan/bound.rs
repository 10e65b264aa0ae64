//! A turn before which the target cannot be reached.

use landgrab_game::{Firm, Game};

use super::market::{Holdings, Market};

/// Over a long wait, the money may grow by this part of itself in one step.
const STRIDE: i128 = 32;

/// The first turn on which `holdings` could reach the target, or `None` if it never can.
///
/// Let sites be bought in fractions, best first, with each bonus paid out in parts along with its
/// sites. No real purchase gains more for the same money, and so by induction no real route has
/// received more money by any turn. Every rounding is in our favour.
pub(super) fn earliest_turn(market: &Market, holdings: &Holdings) -> Option<u64> {
    let game = market.game;
    if holdings.gain >= game.target() {
        return Some(holdings.turn);
    }
    let curve = Curve::new(market, holdings);
    let needed = curve.money_for((game.target() - holdings.gain).into())?;
    // No fraction is real before a whole site can be paid for.
    let mut saved = holdings.clone();
    let unowned = market.sites.iter().filter(|&&site| !holdings.owned.contains(site));
    saved.save(game, unowned.map(|&site| game.costs()[site]).min()?)?;
    let income = |money: i128| i128::from(holdings.gain + game.funding(Firm::Us)) + curve.gain_for(money);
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
    fn new(market: &Market, holdings: &Holdings) -> Curve {
        let game = market.game;
        let mut worth: Vec<_> = game.gains().iter().map(|&gain| gain.into()).collect();
        let mut missing = Vec::new();
        for &bonus in &market.bonuses {
            missing.clear();
            missing.extend(holdings.missing(game, bonus));
            share_out(game, game.bonus_gains()[bonus].into(), &mut missing, &mut worth);
        }
        let sites = market.sites.iter().filter(|&&site| !holdings.owned.contains(site) && worth[site] > 0);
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
