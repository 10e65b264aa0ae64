//! Picks promising bundles by a knapsack search over what each site is worth to the mover.

use landgrab_game::Firm;

use super::board::{Board, BonusState, Site, rate};

/// How a firm weighs what is not yet gain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Progress toward its own bonuses.
    pub build: f32,
    /// Spoiling a bonus that the other firm could save up for.
    pub block: f32,
    /// Spoiling one that the other firm can pay for on its next turn.
    pub parry: f32,
    /// Cash kept for later turns.
    pub thrift: f32,
}

impl Style {
    /// Gain now, and nothing else.
    pub const PLAIN: Style = Style { build: 0.0, block: 0.0, parry: 0.0, thrift: 0.0 };
    /// Fitted by games of the engine against itself on generated markets of all families.
    pub const BALANCED: Style = Style { build: 0.2, block: 0.12, parry: 0.13, thrift: 1.06 };
    /// A spender, a spoiler, a builder and a saver.
    pub const EXTREMES: [Style; 4] = [
        Style::PLAIN,
        Style { block: 0.8, parry: 1.0, ..Style::BALANCED },
        Style { build: 2.0, ..Style::BALANCED },
        Style { thrift: 1.35, ..Style::BALANCED },
    ];
}

/// An affordable site.
#[derive(Clone, Copy, Debug)]
struct Item {
    site: Site,
    cost: i64,
    /// Its worth per cost, with a hopeful share of its bonuses.
    density: f32,
    /// The most that this item and the later ones are worth beyond [`Picker::going_rate`].
    excess: f32,
}

/// What one bonus means to the mover on this turn.
#[derive(Clone, Copy, Debug, Default)]
struct Stake {
    /// Worth per cost of progress toward it.
    pull: f32,
    /// Its gain per cost, and that with its sites' gain, if the cash covers all that is missing.
    rates: [f32; 2],
    /// The worth of spoiling it for the other firm.
    block: f32,
    /// The site that spoils it at the least sacrifice, and that site's net worth.
    blocker: (Site, f32),
    /// How many of its sites the bundle being built holds.
    taken: u16,
}

/// A bundle being built.
#[derive(Clone, Copy, Debug)]
struct Partial {
    cash: i64,
    /// The gain still needed to win.
    need: i64,
    worth: f32,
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
        let (game, firm) = (board.game, board.totals.mover);
        let cash = board.totals.cash[firm.index()];
        self.cash_worth = style.thrift * later_rate(board);
        self.stakes.clear();
        self.stakes.extend(board.bonuses.iter().zip(game.bonus_gains()).map(|(c, &gain)| stake(board, style, c, gain)));
        self.items.clear();
        for &site in board.free.iter().filter(|&&site| board.cost(site) <= cash) {
            let (index, cost) = (usize::from(site), board.cost(site));
            self.items.push(Item { site, cost, density: rate(game, index), excess: 0.0 });
            let net = game.gains()[index] as f32 - self.cash_worth * 1.3 * cost as f32;
            for &bonus in game.bonuses_of(index) {
                let stake = &mut self.stakes[bonus];
                stake.blocker = if net > stake.blocker.1 { (site, net) } else { stake.blocker };
            }
        }
        self.top_rate = 0.0;
        for item in &mut self.items {
            let (mut alone, mut in_set, mut at_most, mut block) = (item.density, 0f32, item.density, 0f32);
            for stake in game.bonuses_of(item.site.into()).iter().map(|&bonus| &self.stakes[bonus]) {
                alone += stake.pull;
                at_most += stake.rates[0];
                in_set = in_set.max(stake.rates[1]);
                block += if stake.blocker.0 == item.site { stake.block } else { 0.0 };
            }
            self.top_rate = self.top_rate.max(at_most);
            item.density = if hopeful { at_most } else { alone.max(in_set) + block / item.cost.max(1) as f32 };
        }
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
        // A firm that cannot gain by waiting passes only as a last idea, and one that has all the cash it
        // can use never does: so games between engines end.
        let may_pass = board.spare_turns() > 0 && start.cash < board.totals.price;
        if may_pass && (self.cash_worth > 0.0 || wanted > 1) {
            self.keep(start);
        }
        self.extend(board, 0, start);
    }

    /// Tries the bundles that add items from `from` on to `partial`, the densest first.
    fn extend(&mut self, board: &Board, from: usize, partial: Partial) {
        let cash = partial.cash as f32;
        for index in from..self.items.len() {
            let item = self.items[index];
            if item.cost > partial.cash {
                continue;
            }
            // Two bounds on what the cash can add: all of it at this density, or all of it at the
            // going rate plus everything that the items are worth beyond that rate.
            let at_this_rate = (item.density - self.cash_worth).max(0.0) * cash;
            let at_going_rate = (self.going_rate - self.cash_worth) * cash + item.excess;
            if self.steps == 0 || partial.worth + at_this_rate.min(at_going_rate) < self.bar {
                return;
            }
            self.steps -= 1;
            let larger = self.take(board, item, partial);
            self.keep(larger);
            if larger.cash >= board.totals.cheapest {
                self.extend(board, index + 1, larger);
            }
            board.game.bonuses_of(item.site.into()).iter().for_each(|&bonus| self.stakes[bonus].taken -= 1);
        }
    }

    fn take(&mut self, board: &Board, item: Item, partial: Partial) -> Partial {
        let (game, site, cost) = (board.game, usize::from(item.site), item.cost as f32);
        let mut gain = game.gains()[site];
        let mut promise = -self.cash_worth * cost;
        for &bonus in game.bonuses_of(site) {
            let (stake, state) = (&mut self.stakes[bonus], &board.bonuses[bonus]);
            stake.taken += 1;
            promise += stake.pull * cost + if stake.taken == 1 { stake.block } else { 0.0 };
            if stake.taken == state.missing && state.open[board.totals.mover.index()] {
                gain += game.bonus_gains()[bonus];
                promise -= stake.pull * state.price as f32;
            }
        }
        self.trail.push((item.site, partial.link));
        let (worth, link) = (partial.worth + gain as f32 + promise, self.trail.len() as u32 - 1);
        Partial { cash: partial.cash - item.cost, need: partial.need - gain, worth, link }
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
    let need =
        if board.endings().races(firm) { board.game.target() - board.totals.gain[firm.index()] } else { i64::MAX };
    Partial { cash: board.totals.cash[firm.index()], need, worth: 0.0, link: NO_LINK }
}

fn stake(board: &Board, style: Style, state: &BonusState, gain: i64) -> Stake {
    let firm = board.totals.mover;
    let (gain, price) = (gain as f32, state.price.max(1) as f32);
    let affords = |firm: Firm| state.price <= board.totals.cash[firm.index()];
    let nearness = |firm: Firm| {
        let means = (board.totals.cash[firm.index()] + board.income(firm)) as f32;
        means / (means + price)
    };
    let mut stake = Stake { blocker: (0, f32::NEG_INFINITY), ..Stake::default() };
    if state.open[firm.index()] {
        stake.pull = (style.build * nearness(firm)).min(1.0) * gain / price;
        if affords(firm) {
            stake.rates = [gain / price, (gain + state.gain as f32) / price];
        }
    }
    if state.open[firm.other().index()] {
        stake.block =
            gain * (style.block * nearness(firm.other()) + if affords(firm.other()) { style.parry } else { 0.0 });
    }
    stake
}

/// The gain per cost below which cash is better kept than spent.
///
/// Kept cash buys at the rate r of the best site that this round's money will not reach. If that
/// is w turns away, a purchase now earns for w turns meanwhile, and breaks even at r / (1 + r w).
fn later_rate(board: &Board) -> f32 {
    let firm = board.totals.mover;
    let mut money = board.totals.cash[firm.index()] + board.totals.cash[firm.other().index()] / 2;
    let mut best: f32 = 0.0;
    for &site in &board.free {
        let cost = board.cost(site);
        money -= cost;
        let wait = board.turns_to_afford(firm, cost);
        if cost > 0 && (money < 0 || wait > 0) && wait.max(1) <= board.spare_turns() && board.income(firm) > 0 {
            let rate = rate(board.game, site.into());
            best = best.max(rate / (1.0 + rate * wait.max(1) as f32));
        }
        if money < 0 && wait <= 1 {
            break;
        }
    }
    best
}
