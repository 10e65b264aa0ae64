//! The thesis's syntax for formulas: `tqbf:x1 x2:(x1 ^ x2) v (!x2)`.
//!
//! The variables alternate between ∃ and ∀, from ∃, and the matrix is a disjunction of terms.

use std::collections::HashMap;
use std::iter::Peekable;
use std::ops::Range;

use landgrab_game::{Formula, Literal, NormalForm, Quantifier};

use crate::Error;

const QUOTES: [char; 5] = ['"', '\'', '“', '”', '`'];
const NOT: [&str; 3] = ["!", "¬", "~"];
const AND: [&str; 3] = ["^", "∧", "&"];
/// `v` is an operator only where one is due, so a variable may have that name too.
const OR: [&str; 4] = ["v", "V", "∨", "|"];
/// Each of these is a token by itself, and so no part of a name.
const SIGNS: &str = "():,!¬~^∧&∨|∃∀";

/// Whether `text` begins with `tqbf:`, or with a shortening of it such as `tq:`.
pub fn is_tqbf(text: &str) -> bool {
    let mut tokens = tokens(text);
    tokens.next().is_some_and(|word| "tqbf".starts_with(&word.text.to_ascii_lowercase()))
        && tokens.next().is_some_and(|colon| colon.text == ":")
}

/// Reads a `tqbf:` formula. Every variable of the matrix must be declared in the prefix.
pub fn read(text: &str) -> Result<Formula, Error> {
    let mut reader = Reader { text, tokens: tokens(text).peekable(), indices: HashMap::new() };
    if !is_tqbf(text) {
        let first: Token = reader.next();
        return Err(reader.unexpected(&first, "`tqbf:`"));
    }
    reader.tokens.nth(1);
    let names: Vec<String> = reader.prefix()?;
    let terms: Vec<Vec<Literal>> = reader.matrix(&names)?;
    Ok(Formula::alternating(names, terms).expect("every literal was looked up in the prefix"))
}

/// `formula` as a `tqbf:` line, if that syntax can say it: terms that are not empty, under a prefix
/// that alternates from ∃.
pub fn write(formula: &Formula) -> Option<String> {
    let names: Vec<&str> = formula.prefix().iter().map(|variable| variable.name.as_str()).collect();
    let literal = |literal: &Literal| format!("{}{}", if literal.value { "" } else { "!" }, names[literal.variable]);
    let term = |term: &Vec<Literal>| format!("({})", term.iter().map(literal).collect::<Vec<_>>().join(" ^ "));
    let terms: Vec<String> = formula.matrix().iter().map(term).collect();
    let line: String = format!("tqbf:{}:{}", names.join(" "), terms.join(" v "));
    read(&line).is_ok_and(|again| again == *formula).then_some(line)
}

/// A name or a sign. The end of the text is an empty one.
struct Token<'a> {
    text: &'a str,
    span: Range<usize>,
}

impl Token<'_> {
    fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| !SIGNS.contains(c))
    }
}

/// The tokens of `text`, without the quotation marks that come along when a command is copied.
fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let opened: &str = text.trim_start();
    let inner: &str = opened.strip_prefix(QUOTES).unwrap_or(opened);
    let mut at: usize = text.len() - inner.len();
    let quoted: Option<&str> = inner.trim_end().strip_suffix(QUOTES).filter(|_| inner.len() < opened.len());
    let end: usize = at + quoted.unwrap_or(inner).len();
    std::iter::from_fn(move || {
        let rest: &str = text[at..end].trim_start();
        let first: char = rest.chars().next()?;
        let name: usize = rest.find(|c: char| c.is_whitespace() || SIGNS.contains(c)).unwrap_or(rest.len());
        let span: Range<usize> = end - rest.len()..end - rest.len() + name.max(first.len_utf8());
        at = span.end;
        Some(Token { text: &text[span.clone()], span })
    })
}

struct Reader<'a, I: Iterator<Item = Token<'a>>> {
    text: &'a str,
    tokens: Peekable<I>,
    indices: HashMap<&'a str, usize>,
}

impl<'a, I: Iterator<Item = Token<'a>>> Reader<'a, I> {
    fn next(&mut self) -> Token<'a> {
        self.tokens.next().unwrap_or_else(|| {
            let end: usize = self.text.trim_end().len();
            Token { text: "", span: end..end }
        })
    }

    /// Passes over the next token if it is one of `signs`.
    fn take(&mut self, signs: &[&str]) -> bool {
        self.tokens.next_if(|token| signs.contains(&token.text)).is_some()
    }

    fn prefix(&mut self) -> Result<Vec<String>, Error> {
        let mut names: Vec<String> = Vec::new();
        loop {
            let token: Token = self.next();
            match token.text {
                ":" => return Ok(names),
                "," => {}
                "∃" | "∀" => {
                    let help: &str = "list only the names: they alternate between ∃ and ∀, from ∃";
                    return Err(self.error(&token, "quantifiers are not written in this syntax".to_owned(), help));
                }
                _ if !token.is_name() => return Err(self.unexpected(&token, "a variable, or `:` before the terms")),
                name if self.indices.insert(name, names.len()).is_some() => {
                    return Err(self.error(&token, format!("{name:?} is declared twice"), "rename or remove one"));
                }
                name => names.push(name.to_owned()),
            }
        }
    }

    fn matrix(&mut self, names: &[String]) -> Result<Vec<Vec<Literal>>, Error> {
        let mut terms: Vec<Vec<Literal>> = Vec::new();
        while self.tokens.peek().is_some() {
            if !terms.is_empty() && !self.take(&OR) {
                let token: Token = self.next();
                return Err(self.unexpected(&token, "`v` between terms"));
            }
            terms.push(self.term(names)?);
        }
        Ok(terms)
    }

    fn term(&mut self, names: &[String]) -> Result<Vec<Literal>, Error> {
        let bracketed: bool = self.take(&["("]);
        let mut term: Vec<Literal> = vec![self.literal(names)?];
        while self.take(&AND) {
            term.push(self.literal(names)?);
        }
        if bracketed && !self.take(&[")"]) {
            let token: Token = self.next();
            return Err(self.unexpected(&token, "`^` or `)`"));
        }
        Ok(term)
    }

    fn literal(&mut self, names: &[String]) -> Result<Literal, Error> {
        let mut value: bool = true;
        while self.take(&NOT) {
            value = !value;
        }
        let token: Token = self.next();
        if !token.is_name() {
            return Err(self.unexpected(&token, "a variable"));
        }
        let variable: usize = *self.indices.get(token.text).ok_or_else(|| {
            self.error(&token, format!("{:?} is not declared", token.text), "add it to the names before the second `:`")
        })?;
        Ok(Literal { variable, value })
    }

    fn unexpected(&self, token: &Token, expected: &str) -> Error {
        let found: String = if token.text.is_empty() { "the end".to_owned() } else { format!("{:?}", token.text) };
        let help: &str = "write the variables, then a disjunction of terms, as in \"tqbf:x1 x2:(x1 ^ x2) v (!x2)\"; \
                          clauses go in a QDIMACS file";
        self.error(token, format!("expected {expected}, but found {found}"), help)
    }

    fn error(&self, token: &Token, message: String, help: &str) -> Error {
        Error::at(self.text, token.span.clone(), message).with_help(help)
    }
}
