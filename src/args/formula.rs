//! FORMULA: a `tqbf:` formula or QDIMACS, and the market that it reduces to.

use std::borrow::Cow;
use std::path::PathBuf;

use landgrab_formats::{Qdimacs, ReadError, decode, is_qdimacs, is_tqbf, read_qdimacs, read_tqbf};
use landgrab_game::{Formula, Scenario};
use landgrab_solver::qbf;

use crate::failure::{Failure, Result};
use crate::{files, output};

#[derive(clap::Args, Clone, Debug)]
pub struct FormulaArgs {
    /// A formula such as "tqbf:x1 x2:(x1 ^ x2) v (!x2)", a file with one, a QDIMACS file, or - for standard input
    #[arg(value_name = "FORMULA")]
    formula: PathBuf,
}

/// A formula in the syntax that it came in.
pub enum FormulaInput {
    Tqbf(Formula),
    Qdimacs(Qdimacs),
}

impl FormulaArgs {
    pub fn load(&self) -> Result<FormulaInput> {
        // A formula that lacks its `tqbf:` is better told so than looked for as a file.
        let is_formula = |argument: &&str| is_tqbf(argument) || (argument.contains(":(") && !self.formula.exists());
        if let Some(argument) = self.formula.to_str().filter(is_formula) {
            return read_tqbf(argument).map(FormulaInput::Tqbf).map_err(|error| Failure::within("the formula", error));
        }
        let bytes: Vec<u8> = files::read(&self.formula)?;
        let in_file = |error: ReadError| Failure::within(files::name(&self.formula), error);
        let text: Cow<str> = decode(&bytes).map_err(in_file)?;
        FormulaInput::read(&text).map_err(in_file)
    }
}

impl FormulaInput {
    /// Whether `text` begins as a formula does.
    pub fn begins(text: &str) -> bool {
        is_tqbf(text) || is_qdimacs(text)
    }

    /// Reads either syntax, and prints its warnings.
    pub fn read(text: &str) -> std::result::Result<FormulaInput, ReadError> {
        if is_tqbf(text) {
            return read_tqbf(text).map(FormulaInput::Tqbf);
        }
        let file: Qdimacs = read_qdimacs(text)?;
        file.warnings.iter().for_each(|warning| output::note(format!("warning: {warning}")));
        Ok(FormulaInput::Qdimacs(file))
    }

    pub fn formula(&self) -> &Formula {
        match self {
            FormulaInput::Tqbf(formula) => formula,
            FormulaInput::Qdimacs(file) => &file.formula,
        }
    }

    /// The market that the formula reduces to.
    pub fn reduce(&self) -> std::result::Result<Scenario, ReadError> {
        qbf::reduce(self.formula()).map_err(|error| {
            ReadError::new(error.to_string())
                .with_help("use a smaller formula, or `landgrab qbf`, which decides one without building its market")
        })
    }
}
