//! Who wins under the strategy when there are few variables, whatever the shape of the formula.
//!
//! This is plain minimax over the strategy's choices, but the last [`TAIL`] of them are played all at
//! once, in a table with a bit for each way to make them. So 30 variables take at most 2¹⁷ positions.

use landgrab_game::{Firm, Literal};

use super::contest::Contest;
use super::play::Play;

/// The low variables of the tail pick a bit within a word, and the others pick the word.
const IN_WORD: usize = 6;
const TAIL: usize = 14;
const WORDS: usize = 1 << (TAIL - IN_WORD);
/// For each variable within a word, the bits at which it is true.
const TRUE_AT: [u64; IN_WORD] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// For each way to set the tail, whether we then complete a term.
type Table = [u64; WORDS];

/// What a live term still needs: the variables that must be false, and those that must be true.
type Needs = [u64; 2];

pub(super) struct Sweep {
    /// The variables that are in some term, since no other can matter. Each has the bit of its place here.
    variables: Vec<usize>,
    choosers: Vec<Firm>,
    terms: Vec<Needs>,
    /// How many variables come before the tail.
    head: usize,
    /// How many variables the formula has.
    all: usize,
}

impl Sweep {
    /// `None` if the variables that matter do not fit in a word.
    pub fn new(contest: &Contest) -> Option<Sweep> {
        let all = contest.choosers.len();
        let mut is_used = vec![false; all];
        contest.terms.iter().flatten().for_each(|literal| is_used[literal.variable] = true);
        let variables: Vec<_> = (0..all).filter(|&variable| is_used[variable]).collect();
        if variables.len() > u64::BITS as usize {
            return None;
        }
        let needs = |term: &Vec<Literal>| -> Needs {
            let mut needs = [0; 2];
            for literal in term {
                needs[usize::from(literal.value)] |= 1 << variables.partition_point(|&v| v < literal.variable);
            }
            needs
        };
        Some(Sweep {
            // We never own both sites of a pair.
            terms: contest.terms.iter().map(needs).filter(|[no, yes]| no & yes == 0).collect(),
            choosers: variables.iter().map(|&variable| contest.choosers[variable]).collect(),
            head: variables.len().saturating_sub(TAIL),
            variables,
            all,
        })
    }

    /// How many words the tables of a whole sweep can hold, as a measure of its cost.
    pub fn words(&self) -> u64 {
        (WORDS as u64) << self.head
    }

    /// The winner and a game that it plays well. `go_on` is asked at each position.
    pub fn run(&self, go_on: &mut impl FnMut() -> bool) -> Option<Play> {
        let winner = self.winner(&self.terms, [0; WORDS], go_on)?;
        Some(Play { winner, values: self.values(winner, go_on) })
    }

    fn values(&self, winner: Firm, go_on: &mut impl FnMut() -> bool) -> Option<Vec<bool>> {
        let (mut values, mut terms) = (vec![true; self.all], self.terms.clone());
        for (place, &variable) in self.variables.iter().enumerate() {
            if self.choosers[place] == winner {
                values[variable] = self.winner(&after(&terms, place, true), [0; WORDS], go_on)? == winner;
            }
            terms = after(&terms, place, values[variable]);
        }
        Some(values)
    }

    /// Who wins if `terms` are live, besides those already in `table`.
    fn winner(&self, terms: &[Needs], mut table: Table, go_on: &mut impl FnMut() -> bool) -> Option<Firm> {
        go_on().then_some(())?;
        let head = (1 << self.head) - 1;
        let (pending, ready): (Vec<Needs>, Vec<Needs>) = terms.iter().partition(|[no, yes]| (no | yes) & head != 0);
        ready.iter().for_each(|needs| mark(&mut table, needs.map(|bits| bits >> self.head)));
        // More terms can only help us, so a win with those in the table stands.
        let at_least = self.tail_winner(table);
        if at_least == Firm::Us || pending.is_empty() {
            return Some(at_least);
        }
        // A variable in no live term cannot matter, so the next choice is the first that is in one.
        let wanted = pending.iter().fold([0; 2], |[a, b], [no, yes]| [a | no, b | yes]);
        let place = (wanted[0] | wanted[1]).trailing_zeros() as usize;
        let chooser = self.choosers[place];
        // A value that no live term wants can only kill terms: the rival takes it and we avoid it.
        let unwanted = [false, true].into_iter().find(|&v| wanted[usize::from(v)] >> place & 1 == 0);
        let only = unwanted.map(|value| value == (chooser == Firm::Rival));
        for value in [true, false].into_iter().filter(|&value| only.is_none_or(|only| only == value)) {
            if self.winner(&after(&pending, place, value), table, go_on)? == chooser {
                return Some(chooser);
            }
        }
        Some(chooser.other())
    }

    /// Minimax over the tail, from the last choice back. Each step folds the table in half: we need
    /// to win in either half where the choice is ours, and in both where it is the rival's.
    fn tail_winner(&self, mut table: Table) -> Firm {
        let fold = |place: usize, a: u64, b: u64| match self.choosers.get(self.head + place) {
            Some(Firm::Us) => a | b,
            _ => a & b,
        };
        for place in (IN_WORD..TAIL).rev() {
            let (low, high) = table.split_at_mut(1 << (place - IN_WORD));
            low.iter_mut().zip(high).for_each(|(a, b)| *a = fold(place, *a, *b));
        }
        let word = (0..IN_WORD).rev().fold(table[0], |word, place| fold(place, word, word >> (1 << place)));
        if word & 1 == 1 { Firm::Us } else { Firm::Rival }
    }
}

/// The terms that stay live when the variable at `place` gets `value`.
fn after(terms: &[Needs], place: usize, value: bool) -> Vec<Needs> {
    let bit = 1 << place;
    let live = terms.iter().filter(|needs| needs[usize::from(!value)] & bit == 0);
    live.map(|needs| needs.map(|bits| bits & !bit)).collect()
}

/// Sets the bits of `table` at which a term over the tail is complete.
fn mark(table: &mut Table, [no, yes]: Needs) {
    let allowed = |(place, true_at): (usize, u64)| match (no >> place & 1, yes >> place & 1) {
        (1, _) => !true_at,
        (_, 1) => true_at,
        _ => u64::MAX,
    };
    let bits = TRUE_AT.into_iter().enumerate().map(allowed).fold(u64::MAX, |a, b| a & b);
    let (fixed, free) = ((yes >> IN_WORD) as usize, !((no | yes) >> IN_WORD) as usize % WORDS);
    let subsets = std::iter::successors(Some(free), |&subset| subset.checked_sub(1).map(|below| below & free));
    subsets.for_each(|subset| table[fixed | subset] |= bits);
}
