//! What sites are worth to us, if our money, deals and room in caps have prices in place of limits.

use landgrab_game::Firm;
use landgrab_proof::format::{List, PRICE_ONE, Prices};
use num_integer::Integer;

use super::states::Ask;
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, LOSER};
use crate::prover::exact::market::Market;

/// For each of our turns: the most that a site is worth, less its prices, if we buy it by then, and the turn to do so.
pub(super) type Values = Vec<Option<(i128, usize)>>;

pub(super) struct Pricing<'a, const W: usize> {
    market: &'a Market<W>,
    prices: &'a Prices,
    pub worths: Vec<i64>,
    /// What its smallest shares leave of each live bonus.
    pub rests: Vec<i64>,
    /// The sites that we may buy on each turn.
    reachable: Vec<Bits<W>>,
    /// Our gain with what our money, deals and room are worth.
    pub granted: i128,
    /// For each place of the list: the first turn on which the rival may ask there, and if the site comes again, the least
    /// that it then counts for as ours.
    repeats: Vec<(usize, Option<i128>)>,
}

/// What a question adds to our gain.
pub(super) struct Stakes {
    /// The first turn on which it may be asked.
    pub release: usize,
    /// If the rival buys the site, and if we have it by each of our turns.
    pub sold: i128,
    pub gone: Values,
    /// If the rival skips it, unless we can never have it.
    pub skipped: Option<i128>,
    pub comes_again: bool,
}

fn up(fine: i128) -> i128 {
    -(-fine >> PRICE_ONE.ilog2())
}

impl<'a, const W: usize> Pricing<'a, W> {
    pub fn new(market: &'a Market<W>, claim: &Claim<W>, list: &List, prices: &'a Prices) -> Option<Pricing<'a, W>> {
        let (Claim { sites, money }, (worths, rests)) = (claim, market.worths(claim, &prices.shares)?);
        let tracked = list.tracks.iter().map(|track| rests.get(track.bonus)).sum::<Option<i64>>()?;
        let gain = money.gain[LOSER] + rests.iter().sum::<i64>() - tracked;
        let reachable = (0..=money.turns).map(|turn| market.reachable(claim, turn)).collect();
        let repeats = vec![(0, None); list.sites.len()];
        let mut pricing = Pricing { market, prices, worths, rests, reachable, granted: gain.into(), repeats };
        for (turn, &(price, deals)) in prices.turns.iter().enumerate() {
            let funds =
                i128::from(money.pool) + turn as i128 * (i128::from(market.income_on(0)) + pricing.earned(gain));
            let count = (if turn == 0 { money.deals } else { market.max_deals } as usize).min(sites.open.len());
            pricing.granted += up(i128::from(price) * funds.max(0)) + i128::from(deals) * count as i128;
        }
        let rooms = market.terms.iter().flat_map(|terms| terms.rooms(Firm::Us, sites.owned[LOSER], sites.open));
        pricing.granted += rooms.zip(&prices.caps).map(|(room, &price)| room as i128 * i128::from(price)).sum::<i128>();
        let (mut firsts, mut releases) = (vec![None; market.ranking.len()], prices.releases.iter());
        for (place, &site) in list.sites.iter().enumerate() {
            let first = *firsts[site].get_or_insert(place);
            if first < place {
                let release = usize::try_from(*releases.next()?).ok().filter(|_| pricing.repeats[first].1.is_none())?;
                let (later, _) = (*pricing.values(site, 0, true).get(release)?)?;
                (pricing.repeats[first].1, pricing.repeats[place].0) = (Some(later), release);
            }
        }
        Some(pricing)
    }

    fn earned(&self, gain: i64) -> i128 {
        let (top, bottom) = self.market.reinvest;
        i128::from(top) * i128::from(Integer::div_ceil(&gain, &bottom))
    }

    /// What a gain is worth from `turn` on with the income that it earns, less the price of its cost.
    fn net(&self, gain: i64, cost: i64, turn: usize) -> i128 {
        let (flows, income) = (self.prices.turns[turn..].iter().zip(0..), self.earned(gain));
        i128::from(gain)
            + up(flows.map(|(&(price, _), waited)| i128::from(price) * (waited * income - i128::from(cost))).sum())
    }

    /// For a site that earns `bonus`. Unless it is the last of its track, the bonus may have been earned from the start.
    pub fn values(&self, site: usize, bonus: i64, is_last: bool) -> Values {
        let caps = self.market.terms.iter().flat_map(|terms| terms.caps_of(site));
        let room: i128 = caps.filter_map(|&cap| self.prices.caps.get(cap)).map(|&price| i128::from(price)).sum();
        let by_then = |best: &mut Option<(i128, usize)>, turn: usize| {
            let bonus = if bonus > 0 { self.net(bonus, 0, if is_last { turn } else { 0 }) } else { 0 };
            let value = self.net(self.worths[site], self.market.cost(site), turn) + bonus
                - i128::from(self.prices.turns[turn].1)
                - room;
            *best = self.reachable[turn].contains(site).then_some((value, turn)).max(*best);
            Some(*best)
        };
        (0..self.reachable.len()).scan(None, by_then).collect()
    }

    /// The rival cannot know whether we will buy a site that it skips, so a track counts it as ours either way.
    pub fn stakes(&self, place: usize, &Ask { site, earned, is_last, .. }: &Ask) -> Stakes {
        let ((release, later), mut gone) = (self.repeats[place], self.values(site, earned, is_last));
        let (sold, bonus) = (-later.unwrap_or(0), if earned > 0 { self.net(earned, 0, 0) } else { 0 });
        gone.iter_mut().flatten().for_each(|(value, _)| *value += sold);
        let for_good = gone[gone.len() - 1].map(|(value, _)| value.max(if is_last { 0 } else { bonus }));
        Stakes {
            release,
            sold,
            gone,
            skipped: if later.is_some() { Some(bonus) } else { for_good },
            comes_again: later.is_some(),
        }
    }
}
