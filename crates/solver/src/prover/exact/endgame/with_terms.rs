//! The endgame under deal terms: the same search of positions one by one, with each firm's own prices
//! and limits. A deal cap leaves few bundles, so it reaches much larger markets.

use landgrab_game::{Firm, MAX_UNITS};

use super::limit::Limit;
use super::search::{Finding, MOST_PLIES, RIVAL, US, Work};
use super::slot::Key;
use super::table::View;
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, LOSER, WINNER};
use crate::prover::exact::market::Market;
use crate::prover::exact::terms::Terms;

/// A position with more is left to the main search, which need not list them.
const MOST_MOVES: usize = 1024;
/// Listing this many moves counts as a node.
const MOVES_PER_NODE: u64 = 8;
/// The history is kept for this many turns before the horizon.
const TURNS: usize = 8;

/// A position. Pairs are in the order us, rival.
#[derive(Clone, Copy)]
struct State<const W: usize> {
    open: Bits<W>,
    owned: [Bits<W>; 2],
    gain: [i64; 2],
    cash: [i64; 2],
    /// The number of each firm's next turn, up to the last listing.
    turn: [u16; 2],
    /// The passes that each has left, which stay at 1 if there is no limit.
    passes: [u16; 2],
    /// Those that we have left, if there is a horizon.
    turns: u16,
}

#[derive(Clone, Copy, Default)]
struct Move {
    bundle: u64,
    cost: i64,
    gain: i64,
    score: f32,
}

/// The untried moves of every node on the path, and what has been learnt about their order.
pub(super) struct Moves {
    stack: Vec<Move>,
    /// At the node being listed, the score of each site.
    scores: [f32; 64],
    /// By firm and turns left: how much more often each site was in a move that won than in one that lost.
    history: [[[f32; 64]; TURNS]; 2],
}

impl Default for Moves {
    fn default() -> Moves {
        Moves { stack: Vec::new(), scores: [0.0; 64], history: [[[0.0; 64]; TURNS]; 2] }
    }
}

fn bits<const W: usize>(word: u64) -> Bits<W> {
    Bits(std::array::from_fn(|index| if index == 0 { word } else { 0 }))
}

impl<const W: usize> Market<W> {
    /// [`Market::endgame`] under `terms`.
    pub(super) fn endgame_under(
        &self,
        terms: &Terms<W>,
        claim: &Claim<W>,
        table: View,
        limit: Limit,
        work: &mut Work,
    ) -> Option<bool> {
        let Claim { sites, money } = claim;
        let sides = if sites.winner == Firm::Us { [WINNER, LOSER] } else { [LOSER, WINNER] };
        let state = State {
            open: sites.open,
            owned: sides.map(|side| sites.owned[side]),
            gain: sides.map(|side| money.gain[side]),
            cash: sides.map(|side| [money.cash, money.pool][side]),
            turn: sides.map(|side| terms.turn(claim, side, 0).min(terms.last_listing) as u16),
            passes: sides.map(|side| self.passes_left(claim, side)),
            turns: self.turns_left(claim),
        };
        let mut search = Search { market: self, terms, table, limit, work };
        let (limits, may_pass) = ((sites.hideable, money.deals), !self.has_passed_too_often(claim));
        let loser = match sites.winner {
            Firm::Us => search.expand::<RIVAL, US>(&state, limits, may_pass, 0),
            Firm::Rival => search.expand::<US, RIVAL>(&state, limits, may_pass, 0),
        };
        (loser != Finding::Unknown).then_some(loser == Finding::Loses)
    }
}

/// In its methods `A` is the mover, and `B` the other firm.
struct Search<'a, 'b, const W: usize> {
    market: &'a Market<W>,
    terms: &'a Terms<W>,
    table: View<'a>,
    limit: Limit<'b>,
    work: &'a mut Work,
}

impl<const W: usize> Search<'_, '_, W> {
    fn finding<const A: usize, const B: usize>(&mut self, state: &State<W>, ply: u32) -> Finding {
        self.work.nodes += 1;
        if self.limit.is_passed(self.work.nodes) || ply >= MOST_PLIES {
            return Finding::Unknown;
        }
        let (market, terms, firm) = (self.market, self.terms, Firm::BOTH[A]);
        let (tariff, State { open, owned, gain, turn, passes, turns, .. }) = (market.tariff(firm), *state);
        let offered = open & terms.offered(firm, turn[A].into()) & tariff.within(state.cash[A]);
        let limits = (terms.with_room(firm, owned[A], offered), tariff.max_deals);
        if A == US && turns == 1 {
            return self.expand::<A, B>(state, limits, false, ply);
        }
        let key = Key {
            open: open.0[0],
            live: owned.map(|owned| owned.0[0]),
            gain,
            target: market.target(),
            // The other's turn follows from the mover's, as far as it matters.
            clocks: [
                passes[US],
                passes[RIVAL],
                turns,
                2 * turn[A].min(turn[B]) + 32_768 * A as u16 + u16::from(turn[A] != turn[B]),
            ],
        };
        let cash = [state.cash[A], state.cash[B]];
        if let Some(wins) = self.table.probe(&key, cash) {
            return if wins { Finding::Wins } else { Finding::Loses };
        }
        // The rival could answer such a pass with its own for ever.
        let is_idle = A == US
            && market.endings.max_passes().is_none()
            && u64::from(turn[US]) == terms.last_listing
            && (tariff.income_on(gain[US]) == 0 || tariff.price(open) <= cash[0]);
        let before = self.work.nodes;
        let finding = self.expand::<A, B>(state, limits, passes[A] > 0 && !is_idle, ply);
        if matches!(finding, Finding::Wins | Finding::Loses) {
            self.table.store(&key, cash, finding == Finding::Wins, self.work.nodes - before);
        }
        finding
    }

    /// The mover's finding if it may buy only so many of the `affordable`.
    fn expand<const A: usize, const B: usize>(
        &mut self,
        state: &State<W>,
        (affordable, deals): (Bits<W>, u32),
        may_pass: bool,
        ply: u32,
    ) -> Finding {
        let first = self.work.with_terms.stack.len();
        let is_last = A == US && state.turns == 1;
        if may_pass {
            self.work.with_terms.stack.push(Move::default());
        }
        if !is_last {
            self.score_sites::<A>(state, affordable);
        }
        let listed = self.extend::<A>(state, &Move::default(), affordable, deals, first + MOST_MOVES);
        self.work.nodes += (self.work.with_terms.stack.len() - first) as u64 / MOVES_PER_NODE;
        let finding = listed
            .err()
            .unwrap_or_else(|| if is_last { Finding::Loses } else { self.try_moves::<A, B>(state, first, ply) });
        self.work.with_terms.stack.truncate(first);
        finding
    }

    /// A site is worth its gain to the mover or to us, less the cash that could have bought others.
    fn score_sites<const A: usize>(&mut self, state: &State<W>, affordable: Bits<W>) {
        let (market, moves) = (self.market, &mut self.work.with_terms);
        let middle = state.open.iter().nth(state.open.len() / 2).map(|site| market.approx(site)).unwrap_or_default();
        let thrift = if state.turns == 1 { 0.0 } else { THRIFT * middle.rate };
        let history = &moves.history[A][usize::from(state.turns).min(TURNS - 1)];
        for site in affordable.iter() {
            let gain = market.added(Firm::Us, state.owned[US], site) as f32;
            let cost = market.tariff(Firm::BOTH[A]).approx(site).cost;
            moves.scores[site % 64] = gain - thrift * cost + HISTORY * middle.gain * history[site % 64];
        }
    }

    /// Lists `base` with each choice of so many of the `rest`, unless one wins at once or they are too many.
    fn extend<const A: usize>(
        &mut self,
        state: &State<W>,
        base: &Move,
        mut rest: Bits<W>,
        deals: u32,
        last: usize,
    ) -> Result<(), Finding> {
        let (market, firm) = (self.market, Firm::BOTH[A]);
        let (tariff, owned) = (market.tariff(firm), state.owned[A] | bits(base.bundle));
        while let Some(site) = rest.first() {
            rest.remove(site);
            let next = Move {
                bundle: base.bundle | 1 << site,
                cost: base.cost + tariff.cost(site),
                gain: base.gain + market.added(firm, owned, site),
                score: base.score + self.work.with_terms.scores[site % 64],
            };
            if state.gain[A] + next.gain >= market.endings.target(firm)
                || (A == RIVAL && next.bundle == state.open.0[0])
            {
                return Err(Finding::Finishes(next.bundle));
            } else if self.work.with_terms.stack.len() > last {
                return Err(Finding::Unknown);
            }
            if deals > 1 {
                let more = rest & tariff.within(state.cash[A] - next.cost);
                let more = self.terms.with_room_after(firm, owned.with(site), site, more);
                self.extend::<A>(state, &next, more, deals - 1, last)?;
            }
            self.work.with_terms.stack.push(next);
            // The later bundles lack this site, so they need none that it dominates.
            rest = rest - market.worse_than(site, rest, Firm::BOTH, state.owned, state.open);
        }
        Ok(())
    }

    /// Tries the moves from `first` on, the best first. None of them wins at once.
    fn try_moves<const A: usize, const B: usize>(&mut self, state: &State<W>, first: usize, ply: u32) -> Finding {
        loop {
            let stack = &mut self.work.with_terms.stack;
            let Some(best) = (first..stack.len()).max_by(|&a, &b| stack[a].score.total_cmp(&stack[b].score)) else {
                return Finding::Loses;
            };
            let chosen = stack.swap_remove(best);
            // Only we can sell out the market without winning.
            if chosen.bundle == state.open.0[0] {
                continue;
            }
            match self.finding::<B, A>(&self.after::<A>(state, &chosen), ply + 1) {
                Finding::Loses => {
                    let history = &mut self.work.with_terms.history[A][usize::from(state.turns).min(TURNS - 1)];
                    state.open.iter().for_each(|site| history[site % 64] *= FADE);
                    Bits([chosen.bundle]).iter().for_each(|site| history[site % 64] += 1.0 - FADE);
                    return Finding::Wins;
                }
                Finding::Unknown => return Finding::Unknown,
                // A bundle that wins at once does so after any move that leaves its sites free,
                // unless it won by being all that was left.
                Finding::Finishes(answer) if B == US || answer | chosen.bundle != state.open.0[0] => {
                    let mut index = 0;
                    let stack = &mut self.work.with_terms.stack;
                    while let Some(next) = stack.get(first + index) {
                        if next.bundle & answer == 0 {
                            stack.swap_remove(first + index);
                        } else {
                            index += 1;
                        }
                    }
                }
                Finding::Finishes(_) | Finding::Wins => {}
            }
        }
    }

    fn after<const A: usize>(&self, state: &State<W>, chosen: &Move) -> State<W> {
        let (market, mut next) = (self.market, *state);
        next.open = next.open - bits(chosen.bundle);
        next.owned[A] = next.owned[A] | bits(chosen.bundle);
        next.gain[A] += chosen.gain;
        next.cash[A] = (next.cash[A] - chosen.cost + market.income_at(Firm::BOTH[A], next.gain[A])).min(MAX_UNITS);
        next.turn[A] += u16::from(u64::from(next.turn[A]) < self.terms.last_listing);
        if let Some(most) = market.endings.max_passes() {
            next.passes[A] = if chosen.bundle == 0 { next.passes[A] - 1 } else { most as u16 };
        }
        next.turns -= u16::from(A == US && market.endings.horizon().is_some());
        next
    }
}

/// What kept cash is worth, as a share of the middle gain per cost.
const THRIFT: f32 = 0.6;
/// What a site that is in every winning move is worth besides, in middling sites.
const HISTORY: f32 = 1.0;
/// The share of the history that each win keeps.
const FADE: f32 = 0.9;
