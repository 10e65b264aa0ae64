//! Quantified Boolean formulas, as plain data. The solver turns them into markets.

/// How a variable is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    /// Some value must do.
    Exists,
    /// Both values must do.
    ForAll,
}

impl Quantifier {
    /// The quantifier at `index` of a prefix that alternates and begins with ∃, as the thesis's do.
    pub fn alternating(index: usize) -> Quantifier {
        [Quantifier::Exists, Quantifier::ForAll][index % 2]
    }
}

/// One place in a prefix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// What the user calls it.
    pub name: String,
    /// How it is bound.
    pub quantifier: Quantifier,
}

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    /// An index into [`Formula::prefix`].
    pub variable: usize,
    /// The value of the variable that makes the literal true.
    pub value: bool,
}

/// How the groups of literals in a matrix combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NormalForm {
    /// True when every literal of some group is: the groups are terms.
    Disjunctive,
    /// True when some literal of every group is: the groups are clauses.
    Conjunctive,
}

/// A closed formula in prenex form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    prefix: Vec<Variable>,
    form: NormalForm,
    matrix: Vec<Vec<Literal>>,
}

impl Formula {
    /// A formula, unless a literal's variable is not in `prefix`. A group may be empty, and may
    /// repeat or contradict itself.
    pub fn new(prefix: Vec<Variable>, form: NormalForm, matrix: Vec<Vec<Literal>>) -> Option<Formula> {
        let closed = matrix.iter().flatten().all(|literal| literal.variable < prefix.len());
        closed.then_some(Formula { prefix, form, matrix })
    }

    /// A formula of the thesis's shape: the variables alternate from ∃, over a disjunction of `terms`.
    pub fn alternating(names: impl IntoIterator<Item = String>, terms: Vec<Vec<Literal>>) -> Option<Formula> {
        let bind = |(index, name): (usize, String)| Variable { name, quantifier: Quantifier::alternating(index) };
        Formula::new(names.into_iter().enumerate().map(bind).collect(), NormalForm::Disjunctive, terms)
    }

    /// The variables, outermost first.
    pub fn prefix(&self) -> &[Variable] {
        &self.prefix
    }

    /// The variables before the first change of quantifier.
    pub fn outermost_block(&self) -> &[Variable] {
        self.prefix.chunk_by(|a, b| a.quantifier == b.quantifier).next().unwrap_or_default()
    }

    /// Whether the matrix holds terms or clauses.
    pub fn form(&self) -> NormalForm {
        self.form
    }

    /// The terms or clauses.
    pub fn matrix(&self) -> &[Vec<Literal>] {
        &self.matrix
    }
}
