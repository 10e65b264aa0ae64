//! The winner buys every free site down a list, and waits at each until it can pay. Without deal terms, what it has spent
//! follows from its place and from what the loser has spent before that, so those two are all that a state has.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::{MOST_SWEEP, Step, Sweep};
use multiversion::multiversion;
use num_integer::Integer;

use super::{ListWin, Meter, OVERHEAD, Start};
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{LOSER, WINNER};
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

impl<const W: usize> Market<W> {
    /// The most gain that we reach by `sweep`, or if the rival is the winner, the most that it leaves us. `None` if the
    /// game does not apply, or was stopped.
    pub fn sweep(&self, start: &Start<W>, sweep: &Sweep, meter: &mut Meter) -> Option<ListWin<W>> {
        let (claim, sites, step) = (start.claim(), &sweep.sites, sweep.step);
        let (total, is_rival) = (self.price(claim.sites.open), claim.sites.winner == Firm::Rival);
        let is_whole = sites.len() == claim.sites.open.len() && claim.sites.open == sites.iter().copied().collect();
        (self.terms.is_none() && is_whole && step > 0).then_some(())?;
        let (worths, rests) = self.worths(claim, &sweep.shares)?;
        let granted = claim.money.gain[LOSER] + rests.iter().sum::<i64>();
        let fits =
            sites.iter().try_fold(granted, |sum, &site| sum.checked_add(worths[site]).filter(|&sum| sum <= MAX_UNITS));
        fits.filter(|_| ((total / step + 1) as u64).saturating_mul(sites.len() as u64) <= MOST_SWEEP.1)?;
        meter.count(OVERHEAD * sites.len() / 4)?;
        let mut by_rate: Vec<_> =
            sites.iter().enumerate().map(|(place, &site)| (place, self.cost(site), worths[site])).collect();
        let beats = |a: &(usize, i64, i64), b: &(usize, i64, i64)| is_better((a.1, a.2), (b.1, b.2));
        by_rate.sort_by(|a, b| (a.1 > 0, beats(b, a)).cmp(&(b.1 > 0, beats(a, b))));
        // The most gain of a loser that has spent `money` in all, if the winner is in one of these states.
        let most_gain = |rows: &[Row], money: i64| {
            let mut most = 0;
            for (place, row) in rows.iter().enumerate() {
                let (mut rest, mut spent, mut bought) =
                    (by_rate.iter().filter(|site| site.0 >= place).peekable(), 0, 0);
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
            granted + most
        };
        let for_good = |rows: &[Row]| {
            let (mut most, mut rest) = (0, 0);
            for (place, row) in rows.iter().enumerate().rev() {
                rest += sites.get(place).map_or(0, |&site| worths[site]);
                most = row.iter().fold(most, |most, (.., held)| most.max(held + rest));
            }
            granted + most
        };

        // The states in which the winner waits, by place, and all the money that each firm has had.
        let mut rows = vec![Row::default(); sites.len() + 1];
        rows[0].states.push([0; 2]);
        let (mut money, mut first) = ([claim.money.cash, claim.money.pool.clamp(0, total)], Bits::EMPTY);
        let (mut secured, mut ceiling) = (claim.money.gain[WINNER], None);
        for turn in (0..=MOST_SWEEP.0).take_while(|&turn| self.may_pass(claim, turn)) {
            let waiting = rows.iter().filter(|row| !row.states.is_empty()).count();
            meter.count(CELLS_PER_STATE * waiting * sites.len() / 2)?;
            let bound = most_gain(&rows, money[LOSER]);
            let is_over = rows[..sites.len()].iter().all(|row| row.iter().next().is_none())
                || self.endings.horizon().is_some() && turn == claim.money.turns;
            ceiling = if is_over { Some(bound) } else { self.endings.max_passes().is_none().then(|| for_good(&rows)) };
            if is_over || !is_rival && bound >= self.endings.target(Firm::Rival) {
                break;
            }
            let mut price = 0;
            for (place, &site) in sites.iter().enumerate() {
                price += self.cost(site);
                // It asks for the site if the loser's toll shows that its own sites leave it enough.
                let least = Integer::div_ceil(&(price - money[WINNER]), &step).max(0) as usize;
                let ([.., row], [next, ..]) = rows.split_at_mut(place + 1) else { break };
                let from = least.clamp(row.first, row.end());
                let (asking, toll) = (&row.states[from - row.first..], from + (self.cost(site) / step) as usize);
                first = if turn == 0 && least == 0 { first.with(site) } else { first };
                meter.cells += (CELLS_PER_STATE * (asking.len() + 8)) as u64;
                next.merge(from, asking, [self.gain(site), 0]);
                if turn > 0 || claim.sites.hideable.contains(site) {
                    let paid_for = ((money[LOSER] / step) as usize + 1).saturating_sub(toll).min(asking.len());
                    next.merge(toll, &asking[..paid_for], [0, -worths[site]]);
                }
                row.states.truncate(from - row.first);
                row.states.shrink_to_fit();
            }
            secured = claim.money.gain[WINNER] + rows.iter().flat_map(Row::iter).map(|(_, gain, _)| gain).min()?;
            let incomes = [self.income_at(claim.firm(WINNER), secured), self.income_at(claim.firm(LOSER), bound)];
            money = [(money[WINNER] + incomes[WINNER]).min(MAX_UNITS), (money[LOSER] + incomes[LOSER]).min(total)];
        }
        let gain = if is_rival { ceiling? } else { Some(secured).filter(|&gain| gain > claim.money.gain[WINNER])? };
        Some(start.won(gain, first, Step::Sweep(sweep.clone())))
    }
}
