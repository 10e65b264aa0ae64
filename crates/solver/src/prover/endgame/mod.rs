//! An exact search of claims with few sites left. It has no network and no race, so a node costs a
//! tenth of one of the main search. That pays in near ties, where no guess or bound helps.

mod board;
mod memo;
mod moves;

use landgrab_game::{Firm, MAX_UNITS};

pub(super) use self::board::Board;
use self::memo::{Key, Memo};
use self::moves::{Move, Moves};
use super::claim::{Claim, LOSER, WINNER};
use super::market::Market;
use crate::bits::Bits;

const US: usize = 0;
const RIVAL: usize = 1;
/// Longer games are left to the main search, which takes a long wait in one step.
const MOST_PLIES: u32 = 200;
/// With fewer sites left, a position is searched about as fast as it is looked up.
const FEWEST_FILED: u32 = 3;
/// Listing this many moves counts as a node.
const MOVES_PER_NODE: u64 = 8;

/// A position. Pairs are in the order us, rival.
#[derive(Clone, Copy)]
struct State {
    open: u64,
    /// The bonuses that each firm can still complete.
    live: [u64; 2],
    gain: [i64; 2],
    cash: [i64; 2],
    /// By how much we would pass the target with all that is left.
    spare: i64,
    /// The passes that each has left, which stay at 1 if there is no limit.
    passes: [u16; 2],
    /// Those that we have left, if there is a horizon.
    turns: u16,
}

/// How the mover fares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// It wins at once with this bundle.
    Finishes(u64),
    Wins,
    Loses,
    /// The search was cut off.
    Unknown,
}

/// A worker's working memory, and what it has learnt.
#[derive(Default)]
pub(super) struct Endgame {
    memo: Memo,
    moves: Moves,
    /// Of all its searches so far.
    pub nodes: u64,
}

#[inline]
fn members(set: u64) -> impl Iterator<Item = usize> {
    Bits([set]).iter().map(|index| index % 64)
}

impl<const W: usize> Market<W> {
    /// Whether `claim` holds, unless it takes more than `nodes` to tell. A site must be open, and
    /// the loser's known gain must be short of its target.
    pub fn endgame(&self, claim: &Claim<W>, nodes: u64, work: &mut Endgame) -> Option<bool> {
        let (board, Claim { sites, money }) = (self.board.as_deref()?, claim);
        let sides: [usize; 2] = if sites.winner == Firm::Us { [WINNER, LOSER] } else { [LOSER, WINNER] };
        let live = |side: usize| -> Bits<1> {
            (0..self.bonuses.len())
                .filter(|&bonus| self.bonuses[bonus].is_live(sites.owned[side], sites.open))
                .collect()
        };
        // The hidden bundle is a move of the loser, which the claim's clocks have already counted.
        let passes = |side: usize| {
            self.max_passes.map_or(1, |most| (most + u64::from(side == LOSER)).saturating_sub(money.passes[side]))
        };
        let state: State = State {
            open: sites.open.0[0],
            live: sides.map(|side| live(side).0[0]),
            gain: sides.map(|side| money.gain[side]),
            cash: sides.map(|side| [money.cash, money.pool][side]),
            spare: self.ceiling(claim, sides[US]) - self.target,
            passes: sides.map(|side| passes(side) as u16),
            turns: self.horizon.map_or(0, |_| money.turns as u16 + u16::from(sites.winner == Firm::Rival)),
        };
        // With too little left, we would pass for ever.
        if state.spare < 0 && self.max_passes.is_none() {
            return Some(sites.winner == Firm::Rival);
        }
        work.memo.grow(work.nodes, self.memo_bytes);
        let dearest: i64 = sites.open.iter().map(|site| self.cost(site)).max()?;
        let mut search: Search<W> = Search { market: self, board, dearest, last_node: work.nodes + nodes, work };
        let (hideable, may_pass) = (sites.hideable.0[0], !self.has_passed_too_often(claim));
        let loser: Fate = match sites.winner {
            Firm::Us => search.expand::<RIVAL, US>(&state, hideable, may_pass, 0),
            Firm::Rival => search.expand::<US, RIVAL>(&state, hideable, may_pass, 0),
        };
        (loser != Fate::Unknown).then_some(loser == Fate::Loses)
    }
}

/// In its methods `A` is the mover, and `B` the other firm.
struct Search<'a, const W: usize> {
    market: &'a Market<W>,
    board: &'a Board,
    /// No open site costs more.
    dearest: i64,
    last_node: u64,
    work: &'a mut Endgame,
}

impl<const W: usize> Search<'_, W> {
    fn fate<const A: usize, const B: usize>(&mut self, state: &State, ply: u32) -> Fate {
        self.work.nodes += 1;
        if self.work.nodes > self.last_node || ply >= MOST_PLIES {
            return Fate::Unknown;
        }
        let market: &Market<W> = self.market;
        let affordable: u64 = self.board.within(state.open, state.cash[A]);
        if let Some(bundle) = self.greedy_finish::<A>(state, affordable) {
            return Fate::Finishes(bundle);
        }
        let State { open, live, gain, passes, turns, .. } = *state;
        let key: Key =
            Key { open, live, gain, target: market.target, clocks: [passes[US], passes[RIVAL], turns, A as u16] };
        let cash: [i64; 2] = [state.cash[A], state.cash[B]];
        let is_filed: bool = affordable != 0 && open.count_ones() >= FEWEST_FILED;
        if is_filed && let Some(wins) = self.work.memo.probe(&key, cash) {
            return if wins { Fate::Wins } else { Fate::Loses };
        }
        // The rival could answer such a pass with its own for ever.
        let is_idle: bool = A == US && market.max_passes.is_none() && gain[US] + market.funding[US] == 0;
        let before: u64 = self.work.nodes;
        let fate: Fate = self.expand::<A, B>(state, affordable, passes[A] > 0 && !is_idle, ply);
        if is_filed && matches!(fate, Fate::Wins | Fate::Loses) {
            self.work.memo.store(&key, cash, fate == Fate::Wins, self.work.nodes - before);
        }
        fate
    }

    /// The mover's fate if it may buy only among the `affordable`.
    #[inline]
    fn expand<const A: usize, const B: usize>(
        &mut self,
        state: &State,
        affordable: u64,
        may_pass: bool,
        ply: u32,
    ) -> Fate {
        let first: usize = self.work.moves.stack.len();
        if may_pass {
            self.work.moves.stack.push(Move::default());
        }
        let settled: Option<Fate> = if affordable == 0 { None } else { self.list::<A, B>(state, affordable).err() };
        self.work.nodes += (self.work.moves.stack.len() - first) as u64 / MOVES_PER_NODE;
        let fate: Fate = settled.unwrap_or_else(|| self.try_moves::<A, B>(state, first, ply));
        self.work.moves.stack.truncate(first);
        fate
    }

    /// Tries the moves from `first` on, the best first. None of them wins at once.
    fn try_moves<const A: usize, const B: usize>(&mut self, state: &State, first: usize, ply: u32) -> Fate {
        if A == US && self.market.horizon.is_some() && state.turns <= 1 {
            return Fate::Loses;
        }
        while let Some(chosen) = self.work.moves.take_best(first) {
            // Only we can sell out the market without winning.
            if chosen.bundle == state.open {
                continue;
            }
            match self.fate::<B, A>(&self.after::<A, B>(state, &chosen), ply + 1) {
                Fate::Loses => return Fate::Wins,
                Fate::Unknown => return Fate::Unknown,
                // A bundle that wins at once does so after any move that leaves its sites free,
                // unless it won by being all that was left.
                Fate::Finishes(answer) if B == US || answer | chosen.bundle != state.open => {
                    self.work.moves.keep_meeting(first, answer);
                }
                Fate::Finishes(_) | Fate::Wins => {}
            }
        }
        Fate::Loses
    }

    #[inline]
    fn after<const A: usize, const B: usize>(&self, state: &State, chosen: &Move) -> State {
        let (market, mut next) = (self.market, *state);
        next.open &= !chosen.bundle;
        next.live[A] &= !chosen.completed;
        next.live[B] &= !chosen.blocked;
        next.gain[A] += chosen.gain;
        next.cash[A] = (next.cash[A] - chosen.cost + next.gain[A] + market.funding[A]).min(MAX_UNITS);
        if let Some(most) = market.max_passes {
            next.passes[A] = if chosen.bundle == 0 { next.passes[A] - 1 } else { most as u16 };
        }
        if A == RIVAL {
            next.spare -= chosen.denied;
        } else {
            next.turns -= u16::from(market.horizon.is_some());
        }
        next
    }
}
