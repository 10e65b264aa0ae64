//! A quick pass over a large TOML text. Parsing takes up to 80 times a text's size in memory, so one
//! that is past a limit, or is some other kind of file, is found out first.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::market::refuse_too_many;
use super::tree::parse_toml;
use crate::ReadError;

/// A text shorter than this is parsed in less time than anyone notices.
const LARGE: usize = 32 << 10;

/// Refuses too many sites or bonuses, and a line that is neither a header nor a key with a value.
pub(super) fn refuse_hopeless(text: &str) -> Result<(), ReadError> {
    if text.len() < LARGE {
        return Ok(());
    }
    let (mut sites, mut bonuses, mut depth) = (0usize, 0usize, 0usize);
    // The first word of this key-value pair or header, and whether it has been seen to be either.
    let (mut key, mut is_toml) = (None, false);
    for token in Source::new(text).lex() {
        let mut is_entry: bool = false;
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment => {}
            TokenKind::Newline if depth > 0 => {}
            // The parser words the error, and need read no further to do so.
            TokenKind::Newline if key.is_some() && !is_toml => {
                return parse_toml(&text[..token.span().end()]).map(drop);
            }
            TokenKind::Newline => (key, is_toml) = (None, false),
            TokenKind::Equals => is_toml = true,
            TokenKind::LeftSquareBracket => (depth, is_toml) = (depth + 1, is_toml || key.is_none()),
            TokenKind::LeftCurlyBracket => (is_entry, depth) = (depth == 1, depth + 1),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth = depth.saturating_sub(1),
            _ if key.is_none() => (key, is_entry) = (Some(&text[token.span().start()..token.span().end()]), depth == 2),
            _ => {}
        }
        // An entry is a `[[site]]` header, or a table in `site = [...]`.
        sites += usize::from(is_entry && key == Some("site"));
        bonuses += usize::from(is_entry && key == Some("bonus"));
    }
    refuse_too_many(sites, bonuses)
}
