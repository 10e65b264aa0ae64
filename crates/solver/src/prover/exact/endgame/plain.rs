//! The endgame's moves without deal terms: every affordable bundle that is not dominated, each with a guess at
//! its worth.

use landgrab_game::Firm;
use multiversion::multiversion;

use super::board::members;
use super::moves::{Listing, Move, Stop};
use super::search::Search;
use super::state::{RIVAL, State};

/// What holds for all the moves of a node.
struct Aims {
    /// The gain, and the denial, that win at once.
    needed: i64,
    fatal: i64,
    /// The affordable sites that are in no live bonus.
    plain: u64,
}

/// [`Search::extend`] in the best instructions that the processor has.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn extend<const W: usize, const TERMS: bool, const A: usize, const B: usize>(
    search: &mut Search<'_, W, TERMS>,
    state: &State,
    goals: (&Aims, &mut Listing),
    base: &Move,
    rest: u64,
) -> Result<(), Stop> {
    search.extend::<A, B>(state, goals, base, rest)
}

impl<const W: usize, const TERMS: bool> Search<'_, W, TERMS> {
    /// The greedy bundle, if its sites alone reach the target. Looking costs less than the table does.
    #[inline(always)]
    pub(super) fn greedy_finish<const A: usize>(&self, state: &State, mut rest: u64) -> Option<Move> {
        let (board, mut greedy) = (self.board, Move::default());
        let needed = self.market.endings.target(Firm::BOTH[A]) - state.gain[A];
        if self.market.approx(members(rest).next()?).rate * (state.cash[A] as f32) < needed as f32 {
            return None;
        }
        while greedy.gain < needed {
            let site = members(rest).next()?;
            greedy.bundle |= 1 << site;
            (greedy.cost, greedy.gain) = (greedy.cost + board.cost[site], greedy.gain + board.gain[site]);
            rest = board.purse(A).within(rest & !greedy.bundle, state.cash[A] - greedy.cost);
        }
        Some(greedy)
    }

    /// With too little left for us, the rival can lose only by passing too often. It never does if it can save for
    /// the most expensive site between one purchase and the next. This is how much more income it has than that needs.
    #[inline(always)]
    pub(super) fn spare_income(&self, state: &State) -> i64 {
        self.market.endings.max_passes().map_or(i64::MAX, |most| {
            self.market.income_at(Firm::Rival, state.gain[RIVAL]) - (self.top_price as u64).div_ceil(most + 1) as i64
        })
    }

    /// Puts the mover's purchases on the stack.
    #[inline(always)]
    pub(super) fn list<const A: usize, const B: usize>(
        &mut self,
        state: &State,
        listing: &mut Listing,
        affordable: u64,
    ) -> Result<(), Stop> {
        let needed = self.market.endings.target(Firm::BOTH[A]) - state.gain[A];
        let fatal = if A == RIVAL && self.spare_income(state) >= 0 { state.spare + 1 } else { i64::MAX };
        self.score_sites(state, affordable, needed.min(fatal));
        let plain = !self.score_bonuses::<A, B>(state, affordable, fatal < needed);
        extend::<W, TERMS, A, B>(self, state, (&Aims { needed, fatal, plain }, listing), &Move::default(), affordable)
    }

    /// Cash is worth more if the sites left pay well, and if the mover has little of its `goal` to go.
    #[inline(always)]
    fn score_sites(&mut self, state: &State, affordable: u64, goal: i64) {
        let (market, tuning, per_unit) = (self.market, &self.board.scores, 1.0 / self.board.unit);
        let [best, worst] =
            [state.open.trailing_zeros(), state.open.ilog2()].map(|site| market.approx(site as usize).rate);
        let far = (goal as f32 * per_unit).min(8.0);
        let thrift = (tuning.thrift - tuning.haste * far) * worst + tuning.thrift_best * best;
        for site in members(affordable) {
            let (cost, gain) = (market.approx(site).cost, market.approx(site).gain);
            self.work.moves.site[site] =
                gain * (1.0 + tuning.bulk * (gain * per_unit).min(3.0)) - thrift * cost + tuning.site * self.board.unit;
        }
    }

    /// Returns the sites of the live bonuses that an affordable site is in.
    #[inline(always)]
    fn score_bonuses<const A: usize, const B: usize>(&mut self, state: &State, affordable: u64, denies: bool) -> u64 {
        let (market, board, tuning) = (self.market, self.board, &self.board.scores);
        let block = tuning.block + if denies { tuning.block_denying } else { 0.0 };
        let mut staked: u64 = 0;
        for bonus in members(state.held[A] | state.held[B]).filter(|&bonus| board.bonus_sites[bonus] & affordable != 0)
        {
            let (missing, gain) = (board.bonus_sites[bonus] & state.open, board.bonus_gain[bonus] as f32);
            let price = members(missing).map(|site| market.approx(site).cost).sum::<f32>() + 0.01;
            let nearness = |firm: usize| {
                let income = market.income_at(Firm::BOTH[firm], state.gain[firm]);
                let money = state.cash[firm].max(0) as f32 + tuning.reach * income as f32;
                (2.0 * money / (money + price)).powi(2)
            };
            self.work.moves.block[bonus] = gain * (block + tuning.block_near * nearness(B));
            self.work.moves.build[bonus] = gain * tuning.build * nearness(A) / price;
            staked |= missing;
        }
        staked
    }

    /// Lists `base` with each choice of the `rest`.
    #[inline(always)]
    fn extend<const A: usize, const B: usize>(
        &mut self,
        state: &State,
        (aims, listing): (&Aims, &mut Listing),
        base: &Move,
        mut rest: u64,
    ) -> Result<(), Stop> {
        while let Some(site) = members(rest).next() {
            rest &= rest - 1;
            let next = self.with::<A, B>(state, base, site);
            if next.gain >= aims.needed || next.denied >= aims.fatal || (A == RIVAL && next.bundle == state.open) {
                return Err(Stop::Finishes(next));
            }
            let more = listing.affordable(self.board.purse(A), rest, state.cash[A] - next.cost);
            if more != 0 {
                extend::<W, TERMS, A, B>(self, state, (aims, listing), &next, more)?;
            }
            listing.push(&mut self.work.moves.stack, next)?;
            // The later bundles lack this site, so they need none that costs no less, pays no more,
            // and is in no live bonus without it.
            rest &= !(self.board.no_better[site] & aims.plain | self.board.dominated[site]);
        }
        Ok(())
    }

    #[inline(always)]
    fn with<const A: usize, const B: usize>(&self, state: &State, base: &Move, site: usize) -> Move {
        let (board, scores) = (self.board, &self.work.moves);
        let mut next = Move {
            bundle: base.bundle | 1 << site,
            cost: base.cost + board.cost[site],
            gain: base.gain + board.gain[site],
            denied: base.denied + board.gain[site],
            score: base.score + scores.site[site],
            ..*base
        };
        for bonus in members(board.bonuses_of[site] & state.held[B] & !base.blocked) {
            (next.blocked, next.denied) = (next.blocked | 1 << bonus, next.denied + board.bonus_gain[bonus]);
            next.score += scores.block[bonus];
        }
        for bonus in members(board.bonuses_of[site] & state.held[A]) {
            if board.bonus_sites[bonus] & state.open & !next.bundle == 0 {
                (next.completed, next.gain) = (next.completed | 1 << bonus, next.gain + board.bonus_gain[bonus]);
                next.score += self.board.scores.complete * board.bonus_gain[bonus] as f32;
            } else {
                next.score += scores.build[bonus] * self.market.approx(site).cost;
            }
        }
        next
    }
}
