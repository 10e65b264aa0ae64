//! A position that is cheap to copy and to play on.

use landgrab_game::{Ending, Endings, Firm, Game, Position};

use super::market::{Market, Site};

/// How far one firm is from one bonus.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    /// Its outlay for the free sites of the set that it is allowed to buy.
    pub price: i64,
    /// Their gain, without the bonus.
    pub gain: i64,
    /// How many they are.
    pub left: u16,
    /// How many more it needs. Zero once it has the bonus or cannot get it, and the rest is then stale.
    pub missing: u16,
}

impl Progress {
    pub fn is_open(&self) -> bool {
        self.missing > 0
    }

    fn remove(&mut self, market: &Market, site: usize) {
        self.price -= market.outlays[site];
        self.gain -= market.gains[site];
        self.left -= 1;
    }
}

/// Everything about a position but who owns what.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Totals {
    pub mover: Firm,
    /// Capped at a sum that buys every site, so that it cannot overflow.
    pub cash: [i64; 2],
    pub gain: [i64; 2],
    /// Each firm's gain if it bought every free site that it is allowed to, whatever the caps.
    pub ceiling: [i64; 2],
    /// Passes in a row, and turns in all.
    pub passes: [u64; 2],
    pub taken: [u64; 2],
    /// How many sites each firm bought on its last purchase.
    pub deals: [usize; 2],
    /// How many sites the mover has already bought on this turn.
    pub used: usize,
    /// How many turns each firm has decided to pass.
    pub waits: [u64; 2],
    /// Turns of both firms since the position that the board was set to.
    pub turns: u64,
    /// How many sites are free.
    pub free: usize,
    /// Each firm's outlay for all the sites that are open to it, and for the cheapest.
    pub price: [i64; 2],
    pub cheapest: [i64; 2],
}

/// Stands for no limit. Counts of turns that play can reach leave it above zero.
const ENDLESS: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub(super) struct Board<'a> {
    pub game: &'a Game,
    pub markets: [Market<'a>; 2],
    /// Whether the game has no deal terms.
    pub is_plain: bool,
    pub totals: Totals,
    /// See [`Board::open_to`]. Without deal terms the first serves both firms.
    open: [Vec<Site>; 2],
    pub bonuses: Vec<[Progress; 2]>,
    /// How many more sites each firm may buy in each cap.
    pub rooms: [Vec<usize>; 2],
    /// Marks the sites of a bundle while they are taken out of `open`.
    sold: Vec<bool>,
}

impl<'a> Board<'a> {
    /// A board with nothing on it yet.
    pub fn new(game: &'a Game) -> Board<'a> {
        let model = game.model();
        Board {
            game,
            markets: Firm::BOTH.map(|firm| Market::new(model, firm)),
            is_plain: model.is_plain(),
            totals: Totals::default(),
            open: Default::default(),
            bonuses: Vec::new(),
            rooms: Default::default(),
            sold: vec![false; model.sites()],
        }
    }

    /// Sets up `position`. `orders` is the result of [`by_rate`](super::market::by_rate).
    pub fn set(&mut self, position: &Position, orders: &[Vec<Site>; 2]) {
        let model = self.game.model();
        let mut ceiling = Firm::BOTH.map(|firm| position.gain(firm));
        self.bonuses.resize(self.markets[0].bonus_gains.len(), Default::default());
        for firm in Firm::BOTH {
            let (me, market) = (firm.index(), self.markets[firm.index()]);
            self.open[me].clear();
            self.open[me].extend(orders[me].iter().filter(|&&site| position.free().contains(site.into())));
            ceiling[me] += self.open[me].iter().map(|&site| market.gain(site)).sum::<i64>();
            for (bonus, &gain) in market.bonus_gains.iter().enumerate() {
                self.bonuses[bonus][me] = self.progress(position, firm, bonus);
                ceiling[me] += if self.bonuses[bonus][me].is_open() { gain } else { 0 };
            }
            self.rooms[me] = model.cap_rooms(firm, position.owned(firm));
            self.drop_capped(firm);
        }
        if self.is_plain {
            self.open[1].clear();
        }
        self.totals = Totals {
            mover: position.mover(),
            cash: Firm::BOTH.map(|firm| position.cash(firm).min(landgrab_game::MAX_UNITS.into()) as i64),
            gain: Firm::BOTH.map(|firm| position.gain(firm)),
            ceiling,
            passes: Firm::BOTH.map(|firm| position.passes(firm)),
            taken: Firm::BOTH.map(|firm| position.turns(firm)),
            free: position.free().len(),
            ..Totals::default()
        };
        self.take_stock();
    }

    fn progress(&self, position: &Position, firm: Firm, bonus: usize) -> Progress {
        let (model, market) = (self.game.model(), self.market(firm));
        let mut progress = Progress { missing: model.bonus_need(bonus) as u16, ..Progress::default() };
        for &site in model.bonus_sites(bonus) {
            if position.owned(firm).contains(site) {
                progress.missing = progress.missing.saturating_sub(1);
            } else if position.free().contains(site) && self.is_allowed(firm, site) {
                progress.price += market.outlays[site];
                progress.gain += market.gains[site];
                progress.left += 1;
            }
        }
        // Under deal terms, a bonus that pays nothing is usually the other firm's.
        let counts = self.is_plain || market.bonus_gains[bonus] > 0;
        if counts && progress.missing <= progress.left { progress } else { Progress::default() }
    }

    pub fn copy_from(&mut self, other: &Board) {
        self.totals = other.totals;
        self.open[0].clone_from(&other.open[0]);
        self.bonuses.clone_from(&other.bonuses);
        if !self.is_plain {
            self.open[1].clone_from(&other.open[1]);
            self.rooms.clone_from(&other.rooms);
        }
    }

    pub fn market(&self, firm: Firm) -> &Market<'a> {
        &self.markets[firm.index()]
    }

    /// The free sites that `firm` may buy, now or later, by falling gain per outlay.
    pub fn open_to(&self, firm: Firm) -> &[Site] {
        &self.open[if self.is_plain { 0 } else { firm.index() }]
    }

    /// Whether `site` is not kept for the other firm.
    pub fn is_allowed(&self, firm: Firm, site: usize) -> bool {
        self.is_plain || self.game.model().first_turn(firm, site).is_some()
    }

    /// How many turns `firm` must pass before `site` is on sale to it.
    pub fn turns_to_listing(&self, firm: Firm, site: Site) -> u64 {
        if self.is_all_listed(firm) {
            return 0;
        }
        let first = self.game.model().first_turn(firm, site.into());
        first.map_or(ENDLESS, |turn| (turn - 1).saturating_sub(self.totals.taken[firm.index()]))
    }

    fn is_all_listed(&self, firm: Firm) -> bool {
        self.totals.taken[firm.index()] >= self.game.model().last_listing() - 1
    }

    /// How many turns `firm` must pass before another site comes up for sale, if one will.
    pub fn next_listing(&self, firm: Firm) -> Option<u64> {
        let sites = if self.is_all_listed(firm) { &[] } else { self.open_to(firm) };
        sites.iter().map(|&site| self.turns_to_listing(firm, site)).filter(|&turns| turns > 0).min()
    }

    pub fn income(&self, firm: Firm) -> i64 {
        self.game.model().income(firm, self.totals.gain[firm.index()])
    }

    pub fn endings(&self) -> &Endings {
        self.game.model().endings()
    }

    /// How many more turns in a row `firm` can pass before that ends the game.
    pub fn turns_left(&self, firm: Firm) -> u64 {
        let horizon = self.endings().turns_left(self.totals.taken[0]).filter(|_| firm == Firm::Us);
        self.endings()
            .passes_to_forfeit(self.totals.passes[firm.index()])
            .unwrap_or(ENDLESS)
            .min(horizon.unwrap_or(ENDLESS))
    }

    /// Whether we play to reach a target, and not for as much gain as we can get.
    pub fn has_target(&self) -> bool {
        self.endings().races(Firm::Us)
    }

    /// Whether we will miss the target and lose, whatever is played.
    pub fn is_hopeless(&self) -> bool {
        self.totals.ceiling[0] < self.game.target() && self.has_target() && self.endings().max_passes().is_none()
    }

    /// How many turns `firm` must pass to have `price`.
    pub fn turns_to_afford(&self, firm: Firm, price: i64) -> u64 {
        match (price - self.totals.cash[firm.index()], self.income(firm)) {
            (..=0, _) => 0,
            (_, 0) => ENDLESS,
            (short, income) => (short as u64).div_ceil(income as u64),
        }
    }

    /// How many turns `firm` must pass before it can buy a site.
    pub fn turns_to_buy(&self, firm: Firm) -> u64 {
        let (sites, market) = (self.open_to(firm), self.market(firm));
        if self.is_all_listed(firm) && !sites.is_empty() {
            return self.turns_to_afford(firm, self.totals.cheapest[firm.index()]);
        }
        let wait =
            |&site: &Site| self.turns_to_listing(firm, site).max(self.turns_to_afford(firm, market.outlay(site)));
        if sites.iter().any(|site| wait(site) == 0) { 0 } else { sites.iter().map(wait).min().unwrap_or(ENDLESS) }
    }

    /// How many turns the mover can pass and still have one to buy on.
    pub fn spare_turns(&self) -> u64 {
        self.turns_left(self.totals.mover).saturating_sub(1)
    }

    /// For how many turns a pass stands: until the mover can buy something that it cannot now.
    pub fn patience(&self) -> u64 {
        let firm = self.totals.mover;
        let (cash, market) = (self.totals.cash[firm.index()], self.market(firm));
        let next_up = self.open_to(firm).iter().map(|&site| market.outlay(site)).filter(|&outlay| outlay > cash).min();
        let saving = self.turns_to_afford(firm, next_up.unwrap_or(cash + cash / 8 + 1));
        saving.min(self.next_listing(firm).unwrap_or(ENDLESS)).min(self.spare_turns()).max(1)
    }

    /// The mover's turn: a purchase, or with no sites a pass that stands for [`Board::patience`].
    pub fn play(&mut self, bundle: &[Site]) {
        let firm = self.totals.mover;
        if bundle.is_empty() && self.totals.used == 0 {
            self.totals.waits[firm.index()] = self.patience();
            return;
        }
        self.buy(bundle);
        self.totals.deals[firm.index()] = self.totals.used;
        self.collect(firm, 1);
        self.totals.passes[firm.index()] = 0;
        self.totals.waits = [0; 2];
        self.totals.mover = firm.other();
    }

    /// The mover buys `bundle`, and may then buy more.
    pub fn buy(&mut self, bundle: &[Site]) {
        let firm = self.totals.mover;
        bundle.iter().for_each(|&site| self.acquire(firm, site.into()));
        for open in &mut self.open {
            open.retain(|&site| !self.sold[usize::from(site)]);
        }
        bundle.iter().for_each(|&site| self.sold[usize::from(site)] = false);
        self.drop_capped(firm);
        self.take_stock();
        self.totals.free -= bundle.len();
        self.totals.used += bundle.len();
    }

    /// How many more sites the mover may buy on this turn.
    pub fn deals_left(&self) -> usize {
        self.market(self.totals.mover).max_deals - self.totals.used
    }

    fn acquire(&mut self, firm: Firm, site: usize) {
        let (model, me, you) = (self.game.model(), firm.index(), firm.other().index());
        let is_denied = self.is_allowed(firm.other(), site);
        let (mine, yours, totals) = (&self.markets[me], &self.markets[you], &mut self.totals);
        self.sold[site] = true;
        totals.cash[me] -= mine.outlays[site];
        totals.gain[me] += mine.gains[site];
        totals.ceiling[you] -= if is_denied { yours.gains[site] } else { 0 };
        for &bonus in model.bonuses_of(site) {
            let progress = &mut self.bonuses[bonus][me];
            if progress.is_open() {
                progress.remove(mine, site);
                progress.missing -= 1;
                totals.gain[me] += if progress.is_open() { 0 } else { mine.bonus_gains[bonus] };
            }
            let progress = &mut self.bonuses[bonus][you];
            if is_denied && progress.is_open() {
                progress.remove(yours, site);
                if progress.left < progress.missing {
                    progress.missing = 0;
                    totals.ceiling[you] -= yours.bonus_gains[bonus];
                }
            }
        }
        if !self.is_plain {
            model.caps_of(site).iter().for_each(|&cap| self.rooms[me][cap] -= 1);
        }
    }

    /// Closes the sites of full caps to `firm`.
    fn drop_capped(&mut self, firm: Firm) {
        let (model, rooms) = (self.game.model(), &self.rooms[firm.index()]);
        if !self.is_plain && rooms.contains(&0) {
            self.open[firm.index()].retain(|&site| model.caps_of(site.into()).iter().all(|&cap| rooms[cap] > 0));
        }
    }

    /// Passes turns until a firm has something to decide. Says who won, if the game ends first.
    pub fn advance(&mut self) -> Option<(Firm, Ending)> {
        if let Some(end) = self.outcome() {
            return Some(end);
        }
        let totals = self.totals;
        // Turns of both firms until `firm` has passed `count` of its own and is to move again.
        let back = |firm: Firm, count: u64| count.saturating_mul(2).saturating_add((firm != totals.mover).into());
        let wakes = |firm: Firm| back(firm, self.turns_to_buy(firm).max(totals.waits[firm.index()]));
        if wakes(totals.mover) == 0 {
            return None;
        }
        let ends = Firm::BOTH.map(|firm| (firm, self.turns_left(firm)));
        let turns =
            ends.map(|(firm, count)| wakes(firm).min(back(firm, count - 1).saturating_add(1))).into_iter().min()?;
        if turns == ENDLESS {
            return Some((Firm::Rival, Ending::Stalemate));
        }
        for (firm, count) in [(totals.mover, turns.div_ceil(2)), (totals.mover.other(), turns / 2)] {
            self.collect(firm, count);
            self.totals.passes[firm.index()] = totals.passes[firm.index()].saturating_add(count);
            self.totals.waits[firm.index()] = totals.waits[firm.index()].saturating_sub(count);
        }
        self.totals.mover = if turns % 2 == 1 { totals.mover.other() } else { totals.mover };
        self.outcome()
    }

    fn outcome(&self) -> Option<(Firm, Ending)> {
        let Totals { gain, passes, taken, free, .. } = self.totals;
        self.endings().outcome(gain, passes, taken[0], free == 0).map(|end| (end.winner, end.ending))
    }

    /// Ends this many turns of `firm`.
    fn collect(&mut self, firm: Firm, turns: u64) {
        let income = (self.income(firm) as u64).saturating_mul(turns);
        let totals = &mut self.totals;
        let cash = &mut totals.cash[firm.index()];
        *cash = cash.saturating_add_unsigned(income).min(landgrab_game::MAX_UNITS);
        totals.used = 0;
        totals.turns = totals.turns.saturating_add(turns);
        totals.taken[firm.index()] = totals.taken[firm.index()].saturating_add(turns);
    }

    fn take_stock(&mut self) {
        let stock = |firm: Firm| {
            let outlays = self.open_to(firm).iter().map(|&site| self.market(firm).outlay(site));
            outlays.fold((0, i64::MAX), |(price, cheapest), outlay| (price + outlay, cheapest.min(outlay)))
        };
        let ours = stock(Firm::Us);
        let theirs = if self.is_plain { ours } else { stock(Firm::Rival) };
        (self.totals.price, self.totals.cheapest) = ([ours.0, theirs.0], [ours.1, theirs.1]);
    }
}
