//! Depth-first search of a claim's positions, one by one.

use landgrab_game::{Firm, MAX_UNITS};

use super::board::Board;
use super::limit::Limit;
use super::moves::{Move, Moves};
use super::slot::Key;
use super::table::{Table, View};
use super::with_terms;
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, LOSER, WINNER};
use crate::prover::exact::market::Market;

pub(super) const US: usize = 0;
pub(super) const RIVAL: usize = 1;
/// Longer games are left to the main search, which takes a long wait in one step.
pub(super) const MOST_PLIES: u32 = 200;
/// With fewer sites left, a position is searched about as fast as it is looked up.
const FEWEST_STORED: u32 = 3;
/// Listing this many moves counts as a node.
const MOVES_PER_NODE: u64 = 8;

/// A position. Pairs are in the order us, rival.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub open: u64,
    /// The bonuses that each firm can still complete.
    pub live: [u64; 2],
    pub gain: [i64; 2],
    pub cash: [i64; 2],
    /// By how much we would pass the target with all that is left.
    pub spare: i64,
    /// The passes that each has left, which stay at 1 if there is no limit.
    passes: [u16; 2],
    /// Those that we have left, if there is a horizon.
    turns: u16,
}

/// How the mover fares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    /// It wins at once with this bundle.
    Finishes(u64),
    Wins,
    Loses,
    /// The search was cut off.
    Unknown,
}

/// A worker's working memory, and what it and the other threads have learnt.
#[derive(Default)]
pub(crate) struct Endgame {
    table: Table,
    work: Work,
}

/// The part that is one thread's alone.
#[derive(Default)]
pub(super) struct Work {
    pub moves: Moves,
    pub with_terms: with_terms::Moves,
    /// Of all its searches so far.
    pub nodes: u64,
}

impl Endgame {
    /// One for another thread, with the same table.
    pub fn fork(&self) -> Endgame {
        Endgame { table: self.table.clone(), work: Work::default() }
    }

    pub fn nodes(&self) -> u64 {
        self.work.nodes
    }

    /// Writes down, for other ranks, the new results that cost at least `nodes`.
    pub fn export(&self, nodes: u64, bytes: &mut Vec<u8>) {
        self.table.export(nodes, bytes);
    }

    pub fn import(&mut self, board: &Board, bytes: &[u8]) {
        self.table.import(board.table_bytes, bytes);
    }
}

impl<const W: usize> Market<W> {
    /// Whether `claim` holds, unless it takes more than `nodes` to tell, or it `should_give_up` first. A site must be
    /// open, and the loser's known gain must be short of its target.
    pub fn endgame(
        &self,
        board: &Board,
        claim: &Claim<W>,
        nodes: u64,
        Endgame { table, work }: &mut Endgame,
        should_give_up: &mut dyn FnMut() -> bool,
    ) -> Option<bool> {
        table.with(board.table_bytes, |table| {
            let (first, limit) = (work.nodes, Limit::new(work.nodes, nodes, should_give_up));
            let holds = match &self.terms {
                Some(terms) => self.endgame_under(terms, claim, table, limit, work),
                None => self.plain_endgame(board, claim, table, limit, work),
            };
            (holds, work.nodes - first)
        })
    }

    fn plain_endgame(
        &self,
        board: &Board,
        claim: &Claim<W>,
        table: View,
        limit: Limit,
        work: &mut Work,
    ) -> Option<bool> {
        let Claim { sites, money } = claim;
        let sides = if sites.winner == Firm::Us { [WINNER, LOSER] } else { [LOSER, WINNER] };
        let live = |side: usize| -> Bits<1> {
            (0..self.bonuses.len())
                .filter(|&bonus| self.bonuses[bonus].is_live(sites.owned[side], sites.open))
                .collect()
        };
        let state = State {
            open: sites.open.0[0],
            live: sides.map(|side| live(side).0[0]),
            gain: sides.map(|side| money.gain[side]),
            cash: sides.map(|side| [money.cash, money.pool][side]),
            spare: self.ceiling(claim, sides[US]) - self.target(),
            passes: sides.map(|side| self.passes_left(claim, side)),
            turns: self.turns_left(claim),
        };
        // With too little left, we would pass for ever.
        if state.spare < 0 && self.endings.max_passes().is_none() {
            return Some(sites.winner == Firm::Rival);
        }
        let top_price = sites.open.iter().map(|site| self.cost(site)).max()?;
        let mut search = Search { market: self, board, top_price, table, limit, work };
        let (hideable, may_pass) = (sites.hideable.0[0], !self.has_passed_too_often(claim));
        let loser = match sites.winner {
            Firm::Us => search.expand::<RIVAL, US>(&state, hideable, may_pass, 0),
            Firm::Rival => search.expand::<US, RIVAL>(&state, hideable, may_pass, 0),
        };
        (loser != Finding::Unknown).then_some(loser == Finding::Loses)
    }

    // The hidden bundle is a move of the loser, which the claim's clocks have already counted.
    pub(super) fn passes_left(&self, claim: &Claim<W>, side: usize) -> u16 {
        let left = |most: u64| (most + u64::from(side == LOSER)).saturating_sub(claim.money.passes[side]) as u16;
        self.endings.max_passes().map_or(1, left)
    }

    pub(super) fn turns_left(&self, claim: &Claim<W>) -> u16 {
        self.endings.horizon().map_or(0, |_| claim.money.turns as u16 + u16::from(claim.sites.winner == Firm::Rival))
    }
}

/// In its methods `A` is the mover, and `B` the other firm.
pub(super) struct Search<'a, 'b, const W: usize> {
    pub market: &'a Market<W>,
    pub board: &'a Board,
    /// No open site costs more.
    pub top_price: i64,
    table: View<'a>,
    limit: Limit<'b>,
    pub work: &'a mut Work,
}

impl<const W: usize> Search<'_, '_, W> {
    fn finding<const A: usize, const B: usize>(&mut self, state: &State, ply: u32) -> Finding {
        self.work.nodes += 1;
        if self.limit.is_passed(self.work.nodes) || ply >= MOST_PLIES {
            return Finding::Unknown;
        }
        let market = self.market;
        let affordable = self.board.within(state.open, state.cash[A]);
        if let Some(bundle) = self.greedy_finish::<A>(state, affordable) {
            return Finding::Finishes(bundle);
        }
        let State { open, live, gain, passes, turns, .. } = *state;
        let key =
            Key { open, live, gain, target: market.target(), clocks: [passes[US], passes[RIVAL], turns, A as u16] };
        let cash = [state.cash[A], state.cash[B]];
        let is_stored = affordable != 0 && open.count_ones() >= FEWEST_STORED;
        if is_stored && let Some(wins) = self.table.probe(&key, cash) {
            return if wins { Finding::Wins } else { Finding::Loses };
        }
        // The rival could answer such a pass with its own for ever.
        let is_idle = A == US && market.endings.max_passes().is_none() && market.income_at(Firm::Us, gain[US]) == 0;
        let before = self.work.nodes;
        let finding = self.expand::<A, B>(state, affordable, passes[A] > 0 && !is_idle, ply);
        if is_stored && matches!(finding, Finding::Wins | Finding::Loses) {
            self.table.store(&key, cash, finding == Finding::Wins, self.work.nodes - before);
        }
        finding
    }

    /// The mover's finding if it may buy only among the `affordable`.
    #[inline]
    fn expand<const A: usize, const B: usize>(
        &mut self,
        state: &State,
        affordable: u64,
        may_pass: bool,
        ply: u32,
    ) -> Finding {
        let first = self.work.moves.stack.len();
        if may_pass {
            self.work.moves.stack.push(Move::default());
        }
        let settled = if affordable == 0 { None } else { self.list::<A, B>(state, affordable).err() };
        self.work.nodes += (self.work.moves.stack.len() - first) as u64 / MOVES_PER_NODE;
        let finding = settled.unwrap_or_else(|| self.try_moves::<A, B>(state, first, ply));
        self.work.moves.stack.truncate(first);
        finding
    }

    /// Tries the moves from `first` on, the best first. None of them wins at once.
    fn try_moves<const A: usize, const B: usize>(&mut self, state: &State, first: usize, ply: u32) -> Finding {
        if A == US && self.market.endings.horizon().is_some() && state.turns <= 1 {
            return Finding::Loses;
        }
        while let Some(chosen) = self.work.moves.take_best(first) {
            // Only we can sell out the market without winning.
            if chosen.bundle == state.open {
                continue;
            }
            match self.finding::<B, A>(&self.after::<A, B>(state, &chosen), ply + 1) {
                Finding::Loses => return Finding::Wins,
                Finding::Unknown => return Finding::Unknown,
                // A bundle that wins at once does so after any move that leaves its sites free,
                // unless it won by being all that was left.
                Finding::Finishes(answer) if B == US || answer | chosen.bundle != state.open => {
                    self.work.moves.keep_meeting(first, answer);
                }
                Finding::Finishes(_) | Finding::Wins => {}
            }
        }
        Finding::Loses
    }

    #[inline]
    fn after<const A: usize, const B: usize>(&self, state: &State, chosen: &Move) -> State {
        let (market, mut next) = (self.market, *state);
        next.open &= !chosen.bundle;
        next.live[A] &= !chosen.completed;
        next.live[B] &= !chosen.blocked;
        next.gain[A] += chosen.gain;
        next.cash[A] = (next.cash[A] - chosen.cost + market.income_at(Firm::BOTH[A], next.gain[A])).min(MAX_UNITS);
        if let Some(most) = market.endings.max_passes() {
            next.passes[A] = if chosen.bundle == 0 { next.passes[A] - 1 } else { most as u16 };
        }
        if A == RIVAL {
            next.spare -= chosen.denied;
        } else {
            next.turns -= u16::from(market.endings.horizon().is_some());
        }
        next
    }
}
