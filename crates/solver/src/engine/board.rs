//! A position that is cheap to copy and to play on.

use landgrab_game::{Ending, Firm, Game, Goal, Position};

/// A site's index. There are at most 4,096.
pub(super) type Site = u16;

/// What is left to buy of one bonus's set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    /// The cost of its free sites.
    pub price: i64,
    /// Their gain, without the bonus.
    pub gain: i64,
    /// How many they are.
    pub missing: u16,
    /// Whether each firm can still complete it.
    pub open: [bool; 2],
}

/// Everything about a position but who owns what.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Books {
    pub mover: Firm,
    /// Capped at a sum that buys every site, so that it cannot overflow.
    pub cash: [i64; 2],
    pub gain: [i64; 2],
    /// Each firm's gain if it bought every free site.
    pub ceiling: [i64; 2],
    /// How many more turns in a row each firm may pass, plus one: at zero it has lost.
    pub lives: [u64; 2],
    /// How many more turns we have.
    pub horizon: u64,
    /// How many turns each firm has decided to pass.
    pub waits: [u64; 2],
    /// Turns of both firms since the position that the board was set to.
    pub turns: u64,
    /// The cost of all free sites.
    pub price: i64,
    pub cheapest: i64,
}

/// Stands for no limit. Counts of turns that play can reach leave it above zero.
const ENDLESS: u64 = u64::MAX;

#[derive(Debug)]
pub(super) struct Board<'a> {
    pub game: &'a Game,
    pub books: Books,
    /// By falling gain per cost.
    pub free: Vec<Site>,
    pub claims: Vec<Claim>,
    /// Marks the sites of a bundle while they are taken out of `free`.
    sold: Vec<bool>,
}

/// Gain per cost. A site that costs nothing comes before all others.
pub(super) fn rate(game: &Game, site: usize) -> f32 {
    match game.costs()[site] {
        0 => f32::INFINITY,
        cost => game.gains()[site] as f32 / cost as f32,
    }
}

/// All sites, by falling gain per cost.
pub(super) fn by_rate(game: &Game) -> Vec<Site> {
    let mut sites: Vec<Site> = (0..game.costs().len() as Site).collect();
    sites.sort_by(|&a, &b| rate(game, b.into()).total_cmp(&rate(game, a.into())));
    sites
}

impl<'a> Board<'a> {
    /// A board with nothing on it yet.
    pub fn new(game: &'a Game) -> Board<'a> {
        let sold: Vec<bool> = vec![false; game.costs().len()];
        Board { game, books: Books::default(), free: Vec::new(), claims: Vec::new(), sold }
    }

    /// Sets up `position`. `order` is the result of [`by_rate`].
    pub fn set(&mut self, position: &Position, order: &[Site]) {
        let (game, rules) = (self.game, self.game.scenario());
        self.free.clear();
        self.free.extend(order.iter().filter(|&&site| position.free().contains(site.into())));
        let for_sale: i64 = self.free.iter().map(|&site| game.gains()[usize::from(site)]).sum();
        let mut ceiling: [i64; 2] = Firm::BOTH.map(|firm| position.gain(firm) + for_sale);
        self.claims.clear();
        for (bonus, &gain) in game.bonus_gains().iter().enumerate() {
            let mut claim: Claim = Claim { price: 0, gain: 0, missing: 0, open: [true; 2] };
            for &site in game.bonus_sites(bonus) {
                if position.free().contains(site) {
                    claim.price += game.costs()[site];
                    claim.gain += game.gains()[site];
                    claim.missing += 1;
                } else {
                    claim.open[usize::from(position.owned(Firm::Us).contains(site))] = false;
                }
            }
            claim.open = claim.open.map(|open| open && claim.missing > 0);
            (0..2).filter(|&firm| claim.open[firm]).for_each(|firm| ceiling[firm] += gain);
            self.claims.push(claim);
        }
        let lives = |firm: Firm, most: u64| most.saturating_add(1).saturating_sub(position.passes(firm));
        self.books = Books {
            mover: position.mover(),
            cash: Firm::BOTH.map(|firm| position.cash(firm).min(landgrab_game::MAX_UNITS.into()) as i64),
            gain: Firm::BOTH.map(|firm| position.gain(firm)),
            ceiling,
            lives: Firm::BOTH.map(|firm| rules.max_passes.map_or(ENDLESS, |most| lives(firm, most))),
            horizon: rules.horizon.map_or(ENDLESS, |turns| turns.saturating_sub(position.turns(Firm::Us))),
            ..Books::default()
        };
        self.take_stock();
    }

    pub fn copy_from(&mut self, other: &Board) {
        self.books = other.books;
        self.free.clone_from(&other.free);
        self.claims.clone_from(&other.claims);
    }

    pub fn cost(&self, site: Site) -> i64 {
        self.game.costs()[usize::from(site)]
    }

    pub fn income(&self, firm: Firm) -> i64 {
        self.books.gain[firm.index()] + self.game.funding(firm)
    }

    /// Whether `firm` wins by reaching the target.
    pub fn races(&self, firm: Firm) -> bool {
        firm == Firm::Us || self.game.scenario().goal == Goal::Race
    }

    /// Whether we have lost whatever is played.
    pub fn is_hopeless(&self) -> bool {
        self.books.ceiling[0] < self.game.target() && self.game.scenario().max_passes.is_none()
    }

    /// How many turns `firm` must pass to have `price`.
    pub fn turns_to_afford(&self, firm: Firm, price: i64) -> u64 {
        match (price - self.books.cash[firm.index()], self.income(firm)) {
            (..=0, _) => 0,
            (_, 0) => ENDLESS,
            (short, income) => (short as u64).div_ceil(income as u64),
        }
    }

    /// How many turns the mover can pass and still have one to buy on.
    pub fn spare_turns(&self) -> u64 {
        let books: &Books = &self.books;
        let turns: u64 = if books.mover == Firm::Us { books.horizon } else { ENDLESS };
        turns.min(books.lives[books.mover.index()]).saturating_sub(1)
    }

    /// For how many turns a pass stands: until the mover can buy something that it cannot now.
    pub fn patience(&self) -> u64 {
        let cash: i64 = self.books.cash[self.books.mover.index()];
        let dearer: Option<i64> = self.free.iter().map(|&site| self.cost(site)).filter(|&cost| cost > cash).min();
        let goal: i64 = dearer.unwrap_or(cash + cash / 8 + 1);
        self.turns_to_afford(self.books.mover, goal).min(self.spare_turns()).max(1)
    }

    /// The mover's turn: a purchase, or with no sites a pass that stands for [`Board::patience`].
    pub fn play(&mut self, bundle: &[Site]) {
        if bundle.is_empty() {
            self.books.waits[self.books.mover.index()] = self.patience();
            return;
        }
        let (game, firm) = (self.game, self.books.mover);
        let (me, you, books) = (firm.index(), firm.other().index(), &mut self.books);
        for site in bundle.iter().map(|&site| usize::from(site)) {
            let (cost, gain) = (game.costs()[site], game.gains()[site]);
            self.sold[site] = true;
            books.cash[me] -= cost;
            books.gain[me] += gain;
            books.ceiling[you] -= gain;
            for &bonus in game.bonuses_of(site) {
                let claim: &mut Claim = &mut self.claims[bonus];
                claim.price -= cost;
                claim.gain -= gain;
                claim.missing -= 1;
                if std::mem::take(&mut claim.open[you]) {
                    books.ceiling[you] -= game.bonus_gains()[bonus];
                }
                if claim.missing == 0 && std::mem::take(&mut claim.open[me]) {
                    books.gain[me] += game.bonus_gains()[bonus];
                }
            }
        }
        self.free.retain(|&site| !std::mem::take(&mut self.sold[usize::from(site)]));
        self.take_stock();
        self.collect(firm, 1);
        self.books.lives[me] = game.scenario().max_passes.map_or(ENDLESS, |most| most.saturating_add(1));
        self.books.waits = [0; 2];
        self.books.mover = firm.other();
    }

    /// Passes turns until a firm has something to decide. Says who won, if the game ends first.
    pub fn advance(&mut self) -> Option<(Firm, Ending)> {
        if let Some(end) = self.outcome() {
            return Some(end);
        }
        let books: Books = self.books;
        // Turns of both firms until `firm` has passed `count` of its own and is to move again.
        let back = |firm: Firm, count: u64| count.saturating_mul(2).saturating_add((firm != books.mover).into());
        let wakes = |firm: Firm| back(firm, self.turns_to_afford(firm, books.cheapest).max(books.waits[firm.index()]));
        if wakes(books.mover) == 0 {
            return None;
        }
        let ends = [(Firm::Us, books.lives[0].min(books.horizon)), (Firm::Rival, books.lives[1])];
        let turns: u64 =
            ends.map(|(firm, count)| wakes(firm).min(back(firm, count - 1).saturating_add(1))).into_iter().min()?;
        if turns == ENDLESS {
            return Some((Firm::Rival, Ending::Stalemate));
        }
        for (firm, count) in [(books.mover, turns.div_ceil(2)), (books.mover.other(), turns / 2)] {
            self.collect(firm, count);
            self.books.lives[firm.index()] -= count;
            self.books.waits[firm.index()] = books.waits[firm.index()].saturating_sub(count);
        }
        self.books.mover = if turns % 2 == 1 { books.mover.other() } else { books.mover };
        self.outcome()
    }

    fn outcome(&self) -> Option<(Firm, Ending)> {
        let books: &Books = &self.books;
        let arrived = |&firm: &Firm| books.gain[firm.index()] >= self.game.target() && self.races(firm);
        if let Some(winner) = Firm::BOTH.into_iter().find(arrived) {
            Some((winner, Ending::Target))
        } else if let Some(loser) = Firm::BOTH.into_iter().find(|firm| books.lives[firm.index()] == 0) {
            Some((loser.other(), Ending::Passes))
        } else if self.free.is_empty() {
            Some((Firm::Rival, Ending::SoldOut))
        } else {
            (books.horizon == 0).then_some((Firm::Rival, Ending::Horizon))
        }
    }

    /// Ends this many turns of `firm`.
    fn collect(&mut self, firm: Firm, turns: u64) {
        let income: u64 = (self.income(firm) as u64).saturating_mul(turns);
        let books: &mut Books = &mut self.books;
        let cash: &mut i64 = &mut books.cash[firm.index()];
        *cash = cash.saturating_add_unsigned(income).min(landgrab_game::MAX_UNITS);
        books.turns = books.turns.saturating_add(turns);
        if firm == Firm::Us {
            books.horizon -= turns;
        }
    }

    fn take_stock(&mut self) {
        let costs = self.free.iter().map(|&site| self.cost(site));
        (self.books.price, self.books.cheapest) =
            costs.fold((0, i64::MAX), |(price, cheapest), cost| (price + cost, cheapest.min(cost)));
    }
}
