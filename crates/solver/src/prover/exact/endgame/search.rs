//! Depth-first search of a claim's positions, one by one. Each result comes with its slack.

use landgrab_game::Firm;
use landgrab_search::and_or::{LemmaId, Notes};
use multiversion::multiversion;

use super::board::Board;
use super::entry::Entry;
use super::limit::Limit;
use super::moves::{Listing, Move, Moves, Stop};
use super::record::Record;
use super::slack::{CASH, GAIN, LEAD, Slack};
use super::state::{RIVAL, State, US};
use super::table::View;
use super::with_terms::History;
use crate::prover::exact::market::Market;

/// Longer games are left to the main search, which takes a long wait in one step.
const MOST_PLIES: u32 = 200;
/// With fewer sites left, a position is searched about as fast as it is looked up.
const FEWEST_STORED: u32 = 3;
/// Listing this many moves counts as a node.
const MOVES_PER_NODE: u64 = 8;

/// How the mover fares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// Its bundle settles the game.
    Finishes,
    Wins,
    Loses,
}

#[derive(Clone, Copy)]
struct Finding {
    fate: Fate,
    slack: Slack,
    /// The mover's, unless it loses.
    bundle: u64,
    /// For the position after that bundle, or for this one if the mover loses.
    lemma: LemmaId,
}

/// The sites that the mover may buy if it can pay, how many of them, and whether it may pass.
type Choice = (u64, u32, bool);

/// The part of an endgame that is one thread's alone.
#[derive(Default)]
pub(super) struct Work {
    pub moves: Moves,
    pub history: History,
    pub record: Record,
    /// Of all its searches so far.
    pub nodes: u64,
}

/// In its methods `A` is the mover, and `B` the other firm. They give `None` if the search is cut off.
pub(super) struct Search<'a, const W: usize, const TERMS: bool> {
    pub market: &'a Market<W>,
    pub board: &'a Board,
    /// No open site costs more.
    pub top_price: i64,
    pub table: View<'a>,
    pub limit: Limit,
    pub work: &'a mut Work,
    pub notes: &'a mut Notes,
}

/// [`Search::finding`], with all that it inlines, in the best instructions that the processor has.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn finding<const W: usize, const TERMS: bool, const A: usize, const B: usize>(
    search: &mut Search<'_, W, TERMS>,
    state: &State,
    ply: u32,
) -> Option<Finding> {
    search.finding::<A, B>(state, ply)
}

impl<const W: usize, const TERMS: bool> Search<'_, W, TERMS> {
    /// Whether `winner` wins, if the loser is to move with this choice.
    pub fn root(&mut self, winner: Firm, state: &State, choice: Choice) -> Option<bool> {
        let mark = self.work.record.mark();
        let found = match winner {
            Firm::Us => self.expand::<RIVAL, US>(state, choice, 0),
            Firm::Rival => self.expand::<US, RIVAL>(state, choice, 0),
        };
        let holds = found.map(|loser| loser.fate == Fate::Loses);
        if holds == Some(true) {
            self.work.record.write(mark, self.notes);
        }
        self.work.record.cut(mark);
        holds
    }

    #[inline(always)]
    fn finding<const A: usize, const B: usize>(&mut self, state: &State, ply: u32) -> Option<Finding> {
        self.work.nodes += 1;
        if self.limit.is_passed(self.work.nodes, self.notes) || ply >= MOST_PLIES {
            return None;
        }
        let (market, tariff) = (self.market, self.market.tariff(Firm::BOTH[A]));
        let offered = if TERMS { self.offered::<A>(state) } else { state.open };
        let affordable = self.board.purse(A).within(offered, state.cash[A]);
        if !TERMS && let Some(chosen) = self.greedy_finish::<A>(state, affordable) {
            return Some(self.finish::<A, B>(state, &chosen));
        }
        let (key, point) = (state.key(A), market.point(state));
        let is_stored = affordable != 0 && state.open.count_ones() >= FEWEST_STORED;
        let hash = if is_stored { key.hash() } else { 0 };
        if is_stored && let Some((Entry { is_rivals, bundle, lemma, .. }, slack)) = self.table.probe(hash, &key, &point)
        {
            let fate = if is_rivals == (A == RIVAL) { Fate::Wins } else { Fate::Loses };
            return Some(Finding { fate, slack, bundle, lemma });
        }
        // The rival could answer such a pass with its own for ever.
        let is_idle = A == US
            && market.endings.max_passes().is_none()
            && state.listing[RIVAL] == 0
            && (tariff.income_on(state.gain[US]) == 0 || TERMS && self.is_rich(state));
        let (before, mark) = (self.work.nodes, self.work.record.mark());
        let choice = (offered, tariff.max_deals, state.passes[A] > 0 && !is_idle);
        let mut found = self.expand::<A, B>(state, choice, ply)?;
        if found.fate == Fate::Loses {
            if is_idle {
                found.slack.limit(GAIN[US], 0);
            }
            if self.notes.is_recording() {
                found.lemma = self.lemma::<A, B>(state, found.slack, mark);
            }
        }
        self.work.record.cut(mark);
        if is_stored && found.fate != Fate::Finishes {
            let (is_rivals, nodes) = ((found.fate == Fate::Wins) == (A == RIVAL), self.work.nodes - before);
            let entry = Entry::new(&point, found.slack, is_rivals, (found.bundle, found.lemma), nodes);
            self.table.store(hash, &key, entry, nodes);
        }
        Some(found)
    }

    #[inline(always)]
    fn expand<const A: usize, const B: usize>(
        &mut self,
        state: &State,
        (offered, deals, may_pass): Choice,
        ply: u32,
    ) -> Option<Finding> {
        let first = self.work.moves.stack.len();
        if may_pass {
            self.work.moves.stack.push(Move::default());
        }
        let mut listing = Listing::new(first);
        let affordable = listing.affordable(self.board.purse(A), offered, state.cash[A]);
        let listed = match affordable {
            0 => Ok(()),
            _ if TERMS => self.list_with_terms::<A>(state, &mut listing, affordable, deals),
            _ => self.list::<A, B>(state, &mut listing, affordable),
        };
        self.work.nodes += (self.work.moves.stack.len() - first) as u64 / MOVES_PER_NODE;
        let found = match listed {
            Err(Stop::Finishes(chosen)) => Some(self.finish::<A, B>(state, &chosen)),
            Err(Stop::TooMany) => None,
            Ok(()) => {
                // A loser with more must have no more bundles, and none that reaches its target.
                let mut slack = self.market.widest::<B, A>(state, self.board.plenty);
                slack.limit(CASH[A], listing.least_short - 1);
                slack.limit(LEAD[A], self.market.endings.target(Firm::BOTH[A]) - 1 - state.gain[A] - listing.most_gain);
                self.try_moves::<A, B>(state, first, slack, ply)
            }
        };
        self.work.moves.stack.truncate(first);
        found
    }

    /// The finding for a move that reaches the target, buys the last site for the rival, or leaves us too little.
    #[inline(always)]
    fn finish<const A: usize, const B: usize>(&self, state: &State, chosen: &Move) -> Finding {
        let (market, mut slack) = (self.market, self.market.widest::<A, B>(state, self.board.plenty));
        slack.limit(CASH[A], state.cash[A] - chosen.cost);
        let lead = state.gain[A] + chosen.gain - market.endings.target(Firm::BOTH[A]);
        if lead >= 0 {
            slack.limit(LEAD[A], lead);
        } else if chosen.bundle != state.open {
            slack.limit(LEAD[US], chosen.denied - state.spare - 1);
            slack.limit(GAIN[RIVAL], self.spare_income(state));
        }
        Finding { fate: Fate::Finishes, slack, bundle: chosen.bundle, lemma: LemmaId::default() }
    }

    /// Tries the moves from `first` on, the best first. None of them settles the game for the mover. If all lose, they
    /// do so within `slack`.
    #[inline(always)]
    fn try_moves<const A: usize, const B: usize>(
        &mut self,
        state: &State,
        first: usize,
        mut slack: Slack,
        ply: u32,
    ) -> Option<Finding> {
        let market = self.market;
        let reinvest = if TERMS { market.tariff(Firm::BOTH[A]).reinvest } else { (1, 1) };
        while let Some(chosen) = (A == RIVAL || state.turns != 1).then(|| self.work.moves.take_best(first)).flatten() {
            // Only we can sell out the market without winning.
            if chosen.bundle == state.open {
                continue;
            }
            let next = finding::<W, TERMS, B, A>(self, &market.state_after::<A, B, TERMS>(state, &chosen), ply + 1)?;
            if next.fate == Fate::Loses {
                if TERMS {
                    self.work.history.reward(A, state, chosen.bundle);
                }
                let mut slack = market.widest::<A, B>(state, self.board.plenty);
                slack.limit(CASH[A], state.cash[A] - chosen.cost);
                slack.follow::<A>(next.slack, reinvest);
                return Some(Finding { fate: Fate::Wins, slack, bundle: chosen.bundle, lemma: next.lemma });
            }
            slack.follow::<A>(next.slack, reinvest);
            if self.notes.is_recording() {
                self.work.record.add(chosen.bundle, next.bundle, (next.fate == Fate::Wins).then_some(next.lemma));
            }
            // A bundle that settles the game does so after any move that leaves its sites free,
            // unless it did by being all that was left.
            if next.fate == Fate::Finishes && (B == US || next.bundle | chosen.bundle != state.open) {
                self.work.moves.keep_meeting(first, next.bundle);
            }
        }
        Some(Finding { fate: Fate::Loses, slack, bundle: 0, lemma: LemmaId::default() })
    }
}
