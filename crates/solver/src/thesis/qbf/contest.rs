//! A formula as a contest between the two firms.

use landgrab_game::{Firm, Formula, Literal, NormalForm, Quantifier};

/// The firm that wins the reduction of `formula` exactly when the formula is true.
///
/// The reduction needs a disjunction of terms. Clauses are negated to make one, which swaps the
/// quantifiers and so the firms.
pub fn champion(formula: &Formula) -> Firm {
    match formula.form() {
        NormalForm::Disjunctive => Firm::Us,
        NormalForm::Conjunctive => Firm::Rival,
    }
}

/// The firms set the variables in order, and we win by making every literal of one term true.
pub(super) struct Contest {
    /// Who sets each variable.
    pub choosers: Vec<Firm>,
    /// Each is sorted and repeats no literal.
    pub terms: Vec<Vec<Literal>>,
}

impl Contest {
    pub fn new(formula: &Formula) -> Contest {
        let champion = champion(formula);
        let chooser = |quantifier: Quantifier| match quantifier {
            Quantifier::Exists => champion,
            Quantifier::ForAll => champion.other(),
        };
        let negate = formula.form() == NormalForm::Conjunctive;
        let term = |group: &Vec<Literal>| -> Vec<Literal> {
            let mut term: Vec<_> = group.iter().map(|l| Literal { value: l.value != negate, ..*l }).collect();
            term.sort_unstable();
            term.dedup();
            term
        };
        Contest {
            choosers: formula.prefix().iter().map(|variable| chooser(variable.quantifier)).collect(),
            terms: formula.matrix().iter().map(term).collect(),
        }
    }
}
