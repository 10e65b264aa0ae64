//! The thesis's syntax for formulas: `tqbf:x1 x2:(x1 ^ x2) v (!x2)`.
//!
//! The variables alternate between ∃ and ∀, from ∃, and the matrix is a disjunction of terms.

use std::borrow::Cow;
use std::collections::HashMap;

use landgrab_game::{Formula, Literal};

use crate::error::ReadError;
use crate::error::quoted;
use crate::names::composed;
use crate::names::nearest;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const NOT: [&str; 3] = ["!", "¬", "~"];
const AND: [&str; 3] = ["^", "∧", "&"];
/// `v` is an operator only where one is due, so a variable may have that name too.
const OR: [&str; 4] = ["v", "V", "∨", "|"];
/// Each of these is a token by itself, and so no part of a name.
const SIGNS: [char; 14] = ['(', ')', ':', ',', ';', '!', '¬', '~', '^', '∧', '&', '∨', '|', '='];
const SHAPE: &str = "write the variables, then a disjunction of terms, as in \"tqbf:x1 x2:(x1 ^ x2) v (!x2)\"; \
                     clauses go in a QDIMACS file";

/// Whether `text` begins with `tqbf:`, or with a shortening of it such as `tq:`.
pub fn is_tqbf(text: &str) -> bool {
    Reader::new(text).keyword()
}

/// Reads a `tqbf:` formula. Every variable of the matrix must be declared in the prefix.
pub fn read_tqbf(text: &str) -> Result<Formula, ReadError> {
    let mut reader = Reader::new(text);
    if !reader.keyword() {
        return Err(Reader::new(text).unexpected("\"tqbf:\""));
    }
    reader.prefix()?;
    let terms = reader.matrix()?;
    let names = reader.names.into_iter().map(str::to_owned);
    Ok(Formula::alternating(names, terms).expect("every literal was looked up in the prefix"))
}

/// `formula` as a `tqbf:` line, if that syntax can say it: terms that are not empty, under a prefix
/// that alternates from ∃.
pub fn write_tqbf(formula: &Formula) -> Option<String> {
    let names: Vec<_> = formula.prefix().iter().map(|variable| variable.name.as_str()).collect();
    let literal = |literal: &Literal| format!("{}{}", if literal.value { "" } else { "!" }, names[literal.variable]);
    let term = |term: &Vec<Literal>| format!("({})", term.iter().map(literal).collect::<Vec<_>>().join(" ^ "));
    let terms: Vec<_> = formula.matrix().iter().map(term).collect();
    let line = format!("tqbf:{}:{}", names.join(" "), terms.join(" v "));
    read_tqbf(&line).is_ok_and(|again| again == *formula).then_some(line)
}

struct Reader<'a> {
    text: &'a str,
    /// What is still to read, from the first character of its next token.
    rest: &'a str,
    names: Vec<&'a str>,
    indices: HashMap<Cow<'a, str>, usize>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Reader<'a> {
        // Quotation marks come along when a command is copied from the thesis.
        let unquoted = text.trim().strip_prefix(QUOTES).and_then(|inner| inner.strip_suffix(QUOTES));
        Reader { text, rest: unquoted.unwrap_or(text).trim(), names: Vec::new(), indices: HashMap::new() }
    }

    /// The next name or sign, which is empty at the end.
    fn peek(&self) -> &'a str {
        let end = match self.rest.strip_prefix(SIGNS) {
            Some(after) => self.rest.len() - after.len(),
            None => self.rest.find(|c: char| c.is_whitespace() || SIGNS.contains(&c)).unwrap_or(self.rest.len()),
        };
        &self.rest[..end]
    }

    fn take_if(&mut self, wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        let token = Some(self.peek()).filter(|token| !token.is_empty() && wanted(token))?;
        self.rest = self.rest[token.len()..].trim_start();
        Some(token)
    }

    fn take(&mut self, signs: &[&str]) -> bool {
        self.take_if(|token| signs.contains(&token)).is_some()
    }

    fn name(&mut self, expected: &str) -> Result<&'a str, ReadError> {
        self.take_if(|token| !token.starts_with(SIGNS)).ok_or_else(|| self.unexpected(expected))
    }

    fn keyword(&mut self) -> bool {
        let word = self.take_if(|word| "tqbf".starts_with(&word.to_ascii_lowercase()));
        // The shortest form needs its second colon, or a path on drive T: would be one.
        word.is_some_and(|word| self.take(&[":"]) && (word.len() > 1 || self.rest.contains(':')))
    }

    fn prefix(&mut self) -> Result<(), ReadError> {
        while !self.take(&[":"]) {
            let name = self.name("a variable, or \":\" before the terms")?;
            if name.contains(['∃', '∀']) {
                return Err(ReadError::at_part(self.text, name, "this syntax has no signs for quantifiers")
                    .with_help("list only the names: the first is ∃, the second ∀, and so on in turn"));
            }
            if self.indices.insert(composed(name), self.names.len()).is_some() {
                return Err(ReadError::at_part(self.text, name, format!("{} is declared twice", quoted(name)))
                    .with_help("rename or remove one, and check that \":\" comes before the terms"));
            }
            self.names.push(name);
            self.take(&[","]);
        }
        Ok(())
    }

    fn matrix(&mut self) -> Result<Vec<Vec<Literal>>, ReadError> {
        let mut terms = Vec::new();
        while !self.rest.is_empty() {
            if !terms.is_empty() && !self.take(&OR) {
                return Err(self.unexpected("\"v\" between terms"));
            }
            terms.push(self.term()?);
        }
        Ok(terms)
    }

    fn term(&mut self) -> Result<Vec<Literal>, ReadError> {
        let bracketed = self.take(&["("]);
        let mut term = vec![self.literal()?];
        while self.take(&AND) {
            term.push(self.literal()?);
        }
        if bracketed && !self.take(&[")"]) {
            return Err(self.unexpected("\"^\" or \")\""));
        }
        Ok(term)
    }

    fn literal(&mut self) -> Result<Literal, ReadError> {
        let mut value = true;
        while self.take(&NOT) {
            value = !value;
        }
        let name = self.name("a variable")?;
        let variable = *self.indices.get(&composed(name)).ok_or_else(|| self.undeclared(name))?;
        Ok(Literal { variable, value })
    }

    fn undeclared(&self, name: &str) -> ReadError {
        let guess = nearest(name, self.names.iter().copied());
        let guess = guess.map_or(String::new(), |guess| format!(", or did you mean {}?", quoted(guess)));
        ReadError::at_part(self.text, name, format!("the variable {} is not declared", quoted(name)))
            .with_help(format!("add it to the names before the second \":\"{guess}"))
    }

    fn unexpected(&self, expected: &str) -> ReadError {
        let token = self.peek();
        let found = if token.is_empty() { "the end".to_owned() } else { quoted(token) };
        ReadError::at_part(self.text, token, format!("expected {expected}, but found {found}")).with_help(SHAPE)
    }
}

#[cfg(test)]
mod tests {
    use landgrab_game::{NormalForm, Quantifier};

    use super::*;

    const CLEAN: &str = "tqbf:x1 x2:(x1 ^ x2) v (!x2)";

    #[test]
    fn reads_the_example_of_the_thesis() {
        let formula = read_tqbf(CLEAN).unwrap();
        let prefix: Vec<_> = formula.prefix().iter().map(|v| (v.name.as_str(), v.quantifier)).collect();
        assert_eq!(prefix, [("x1", Quantifier::Exists), ("x2", Quantifier::ForAll)]);
        let is = |variable, value| Literal { variable, value };
        assert_eq!(formula.matrix(), [vec![is(0, true), is(1, true)], vec![is(1, false)]]);
    }

    #[test]
    fn reads_other_spellings_alike() {
        for text in [
            CLEAN,
            "“tqbf: x1 x2:(x1 ^ x2) v (!x2)”\r\n",
            "T:x1,x2:(x1^x2)v(!!!x2)",
            "tq : x1\u{a0}x2 :\n x1 ∧ x2 ∨ ¬x2",
            "TQBF:x1 x2:x1&x2|~x2",
        ] {
            assert_eq!(write_tqbf(&read_tqbf(text).unwrap()).unwrap(), CLEAN, "{text}");
        }
    }

    #[test]
    fn a_variable_may_be_called_v() {
        assert_eq!(write_tqbf(&read_tqbf("tqbf:v v1:v v v1 v !v").unwrap()).unwrap(), "tqbf:v v1:(v) v (v1) v (!v)");
    }

    #[test]
    fn says_where_and_why_a_text_is_no_formula() {
        for (text, column, cause) in [
            ("tqbf:ab cd:(ab ^ ce)", 18, "the variable \"ce\" is not declared"),
            ("tqbf:a b a:(a)", 10, "\"a\" is declared twice"),
            ("tqbf:∃a ∀b:(a)", 6, "this syntax has no signs for quantifiers"),
            ("tqbf:a b (a)", 10, "expected a variable, or \":\" before the terms, but found \"(\""),
            ("tqbf:a b:(a v b)", 13, "expected \"^\" or \")\", but found \"v\""),
            ("tqbf:a b:(a) ^ (b)", 14, "expected \"v\" between terms, but found \"^\""),
            ("tqbf:a b:(a) v", 15, "expected a variable, but found the end"),
            ("tqbf:a b:!(a)", 11, "expected a variable, but found \"(\""),
            ("eje:a:(a)", 1, "expected \"tqbf:\", but found \"eje\""),
        ] {
            let error = read_tqbf(text).unwrap_err();
            assert_eq!((error.line_and_column(), error.cause()), (Some((1, column)), cause));
        }
    }

    #[test]
    fn writes_nothing_that_would_read_back_differently() {
        let formula = read_tqbf(CLEAN).unwrap();
        let clauses = Formula::new(formula.prefix().to_vec(), NormalForm::Conjunctive, formula.matrix().to_vec());
        assert_eq!(write_tqbf(&clauses.unwrap()), None);
        assert_eq!(write_tqbf(&Formula::alternating(["a b".to_owned()], vec![]).unwrap()), None);
    }
}
