//! What the mover can buy on this turn, and the most that each site can add.

use landgrab_game::{Game, Position};

/// A site that the mover may buy.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub site: usize,
    pub cost: i64,
    /// Its gain, plus its share of each bonus that the mover could complete now. No bundle gains
    /// more than the sum of these, since the shares of any sites that earn a bonus come to all of it.
    pub gain_bound: i64,
    /// The most points that it can add.
    pub points: i64,
    /// The part of `gain_bound` from bonuses of which the bundle in hand has left a site out.
    pub forgone: i64,
}

impl Item {
    /// The gain that it can still add.
    pub fn left(&self) -> i64 {
        self.gain_bound - self.forgone
    }
}

/// A site's part of a bonus that cannot do without it.
pub(super) struct Share {
    pub bonus: usize,
    pub site: usize,
    pub gain: i64,
}

/// How a bonus is split among the sites on offer.
#[derive(Clone, Copy)]
enum Split {
    /// It needs them all, and they cost this much.
    ByCost(i64),
    /// Any this many of them will do.
    ByCount(i64),
}

/// The sites that the mover may buy, and by bonus their shares in those that it could complete. `rooms`
/// says how many more sites each cap allows.
pub(super) fn stock(
    game: &Game,
    order: &[usize],
    position: &Position,
    cash: i64,
    rooms: &[usize],
) -> (Vec<Item>, Vec<Share>) {
    let (model, mover) = (game.model(), position.mover());
    let (outlays, turn) = (model.outlays(mover), position.turns(mover).saturating_add(1));
    let is_offered = |site: usize| {
        position.free().contains(site)
            && outlays[site] <= cash
            && model.first_turn(mover, site).is_some_and(|first| first <= turn)
            && (rooms.is_empty() || model.caps_of(site).iter().all(|&cap| rooms[cap] > 0))
    };
    let split = |bonus: usize| {
        let (sites, need) = (model.bonus_sites(bonus), model.bonus_need(bonus));
        let (mut spare, mut owned, mut price) = (sites.len() - need, 0, 0);
        for &site in sites {
            if is_offered(site) {
                price += outlays[site];
            } else if position.owned(mover).contains(site) {
                owned += 1;
            } else {
                spare = spare.checked_sub(1)?;
            }
        }
        let missing = need.checked_sub(owned).filter(|missing| (1..=model.max_deals(mover)).contains(missing))?;
        if spare > 0 { Some(Split::ByCount(missing as i64)) } else { (price <= cash).then_some(Split::ByCost(price)) }
    };
    let splits: Vec<_> = (0..model.bonus_gains(mover).len()).map(split).collect();
    let (mut items, mut shares) = (Vec::with_capacity(position.free().len()), Vec::new());
    for &site in order.iter().filter(|&&site| is_offered(site)) {
        let (cost, mut gain_bound) = (outlays[site], model.gains(mover)[site]);
        for &bonus in model.bonuses_of(site) {
            let whole = model.bonus_gains(mover)[bonus];
            match splits[bonus] {
                // Any split would do. One by cost makes no site look like a bargain that it is not.
                Some(Split::ByCost(price)) => {
                    let gain = if price == 0 { whole } else { part(whole, cost, price) };
                    shares.push(Share { bonus, site, gain });
                    gain_bound += gain;
                }
                Some(Split::ByCount(missing)) => gain_bound += part(whole, 1, missing),
                None => {}
            }
        }
        items.push(Item { site, cost, gain_bound, points: 0, forgone: 0 });
    }
    shares.sort_unstable_by_key(|share| share.bonus);
    (items, shares)
}

/// `whole * top / bottom` rounded up, for a result that fits.
pub(super) fn part(whole: i64, top: i64, bottom: i64) -> i64 {
    (whole as u128 * top as u128).div_ceil(bottom as u128) as i64
}
