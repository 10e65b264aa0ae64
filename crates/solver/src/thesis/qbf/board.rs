//! A position of the restricted strategy, cut down to what can still differ.
//!
//! Under the strategy cash, gain and the `aux` sites follow from the turn, and only the bonuses of
//! the terms can be completed. What is left is which site of each pair we own: the variables'
//! values. A term is live while the rival owns none of its sites.

use landgrab_game::{Firm, Literal};

use super::contest::Contest;

struct Term<'a> {
    literals: &'a [Literal],
    /// The first variable to have been set against it.
    killer: Option<usize>,
    /// How many of its variables the rival has yet to set. Kept only while it is live.
    exposed: usize,
}

/// What a position settles without a search.
pub(super) enum Finding {
    /// The rival has no say left in this live term, so we complete it.
    Complete(usize),
    /// No term is live, so the rival wins.
    Blocked,
    /// The rival must make this literal true, or we complete this term.
    Forced(Literal, usize),
    /// This literal is at least as good for its chooser as its negation.
    Dominant(Literal),
}

pub(super) struct Board<'a> {
    choosers: &'a [Firm],
    terms: Vec<Term<'a>>,
    /// By variable and value: the terms that hold the literal, and how many of them are live.
    holders: Vec<[Vec<usize>; 2]>,
    live_holders: Vec<[usize; 2]>,
    live: usize,
    values: Vec<Option<bool>>,
    /// What has changed since `next_finding` last looked at it.
    changed_terms: Vec<usize>,
    changed_variables: Vec<usize>,
}

impl<'a> Board<'a> {
    pub fn new(contest: &'a Contest) -> Board<'a> {
        let choosers = &contest.choosers;
        // We never own both sites of a pair.
        let possible = |term: &&Vec<Literal>| term.windows(2).all(|two| two[0].variable != two[1].variable);
        let fresh = |literals: &'a Vec<Literal>| Term {
            exposed: literals.iter().filter(|literal| choosers[literal.variable] == Firm::Rival).count(),
            killer: None,
            literals,
        };
        let terms: Vec<_> = contest.terms.iter().filter(possible).map(fresh).collect();
        let mut holders: Vec<[Vec<usize>; 2]> = vec![Default::default(); choosers.len()];
        for (index, term) in terms.iter().enumerate() {
            for literal in term.literals {
                holders[literal.variable][usize::from(literal.value)].push(index);
            }
        }
        Board {
            choosers,
            live_holders: holders.iter().map(|both| both.each_ref().map(Vec::len)).collect(),
            holders,
            live: terms.len(),
            values: vec![None; choosers.len()],
            changed_terms: (0..terms.len()).collect(),
            changed_variables: (0..choosers.len()).collect(),
            terms,
        }
    }

    pub fn value(&self, variable: usize) -> Option<bool> {
        self.values[variable]
    }

    /// How many live terms want `variable` false, and how many true.
    pub fn demand(&self, variable: usize) -> [usize; 2] {
        self.live_holders[variable]
    }

    pub fn literals(&self, term: usize) -> &[Literal] {
        self.terms[term].literals
    }

    /// For each dead term that none of the rival's own choices kills, a variable of ours that does.
    pub fn own_goals(&self) -> impl Iterator<Item = usize> {
        let blocks =
            |l: &Literal| self.choosers[l.variable] == Firm::Rival && self.values[l.variable] == Some(!l.value);
        self.terms.iter().filter_map(move |term| {
            term.killer.filter(|&killer| self.choosers[killer] == Firm::Us && !term.literals.iter().any(blocks))
        })
    }

    /// Makes `literal` true.
    pub fn set(&mut self, literal: Literal) {
        let Literal { variable, value } = literal;
        self.values[variable] = Some(value);
        for &index in &self.holders[variable][usize::from(!value)] {
            let term = &mut self.terms[index];
            if term.killer.is_none() {
                term.killer = Some(variable);
                self.live -= 1;
                for lost in term.literals {
                    let count = &mut self.live_holders[lost.variable][usize::from(lost.value)];
                    *count -= 1;
                    if *count == 0 {
                        self.changed_variables.push(lost.variable);
                    }
                }
            }
        }
        for &index in &self.holders[variable][usize::from(value)] {
            let term = &mut self.terms[index];
            if term.killer.is_none() {
                term.exposed -= usize::from(self.choosers[variable] == Firm::Rival);
                if term.exposed <= 1 {
                    self.changed_terms.push(index);
                }
            }
        }
    }

    /// Takes back the latest `set`. The search only returns to positions that had no finding left.
    pub fn unset(&mut self, literal: Literal) {
        let Literal { variable, value } = literal;
        self.values[variable] = None;
        self.changed_terms.clear();
        self.changed_variables.clear();
        for &index in &self.holders[variable][usize::from(value)] {
            let term = &mut self.terms[index];
            term.exposed += usize::from(term.killer.is_none() && self.choosers[variable] == Firm::Rival);
        }
        for &index in &self.holders[variable][usize::from(!value)] {
            let term = &mut self.terms[index];
            if term.killer.take_if(|killer| *killer == variable).is_some() {
                self.live += 1;
                for regained in term.literals {
                    self.live_holders[regained.variable][usize::from(regained.value)] += 1;
                }
            }
        }
    }

    /// Something that the position settles. With `None`, every open variable is a real choice.
    pub fn next_finding(&mut self) -> Option<Finding> {
        if self.live == 0 {
            return Some(Finding::Blocked);
        }
        while let Some(term) = self.changed_terms.pop() {
            if let Some(finding) = self.threat(term) {
                return Some(finding);
            }
        }
        while let Some(variable) = self.changed_variables.pop() {
            if let Some(literal) = self.dominant(variable) {
                return Some(Finding::Dominant(literal));
            }
        }
        None
    }

    /// We can set our own variables as a live term wants. So if the rival has one say left in it,
    /// and has it before any of ours, it must use that against the term.
    fn threat(&self, index: usize) -> Option<Finding> {
        let term = &self.terms[index];
        match (term.killer, term.exposed) {
            (None, 0) => Some(Finding::Complete(index)),
            (None, 1) => {
                let next = term.literals.iter().find(|literal| self.values[literal.variable].is_none())?;
                let block = Literal { value: !next.value, ..*next };
                (self.choosers[next.variable] == Firm::Rival).then_some(Finding::Forced(block, index))
            }
            _ => None,
        }
    }

    /// A value that no live term wants can only kill terms: the rival takes it and we avoid it.
    /// This also passes over a variable that is in no live term.
    fn dominant(&self, variable: usize) -> Option<Literal> {
        let unwanted = self.live_holders[variable].iter().position(|&count| count == 0)? == 1;
        let value = unwanted == (self.choosers[variable] == Firm::Rival);
        self.values[variable].is_none().then_some(Literal { variable, value })
    }
}
