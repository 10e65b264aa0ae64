//! A position that is cheap to copy and to play on.

use landgrab_game::{Ending, Endings, Firm, Game, Position};

/// A site's index. There are at most 4,096.
pub(super) type Site = u16;

/// What is left to buy of one bonus's set.
#[derive(Clone, Copy, Debug)]
pub(super) struct BonusState {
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
pub(super) struct Totals {
    pub mover: Firm,
    /// Capped at a sum that buys every site, so that it cannot overflow.
    pub cash: [i64; 2],
    pub gain: [i64; 2],
    /// Each firm's gain if it bought every free site.
    pub ceiling: [i64; 2],
    /// Passes in a row, and our turns in all.
    pub passes: [u64; 2],
    pub our_turns: u64,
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
    pub totals: Totals,
    /// By falling gain per cost.
    pub free: Vec<Site>,
    pub bonuses: Vec<BonusState>,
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
    let mut sites: Vec<_> = (0..game.costs().len() as Site).collect();
    sites.sort_by(|&a, &b| rate(game, b.into()).total_cmp(&rate(game, a.into())));
    sites
}

impl<'a> Board<'a> {
    /// A board with nothing on it yet.
    pub fn new(game: &'a Game) -> Board<'a> {
        let sold = vec![false; game.costs().len()];
        Board { game, totals: Totals::default(), free: Vec::new(), bonuses: Vec::new(), sold }
    }

    /// Sets up `position`. `order` is the result of [`by_rate`].
    pub fn set(&mut self, position: &Position, order: &[Site]) {
        let game = self.game;
        self.free.clear();
        self.free.extend(order.iter().filter(|&&site| position.free().contains(site.into())));
        let for_sale: i64 = self.free.iter().map(|&site| game.gains()[usize::from(site)]).sum();
        let mut ceiling = Firm::BOTH.map(|firm| position.gain(firm) + for_sale);
        self.bonuses.clear();
        for (bonus, &gain) in game.bonus_gains().iter().enumerate() {
            let mut state = BonusState { price: 0, gain: 0, missing: 0, open: [true; 2] };
            for &site in game.bonus_sites(bonus) {
                if position.free().contains(site) {
                    state.price += game.costs()[site];
                    state.gain += game.gains()[site];
                    state.missing += 1;
                } else {
                    state.open[usize::from(position.owned(Firm::Us).contains(site))] = false;
                }
            }
            state.open = state.open.map(|open| open && state.missing > 0);
            (0..2).filter(|&firm| state.open[firm]).for_each(|firm| ceiling[firm] += gain);
            self.bonuses.push(state);
        }
        self.totals = Totals {
            mover: position.mover(),
            cash: Firm::BOTH.map(|firm| position.cash(firm).min(landgrab_game::MAX_UNITS.into()) as i64),
            gain: Firm::BOTH.map(|firm| position.gain(firm)),
            ceiling,
            passes: Firm::BOTH.map(|firm| position.passes(firm)),
            our_turns: position.turns(Firm::Us),
            ..Totals::default()
        };
        self.take_stock();
    }

    pub fn copy_from(&mut self, other: &Board) {
        self.totals = other.totals;
        self.free.clone_from(&other.free);
        self.bonuses.clone_from(&other.bonuses);
    }

    pub fn cost(&self, site: Site) -> i64 {
        self.game.costs()[usize::from(site)]
    }

    pub fn income(&self, firm: Firm) -> i64 {
        self.game.model().income(firm, self.totals.gain[firm.index()])
    }

    pub fn endings(&self) -> &Endings {
        self.game.model().endings()
    }

    /// How many more turns in a row `firm` can pass before that ends the game.
    pub fn turns_left(&self, firm: Firm) -> u64 {
        let horizon = self.endings().turns_left(self.totals.our_turns).filter(|_| firm == Firm::Us);
        self.endings()
            .passes_to_forfeit(self.totals.passes[firm.index()])
            .unwrap_or(ENDLESS)
            .min(horizon.unwrap_or(ENDLESS))
    }

    /// Whether we have lost whatever is played.
    pub fn is_hopeless(&self) -> bool {
        self.totals.ceiling[0] < self.game.target() && self.endings().max_passes().is_none()
    }

    /// How many turns `firm` must pass to have `price`.
    pub fn turns_to_afford(&self, firm: Firm, price: i64) -> u64 {
        match (price - self.totals.cash[firm.index()], self.income(firm)) {
            (..=0, _) => 0,
            (_, 0) => ENDLESS,
            (short, income) => (short as u64).div_ceil(income as u64),
        }
    }

    /// How many turns the mover can pass and still have one to buy on.
    pub fn spare_turns(&self) -> u64 {
        self.turns_left(self.totals.mover).saturating_sub(1)
    }

    /// For how many turns a pass stands: until the mover can buy something that it cannot now.
    pub fn patience(&self) -> u64 {
        let cash = self.totals.cash[self.totals.mover.index()];
        let next_up = self.free.iter().map(|&site| self.cost(site)).filter(|&cost| cost > cash).min();
        let goal = next_up.unwrap_or(cash + cash / 8 + 1);
        self.turns_to_afford(self.totals.mover, goal).min(self.spare_turns()).max(1)
    }

    /// The mover's turn: a purchase, or with no sites a pass that stands for [`Board::patience`].
    pub fn play(&mut self, bundle: &[Site]) {
        if bundle.is_empty() {
            self.totals.waits[self.totals.mover.index()] = self.patience();
            return;
        }
        let (game, firm) = (self.game, self.totals.mover);
        let (me, you, totals) = (firm.index(), firm.other().index(), &mut self.totals);
        for site in bundle.iter().map(|&site| usize::from(site)) {
            let (cost, gain) = (game.costs()[site], game.gains()[site]);
            self.sold[site] = true;
            totals.cash[me] -= cost;
            totals.gain[me] += gain;
            totals.ceiling[you] -= gain;
            for &bonus in game.bonuses_of(site) {
                let state = &mut self.bonuses[bonus];
                state.price -= cost;
                state.gain -= gain;
                state.missing -= 1;
                if std::mem::take(&mut state.open[you]) {
                    totals.ceiling[you] -= game.bonus_gains()[bonus];
                }
                if state.missing == 0 && std::mem::take(&mut state.open[me]) {
                    totals.gain[me] += game.bonus_gains()[bonus];
                }
            }
        }
        self.free.retain(|&site| !std::mem::take(&mut self.sold[usize::from(site)]));
        self.take_stock();
        self.collect(firm, 1);
        self.totals.passes[me] = 0;
        self.totals.waits = [0; 2];
        self.totals.mover = firm.other();
    }

    /// Passes turns until a firm has something to decide. Says who won, if the game ends first.
    pub fn advance(&mut self) -> Option<(Firm, Ending)> {
        if let Some(end) = self.outcome() {
            return Some(end);
        }
        let totals = self.totals;
        // Turns of both firms until `firm` has passed `count` of its own and is to move again.
        let back = |firm: Firm, count: u64| count.saturating_mul(2).saturating_add((firm != totals.mover).into());
        let wakes =
            |firm: Firm| back(firm, self.turns_to_afford(firm, totals.cheapest).max(totals.waits[firm.index()]));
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
        let Totals { gain, passes, our_turns, .. } = self.totals;
        self.endings().outcome(gain, passes, our_turns, self.free.is_empty()).map(|end| (end.winner, end.ending))
    }

    /// Ends this many turns of `firm`.
    fn collect(&mut self, firm: Firm, turns: u64) {
        let income = (self.income(firm) as u64).saturating_mul(turns);
        let totals = &mut self.totals;
        let cash = &mut totals.cash[firm.index()];
        *cash = cash.saturating_add_unsigned(income).min(landgrab_game::MAX_UNITS);
        totals.turns = totals.turns.saturating_add(turns);
        if firm == Firm::Us {
            totals.our_turns = totals.our_turns.saturating_add(turns);
        }
    }

    fn take_stock(&mut self) {
        let costs = self.free.iter().map(|&site| self.cost(site));
        (self.totals.price, self.totals.cheapest) =
            costs.fold((0, i64::MAX), |(price, cheapest), cost| (price + cost, cheapest.min(cost)));
    }
}
