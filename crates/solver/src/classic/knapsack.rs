//! The best bundle one turn ahead, by branch and bound instead of by trying them all.

use landgrab_game::{Firm, Game, Goal, Position, SiteSet};

use super::fullest::by_rate;
use super::heuristic::Worth;
use crate::options::Budget;

/// A site that the mover can afford.
#[derive(Clone, Copy)]
struct Item {
    site: usize,
    cost: i64,
    /// Its gain, plus its share of each bonus that the mover could complete now. No bundle gains
    /// more than the sum of these, since a bonus is paid only when every share is bought.
    hope: i64,
    /// The most points that it can add.
    points: i64,
}

/// The bundle after which the mover stands best: a win if there is one, or else the most `worth`.
/// Once `budget` is spent it is only some legal bundle.
pub(super) fn best_bundle(
    game: &Game,
    order: &[usize],
    worth: &Worth,
    position: &Position,
    budget: &Budget,
) -> SiteSet {
    let mover: Firm = position.mover();
    let cash: i64 = position.cash(mover).min(i64::MAX.into()) as i64;
    let items: Vec<Item> = items(game, order, position, cash);
    let free: usize = position.free().len();
    if items.is_empty() {
        return SiteSet::new();
    } else if mover == Firm::Rival && items.len() == free && game.price(position.free()) <= cash {
        return position.free().clone();
    }
    let need: i64 = (game.target() - position.gain(mover)).max(0);
    let hope: i64 = items.iter().fold(0, |sum, item| item.hope.saturating_add(sum));
    let mut search: Search = Search {
        game,
        budget,
        items,
        need,
        worth: None,
        owned: position.owned(mover).clone(),
        chosen: SiteSet::new(),
        best: SiteSet::new(),
        record: need - 1,
        steps: 0,
        stopped: false,
    };
    if hope >= need && (mover == Firm::Us || game.scenario().goal == Goal::Race) {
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

fn items(game: &Game, order: &[usize], position: &Position, cash: i64) -> Vec<Item> {
    let share = |&bonus: &usize| -> i64 {
        let (mut price, mut missing) = (0, 0);
        for &site in game.bonus_sites(bonus) {
            if position.free().contains(site) {
                (price, missing) = (price + game.costs()[site], missing + 1);
            }
            if price > cash || position.owned(position.mover().other()).contains(site) {
                return 0;
            }
        }
        (game.bonus_gains()[bonus] + missing - 1) / missing
    };
    let item = |&site: &usize| -> Item {
        let hope: i64 = game.gains()[site] + game.bonuses_of(site).iter().map(share).sum::<i64>();
        Item { site, cost: game.costs()[site], hope, points: 0 }
    };
    order.iter().filter(|&&site| position.free().contains(site) && game.costs()[site] <= cash).map(item).collect()
}

/// The totals of the sites chosen so far.
#[derive(Clone, Copy)]
struct Partial {
    cash: i64,
    /// How many more sites may be added.
    room: usize,
    gain: i64,
    hope: i64,
    for_sites: i64,
}

struct Search<'a> {
    game: &'a Game,
    budget: &'a Budget,
    items: Vec<Item>,
    /// Gain beyond this passes the target, and earns no points.
    need: i64,
    /// `None` when looking for a win: a point for each unit of gain, and `need` points are enough.
    worth: Option<&'a Worth>,
    owned: SiteSet,
    chosen: SiteSet,
    best: SiteSet,
    /// The points to beat.
    record: i64,
    steps: u64,
    stopped: bool,
}

impl Search<'_> {
    /// Looks for a bundle of one to `most` sites that beats the record.
    fn run(&mut self, cash: i64, most: usize) {
        for index in 0..self.items.len() {
            let Item { site, hope, .. } = self.items[index];
            self.items[index].points = self.points(hope, self.site_points(site));
        }
        self.items.sort_by(|a, b| by_rate((a.points, a.cost), (b.points, b.cost)));
        self.extend(0, Partial { cash, room: most, gain: 0, hope: 0, for_sites: 0 });
    }

    fn site_points(&self, site: usize) -> i64 {
        self.worth.map_or(0, |worth| worth.per_site[site])
    }

    fn points(&self, gain: i64, for_sites: i64) -> i64 {
        self.worth.map_or(1, |worth| worth.per_gain) * gain.min(self.need) + for_sites
    }

    /// Tries every way of adding items from `from` on to the chosen ones.
    fn extend(&mut self, from: usize, so_far: Partial) {
        // The shares of bonuses that are not complete yet may still be earned.
        let ceiling: i64 = self.points(so_far.hope, so_far.for_sites);
        for index in from..self.items.len() {
            let Item { site, cost, hope, .. } = self.items[index];
            if cost > so_far.cash {
                continue;
            } else if so_far.room == 0 || self.is_done() || !self.could_add(index, so_far.cash, self.record - ceiling) {
                break;
            }
            self.owned.insert(site);
            self.chosen.insert(site);
            let (gain, for_sites) = (so_far.gain + self.gain_from(site), so_far.for_sites + self.site_points(site));
            let hope: i64 = so_far.hope.saturating_add(hope);
            self.extend(index + 1, Partial { cash: so_far.cash - cost, room: so_far.room - 1, gain, hope, for_sites });
            // After the extensions, so that of equal bundles the fuller one is kept.
            if self.points(gain, for_sites) > self.record {
                self.record = self.points(gain, for_sites);
                self.best.clone_from(&self.chosen);
            }
            self.chosen.remove(site);
            self.owned.remove(site);
        }
    }

    fn is_done(&mut self) -> bool {
        self.steps += 1;
        self.stopped |= self.steps.is_multiple_of(1024) && self.budget.is_spent();
        self.stopped || (self.worth.is_none() && self.record >= self.need)
    }

    /// What `site`, just bought, adds to the mover's gain.
    fn gain_from(&self, site: usize) -> i64 {
        let game: &Game = self.game;
        let complete = |&&bonus: &&usize| game.bonus_sites(bonus).iter().all(|&member| self.owned.contains(member));
        let bonuses: i64 = game.bonuses_of(site).iter().filter(complete).map(|&bonus| game.bonus_gains()[bonus]).sum();
        game.gains()[site] + bonuses
    }

    /// Whether the items from `from` on could add more than `bar` points. They are in order of
    /// points per cost, so nothing beats taking them in turn and a fraction of the last.
    fn could_add(&self, from: usize, cash: i64, bar: i64) -> bool {
        let (mut left, mut short) = (cash, i128::from(bar) + 1);
        for item in self.items[from..].iter().filter(|item| item.cost <= cash) {
            if short <= 0 {
                break;
            } else if item.cost > left {
                return i128::from(item.points) * i128::from(left) >= short * i128::from(item.cost);
            }
            (left, short) = (left - item.cost, short - i128::from(item.points));
        }
        short <= 0
    }
}
