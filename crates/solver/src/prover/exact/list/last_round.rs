//! The last round, with the rival to move, is the knapsack interdiction problem. It is solved by branch
//! and bound on the rival's bundle, with the game down the list as the bound for the sites not yet
//! decided. The method is from Weninger and Fukasawa, "A Fast Combinatorial Algorithm for the Bilevel
//! Knapsack Problem with Interdiction Constraints".

use std::ops::Add;

use landgrab_game::Firm;

use super::{ListWin, Meter};
use crate::amounts::common_step;
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, LOSER, WINNER};
use crate::prover::exact::market::Market;

/// The most steps in our cash, and the most sites.
const MOST_CASH: i64 = 1 << 15;
const MOST_SITES: usize = 512;

/// A gain. The narrow kind is several times faster.
trait Cell: Copy + Ord + Default + Add<Output = Self> + TryFrom<i64> + Into<i64> {}
impl Cell for i16 {}
impl Cell for i32 {}

/// A site that we can afford, in the common steps of our costs and of our gains.
#[derive(Clone, Copy)]
struct Item {
    site: usize,
    cost: usize,
    gain: i64,
    /// Its cost to the rival, if the rival may buy it.
    toll: Option<i64>,
}

/// A last round in which only money limits us, and only sites pay.
pub(crate) struct LastRound<const W: usize> {
    items: Vec<Item>,
    cash: usize,
    pool: i64,
    deals: u32,
    /// Our gain so far, and the step of what we add.
    gain: (i64, i64),
}

impl<const W: usize> Market<W> {
    /// `claim` as a last round, if it is our claim, of that kind, and small enough.
    pub fn last_round(&self, claim: &Claim<W>) -> Option<LastRound<W>> {
        let (Claim { sites, money }, terms) = (claim, self.terms.as_ref()?);
        if sites.winner != Firm::Us || money.turns != 1 || self.endings.horizon().is_none() {
            return None;
        }
        let open = self.affordable(claim);
        let is_simple = !self.endings.races(Firm::Rival)
            && self.endings.max_passes().is_none()
            && self.max_deals as usize >= open.len()
            && terms.capped(Firm::Us, sites.owned[WINNER], open).is_empty()
            && terms.capped(Firm::Rival, sites.owned[LOSER], sites.hideable).is_empty()
            && self.bonuses.iter().all(|bonus| !self.is_live(bonus, Firm::Us, sites.owned[WINNER], open));
        let step = common_step(open.iter().map(|site| self.cost(site)));
        let grain = common_step(open.iter().map(|site| self.gain(site)));
        let cash = money.cash.min(self.price(open)) / step;
        let item = |site: usize| Item {
            site,
            cost: (self.cost(site) / step) as usize,
            gain: self.gain(site) / grain,
            toll: sites.hideable.contains(site).then(|| self.tariff(Firm::Rival).cost(site)),
        };
        let items: Vec<_> = open.iter().map(item).collect();
        let fits = cash <= MOST_CASH
            && items.len() <= MOST_SITES
            && items.iter().map(|item| item.gain).sum::<i64>() <= i32::MAX.into();
        let gain = (money.gain[WINNER], grain);
        (is_simple && fits).then_some(LastRound {
            items,
            cash: cash as usize,
            pool: money.pool.max(0),
            deals: money.deals,
            gain,
        })
    }
}

impl<const W: usize> LastRound<W> {
    /// The value and the rival's best bundle, if a table of about `cells` and as much search find them.
    /// With the finest table the search may be longer.
    pub fn solve(&self, cells: u64, most_cells: u64, meter: &mut Meter) -> Option<ListWin<W>> {
        let last = meter.cells + 2 * cells;
        let (gain, bundle) = if self.items.iter().map(|item| item.gain).sum::<i64>() <= i16::MAX.into() {
            self.search::<i16>(cells.min(most_cells), last, meter)?
        } else {
            self.search::<i32>(cells.min(most_cells / 2), last, meter)?
        };
        Some(ListWin { gain: self.gain.0 + gain * self.gain.1, bundle, is_after: false, step: None })
    }

    fn search<T: Cell>(&self, cells: u64, last: u64, meter: &mut Meter) -> Option<(i64, Bits<W>)> {
        let table = Table::<T>::new(self, cells, meter)?;
        // For each depth, the most that each cash buys of the earlier sites that the rival has left.
        let mut knapsacks = vec![vec![T::default(); self.cash + 1]];
        let mut best = (i64::MAX, Bits::EMPTY);
        // A place, the rival's pool and bundle, a bound, and whether it has left us the site before.
        let mut stack = vec![(0usize, self.pool, Bits::<W>::EMPTY, 0, false)];
        let mut rows = vec![0; self.items.len() + 1];
        while let Some((place, pool, bundle, bound, is_left)) = stack.pop() {
            if bound >= best.0 {
                continue;
            }
            meter.count(4 * self.cash + 200).filter(|_| meter.cells <= last)?;
            // A row is overwritten only once the search has left the branch that made it.
            let row = if is_left { place } else { rows[place.saturating_sub(1)] };
            rows[place] = row;
            let Some(item) = self.items.get(place) else {
                best = (bound, bundle);
                continue;
            };
            knapsacks.resize(knapsacks.len().max(place + 2), Vec::new());
            let (earlier, later) = knapsacks.split_at_mut(place + 1);
            let (known, with) = (&earlier[row], &mut later[0]);
            with.clone_from(known);
            let gain = T::try_from(item.gain).ok()?;
            with[item.cost..].iter_mut().zip(known).for_each(|(cell, &rest)| *cell = (*cell).max(rest + gain));
            let left = (place + 1, pool, bundle, table.bound(place + 1, pool, with), true);
            let toll = item.toll.filter(|&toll| toll <= pool && bundle.len() < self.deals as usize);
            match toll.map(|toll| {
                (place + 1, pool - toll, bundle.with(item.site), table.bound(place + 1, pool - toll, known), false)
            }) {
                Some(taken) if taken.3 <= left.3 => stack.extend([left, taken]),
                Some(taken) => stack.extend([taken, left]),
                None => stack.push(left),
            }
        }
        Some(best)
    }
}

/// What we are sure of by going down the list from each place, by the rival's pool and our cash.
struct Table<T> {
    /// For each place: the least pool that the rival can have there, the most that it can use, and a row for each.
    layers: Vec<(usize, usize, Vec<T>)>,
    /// The steps of the pool and of the cash.
    steps: (i64, usize),
    width: usize,
}

impl<T: Cell> Table<T> {
    fn new<const W: usize>(round: &LastRound<W>, cells: u64, meter: &mut Meter) -> Option<Table<T>> {
        let tolls = || round.items.iter().filter_map(|item| item.toll);
        let common = common_step(tolls());
        let (all, room) = (tolls().sum::<i64>(), cells / (round.items.len() as u64 + 1));
        let spread = (round.pool.min(all - round.pool).max(0) / common) as u64 + 1;
        // A rival that can buy much leaves us more cash than sites, so the cash is the first to be rounded.
        let pool_step = common * spread.div_ceil((room / 16).max(1)) as i64;
        let rows = spread.div_ceil((pool_step / common) as u64);
        let cash_step = (round.cash as u64 + 1).div_ceil((room / rows).max(1)) as usize;
        let width = round.cash / cash_step + 1;
        let (mut earlier, mut later) = (all, 0);
        let mut layers = vec![(0, 0, vec![T::default(); width])];
        for item in round.items.iter().rev() {
            let toll = item.toll.map(|toll| (toll / pool_step) as usize);
            (earlier, later) = (earlier - item.toll.unwrap_or(0), later + toll.unwrap_or(0));
            let most = later.min((round.pool / pool_step) as usize);
            let least = most.min(((round.pool - earlier).max(0) / pool_step) as usize);
            let (cost, gain) = (item.cost.div_ceil(cash_step).min(width), T::try_from(item.gain).ok()?);
            meter.count((most - least + 1) * width)?;
            let mut layer = Vec::with_capacity((most - least + 1) * width);
            for pool in least..=most {
                let row = |pool: usize| Table::row(&layers[layers.len() - 1], pool, width);
                let (past, asked) = (row(pool), row(pool)[cost..].iter().zip(row(pool)));
                layer.extend_from_slice(&past[..cost]);
                match toll.and_then(|toll| pool.checked_sub(toll)) {
                    Some(rest) => layer.extend(
                        asked
                            .zip(&row(rest)[cost..])
                            .map(|((&skip, &bought), &gone)| skip.max(gone.min(bought + gain))),
                    ),
                    None => layer.extend(asked.map(|(&skip, &bought)| skip.max(bought + gain))),
                }
            }
            layers.push((least, most, layer));
        }
        layers.reverse();
        Some(Table { layers, steps: (pool_step, cash_step), width })
    }

    /// A larger pool is no better for us, so the row of one will do for any smaller.
    fn row((least, most, rows): &(usize, usize, Vec<T>), pool: usize, width: usize) -> &[T] {
        &rows[(pool.clamp(*least, *most) - least) * width..][..width]
    }

    /// What we are sure of if the earlier sites give `knapsack`, and the rest of the cash goes down the list.
    fn bound(&self, place: usize, pool: i64, knapsack: &[T]) -> i64 {
        let row = Table::row(&self.layers[place], (pool / self.steps.0) as usize, self.width).iter();
        let add = |(&earlier, &later): (&T, &T)| earlier + later;
        let best = match self.steps.1 {
            1 => knapsack.iter().rev().zip(row).map(add).fold(T::default(), T::max),
            step => knapsack.iter().rev().step_by(step).zip(row).map(add).fold(T::default(), T::max),
        };
        best.into()
    }
}
