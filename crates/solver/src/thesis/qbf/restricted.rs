//! Who wins the reduction when both firms keep to the thesis's strategy.
//!
//! The search branches only on real choices, so never on a level that pads the alternation. It
//! keeps its own stack, because a formula may have millions of variables.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use landgrab_game::{Firm, Literal};

use super::board::{Board, Finding};
use super::contest::Contest;
use super::play::Play;

/// The loser's variables that a result rests on: it stands whatever the loser did with the others.
type Blame = BTreeSet<usize>;

/// Why a variable has its value.
enum Cause {
    /// The first value tried, at this place in the branching order.
    First(usize),
    /// The other value, after the first lost with this blame.
    Second(Blame),
    /// The rival had to block this term.
    Forced(usize),
    Dominant,
}

pub(super) struct Search<'a> {
    choosers: &'a [Firm],
    board: Board<'a>,
    /// The variables in the order of branching.
    order: Vec<usize>,
    /// Every variable before this place in `order` is set.
    next: usize,
    trail: Vec<(Literal, Cause)>,
    nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(contest: &'a Contest) -> Search<'a> {
        let (choosers, board) = (&contest.choosers, Board::new(contest));
        let mut order: Vec<_> = (0..choosers.len()).collect();
        // Choices that one firm makes in a row commute, so the busiest variable can go first.
        for block in order.chunk_by_mut(|&a, &b| choosers[a] == choosers[b]) {
            block.sort_by_key(|&variable| Reverse(board.demand(variable).iter().sum::<usize>()));
        }
        Search { choosers, board, order, next: 0, trail: Vec::new(), nodes: 0 }
    }

    /// Positions looked at so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Searches until the winner is known or `go_on`, which is told the positions so far, says no.
    pub fn run(&mut self, mut go_on: impl FnMut(u64) -> bool) -> Option<Play> {
        loop {
            let term = self.descend();
            let play = self.conclude(term);
            if play.is_some() || !go_on(self.nodes) {
                return play;
            }
        }
    }

    /// Sets variables until the matrix is decided, and gives the term that we complete, if any.
    /// No variable is set twice, so this is about as quick as reading the formula.
    fn descend(&mut self) -> Option<usize> {
        loop {
            self.nodes += 1;
            match self.board.next_finding() {
                Some(Finding::Complete(term)) => return Some(term),
                Some(Finding::Blocked) => return None,
                Some(Finding::Forced(literal, term)) => self.push(literal, Cause::Forced(term)),
                Some(Finding::Dominant(literal)) => self.push(literal, Cause::Dominant),
                None => self.branch(),
            }
        }
    }

    fn push(&mut self, literal: Literal, cause: Cause) {
        self.board.set(literal);
        self.trail.push((literal, cause));
    }

    /// Tries first the value that keeps most terms alive for us, or kills most for the rival.
    fn branch(&mut self) {
        while self.board.value(self.order[self.next]).is_some() {
            self.next += 1;
        }
        let variable = self.order[self.next];
        let [against, wanting] = self.board.demand(variable);
        let value = (wanting >= against) == (self.choosers[variable] == Firm::Us);
        self.push(Literal { variable, value }, Cause::First(self.next));
    }

    /// Handles a position in which we complete `term`, or with none, cannot complete any. The loser
    /// takes back its latest choice that mattered; if it has none, the search is over.
    fn conclude(&mut self, term: Option<usize>) -> Option<Play> {
        let (winner, mut blame) = match term {
            Some(term) => (Firm::Us, self.concessions(term).collect()),
            None => (Firm::Rival, self.board.own_goals().collect()),
        };
        let Some(depth) = self.latest_mistake(&mut blame) else {
            return Some(Play { winner, values: Some(self.values(term)) });
        };
        for (literal, _) in self.trail.drain(depth + 1..).rev() {
            self.board.unset(literal);
        }
        if let Some((literal, Cause::First(place))) = self.trail.pop() {
            self.board.unset(literal);
            self.next = place;
            self.push(Literal { value: !literal.value, ..literal }, Cause::Second(blame));
        }
        None
    }

    /// The depth of the latest blamed choice whose other value is untried. The other value of an
    /// unblamed choice would lose in the same way. A blamed value with no alternative left hands
    /// the blame to what ruled the alternative out.
    fn latest_mistake(&self, blame: &mut Blame) -> Option<usize> {
        for (depth, (literal, cause)) in self.trail.iter().enumerate().rev() {
            if blame.remove(&literal.variable) {
                match cause {
                    Cause::First(_) => return Some(depth),
                    Cause::Second(earlier) => blame.extend(earlier),
                    Cause::Forced(term) => blame.extend(self.concessions(*term).filter(|&v| v != literal.variable)),
                    Cause::Dominant => unreachable!("a dominant value only goes against terms already decided"),
                }
            }
        }
        None
    }

    /// The rival's variables in `term`.
    fn concessions(&self, term: usize) -> impl Iterator<Item = usize> {
        let variables = self.board.literals(term).iter().map(|literal| literal.variable);
        variables.filter(|&variable| self.choosers[variable] == Firm::Rival)
    }

    /// The last position searched, played to the end. Its result went all the way up, so each of
    /// the winner's choices on the way keeps the win.
    fn values(&self, term: Option<usize>) -> Vec<bool> {
        let mut values: Vec<_> = (0..self.choosers.len()).map(|v| self.board.value(v).unwrap_or(true)).collect();
        for literal in term.into_iter().flat_map(|term| self.board.literals(term)) {
            values[literal.variable] = literal.value;
        }
        values
    }
}
