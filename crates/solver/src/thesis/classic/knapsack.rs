//! The best bundle one turn ahead, by branch and bound instead of by trying them all.

use landgrab_game::{Firm, Game, Position, SiteSet};

use super::fullest::by_rate;
use super::heuristic::Worth;
use crate::allowance::Allowance;

/// The clock is read after about this many items and shares have been looked at.
const WORK_PER_CHECK: usize = 1 << 14;

/// A site that the mover can afford.
#[derive(Clone, Copy)]
struct Item {
    site: usize,
    cost: i64,
    /// Its gain, plus its share of each bonus that the mover could complete now. No bundle gains
    /// more than the sum of these, since a bonus is paid only when every share is bought.
    gain_bound: i64,
    /// The most points that it can add.
    points: i64,
    /// The part of `gain_bound` from bonuses of which the bundle in hand has left a site out.
    forgone: i64,
}

impl Item {
    /// The gain that it can still add.
    fn left(&self) -> i64 {
        self.gain_bound - self.forgone
    }
}

/// A site's part of a bonus.
struct Share {
    bonus: usize,
    site: usize,
    gain: i64,
}

/// The bundle after which the mover stands best: a win if there is one, or else the most `worth`.
/// Once `allowance` is spent it is only some legal bundle.
pub(super) fn best_bundle(
    game: &Game,
    order: &[usize],
    worth: &Worth,
    position: &Position,
    allowance: &Allowance,
) -> SiteSet {
    let mover = position.mover();
    let cash = position.cash(mover).min(i64::MAX.into()) as i64;
    let (items, shares) = stock(game, order, position, cash);
    let free = position.free().len();
    if items.is_empty() {
        return SiteSet::new();
    } else if mover == Firm::Rival && items.len() == free && game.price(position.free()) <= cash {
        return position.free().clone();
    }
    let need = (game.target() - position.gain(mover)).max(0);
    let gain_bound = items.iter().fold(0, |sum, item| item.gain_bound.saturating_add(sum));
    let mut search = Search {
        game,
        mover,
        allowance,
        items,
        shares,
        places: vec![0; game.costs().len()],
        closed: Vec::new(),
        is_closed: SiteSet::new(),
        need,
        worth: None,
        owned: position.owned(mover).clone(),
        chosen: Vec::new(),
        best: SiteSet::new(),
        record: need - 1,
        work: 0,
        stopped: false,
    };
    if gain_bound >= need && game.model().endings().races(mover) {
        search.run(cash, free);
    }
    if search.best.is_empty() {
        // Any purchase is worth as much as a pass, and risks no forfeit. Only buying the last
        // free site is worse: it loses.
        (search.worth, search.record) = (Some(worth), -1);
        search.run(cash, free - 1);
    }
    search.best
}

/// The sites that the mover can afford, and their shares in the bonuses that it could complete.
fn stock(game: &Game, order: &[usize], position: &Position, cash: i64) -> (Vec<Item>, Vec<Share>) {
    let (free, lost) = (position.free(), position.owned(position.mover().other()));
    let price_of = |bonus: usize| -> Option<i64> {
        game.bonus_sites(bonus).iter().try_fold(0, |price, &site| {
            let price = if free.contains(site) { price + game.costs()[site] } else { price };
            (price <= cash && !lost.contains(site)).then_some(price)
        })
    };
    let prices: Vec<_> = (0..game.bonus_gains().len()).map(price_of).collect();
    let (mut items, mut shares) = (Vec::with_capacity(free.len()), Vec::new());
    for &site in order.iter().filter(|&&site| free.contains(site) && game.costs()[site] <= cash) {
        let (cost, mut gain_bound) = (game.costs()[site], game.gains()[site]);
        for &bonus in game.bonuses_of(site) {
            let Some(price) = prices[bonus] else { continue };
            // Any split would do. One by cost makes no site look like a bargain that it is not.
            let whole = game.bonus_gains()[bonus];
            let gain = if price == 0 { whole } else { part(whole, cost, price) };
            shares.push(Share { bonus, site, gain });
            gain_bound += gain;
        }
        items.push(Item { site, cost, gain_bound, points: 0, forgone: 0 });
    }
    shares.sort_unstable_by_key(|share| share.bonus);
    (items, shares)
}

/// `whole * top / bottom` rounded up, for a result that fits.
fn part(whole: i64, top: i64, bottom: i64) -> i64 {
    (whole as u128 * top as u128).div_ceil(bottom as u128) as i64
}

/// The totals of the sites chosen so far.
#[derive(Clone, Copy)]
struct Partial {
    cash: i64,
    /// How many more sites may be added.
    room: usize,
    gain: i64,
    for_sites: i64,
}

struct Search<'a> {
    game: &'a Game,
    mover: Firm,
    allowance: &'a Allowance,
    items: Vec<Item>,
    /// By bonus.
    shares: Vec<Share>,
    /// Each site's index in `items`.
    places: Vec<usize>,
    /// The bonuses of which the bundle in hand has left a site out, the latest last; and the same as a set.
    closed: Vec<usize>,
    is_closed: SiteSet,
    /// Gain beyond this passes the target, and earns no points.
    need: i64,
    /// `None` when looking for a win: a point for each unit of gain, and `need` points are enough.
    worth: Option<&'a Worth>,
    owned: SiteSet,
    /// Indices into `items`.
    chosen: Vec<usize>,
    best: SiteSet,
    /// The points to beat.
    record: i64,
    /// Items and shares looked at since the clock was read.
    work: usize,
    stopped: bool,
}

impl Search<'_> {
    /// Looks for a bundle of one to `most` sites that beats the record.
    fn run(&mut self, cash: i64, most: usize) {
        for index in 0..self.items.len() {
            let Item { site, gain_bound, .. } = self.items[index];
            self.items[index].points = self.points(gain_bound, self.site_points(site));
        }
        self.items.sort_by(|a, b| by_rate((a.points, a.cost), (b.points, b.cost)));
        self.items.iter().enumerate().for_each(|(place, item)| self.places[item.site] = place);
        self.extend(0, Partial { cash, room: most, gain: 0, for_sites: 0 });
    }

    fn site_points(&self, site: usize) -> i64 {
        self.worth.map_or(0, |worth| worth.per_site[site])
    }

    fn points(&self, gain: i64, for_sites: i64) -> i64 {
        self.worth.map_or(1, |worth| worth.per_gain) * gain.min(self.need) + for_sites
    }

    /// Tries every way of adding items from `from` on to the chosen ones.
    fn extend(&mut self, from: usize, so_far: Partial) {
        let mark = self.closed.len();
        for index in from..self.items.len() {
            if self.items[index].cost <= so_far.cash {
                if so_far.room == 0 || self.is_done() || !self.could_beat_record(index, so_far) {
                    break;
                }
                self.take(index, so_far);
            }
            if self.stopped {
                break;
            }
            self.leave_out(self.items[index].site);
        }
        while self.closed.len() > mark
            && let Some(bonus) = self.closed.pop()
        {
            self.is_closed.remove(bonus);
            self.forgo(bonus, -1);
        }
    }

    fn take(&mut self, index: usize, so_far: Partial) {
        let Item { site, cost, .. } = self.items[index];
        let added = self.game.model().acquire(self.mover, &mut self.owned, site);
        self.chosen.push(index);
        let (gain, for_sites) = (so_far.gain + added, so_far.for_sites + self.site_points(site));
        self.extend(index + 1, Partial { cash: so_far.cash - cost, room: so_far.room - 1, gain, for_sites });
        // After the extensions, so that of equal bundles the fuller one is kept.
        if self.points(gain, for_sites) > self.record {
            self.record = self.points(gain, for_sites);
            self.best = self.chosen.iter().map(|&index| self.items[index].site).collect();
        }
        self.chosen.pop();
        self.owned.remove(site);
    }

    /// Closes the bonuses that need `site`.
    fn leave_out(&mut self, site: usize) {
        for &bonus in self.game.bonuses_of(site) {
            if self.is_closed.insert(bonus) {
                self.closed.push(bonus);
                self.forgo(bonus, 1);
            }
        }
    }

    /// Adds each share of `bonus`, this many times, to what its item has forgone.
    fn forgo(&mut self, bonus: usize, times: i64) {
        let first = self.shares.partition_point(|share| share.bonus < bonus);
        for share in self.shares[first..].iter().take_while(|share| share.bonus == bonus) {
            self.items[self.places[share.site]].forgone += times * share.gain;
            self.work += 1;
        }
    }

    fn is_done(&mut self) -> bool {
        self.work += self.items.len();
        if self.work >= WORK_PER_CHECK {
            (self.work, self.stopped) = (0, self.stopped || self.allowance.is_spent());
        }
        self.stopped || (self.worth.is_none() && self.record >= self.need)
    }

    /// Whether adding items from `from` on could beat the record.
    ///
    /// They are in order of points per cost, so nothing beats taking them in turn and a fraction of
    /// the first that does not fit. An item that has forgone some points is worth what it has left,
    /// or what its cost would buy of that fraction if that is more.
    fn could_beat_record(&self, from: usize, so_far: Partial) -> bool {
        let gain_bound = self.chosen.iter().map(|&index| self.items[index].left()).fold(0, i64::saturating_add);
        let mut short = i128::from(self.record) + 1 - i128::from(self.points(gain_bound, so_far.for_sites));
        let open = || self.items[from..].iter().filter(|item| item.cost <= so_far.cash);
        let (mut cash, mut last) = (so_far.cash, None);
        for item in open() {
            if item.cost > cash {
                last = Some(item);
                break;
            }
            cash -= item.cost;
        }
        let (top, bottom) = last.map_or((0, 1), |last| (last.points, last.cost));
        for item in open().take_while(|item| last.is_none_or(|last| last.site != item.site)) {
            short -= i128::from(match item.forgone {
                0 => item.points,
                _ => self.points(item.left(), self.site_points(item.site)).max(part(top, item.cost, bottom)),
            });
        }
        short <= 0 || i128::from(top) * i128::from(cash) >= short * i128::from(bottom)
    }
}
