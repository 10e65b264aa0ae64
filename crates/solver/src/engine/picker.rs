//! Picks promising bundles by a knapsack search over what each site is worth to the mover.

use super::board::Board;
use super::market::Site;
use super::shadow_price::{Offer, cash_price};
use super::stake::Stake;
use super::style::Style;
use super::thrift::later_rate;

/// The bundles tried for a move of a play-out, and for each move that a search wants.
pub(super) const PLAY_OUT_STEPS: usize = 12;
pub(super) const TREE_STEPS: usize = 32;

/// An affordable site.
#[derive(Clone, Copy, Debug)]
struct Item {
    site: Site,
    cost: i64,
    /// Its worth per cost, with a hopeful share of its bonuses. Under a deal cap it is its worth for a deal
    /// instead: what is left once its cost is paid for at [`Picker::going_rate`].
    density: f32,
    /// Its worth to the mover as a loss to the other firm.
    denial: f32,
    /// The most that this item and the later ones are worth beyond [`Picker::going_rate`].
    excess: f32,
}

/// A bundle being built.
#[derive(Clone, Copy, Debug)]
struct Partial {
    cash: i64,
    /// How many more sites it may hold.
    deals: usize,
    /// The gain still needed to win.
    need: i64,
    worth: f32,
    /// Under a deal cap: its worth with its sites' shares of bonuses that it may yet complete.
    hope: f32,
    /// Its last link in [`Picker::trail`].
    link: u32,
}

const NO_LINK: u32 = u32::MAX;

/// Keeps its buffers from one call to the next, so that a play-out allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Picker {
    /// By falling density.
    items: Vec<Item>,
    stakes: Vec<Stake>,
    offers: Vec<Offer>,
    /// How many more sites of each cap the bundle being built may hold.
    rooms: Vec<usize>,
    /// Whether there are more items than deals.
    is_capped: bool,
    /// What a unit of unspent cash is worth.
    cash_worth: f32,
    /// The density at which the cash runs out.
    going_rate: f32,
    /// No bundle gains more per cost than this.
    top_rate: f32,
    /// Bundles as chains: a site, and the link to those before it.
    trail: Vec<(Site, u32)>,
    /// The best bundles so far as (worth, link), best first.
    best: Vec<(f32, u32)>,
    wanted: usize,
    /// The worth that a bundle must beat to be kept.
    bar: f32,
    steps: usize,
    wins: bool,
}

impl Picker {
    /// Finds up to `wanted` bundles, trying about `steps` of them: the best by `style`, or just one
    /// that wins at once. Says how many it found. The pass is among them only if it makes sense.
    pub fn pick(&mut self, board: &Board, style: Style, wanted: usize, steps: usize) -> usize {
        self.appraise(board, style, false);
        let start = start(board);
        let may_win = self.top_rate * (start.cash + 1) as f32 * 1.001 >= start.need as f32;
        if may_win && board.endings().races(board.totals.mover) {
            self.appraise(board, Style::PLAIN, true);
            self.search(board, 1, steps * 2, start.need as f32 * 0.999);
            if self.wins {
                return 1;
            }
            self.appraise(board, style, false);
        }
        self.search(board, wanted, steps, f32::NEG_INFINITY);
        self.best.len()
    }

    /// The sites of the bundle that the last pick put in this place, counted from 0.
    pub fn bundle(&self, place: usize) -> impl Iterator<Item = Site> {
        let mut link = self.best[place].1;
        std::iter::from_fn(move || {
            let site: Site;
            (site, link) = *self.trail.get(link as usize)?;
            Some(site)
        })
    }

    /// Values the affordable sites. `hopeful` densities are never too low, so no win is cut off.
    fn appraise(&mut self, board: &Board, style: Style, hopeful: bool) {
        let (model, firm) = (board.game.model(), board.totals.mover);
        let (market, cash) = (board.market(firm), board.totals.cash[firm.index()]);
        let later = if style.thrift > 0.0 { later_rate(board, firm, &mut self.offers) } else { 0.0 };
        self.cash_worth = style.thrift * (1.0 + style.deny) * later;
        self.stakes.clear();
        self.stakes.extend((0..board.bonuses.len()).map(|bonus| Stake::new(board, style, bonus)));
        self.items.clear();
        let is_offered = |&&site: &&Site| market.outlay(site) <= cash && board.turns_to_listing(firm, site) == 0;
        for &site in board.open_to(firm).iter().filter(is_offered) {
            let cost = market.outlay(site);
            self.items.push(Item { site, cost, density: market.rate(site), denial: 0.0, excess: 0.0 });
            let net = market.gain(site) as f32 - self.cash_worth * 1.3 * cost as f32;
            for &bonus in model.bonuses_of(site.into()) {
                let stake = &mut self.stakes[bonus];
                stake.blocker = if net > stake.blocker.1 { (site, net) } else { stake.blocker };
            }
        }
        if style.deny > 0.0 {
            self.appraise_denial(board, style);
        }
        self.is_capped = board.deals_left() < self.items.len();
        self.top_rate = 0.0;
        self.offers.clear();
        for item in &mut self.items {
            let cost = item.cost.max(1) as f32;
            // A site that costs nothing still takes a deal.
            let rate = if self.is_capped { market.gain(item.site) as f32 / cost } else { item.density };
            let (mut alone, mut in_set, mut at_most, mut block, mut lumps) = (rate, 0f32, rate, item.denial, [0f32; 2]);
            for stake in model.bonuses_of(item.site.into()).iter().map(|&bonus| &self.stakes[bonus]) {
                alone += stake.pull;
                at_most += stake.rates[0];
                in_set = in_set.max(stake.rates[1]);
                lumps = [lumps[0] + stake.lumps[0], lumps[1] + stake.lumps[1]];
                block += if stake.blocker.0 == item.site { stake.block } else { 0.0 };
            }
            if lumps[1] > 0.0 {
                (alone, at_most) = (alone + lumps[0] / cost, at_most + lumps[1] / cost);
            }
            self.top_rate = self.top_rate.max(if item.cost == 0 { f32::INFINITY } else { at_most });
            item.density = if hopeful { at_most } else { alone.max(in_set) + block / cost };
        }
        if self.is_capped { self.rank_by_deal(cash, board.deals_left()) } else { self.rank_by_cost(cash) }
    }

    /// Values each item as a site that the other firm will not get.
    fn appraise_denial(&mut self, board: &Board, style: Style) {
        let other = board.totals.mover.other();
        let (market, turns) = (board.market(other), board.turns_left(other));
        let rate = style.offset * later_rate(board, other, &mut self.offers);
        for item in &mut self.items {
            let (site, rooms) = (usize::from(item.site), &board.rooms[other.index()]);
            let has_room = board.is_plain || board.game.model().caps_of(site).iter().all(|&cap| rooms[cap] > 0);
            if has_room && board.is_allowed(other, site) && board.turns_to_afford(other, market.outlays[site]) < turns {
                item.denial = style.deny * (market.gains[site] as f32 - rate * market.outlays[site] as f32).max(0.0);
            }
        }
    }

    /// Orders the items for a mover that is short of deals: a large site may then beat a denser one.
    fn rank_by_deal(&mut self, cash: i64, deals: usize) {
        let offer = |item: &Item| (item.density * item.cost.max(1) as f32, item.cost as f32);
        self.offers.extend(self.items.iter().map(offer));
        self.going_rate = cash_price(&mut self.offers, cash as f32, deals).max(self.cash_worth);
        self.items.iter_mut().for_each(|item| item.density = offer(item).0 - self.going_rate * offer(item).1);
        self.items.sort_unstable_by(|a, b| b.density.total_cmp(&a.density));
        let mut excess: f32 = 0.0;
        for item in self.items.iter_mut().rev() {
            excess += item.density.max(0.0);
            item.excess = excess;
        }
    }

    /// Orders the items for a mover that is short of cash alone.
    fn rank_by_cost(&mut self, cash: i64) {
        self.items.sort_unstable_by(|a, b| b.density.total_cmp(&a.density));
        let mut left = cash;
        let last = self.items.iter().find(|item| {
            left -= item.cost;
            left < 0
        });
        self.going_rate = last.map_or(0.0, |item| item.density).max(self.cash_worth);
        let mut excess: f32 = 0.0;
        for item in self.items.iter_mut().rev() {
            excess += (item.density - self.going_rate).max(0.0) * item.cost.max(1) as f32;
            item.excess = excess;
        }
    }

    fn search(&mut self, board: &Board, wanted: usize, steps: usize, bar: f32) {
        self.trail.clear();
        self.best.clear();
        // The first dive is always finished.
        (self.wanted, self.steps, self.bar, self.wins) = (wanted, steps + 2 * self.items.len(), bar, false);
        let start = start(board);
        let firm = board.totals.mover;
        self.rooms.clone_from(&board.rooms[firm.index()]);
        // A firm that cannot gain by waiting passes only as a last idea, and one that has all the cash it can
        // use never does: so games between engines end. Under deal terms the other firm may never buy again,
        // so there a pass must bring cash or a new site.
        let saves = start.cash < board.totals.price[firm.index()] && (board.is_plain || board.income(firm) > 0);
        let may_pass = board.spare_turns() > 0 && (saves || board.next_listing(firm).is_some());
        if may_pass && (self.cash_worth > 0.0 || wanted > 1) {
            self.keep(start);
        }
        self.extend(board, 0, start);
    }

    /// Tries the bundles that add items from `from` on to `partial`, the densest first.
    fn extend(&mut self, board: &Board, from: usize, partial: Partial) {
        let (model, cheapest) = (board.game.model(), board.totals.cheapest[board.totals.mover.index()]);
        for index in from..self.items.len() {
            let item = self.items[index];
            if item.cost > partial.cash {
                continue;
            }
            if self.steps == 0 || self.bound(index, partial) < self.bar {
                return;
            }
            let caps = if board.is_plain { &[] } else { model.caps_of(item.site.into()) };
            if caps.iter().any(|&cap| self.rooms[cap] == 0) {
                continue;
            }
            self.steps -= 1;
            let larger = self.take(board, item, partial);
            self.keep(larger);
            if larger.cash >= cheapest && larger.deals > 0 {
                caps.iter().for_each(|&cap| self.rooms[cap] -= 1);
                self.extend(board, index + 1, larger);
                caps.iter().for_each(|&cap| self.rooms[cap] += 1);
            }
            model.bonuses_of(item.site.into()).iter().for_each(|&bonus| self.stakes[bonus].taken -= 1);
        }
    }

    /// A bound on `partial` with items from `index` on. They add at most all the cash at the going rate, plus
    /// what they are worth beyond that rate for as many as there are deals. In order of density, they also
    /// add at most all the cash at this one's.
    fn bound(&self, index: usize, partial: Partial) -> f32 {
        let (item, cash) = (&self.items[index], partial.cash as f32);
        let at_going_rate = (self.going_rate - self.cash_worth) * cash + item.excess;
        if self.is_capped {
            let unreached = self.items.get(index + partial.deals).map_or(0.0, |item| item.excess);
            partial.worth.max(partial.hope) + at_going_rate - unreached
        } else {
            partial.worth + ((item.density - self.cash_worth).max(0.0) * cash).min(at_going_rate)
        }
    }

    fn take(&mut self, board: &Board, item: Item, partial: Partial) -> Partial {
        let (firm, cost) = (board.totals.mover, item.cost as f32);
        let mut gain = board.market(firm).gain(item.site);
        let mut promise = item.denial - self.cash_worth * cost;
        for &bonus in board.game.bonuses_of(item.site.into()) {
            let (stake, progress) = (&mut self.stakes[bonus], &board.bonuses[bonus][firm.index()]);
            stake.taken += 1;
            promise += stake.pull * cost + if stake.taken == 1 { stake.block } else { 0.0 };
            if stake.taken < progress.missing {
                promise += stake.lumps[0];
            } else if stake.taken == progress.missing {
                gain += board.market(firm).bonus_gains[bonus];
                promise -= stake.pull * progress.price as f32 + stake.lumps[0] * f32::from(progress.missing - 1);
            }
        }
        self.trail.push((item.site, partial.link));
        let (worth, link) = (partial.worth + gain as f32 + promise, self.trail.len() as u32 - 1);
        let hope = partial.hope + item.density + (self.going_rate - self.cash_worth) * cost;
        Partial {
            cash: partial.cash - item.cost,
            deals: partial.deals - 1,
            need: partial.need - gain,
            worth,
            hope,
            link,
        }
    }

    fn keep(&mut self, bundle: Partial) {
        if bundle.need <= 0 {
            self.best.clear();
            self.best.push((bundle.worth, bundle.link));
            (self.wins, self.steps) = (true, 0);
        } else if bundle.worth >= self.bar {
            // Among equals the later comes first: of worthless sites, buy many and get the game over.
            let place = self.best.partition_point(|kept| kept.0 > bundle.worth);
            self.best.insert(place, (bundle.worth, bundle.link));
            self.best.truncate(self.wanted);
            self.bar = self.best.get(self.wanted - 1).map_or(self.bar, |worst| worst.0);
        }
    }
}

/// The empty bundle.
fn start(board: &Board) -> Partial {
    let firm = board.totals.mover;
    let (endings, gain) = (board.endings(), board.totals.gain[firm.index()]);
    let need = if endings.races(firm) { endings.target(firm) - gain } else { i64::MAX };
    Partial {
        cash: board.totals.cash[firm.index()],
        deals: board.deals_left(),
        need,
        worth: 0.0,
        hope: 0.0,
        link: NO_LINK,
    }
}
