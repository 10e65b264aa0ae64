//! FORMULA: a `tqbf:` formula or QDIMACS.

use std::path::PathBuf;

use landgrab::formats::is_tqbf;
use landgrab::{LoadedFormula, Source};

use crate::failure::Result;
use crate::{files, stderr};

#[derive(clap::Args, Clone, Debug)]
pub struct FormulaArgs {
    /// A formula such as "tqbf:x1 x2:(x1 ^ x2) v (!x2)", a file with one, a QDIMACS file, or - for standard input
    #[arg(value_name = "FORMULA")]
    formula: PathBuf,
}

impl FormulaArgs {
    /// Reads it, and prints its warnings.
    pub fn load(&self) -> Result<LoadedFormula> {
        // A formula that lacks its `tqbf:` is better told so than looked for as a file.
        let is_formula = |argument: &&str| is_tqbf(argument) || (argument.contains(":(") && !self.formula.exists());
        let source = match self.formula.to_str().filter(is_formula) {
            Some(argument) => Source::text(argument),
            None => files::read(&self.formula)?,
        };
        let formula = LoadedFormula::load(&source)?;
        stderr::notes(formula.notes());
        Ok(formula)
    }
}
