//! QDIMACS, the format of QBF solvers: a header, blocks of quantified variables, and clauses.

use std::collections::{BTreeSet, HashMap, HashSet};

use landgrab_game::{Formula, Literal, NormalForm, Quantifier, Variable};

use crate::error::{ReadError, quoted};

/// What a QDIMACS file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Qdimacs {
    /// Its variables are named by their numbers. Those in no block come first, under ∃.
    pub formula: Formula,
    /// The header's number of variables, or the largest variable if that is more.
    pub variables: u64,
    /// What is odd about the file but does not keep it from being read.
    pub warnings: Vec<String>,
}

/// Whether the first line of `text` that is no comment is a QDIMACS header.
pub fn is_qdimacs(text: &str) -> bool {
    statements(text).next().is_some_and(|line| line.split_whitespace().take(2).eq(["p", "cnf"]))
}

/// Reads QDIMACS, or plain DIMACS. A header that is missing or has wrong counts is only a warning.
pub fn read_qdimacs(text: &str) -> Result<Qdimacs, ReadError> {
    let mut reader = Reader { text, ..Reader::default() };
    for line in statements(text) {
        if line.split_whitespace().next() == Some("p") {
            reader.header(line)?;
        } else {
            line.split_whitespace().try_for_each(|word| reader.word(word))?;
            reader.block_spans_lines |= reader.block.is_some();
        }
    }
    reader.finish()
}

/// The lines that are neither blank nor comments. SATLIB's files end at `%`, and the `0` that they
/// have after it is no empty clause.
fn statements(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('c')).take_while(|&line| line != "%")
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    header: Option<&'a str>,
    /// The latest word, where an unexpected end is shown.
    latest: &'a str,
    /// The quantifier of the block being read.
    block: Option<Quantifier>,
    block_spans_lines: bool,
    bound: Vec<(u64, Quantifier)>,
    is_bound: HashSet<u64>,
    clauses: Vec<Vec<i64>>,
    /// The clause being read.
    clause: Vec<i64>,
}

impl<'a> Reader<'a> {
    fn error(&self, part: &str, cause: impl Into<String>, help: &str) -> ReadError {
        ReadError::at_part(self.text, part, cause).with_help(help)
    }

    fn header(&mut self, line: &'a str) -> Result<(), ReadError> {
        if !line.split_whitespace().nth(1).is_some_and(|kind| kind.eq_ignore_ascii_case("cnf")) {
            Err(self.error(line, "this header does not announce clauses", "write \"p cnf VARIABLES CLAUSES\""))
        } else if let Some(extra) = line.split_whitespace().nth(4) {
            Err(self.error(extra, "the header goes on after its two numbers", "begin a new line here"))
        } else if self.header.replace(line).is_some() {
            Err(self.error(line, "this is a second header", "keep one formula in each file"))
        } else {
            Ok(())
        }
    }

    fn word(&mut self, word: &'a str) -> Result<(), ReadError> {
        self.latest = word;
        match word {
            "e" => return self.open_block(Quantifier::Exists),
            "a" => return self.open_block(Quantifier::ForAll),
            _ => {}
        }
        let number = word.parse().ok().filter(|&number| number != 0 || word == "0").ok_or_else(|| {
            let help = "in QDIMACS a line is a comment (c …), the header (p cnf …), a block (e 1 2 0 or a 3 0) \
                              or a clause (1 -3 0); the thesis's syntax begins with \"tqbf:\"";
            self.error(word, format!("expected a variable's number, but found {}", quoted(word)), help)
        })?;
        match (self.block, number) {
            (None, 0) => self.clauses.push(std::mem::take(&mut self.clause)),
            (None, _) => self.clause.push(number),
            (Some(_), 0) => self.block = None,
            (Some(_), ..0) => {
                return Err(self.error(word, "a block cannot hold a negated variable", "end the block with 0 first"));
            }
            (Some(quantifier), _) => self.bind(number.unsigned_abs(), quantifier)?,
        }
        Ok(())
    }

    fn open_block(&mut self, quantifier: Quantifier) -> Result<(), ReadError> {
        if !self.clauses.is_empty() || !self.clause.is_empty() {
            Err(self.error(self.latest, "this block comes after a clause", "move every block above the clauses"))
        } else if self.block.replace(quantifier).is_some() {
            Err(self.error(self.latest, "the block before this one has no end", "end each block with 0"))
        } else {
            Ok(())
        }
    }

    fn bind(&mut self, variable: u64, quantifier: Quantifier) -> Result<(), ReadError> {
        if !self.is_bound.insert(variable) {
            let help = "list each variable in one block only, and end each block with 0";
            return Err(self.error(self.latest, format!("variable {variable} is quantified twice"), help));
        }
        self.bound.push((variable, quantifier));
        Ok(())
    }

    /// The header's numbers of variables and clauses.
    fn counts(&self) -> Option<(u64, usize)> {
        let mut words = self.header?.split_whitespace().skip(2);
        Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?))
    }

    fn finish(mut self) -> Result<Qdimacs, ReadError> {
        let mut warnings: Vec<_> = self.close()?.into_iter().map(str::to_owned).collect();
        let used = self.clauses.iter().flatten().map(|literal| literal.unsigned_abs());
        let free: BTreeSet<_> = used.filter(|variable| !self.is_bound.contains(variable)).collect();
        self.bound.splice(..0, free.into_iter().map(|variable| (variable, Quantifier::Exists)));
        let largest = self.bound.iter().map(|&(variable, _)| variable).max().unwrap_or(0);
        let (variables, clauses) = (self.counts().map_or(0, |counts| counts.0).max(largest), self.clauses.len());
        if self.counts() != Some((variables, clauses)) {
            let fault = self.header.map_or("missing".to_owned(), quoted);
            warnings.push(format!("the header is {fault}, but the file holds \"p cnf {variables} {clauses}\""));
        }
        Ok(Qdimacs { formula: self.formula(), variables, warnings })
    }

    /// Checks that the text did not stop halfway, and gives the warnings about ends.
    fn close(&mut self) -> Result<Vec<&'static str>, ReadError> {
        if self.header.is_none() && self.latest.is_empty() {
            return Err(ReadError::new("there is no formula here, only comments")
                .with_help("give a QDIMACS file, or a formula that begins with \"tqbf:\""));
        }
        let unended = !self.clause.is_empty();
        // Unless the header shows that it is the last clause, the rest of the file may be lost.
        let is_last = self.counts().is_some_and(|(_, clauses)| clauses == self.clauses.len() + 1);
        if self.block.is_some() || (unended && !is_last) {
            let help = "end each block and clause with 0, and check that the file is whole";
            return Err(self.error(self.latest, "the file ends before the closing 0", help));
        }
        self.clauses.extend(unended.then(|| std::mem::take(&mut self.clause)));
        let warnings = [
            unended.then_some("the last clause has no closing 0; check that the file is whole"),
            self.block_spans_lines
                .then_some("a block runs over more than one line; check that it is not missing its 0"),
        ];
        Ok(warnings.into_iter().flatten().collect())
    }

    fn formula(self) -> Formula {
        let indices: HashMap<u64, usize> = self.bound.iter().map(|&(variable, _)| variable).zip(0..).collect();
        let literal = |number: i64| Literal { variable: indices[&number.unsigned_abs()], value: number > 0 };
        let matrix = self.clauses.into_iter().map(|clause| clause.into_iter().map(literal).collect());
        let prefix = self.bound.iter().map(|&(number, quantifier)| Variable { name: number.to_string(), quantifier });
        Formula::new(prefix.collect(), NormalForm::Conjunctive, matrix.collect())
            .expect("every variable is bound by now")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "p cnf 3 2\na 1 0\ne 3 0\n1 -3 0\n2 3 0\n";

    #[test]
    fn free_variables_are_outermost_and_existential() {
        let file = read_qdimacs(CLEAN).unwrap();
        let prefix: Vec<_> = file.formula.prefix().iter().map(|v| (v.name.as_str(), v.quantifier)).collect();
        assert_eq!(prefix, [("2", Quantifier::Exists), ("1", Quantifier::ForAll), ("3", Quantifier::Exists)]);
        let is = |variable, value| Literal { variable, value };
        assert_eq!(file.formula.matrix(), [[is(1, true), is(2, false)], [is(0, true), is(2, true)]]);
        assert_eq!((file.variables, file.warnings), (3, vec![]));
    }

    #[test]
    fn layout_does_not_matter() {
        for text in [
            "c by hand\r\n\r\np  cnf\t3 2\r\na 1 0\r\ne 0\r\ne 3 0\r\n1\r\nc between\r\n-3 0 2\r\n3\r\n0",
            "p cnf 3 2\r a 1 0\r e 3 0\r 1 -3 0\r 2 3 0\r%\r0\r",
        ] {
            assert!(is_qdimacs(text));
            assert_eq!(read_qdimacs(text), read_qdimacs(CLEAN), "{text:?}");
        }
    }

    #[test]
    fn a_lone_zero_is_an_empty_clause() {
        assert_eq!(read_qdimacs("p cnf 0 1\n0\n").unwrap().formula.matrix(), [[]]);
    }

    #[test]
    fn oddities_are_warnings() {
        for (right, wrong, warning) in [
            ("p cnf 3 2", "p cnf 2 2", "the header is \"p cnf 2 2\", but the file holds \"p cnf 3 2\""),
            ("p cnf 3 2", "p cnf 3 9", "the header is \"p cnf 3 9\""),
            ("p cnf 3 2", "p cnf three", "the header is \"p cnf three\""),
            ("p cnf 3 2", "", "the header is missing"),
            ("2 3 0", "2 3", "the last clause has no closing 0"),
            ("e 3 0", "e 3\n0", "a block runs over more than one line"),
        ] {
            let file = read_qdimacs(&CLEAN.replace(right, wrong)).unwrap();
            assert_eq!(file.formula, read_qdimacs(CLEAN).unwrap().formula);
            assert!(matches!(&file.warnings[..], [only] if only.starts_with(warning)), "{:?}", file.warnings);
        }
    }

    #[test]
    fn says_where_and_why_a_text_is_no_formula() {
        for (right, wrong, place, cause) in [
            ("p cnf", "p dnf", (1, 1), "this header does not announce clauses"),
            ("\n", " ", (1, 11), "the header goes on after its two numbers"),
            ("2 3 0", "p cnf 1 1", (5, 1), "this is a second header"),
            ("e 3 0", "d 3 1 0", (3, 1), "expected a variable's number, but found \"d\""),
            ("1 -3 0", "1 -0", (4, 3), "expected a variable's number, but found \"-0\""),
            ("e 3 0", "e -3 0", (3, 3), "a block cannot hold a negated variable"),
            ("e 3 0", "e 1 0", (3, 3), "variable 1 is quantified twice"),
            ("a 1 0", "a 1", (3, 1), "the block before this one has no end"),
            ("2 3 0", "e 2 0", (5, 1), "this block comes after a clause"),
            (" 0\n2 3 0", "", (4, 3), "the file ends before the closing 0"),
        ] {
            let error = read_qdimacs(&CLEAN.replace(right, wrong)).unwrap_err();
            assert_eq!((error.line_and_column(), error.cause()), (Some(place), cause));
        }
        assert!(read_qdimacs("c nothing\n").is_err());
    }
}
