//! A large TOML text, cut into parts that are parsed one at a time.
//!
//! The parser needs up to 80 times a text's size in memory. Only bonuses and caps can make a scenario
//! large, so each is blanked out of the text and parsed when it is read. Blanking keeps every offset,
//! and so the places in messages.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::market::Counts;
use super::tree::{self, Node};
use crate::error::ReadError;

/// A text shorter than this is parsed whole.
const LARGE: usize = 32 << 10;
/// The most tokens that are parsed at once. The most sites, bonuses and caps need under a million.
const MOST_TOKENS: usize = 1_500_000;

/// What is left of a text without the keys of its bonuses and caps, its comments and its blank lines.
pub(super) struct Outline<'a> {
    pub text: Cow<'a, str>,
    pub sets: Vec<Deferred>,
}

/// A bonus or a cap whose keys are still to be parsed.
pub(super) struct Deferred {
    /// Where its header or its `{` begins.
    pub start: usize,
    /// The lines under the header, or the whole inline table.
    body: Range<usize>,
}

impl Deferred {
    /// Gives its keys to `read`. `empty` is the table that stands for it in the outline.
    pub fn read<T>(&self, empty: Node, read: impl FnOnce(Node) -> Result<T, ReadError>) -> Result<T, ReadError> {
        let (text, offset) = (empty.text, self.body.start);
        let body = Outline::of(text, self.body.clone())?.text;
        let keys = if offset == self.start {
            tree::parse_toml_value(text, offset, &body)?
        } else {
            tree::parse_toml(text, offset, &body)?
        };
        read(Node::of_toml(text, offset, &keys).at(empty.span()))
    }
}

impl<'a> Outline<'a> {
    /// The outline of this part of `whole`. It refuses what is past a limit or is some other kind of file.
    pub fn of(whole: &'a str, part: Range<usize>) -> Result<Outline<'a>, ReadError> {
        let text = &whole[part.clone()];
        if text.len() < LARGE {
            return Ok(Outline { text: text.into(), sets: Vec::new() });
        }
        let mut scan = Scan::default();
        let (mut kept, mut tokens) = (String::with_capacity(text.len()), 0);
        for token in Source::new(text).lex() {
            let span = token.span().start()..token.span().end();
            let is_stray_line = token.kind() == TokenKind::Newline && scan.is_stray_line();
            if scan.keeps(token.kind(), span.clone(), text) {
                kept.extend(std::iter::repeat_n(' ', span.start - kept.len()));
                kept.push_str(&text[span.clone()]);
                tokens += 1;
            }
            if is_stray_line && scan.open.is_none() {
                // The parser words the error, and need read no further to do so.
                tree::parse_toml(whole, part.start, &kept)?;
            }
            if tokens > MOST_TOKENS {
                scan.counts.refuse_too_many()?;
                let at = part.start + span.start;
                return Err(ReadError::at(whole, at..at, "by here there are more values than a scenario can hold")
                    .with_help("check that it is the right file, and that each bonus or cap lists a site only once"));
            }
        }
        scan.close(text.len());
        scan.counts.refuse_too_many()?;
        Ok(Outline { text: kept.into(), sets: scan.sets })
    }
}

/// Whether the entries of the list called `key` hold sets of sites.
fn is_set(key: &str) -> bool {
    matches!(key, "bonus" | "cap")
}

/// Where a pass over the tokens has come to.
#[derive(Default)]
struct Scan<'a> {
    /// Brackets and braces that are open.
    depth: usize,
    /// The first word of this key-value pair or header.
    key: Option<&'a str>,
    /// Where this line's header begins, if it is one.
    header: Option<usize>,
    /// Whether this line is a `[[bonus]]` or `[[cap]]` header.
    is_set_header: bool,
    has_equals: bool,
    /// Whether there has been a header, after which no key is at the top of the file.
    is_in_section: bool,
    /// Whether a token has been kept since the last line end.
    has_token: bool,
    /// The bonus or cap whose keys are being passed over.
    open: Option<Deferred>,
    counts: Counts,
    sets: Vec<Deferred>,
}

impl<'a> Scan<'a> {
    /// Whether the line that ends here is neither a header nor a key with a value.
    fn is_stray_line(&self) -> bool {
        self.depth == 0 && self.key.is_some() && !self.has_equals && self.header.is_none()
    }

    fn close(&mut self, end: usize) {
        self.sets.extend(self.open.take().map(|set| Deferred { body: set.body.start..end, ..set }));
    }

    /// Takes the next token, and says whether it belongs in the outline.
    fn keeps(&mut self, kind: TokenKind, span: Range<usize>, text: &'a str) -> bool {
        let mut is_kept = self.open.is_none();
        match kind {
            TokenKind::Whitespace | TokenKind::Comment | TokenKind::Eof => return false,
            TokenKind::Newline => {
                if self.depth == 0 {
                    if let Some(start) = self.header.take().filter(|_| std::mem::take(&mut self.is_set_header)) {
                        self.open = Some(Deferred { start, body: span.end..span.end });
                    }
                    (self.key, self.has_equals) = (None, false);
                }
                return is_kept && std::mem::take(&mut self.has_token);
            }
            TokenKind::Equals => self.has_equals = true,
            TokenKind::LeftSquareBracket => {
                if self.depth == 0 && self.key.is_none() {
                    self.close(span.start);
                    (self.header, self.is_in_section, is_kept) = (Some(span.start), true, true);
                }
                self.depth += 1;
            }
            TokenKind::LeftCurlyBracket => {
                if self.depth == 1 && !self.is_in_section {
                    self.counts.add(self.key.unwrap_or_default(), 1);
                    self.open =
                        self.key.is_some_and(is_set).then(|| Deferred { start: span.start, body: span.clone() });
                }
                self.depth += 1;
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                self.depth = self.depth.saturating_sub(1);
                if self.depth == 1 && !self.is_in_section {
                    self.close(span.end);
                    is_kept = true;
                }
            }
            _ if self.key.is_none() => {
                let key = text[span].trim_matches(['"', '\'']);
                let is_entry = self.header.is_some() && self.depth == 2;
                self.counts.add(key, is_entry.into());
                (self.key, self.is_set_header) = (Some(key), is_entry && is_set(key));
            }
            // A header such as `[[bonus.x]]` is no bonus.
            _ => self.is_set_header = false,
        }
        self.has_token |= is_kept;
        is_kept
    }
}
