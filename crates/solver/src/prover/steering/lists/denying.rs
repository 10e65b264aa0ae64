//! The search for the prices and the list with which the rival leaves us the least.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::{List, MOST_LIST_CELLS, MOST_LIST_WORK};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::Size;
use super::order::{Draft, put_on_grid, scheduled, shuffled};
use super::outlook::Outlook;
use super::rates::{Descent, Rates};
use crate::amounts::common_step;
use crate::prover::bits::Bits;
use crate::prover::exact::{Approx, Claim, Denial, Deny, LOSER, ListWin, Market, Meter, WINNER};

/// The steps of cash for a typical site: to compare plans, and at last.
const PER_SITE: (f32, f32) = (12.0, 96.0);
/// The rival's income is counted up to this many times what it is likely to add.
const SPARE: f32 = 1.15;
/// The share of a bonus that counts toward the place of the first site that could block it.
const URGENCY: f32 = 0.3;

type Plan<const W: usize> = (Rates, Draft<W>);

pub(super) struct Denying<const W: usize> {
    pub best: Option<ListWin<W>>,
    kept: Plan<W>,
    descent: Descent,
    /// Whether the rival is to move, so that a win needs its bundle.
    is_to_move: bool,
}

impl<const W: usize> Denying<W> {
    pub fn new(market: &Market<W>, claim: &Claim<W>, is_to_move: bool) -> Denying<W> {
        let (rates, draft) = (Rates::new(market, claim), Draft { order: Vec::new(), counted: Bits::EMPTY });
        Denying { best: None, descent: Descent::new(&rates), kept: (rates, draft), is_to_move }
    }

    pub fn rates(&self) -> &Rates {
        &self.kept.0
    }

    /// Follows the subgradient while that lasts, and then tries random changes to the best plan.
    pub fn improve(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        size: Size,
        random: &mut impl Rng,
        meter: &mut Meter,
    ) -> Option<()> {
        let (coarse, end) = (size.search.min(size.memory), meter.cells + size.all);
        let mut least = self.run(market, claim, &self.kept.clone(), coarse, false, meter)?.gain;
        let bonuses = market.live_bonuses(claim, LOSER);
        while meter.cells < end {
            let (mut rates, mut draft) = self.kept.clone();
            match (self.descent.rates(), random.random_range(0..64), bonuses.choose(random)) {
                (Some(next), ..) => (rates, draft) = (next.clone(), wanted(market, claim, next, None)),
                (None, 0, _) => draft.order = wanted(market, claim, &rates, Some(random.random())).order,
                (None, 1..20, _) => rates.shake(random),
                (None, 20..32, Some(&(bonus, _))) => {
                    let site = Bits::EMPTY.with((bonus.sites & claim.sites.open).iter().choose(random)?);
                    draft.counted = (draft.counted | site) - (draft.counted & site);
                }
                (None, ..) => draft.order = shuffled(&draft.order, random),
            }
            let plan = (rates, draft);
            let denial = self.run(market, claim, &plan, coarse, false, meter)?;
            self.descent.follow(market, claim, &denial, plan.1.counted);
            if denial.gain <= least {
                (least, self.kept) = (denial.gain, plan);
            }
        }
        let cells = if self.is_to_move { size.last.min(size.memory) } else { size.last };
        self.run(market, claim, &self.kept.clone(), cells.min(size.memory * 64), true, meter)?;
        Some(())
    }

    /// Solves the game of `plan` in about so many `cells`. Only the `last` of a stage is exact.
    fn run(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        (rates, draft): &Plan<W>,
        cells: u64,
        is_last: bool,
        meter: &mut Meter,
    ) -> Option<Denial<W>> {
        let turns = rates.turns() - 1;
        let (outlook, mut releases) = (Outlook::new(market, claim, draft.order.iter().copied()), Vec::new());
        let come_again = |site: usize| {
            let turn = outlook.turns[site];
            let is_wanted = turn < turns && rates.best_surplus(market.approx(site), 0..turn + 1) > 0.0;
            let is_wanted = is_wanted && market.reachable(claim, turn as u64).contains(site);
            releases.extend(is_wanted.then_some(turn as i64));
            is_wanted
        };
        let mut list = draft.list(market, claim, LOSER, come_again);
        let (step, incomes, income_cells) = put_on_grids(market, claim, &mut list, (&outlook, turns), cells, is_last);
        let mut prices = rates.prices(income_cells);
        (prices.income_step, prices.releases) = (Some(step), if list.sites.is_empty() { Vec::new() } else { releases });
        let traces = if is_last { self.is_to_move } else { self.descent.rates().is_some() };
        let denial = market.deny(claim, &Deny { list, prices, incomes, is_guess: !is_last, traces }, meter)?;
        self.best = [self.best.take(), denial.win.clone()].into_iter().flatten().min_by_key(ListWin::gain);
        Some(denial)
    }
}

/// Gives `list` a grid of cash, so that its table has about so many `cells`. Returns the step of the rival's added income, and
/// the cells of that on each turn and at most.
fn put_on_grids<const W: usize>(
    market: &Market<W>,
    claim: &Claim<W>,
    list: &mut List,
    (outlook, turns): (&Outlook, usize),
    cells: u64,
    is_last: bool,
) -> (i64, Vec<usize>, u64) {
    let tariff = market.tariff(Firm::Rival);
    // Income is of no use on the last turn.
    let added = |turn: usize| {
        outlook.added.get(turn).or(outlook.added.last()).map_or(0.0, |&gain| SPARE * gain * tariff.share())
    };
    let added: Vec<_> = (0..turns.saturating_sub(1)).map(added).collect();
    let most_added = added.last().map_or(0.0, |&income| income.min(MAX_UNITS as f32 / 2.0));
    let layers = added.iter().map(|income| income / most_added.max(1.0)).sum::<f32>().max(1.0);
    let states = list.sites.len() + list.tracks.iter().map(|track| track.sites.len()).sum::<usize>();
    let counts = market.deal_counts(claim, list.sites.len()).0 as u64;
    let room = (cells as f32 / (3.0 * layers * (counts * states as u64) as f32 + 1.0)) as u64;
    let room =
        room.min(MOST_LIST_CELLS.min(MOST_LIST_WORK / (2 * states as u64 + 1)) / (2 * counts * turns.max(1) as u64));
    // With too little room for a grid, the prices alone give a bound.
    if room < 2 {
        *list = List::new(Vec::new(), 1, 1);
    }
    let gain = claim.money.gain[WINNER] + (most_added / tariff.share().max(1e-6)).min(MAX_UNITS as f32 / 2.0) as i64;
    let for_cash = if turns > 1 { 3 * room.isqrt() / 2 } else { room };
    let typical = put_on_grid(market, claim, list, gain, (for_cash, if is_last { PER_SITE.1 } else { PER_SITE.0 }));
    let common = common_step(list.sites.iter().map(|&site| tariff.income_on(tariff.gain(site)) - tariff.income_on(0)));
    let finest = (typical as f32 / if is_last { 4.0 * PER_SITE.1 } else { 2.0 * PER_SITE.0 }).max(common as f32);
    let step = (most_added / (room / list.cash_cells).max(1) as f32).max(finest).ceil();
    let incomes = added.iter().map(|income| (income / step) as usize + 1).collect();
    (step as i64, incomes, (most_added / step) as u64 + 1)
}

/// The rival wants what is worth most to us: for its cost, or with more `bulk` for the deal. It watches the bonuses that
/// it can block with a site or two, and starts on each with the site that it wants most.
fn wanted<const W: usize>(market: &Market<W>, claim: &Claim<W>, rates: &Rates, bulk: Option<f32>) -> Draft<W> {
    let (mut extras, tariff) = (rates.shares_by_site(market.ranking.len()), market.tariff(Firm::Rival));
    let bulk = bulk.unwrap_or(if tariff.max_deals < u32::MAX { 0.5 } else { 0.2 });
    let score = |site: usize, extra: f32, turn: usize| {
        let approx = Approx { gain: market.approx(site).gain + extra, ..market.approx(site) };
        rates.best_surplus(approx, turn..rates.turns()) / (tariff.approx(site).cost + 0.01).powf(1.0 - bulk)
    };
    let mut counted = Bits::EMPTY;
    for (bonus, lacks) in market.live_bonuses(claim, LOSER) {
        let sites = bonus.sites & claim.sites.open;
        if sites.len() - lacks <= 1 {
            let extra = URGENCY * bonus.gain() as f32 / (sites.len() - lacks + 1) as f32;
            let first = sites.iter().max_by(|&a, &b| score(a, extra, 0).total_cmp(&score(b, extra, 0)));
            first.into_iter().for_each(|site| extras[site] += extra);
            counted = counted | sites;
        }
    }
    Draft {
        order: scheduled(market, claim, rates.turns() as u64 - 1, |site, turn| score(site, extras[site], turn)),
        counted,
    }
}
