//! A quantified Boolean formula: whether it is true, and the market that it reduces to.

use std::time::Instant;

use landgrab_formats::{ReadError, is_tqbf, read_qdimacs, read_tqbf};
use landgrab_game::{Formula, Game, Quantifier, Scenario};
use landgrab_solver::qbf::{self, Moves};
use serde::{Deserialize, Serialize};

use crate::answers::decided::{Binding, Decided, QdimacsHeader};
use crate::answers::document::{Document, Format};
use crate::answers::transcript::Transcript;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::note::{Note, NoteKind};
use crate::source::Source;

/// How to decide a formula.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct QbfOptions {
    /// Searches every legal move, not only those of the thesis's restricted strategy.
    pub every_move: bool,
    /// Also gives the game in the market, turn by turn.
    pub line: bool,
}

/// A `tqbf:` formula or a QDIMACS file that has been read.
#[derive(Clone, Debug)]
pub struct LoadedFormula {
    formula: Formula,
    header: Option<QdimacsHeader>,
    notes: Vec<Note>,
}

impl LoadedFormula {
    /// Reads either syntax.
    pub fn load(source: &Source) -> Result<LoadedFormula> {
        if let Source::Text(text) = source {
            // A formula that lacks its `tqbf:` is better told so than read as QDIMACS.
            let read = if text.contains(":(") { LoadedFormula::read_tqbf(text) } else { LoadedFormula::read(text) };
            return read.map_err(|error| Error::from(error).within("the formula"));
        }
        let contents = source.open()?;
        LoadedFormula::read(&contents.text()?).map_err(|error| contents.blame(error))
    }

    pub(crate) fn read(text: &str) -> Result<LoadedFormula, ReadError> {
        if is_tqbf(text) {
            return LoadedFormula::read_tqbf(text);
        }
        let file = read_qdimacs(text)?;
        Ok(LoadedFormula {
            header: Some(QdimacsHeader { variables: file.variables, clauses: file.formula.matrix().len() }),
            notes: file.warnings.iter().map(|warning| Note::new(NoteKind::Warning, warning)).collect(),
            formula: file.formula,
        })
    }

    fn read_tqbf(text: &str) -> Result<LoadedFormula, ReadError> {
        Ok(LoadedFormula { formula: read_tqbf(text)?, header: None, notes: Vec::new() })
    }

    /// What is odd about it, but did not keep it from being read.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub(crate) fn market(&self) -> Result<Scenario> {
        qbf::reduce(&self.formula).map_err(|error| {
            Error::new(ErrorKind::FormulaTooLarge, error)
                .with_help("use a smaller formula, or decide it without building its market")
        })
    }

    /// The scenario that plays it out, as a file.
    pub fn reduce(&self, format: Format) -> Result<Document> {
        Ok(Document { notes: self.notes.clone(), ..Document::of(&self.market()?, format) })
    }

    /// Whether it is true, by who wins its reduction.
    pub fn decide(&self, options: &QbfOptions, limits: &Limits) -> Result<Decided> {
        let (formula, started) = (&self.formula, Instant::now());
        let moves = if options.every_move { Moves::Every } else { Moves::Strategy };
        let decision = qbf::decide(formula, moves, &limits.options()).map_err(|error| {
            Error::usage(error, "leave out `every_move`; the restricted strategy has no such limit")
        })?;
        let seconds = started.elapsed().as_secs_f64();
        let line = decision.line.as_ref().filter(|_| options.line).and_then(|line| {
            let game = Game::new(self.market().ok()?).ok()?;
            Some(Transcript::new(&game, &game.start(), line))
        });
        let bind = |values: Vec<bool>| {
            let bindings = formula.prefix().iter().zip(values).map(|(variable, value)| Binding {
                variable: variable.name.clone(),
                exists: variable.quantifier == Quantifier::Exists,
                value,
            });
            bindings.collect()
        };
        let champion = qbf::champion(formula);
        Ok(Decided {
            truth: decision.truth,
            winner: decision.truth.map(|truth| if truth { champion } else { champion.other() }),
            line_too_large: options.line && line.is_none() && decision.assignment.is_some(),
            witness: decision.witness.map(bind),
            assignment: decision.assignment.map(bind),
            line,
            every_move: options.every_move,
            qdimacs: self.header,
            nodes: decision.nodes,
            seconds,
            notes: self.notes.clone(),
        })
    }
}
