//! One view of a TOML or JSON document that keeps each value's place and each number's digits.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::error::{ReadError, span_of};

/// The most items that are kept of a JSON list or object.
const MOST_ITEMS: usize = 1 << 18;
/// A longer key or header is not parsed again to find the cure for an error.
const LONGEST_HEADER: usize = 1024;

/// A value in a document.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    /// The whole document.
    pub text: &'a str,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    /// A value, where in the document the part that it was parsed from begins, and its own span there.
    Toml(&'a DeValue<'a>, usize, (usize, usize)),
    Json(&'a RawValue),
}

/// What a value is, one level deep.
pub(super) enum Shape<'a> {
    Text(Cow<'a, str>),
    Number(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Table(Vec<Entry<'a>>),
    /// A list of this many items, which is more than any key may hold.
    Huge(usize),
    Other,
}

pub(super) struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub key_span: Range<usize>,
    pub value: Node<'a>,
}

/// Whether `text` is meant as JSON. TOML can begin with `[`, but not with `[{` or `{`.
pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().trim_start_matches('[').trim_start().starts_with('{')
}

pub(super) fn parse_json(text: &str) -> Result<Node<'_>, ReadError> {
    let root: &RawValue = serde_json::from_str(text).map_err(|error| {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = if error.is_eof() { text.len() } else { line_start + error.column().saturating_sub(1) };
        let cause = if error.is_eof() { "it breaks off here" } else { "its syntax fails here" };
        let help = if error.is_eof() {
            "close every bracket and quote; the file may have been cut short"
        } else {
            "JSON needs straight double quotes around text, with \\n for a line end and \\\\ for a backslash; \
             a decimal point in numbers; commas between items but not after the last; and no comments, NaN or Infinity"
        };
        ReadError::at(text, at..at, format!("invalid JSON: {cause}")).with_help(help)
    })?;
    Ok(Node { text, source: Source::Json(root) })
}

/// Parses `part`, which stands for the bytes of `text` from `offset` on.
pub(super) fn parse_toml<'a>(text: &str, offset: usize, part: &'a str) -> Result<Spanned<DeValue<'a>>, ReadError> {
    let root = DeTable::parse(part).map_err(|error| toml_error(text, offset, part, &error))?;
    Ok(Spanned::new(root.span(), DeValue::Table(root.into_inner())))
}

/// Like [`parse_toml`], for a part that is one value.
pub(super) fn parse_toml_value<'a>(
    text: &str,
    offset: usize,
    part: &'a str,
) -> Result<Spanned<DeValue<'a>>, ReadError> {
    DeValue::parse(part).map_err(|error| toml_error(text, offset, part, &error))
}

fn toml_error(text: &str, offset: usize, part: &str, error: &toml::de::Error) -> ReadError {
    let span = error.span().unwrap_or(0..0);
    let bracket = open_bracket(part.get(..span.start).unwrap_or_default());
    let span = moved(span, offset);
    let help = toml_help(text, span.clone(), bracket);
    ReadError::at(text, span, format!("invalid TOML: {}", error.message())).with_help(help)
}

fn moved(span: Range<usize>, offset: usize) -> Range<usize> {
    span.start + offset..span.end + offset
}

/// The innermost bracket or brace that is still open at the end of `text`.
fn open_bracket(text: &str) -> Option<TokenKind> {
    let mut open = Vec::new();
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            kind @ (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket) => open.push(kind),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = open.pop(),
            _ => {}
        }
    }
    open.pop()
}

/// The cure for an error at `span`, inside `bracket`. It goes by the text, since the parser's words may change.
fn toml_help(text: &str, span: Range<usize>, bracket: Option<TokenKind>) -> &'static str {
    let line = text.lines().find(|line| span_of(text, line).end >= span.start).unwrap_or_default();
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let rest = text.get(span.end..span_of(text, line).end).unwrap_or_default().trim_start();
    let is_valid = |toml: &str| toml.len() <= LONGEST_HEADER && DeTable::parse(toml).is_ok();
    let in_list = bracket == Some(TokenKind::LeftSquareBracket);
    // A well-formed key, where a key belongs, can be wrong only by being there twice.
    let is_key = text.get(span).is_some_and(|marked| is_valid(&format!("{marked} = 0")));
    if is_key
        && if in_list { line.trim_start().starts_with('[') && is_valid(line) } else { rest.starts_with(['=', '.']) }
    {
        "keep one of the two; each site, bonus or cap begins with its own [[site]], [[bonus]] or [[cap]] line"
    } else if line.trim_start().starts_with(['`', '/']) {
        "remove this line; a comment begins with # in TOML, and JSON has none"
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "this line has a no-break space, as text copied from a web page may; type an ordinary space in its place"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\") in place of curly ones"
    } else if in_list || bracket.is_some() && rest.is_empty() {
        "close every bracket, and put commas between the items of a list"
    } else if value.trim_start_matches(['$', '€', '£', ' ']).starts_with(|c: char| c.is_ascii_digit()) {
        "write an amount as 1200.5, with no thousands separator or currency sign, or a fraction in quotes, as \"1/3\""
    } else {
        "write each line as key = value, with text between double quotes; the built-in example \"starter\" is a model"
    }
}

impl<'a> Node<'a> {
    /// A value of the part of `text` that begins at `offset`.
    pub fn of_toml(text: &'a str, offset: usize, value: &'a Spanned<DeValue<'a>>) -> Node<'a> {
        Node { text, source: Source::Toml(value.get_ref(), offset, (0, 0)) }.at(moved(value.span(), offset))
    }

    /// The same TOML value, with its errors shown at `span`.
    pub fn at(mut self, span: Range<usize>) -> Node<'a> {
        if let Source::Toml(.., place) = &mut self.source {
            *place = (span.start, span.end);
        }
        self
    }

    pub fn span(self) -> Range<usize> {
        match self.source {
            Source::Toml(.., (start, end)) => start..end,
            Source::Json(raw) => span_of(self.text, raw.get()),
        }
    }

    /// JSON's `null`, which stands for a key that is left out.
    pub fn is_null(self) -> bool {
        matches!(self.source, Source::Json(raw) if raw.get() == "null")
    }

    pub fn error(self, cause: impl Into<String>, help: impl Into<String>) -> ReadError {
        ReadError::at(self.text, self.span(), cause).with_help(help)
    }

    pub fn shape(self) -> Shape<'a> {
        match self.source {
            Source::Toml(value, offset, _) => self.toml_shape(value, offset),
            // The syntax has been checked; what can still fail is an escape that is no character.
            Source::Json(raw) => self.json_shape(raw.get()).unwrap_or(Shape::Other),
        }
    }

    fn toml_shape(self, value: &'a DeValue<'a>, offset: usize) -> Shape<'a> {
        let node = |value: &'a Spanned<DeValue<'a>>| Node::of_toml(self.text, offset, value);
        match value {
            DeValue::String(text) => Shape::Text(Cow::Borrowed(text)),
            DeValue::Integer(whole) => Shape::Number(whole.to_string().into()),
            DeValue::Float(digits) => Shape::Number(digits.as_str().into()),
            DeValue::Array(items) => Shape::List(items.iter().map(node).collect()),
            DeValue::Table(table) => {
                let entries = table.iter().map(|(key, value)| Entry {
                    key: Cow::Borrowed(key.get_ref()),
                    key_span: moved(key.span(), offset),
                    value: node(value),
                });
                Shape::Table(entries.collect())
            }
            DeValue::Boolean(_) | DeValue::Datetime(_) => Shape::Other,
        }
    }

    fn json_shape(self, raw: &'a str) -> serde_json::Result<Shape<'a>> {
        let node = |raw: &'a RawValue| Node { text: self.text, source: Source::Json(raw) };
        let string = |raw: &'a str| -> serde_json::Result<Cow<'a, str>> {
            if raw.contains('\\') {
                serde_json::from_str(raw).map(Cow::Owned)
            } else {
                Ok(raw[1..raw.len() - 1].into())
            }
        };
        let entry = |(key, value): (&'a RawValue, &'a RawValue)| -> serde_json::Result<Entry<'a>> {
            Ok(Entry { key: string(key.get())?, key_span: node(key).span(), value: node(value) })
        };
        Ok(match raw.as_bytes().first() {
            Some(b'"') => Shape::Text(string(raw)?),
            Some(b'-' | b'0'..=b'9') => Shape::Number(raw.into()),
            Some(b'[') => match serde_json::Deserializer::from_str(raw).deserialize_seq(Items)? {
                (items, 0) => Shape::List(items.into_iter().map(node).collect()),
                (items, more) => Shape::Huge(items.len() + more),
            },
            Some(b'{') => {
                let pairs = serde_json::Deserializer::from_str(raw).deserialize_map(Pairs)?;
                Shape::Table(pairs.into_iter().map(entry).collect::<Result<_, _>>()?)
            }
            _ => Shape::Other,
        })
    }
}

/// Collects an object's keys and values, where a map would drop a repeated key in silence.
struct Pairs;

impl<'a> Visitor<'a> for Pairs {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        // No table has so many keys, so the first that is unknown or repeated is among those kept.
        let pairs =
            std::iter::from_fn(|| map.next_entry().transpose()).take(MOST_ITEMS).collect::<Result<Vec<_>, _>>()?;
        while pairs.len() == MOST_ITEMS && map.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        Ok(pairs)
    }
}

/// Collects a list's first items, and counts the rest.
struct Items;

impl<'a> Visitor<'a> for Items {
    type Value = (Vec<&'a RawValue>, usize);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut all = std::iter::from_fn(|| list.next_element().transpose()).fuse();
        let items = all.by_ref().take(MOST_ITEMS).collect::<Result<_, _>>()?;
        Ok((items, all.try_fold(0, |more, item| item.map(|_| more + 1))?))
    }
}
