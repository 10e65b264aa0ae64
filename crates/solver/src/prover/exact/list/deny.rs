//! The rival goes down a list to keep us short. We may have any site, but pay prices for money, deals and room in caps.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::{List, MOST_LIST_TURNS, Prices, Step};
use multiversion::multiversion;
use num_integer::Integer;

use super::pricing::{Pricing, Stakes};
use super::reach::lower;
use super::states::{Ask, CELLS_PER_ASK, States};
use super::{ListWin, MOST_GRAINS, Meter, OVERHEAD, Start, steps};
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, LOSER, WINNER};
use crate::prover::exact::market::Market;

/// Starting on a row takes about as long as this many cells.
const CELLS_PER_ROW: usize = 96;

/// A game in which the rival goes down a list.
pub(crate) struct Deny {
    pub list: List,
    pub prices: Prices,
    /// For each of its turns, how many of the incomes are told apart. Fewer than the checker's only save work.
    pub incomes: Vec<usize>,
    /// Whether its amounts are rounded to the nearest step. That compares plans fairly on a coarse grid, and proves nothing.
    pub is_guess: bool,
    /// Whether to find both firms' best play, which the rival's bundle needs too. Every table is then kept.
    pub traces: bool,
}

/// The most gain that we can have.
pub(crate) struct Denial<const W: usize> {
    pub gain: i64,
    /// Unless it is a guess.
    pub win: Option<ListWin<W>>,
    /// Each site that we get, its gain with its bonuses or its shares of them, and the turn on which we buy it.
    pub bought: Vec<(usize, i64, usize)>,
    /// The sites that the rival gets.
    pub sold: Bits<W>,
}

/// The rival's turn, added income, deals left and cash.
#[derive(Clone, Copy)]
struct Cell {
    turn: usize,
    added: usize,
    left: usize,
    cash: usize,
}

/// A state's question in the steps and grains of the tables.
struct Question {
    ask: Ask,
    stakes: Stakes,
    /// The rival's cost, and the income that the site adds.
    cost: usize,
    more: usize,
    sold: i16,
    /// For each turn on which it may be asked, what it adds if we have the site.
    gone: Vec<Option<i16>>,
    /// The state after a skip, and what that adds.
    skipped: (usize, i16),
}

/// For each state, the most that the sites from there on can add, in each cell.
struct Tables {
    tables: Vec<Vec<i16>>,
    /// For each turn, where its cells start, and how many incomes it tells apart.
    turns: Vec<(usize, usize)>,
    /// The steps of cash that the rival earns, by added income.
    incomes: Vec<usize>,
    /// The counts of deals, and what a purchase takes off.
    counts: usize,
    deal: usize,
    cells: usize,
}

impl Tables {
    #[inline]
    fn row(&self, turn: usize, added: usize, left: usize) -> usize {
        let (start, incomes) = self.turns[turn];
        start + (added.min(incomes - 1) * self.counts + left) * self.cells
    }

    fn at(&self, state: usize, Cell { turn, added, left, cash }: Cell) -> i16 {
        self.tables[state][self.row(turn, added, left) + cash]
    }

    fn fill(&self, question: &Question, least: &mut Vec<i16>) {
        let (&Tables { counts, deal, cells, .. }, &Question { cost, more, sold, .. }) = (self, question);
        let (got, missed) = (&self.tables[question.ask.got], &self.tables[question.ask.missed]);
        skip(least, &self.tables[question.skipped.0], question.skipped.1);
        for (turn, gone) in question.gone.iter().enumerate().rev() {
            for added in 0..self.turns[turn].1 {
                for (left, &gone) in (deal..counts).zip(gone.iter().cycle()) {
                    let (here, bought) = (self.row(turn, added, left), self.row(turn, added + more, left - deal));
                    ask(&mut least[here + cost..here + cells], (&missed[bought..], sold), (&got[here + cost..], gone));
                }
                if turn + 1 < self.turns.len() {
                    let (now, later) = least.split_at_mut(self.row(turn + 1, added, counts - 1));
                    let next = &later[self.incomes[added].min(cells - 1)..cells];
                    for row in now[self.row(turn, added, 0)..][..counts * cells].chunks_exact_mut(cells) {
                        let (low, high) = row.split_at_mut(next.len());
                        lower(low, next);
                        high.iter_mut().for_each(|cell| *cell = next[next.len() - 1].min(*cell));
                    }
                }
            }
        }
    }

    /// Follows both firms' best play from `at`, and gives what the rival buys on its first turn.
    fn trace<const W: usize>(
        &self,
        questions: &[Question],
        worths: &[i64],
        mut at: Cell,
        denial: &mut Denial<W>,
    ) -> Bits<W> {
        let (mut bundle, mut settled, mut state) = (Bits::EMPTY, Bits::<W>::EMPTY, 0);
        while let Some(&Question {
            ask: Ask { site, got, missed, earned, .. },
            ref stakes,
            cost,
            more,
            sold,
            ref gone,
            skipped,
        }) = questions.get(state)
        {
            let gone = gone.get(at.turn).copied().flatten().filter(|_| at.left >= self.deal && at.cash >= cost);
            let asked = gone.map(|gone| {
                let added = (at.added + more).min(self.turns[at.turn].1 - 1);
                let after = Cell { added, left: at.left - self.deal, cash: at.cash - cost, ..at };
                (after, self.at(missed, after).saturating_add(sold), self.at(got, at).saturating_add(gone))
            });
            let (best, is_new) = (self.at(state, at), !settled.contains(site));
            let ours = match asked.filter(|&(_, sold, gone)| sold.max(gone) == best) {
                _ if self.at(skipped.0, at).saturating_add(skipped.1) == best => {
                    state = skipped.0;
                    stakes.gone[stakes.gone.len() - 1]
                        .filter(|&(value, _)| !stakes.comes_again && Some(value) == stakes.skipped)
                }
                Some((after, sold, _)) if sold == best => {
                    bundle = if at.turn == 0 { bundle.with(site) } else { bundle };
                    (state, at, settled) = (missed, after, settled.with(site));
                    denial.sold = if is_new { denial.sold.with(site) } else { denial.sold };
                    None
                }
                Some(_) => {
                    (state, settled) = (got, settled.with(site));
                    stakes.gone[at.turn]
                }
                None => {
                    let cash = (at.cash + self.incomes[at.added]).min(self.cells - 1);
                    at = Cell { turn: at.turn + 1, left: self.counts - 1, cash, ..at };
                    None
                }
            };
            denial.bought.extend(ours.filter(|_| is_new).map(|(_, turn)| (site, worths[site] + earned, turn)));
        }
        bundle
    }
}

impl<const W: usize> Market<W> {
    /// The most gain that we can have at the horizon, if the rival is the winner of `claim`. `None` if the game does not apply, or was
    /// stopped.
    pub fn deny(&self, claim: &Claim<W>, game: &Deny, meter: &mut Meter) -> Option<Denial<W>> {
        let (Deny { list, prices, .. }, Claim { sites, money }) = (game, claim);
        let (turns, has_horizon) = (money.turns as usize, self.endings.horizon().is_some());
        let is_in_time = has_horizon && money.turns <= MOST_LIST_TURNS && self.may_pass(claim, money.turns);
        let (incomes, income_step) = (prices.income_cells as usize, prices.income_step.unwrap_or(list.step));
        (sites.winner == Firm::Rival && is_in_time && prices.turns.len() == turns + 1 && income_step > 0)
            .then_some(())?;
        let (pricing, tariff) = (Pricing::new(self, claim, list, prices)?, self.tariff(Firm::Rival));
        let ((counts, deal), cells) = (self.deal_counts(claim, list.sites.len()), list.cash_cells as usize);
        let states = States::new(self, claim, LOSER, list, &pricing.rests)
            .filter(|it| it.allow([turns.max(1), incomes, counts, cells]))?;
        meter.count(OVERHEAD * self.ranking.len() + CELLS_PER_ASK * (turns + 1) * states.asks())?;

        // What sites are worth is counted in grains, rounded up.
        let stakes: Vec<_> = states.0.iter().map(|state| pricing.stakes(state.place, &state.asks[0])).collect();
        let mut most = vec![0; list.sites.len()];
        for (state, stakes) in states.0.iter().zip(&stakes) {
            most[state.place] = stakes.skipped.unwrap_or(0).max(most[state.place]);
        }
        let grain = most.iter().sum::<i128>() / i128::from(MOST_GRAINS - list.sites.len() as i64 / 2) + 1;
        let in_grains = |value: i128| Integer::div_ceil(&value, &grain).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let (fitting, nearest) =
            (self.fitting(claim, &list.sites), |step: i64| if game.is_guess { step / 2 } else { 0 });
        let offered: Vec<_> = (0..turns as u64).map(|turn| self.offered(claim, WINNER, turn) & fitting).collect();
        let question = |(&ask, stakes): (&Ask, Stakes)| {
            let cost = steps(list, tariff.cost(ask.site) + list.step - 1 - nearest(list.step));
            let more =
                (tariff.income_on(tariff.gain(ask.site)) - tariff.income_on(0) + nearest(income_step)) / income_step;
            let may_ask = |turn: usize| turn >= stakes.release && offered[turn].contains(ask.site) && cost < cells;
            let gone =
                |turn: usize| may_ask(turn).then(|| stakes.gone[turn].map_or(i16::MIN, |(value, _)| in_grains(value)));
            let (gone, sold) = ((0..turns).map(gone).collect(), in_grains(stakes.sold));
            let skipped = stakes.skipped.map_or((ask.missed, 0), |value| (ask.got, in_grains(value)));
            Question { ask, stakes, cost, more: more.min(incomes as i64) as usize, sold, gone, skipped }
        };
        let questions: Vec<_> = states.0.iter().map(|state| &state.asks[0]).zip(stakes).map(question).collect();

        let income = |added: i64| self.income(claim, WINNER).saturating_add(income_step.saturating_mul(added));
        let earned =
            (0..incomes as i64).map(|added| steps(list, income(added).saturating_add(nearest(list.step)))).collect();
        let mut tables = Tables {
            tables: vec![Vec::new(); questions.len()],
            turns: Vec::new(),
            incomes: earned,
            counts,
            deal,
            cells,
        };
        let (mut size, mut spare) = (0, Vec::new());
        for turn in 0..turns.max(1) {
            tables.turns.push((size, game.incomes.get(turn).map_or(1, |&told| told.clamp(1, incomes))));
            size += tables.turns[turn].1 * counts * cells;
        }
        tables.tables.push(vec![0; size]);
        for (index, (state, question)) in states.0.iter().zip(&questions).enumerate().rev() {
            meter.count(3 * size + CELLS_PER_ROW * size / cells)?;
            let mut least = spare.pop().unwrap_or_default();
            tables.fill(question, &mut least);
            tables.tables[index] = least;
            spare.extend(
                state
                    .last_to_need
                    .iter()
                    .filter(|_| !game.traces)
                    .map(|&later| std::mem::take(&mut tables.tables[later])),
            );
        }

        let start = Cell { turn: 0, added: 0, left: counts - 1, cash: steps(list, money.cash).min(cells - 1) };
        let mut bound = pricing.granted + i128::from(tables.at(0, start)) * grain;
        let mut denial = Denial { gain: 0, win: None, bought: Vec::new(), sold: Bits::EMPTY };
        for site in (sites.open - list.sites.iter().copied().collect()).iter() {
            if let Some((value @ 1.., turn)) = pricing.values(site, 0, true)[turns] {
                bound += value;
                denial.bought.push((site, pricing.worths[site], turn));
            }
        }
        let bundle =
            if game.traces { tables.trace(&questions, &pricing.worths, start, &mut denial) } else { Bits::EMPTY };
        denial.gain = bound.clamp(money.gain[LOSER].into(), MAX_UNITS.into()) as i64;
        denial.win = (!game.is_guess)
            .then(|| Start::at(claim).won(denial.gain, bundle, Step::Deny(list.clone(), prices.clone())));
        Some(denial)
    }
}

/// The table if the rival skips a site, which adds `value` to the `rest`.
#[multiversion(targets("x86_64+avx2"))]
fn skip(table: &mut Vec<i16>, rest: &[i16], value: i16) {
    table.resize(rest.len(), 0);
    table.iter_mut().zip(rest).for_each(|(cell, rest)| *cell = rest.saturating_add(value));
}

/// Lets a row ask for a site. We choose whether the rival buys it or finds it gone, each a row and what is added to that.
#[multiversion(targets("x86_64+avx2"))]
fn ask(row: &mut [i16], (bought, sold): (&[i16], i16), (got, gone): (&[i16], i16)) {
    for (cell, (bought, got)) in row.iter_mut().zip(bought.iter().zip(got)) {
        *cell = (*cell).min(bought.saturating_add(sold).max(got.saturating_add(gone)));
    }
}
