//! The best bundle one turn ahead, by branch and bound instead of by trying them all.

use landgrab_game::{Firm, Game, Position, SiteSet};

use super::fullest::by_rate;
use super::heuristic::Worth;
use super::stock::{Item, Share, part, stock};
use crate::allowance::Allowance;
use crate::engine::cash_price;

/// The clock is read after about this many items and shares have been looked at.
const WORK_PER_CHECK: usize = 1 << 14;
/// The shadow price of cash has this many binary places.
const PRICE_BITS: u32 = 16;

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
    let rooms = game.model().cap_rooms(mover, position.owned(mover));
    let (items, shares) = stock(game, order, position, cash, &rooms);
    let free = position.free().len();
    if items.is_empty() {
        return SiteSet::new();
    } else if mover == Firm::Rival && items.len() == free && game.play(position, position.free()).is_ok() {
        return position.free().clone();
    }
    let need = (worth.target - position.gain(mover)).max(0);
    let gain_bound = items.iter().fold(0, |sum, item| item.gain_bound.saturating_add(sum));
    let mut search = Search {
        game,
        mover,
        allowance,
        items,
        shares,
        rooms,
        price: None,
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
    /// How many more sites each cap allows.
    rooms: Vec<usize>,
    /// If deals are short: the shadow price of cash, in points and with [`PRICE_BITS`] binary places.
    price: Option<i128>,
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

/// An item's points less its cost at the shadow `price`, rounded up.
fn net_points(item: &Item, price: i128) -> i128 {
    i128::from(item.points) - ((price * i128::from(item.cost)) >> PRICE_BITS)
}

impl<'a> Search<'a> {
    /// Looks for a bundle of one to `most` sites that beats the record.
    fn run(&mut self, cash: i64, most: usize) {
        for index in 0..self.items.len() {
            let Item { site, gain_bound, .. } = self.items[index];
            self.items[index].points = self.points(gain_bound, self.site_points(site));
        }
        let deals = self.game.model().max_deals(self.mover);
        self.price = (deals < self.items.len()).then(|| {
            let mut offers: Vec<_> = self.items.iter().map(|item| (item.points as f32, item.cost as f32)).collect();
            ((cash_price(&mut offers, cash as f32, deals) * (1 << PRICE_BITS) as f32) as i64).into()
        });
        match self.price {
            Some(price) => self.items.sort_by_key(|item| -net_points(item, price)),
            None => self.items.sort_by(|a, b| by_rate((a.points, a.cost), (b.points, b.cost))),
        }
        self.items.iter().enumerate().for_each(|(place, item)| self.places[item.site] = place);
        self.extend(0, Partial { cash, room: most.min(deals), gain: 0, for_sites: 0 });
    }

    fn caps_of(&self, index: usize) -> &'a [usize] {
        self.game.model().caps_of(self.items[index].site)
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
            let has_room = || self.caps_of(index).iter().all(|&cap| self.rooms[cap] > 0);
            if self.items[index].cost <= so_far.cash && has_room() {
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
        self.caps_of(index).iter().for_each(|&cap| self.rooms[cap] -= 1);
        let (gain, for_sites) = (so_far.gain + added, so_far.for_sites + self.site_points(site));
        self.extend(index + 1, Partial { cash: so_far.cash - cost, room: so_far.room - 1, gain, for_sites });
        // After the extensions, so that of equal bundles the fuller one is kept.
        if self.points(gain, for_sites) > self.record {
            self.record = self.points(gain, for_sites);
            self.best = self.chosen.iter().map(|&index| self.items[index].site).collect();
        }
        self.caps_of(index).iter().for_each(|&cap| self.rooms[cap] += 1);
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
    ///
    /// If deals are short they are in order of net points instead. At any price, a bundle is worth no more
    /// than all the cash at that price and the net points of the best items for which there are deals.
    fn could_beat_record(&self, from: usize, so_far: Partial) -> bool {
        let gain_bound = self.chosen.iter().map(|&index| self.items[index].left()).fold(0, i64::saturating_add);
        let mut short = i128::from(self.record) + 1 - i128::from(self.points(gain_bound, so_far.for_sites));
        let open = || self.items[from..].iter().filter(|item| item.cost <= so_far.cash);
        if let Some(price) = self.price {
            let net: i128 = open().take(so_far.room).map(|item| net_points(item, price).max(0)).sum();
            return net + ((price * i128::from(so_far.cash)) >> PRICE_BITS) >= short;
        }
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
