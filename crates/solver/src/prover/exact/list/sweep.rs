//! The winner buys every free site down a list, and waits at each until it can pay. Without deal terms, what it has spent
//! follows from its place and from what the loser has spent before that, so those two are all that a state has.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::{MOST_SHARE_SETS, MOST_SWEEP, Step, Sweep};
use multiversion::multiversion;
use num_integer::Integer;

use super::{ListWin, Meter, OVERHEAD, Start};
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, LOSER, WINNER};
use crate::prover::exact::gain_bound::{is_better, share};
use crate::prover::exact::market::Market;

/// A state takes about as long as this many cells of the other games, and a site in a knapsack as many.
const CELLS_PER_STATE: usize = 8;
/// Stands for a state that cannot arise. All the gains together do not bring it near one that can.
const NONE: i64 = 2 * MAX_UNITS + 2;

/// The states at one place, by the loser's toll from `first` on: the least gain of the winner's sites, and the least
/// worth of the loser's, negated.
#[derive(Clone, Default)]
struct Row {
    first: usize,
    states: Vec<[i64; 2]>,
}

impl Row {
    fn end(&self) -> usize {
        self.first + self.states.len()
    }

    /// Takes in `states` from toll `first` on, with `more` added to each.
    fn merge(&mut self, first: usize, states: &[[i64; 2]], more: [i64; 2]) {
        if states.is_empty() {
            return;
        } else if self.states.is_empty() {
            self.first = first;
        }
        self.states.splice(..0, std::iter::repeat_n([NONE; 2], self.first.saturating_sub(first)));
        self.first = self.first.min(first);
        self.states.resize(self.end().max(first + states.len()) - self.first, [NONE; 2]);
        lower(&mut self.states[first - self.first..], states, more);
    }

    /// Each toll that can arise, the highest first, with its gain and worth.
    fn iter(&self) -> impl Iterator<Item = (usize, i64, i64)> {
        let states = self.states.iter().zip(self.first..self.end()).rev();
        states.filter(|([gain, _], _)| *gain < NONE).map(|(&[gain, worth], toll)| (toll, gain, -worth))
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn lower(row: &mut [[i64; 2]], states: &[[i64; 2]], more: [i64; 2]) {
    for (known, state) in row.iter_mut().zip(states) {
        *known = [0, 1].map(|part| known[part].min(state[part] + more[part]));
    }
}

/// The states that can arise, with the loser's gain bounded by one set of shares.
struct Table {
    /// The states in which the winner waits, by place.
    rows: Vec<Row>,
    /// The loser's gain with what the shares leave of its bonuses, and the worth of the site at each place.
    granted: i64,
    worths: Vec<i64>,
    /// Each place with its cost and worth, the best for the loser first.
    by_rate: Vec<(usize, i64, i64)>,
}

impl Table {
    fn new<const W: usize>(market: &Market<W>, claim: &Claim<W>, sites: &[usize], shares: &[i64]) -> Option<Table> {
        let (worths, rests) = market.worths(claim, shares)?;
        let granted = claim.money.gain[LOSER] + rests.iter().sum::<i64>();
        let worths: Vec<_> = sites.iter().map(|&site| worths[site]).collect();
        worths.iter().try_fold(granted, |sum, &worth| sum.checked_add(worth).filter(|&sum| sum <= MAX_UNITS))?;
        let mut by_rate: Vec<_> =
            sites.iter().enumerate().map(|(place, &site)| (place, market.cost(site), worths[place])).collect();
        let beats = |a: &(usize, i64, i64), b: &(usize, i64, i64)| is_better((a.1, a.2), (b.1, b.2));
        by_rate.sort_by(|a, b| (a.1 > 0, beats(b, a)).cmp(&(b.1 > 0, beats(a, b))));
        let mut rows = vec![Row::default(); sites.len() + 1];
        rows[0].states.push([0; 2]);
        Some(Table { rows, granted, worths, by_rate })
    }

    /// The most gain of a loser that has spent `money` in all, if a toll is in this `step`.
    fn most_gain(&self, money: i64, step: i64) -> i64 {
        let mut most = 0;
        for (place, row) in self.rows.iter().enumerate() {
            let (mut rest, mut spent, mut bought) =
                (self.by_rate.iter().filter(|site| site.0 >= place).peekable(), 0, 0);
            for (toll, _, held) in row.iter() {
                let left = money - toll as i64 * step;
                while let Some((_, cost, worth)) = rest.next_if(|site| spent + site.1 <= left) {
                    (spent, bought) = (spent + cost, bought + worth);
                }
                if let Some(&&(_, cost, worth)) = rest.peek().filter(|site| held + bought + site.2 > most) {
                    most = most.max(held + bought + share(worth.into(), left - spent, cost) as i64);
                }
                most = most.max(held + bought);
            }
        }
        self.granted + most
    }

    /// The same, if it gets every site that the winner has not come to.
    fn most_for_good(&self) -> i64 {
        let (mut most, mut rest) = (0, 0);
        for (place, row) in self.rows.iter().enumerate().rev() {
            rest += self.worths.get(place).unwrap_or(&0);
            most = row.iter().fold(most, |most, (.., held)| most.max(held + rest));
        }
        self.granted + most
    }

    /// The winner's turn, once the firms have had `money`. Of the sites, only the `hideable` may be gone.
    fn advance<const W: usize>(
        &mut self,
        market: &Market<W>,
        sweep: &Sweep,
        money: [i64; 2],
        hideable: Bits<W>,
        meter: &mut Meter,
    ) {
        let (mut price, step) = (0, sweep.step);
        for (place, &site) in sweep.sites.iter().enumerate() {
            price += market.cost(site);
            // It asks for the site if the loser's toll shows that its own sites leave it enough.
            let least = Integer::div_ceil(&(price - money[WINNER]), &step).max(0) as usize;
            let ([.., row], [next, ..]) = self.rows.split_at_mut(place + 1) else { break };
            let from = least.clamp(row.first, row.end());
            let (asking, toll) = (&row.states[from - row.first..], from + (market.cost(site) / step) as usize);
            meter.cells += (CELLS_PER_STATE * (asking.len() + 8)) as u64;
            next.merge(from, asking, [market.gain(site), 0]);
            if hideable.contains(site) {
                let paid_for = ((money[LOSER] / step) as usize + 1).saturating_sub(toll).min(asking.len());
                next.merge(toll, &asking[..paid_for], [0, -self.worths[place]]);
            }
            row.states.truncate(from - row.first);
            row.states.shrink_to_fit();
        }
    }
}

impl<const W: usize> Market<W> {
    /// The most gain that we reach by `sweep`, or if the rival is the winner, the most that it leaves us. `None` if the
    /// game does not apply, or was stopped.
    pub fn sweep(&self, start: &Start<W>, sweep: &Sweep, meter: &mut Meter) -> Option<ListWin<W>> {
        let (claim, sites, step) = (start.claim(), &sweep.sites, sweep.step);
        let (total, is_rival) = (self.price(claim.sites.open), claim.sites.winner == Firm::Rival);
        let is_whole = sites.len() == claim.sites.open.len() && claim.sites.open == sites.iter().copied().collect();
        (self.terms.is_none() && is_whole && step > 0).then_some(())?;
        let bonuses = self.live_bonuses(claim, LOSER);
        let sets = sweep.sets_of_shares(bonuses.iter().map(|(bonus, _)| (bonus.sites & claim.sites.open).len()).sum());
        let pairs = ((total / step + 1) as u64).saturating_mul((sets.len() * sites.len()) as u64);
        (sets.len() <= MOST_SHARE_SETS && pairs <= MOST_SWEEP.1).then_some(())?;
        meter.count(OVERHEAD * sites.len() / 4)?;
        // Each set of shares bounds the loser's gain, so the least of their bounds does.
        let mut tables: Vec<_> =
            sets.iter().map(|shares| Table::new(self, claim, sites, shares)).collect::<Option<_>>()?;

        // All the money that each firm has had.
        let mut money = [claim.money.cash, claim.money.pool.clamp(0, total)];
        let (mut secured, mut ceiling) = (claim.money.gain[WINNER], None);
        for turn in (0..=MOST_SWEEP.0).take_while(|&turn| self.may_pass(claim, turn)) {
            let rows = &tables.first()?.rows;
            let waiting = rows.iter().filter(|row| !row.states.is_empty()).count();
            meter.count(CELLS_PER_STATE * tables.len() * waiting * sites.len() / 2)?;
            let bound = tables.iter().map(|table| table.most_gain(money[LOSER], step)).min()?;
            let is_over = rows[..sites.len()].iter().all(|row| row.iter().next().is_none())
                || self.endings.horizon().is_some() && turn == claim.money.turns;
            let for_good = tables.iter().filter(|_| self.endings.max_passes().is_none()).map(Table::most_for_good);
            ceiling = if is_over { Some(bound) } else { for_good.min() };
            if is_over || !is_rival && bound >= self.endings.target(Firm::Rival) {
                break;
            }
            let hideable = if turn == 0 { claim.sites.hideable } else { claim.sites.open };
            tables.iter_mut().for_each(|table| table.advance(self, sweep, money, hideable, meter));
            secured =
                claim.money.gain[WINNER] + tables[0].rows.iter().flat_map(Row::iter).map(|(_, gain, _)| gain).min()?;
            let incomes = [self.income_at(claim.firm(WINNER), secured), self.income_at(claim.firm(LOSER), bound)];
            money = [(money[WINNER] + incomes[WINNER]).min(MAX_UNITS), (money[LOSER] + incomes[LOSER]).min(total)];
        }
        let gain = if is_rival { ceiling? } else { Some(secured).filter(|&gain| gain > claim.money.gain[WINNER])? };
        let mut cash = claim.money.cash;
        let first = sites.iter().copied().take_while(|&site| {
            cash -= self.cost(site);
            cash >= 0
        });
        Some(start.won(gain, first.collect(), Step::Sweep(sweep.clone())))
    }
}
