//! An error that shows the place, the cause and the cure.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many characters of a long line are shown on each side of the place.
const CONTEXT: usize = 50;

/// Why an input cannot be read. It prints over several lines:
///
/// ```text
/// line 7, column 1: unknown key "cots" in a site
///   |
/// 7 | cots = 220
///   | ^^^^
/// help: did you mean "cost"?
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    cause: String,
    place: Option<Box<Place>>,
    help: Option<String>,
    pub(crate) cells: Box<Cells>,
}

/// A place in a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cells {
    /// As a spreadsheet program numbers them.
    pub rows: Vec<usize>,
    /// From 0.
    pub column: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
}

impl ReadError {
    /// An error with no place in a text.
    pub fn new(cause: impl Into<String>) -> ReadError {
        ReadError { cause: cause.into(), place: None, help: None, cells: Box::default() }
    }

    /// An error at these bytes of `text`.
    pub fn at(text: &str, span: Range<usize>, cause: impl Into<String>) -> ReadError {
        ReadError { place: Some(Box::new(Place::new(text, span))), ..ReadError::new(cause) }
    }

    /// An error at `part`, which is a slice of `text`.
    pub fn at_part(text: &str, part: &str, cause: impl Into<String>) -> ReadError {
        ReadError::at(text, span_of(text, part), cause)
    }

    /// The same error with its cure.
    pub fn with_help(self, help: impl Into<String>) -> ReadError {
        ReadError { help: Some(help.into()), ..self }
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// How to put it right.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The line and column, both counted from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }

    /// The line with a mark under the place, for a fixed-width font.
    pub fn excerpt(&self) -> Option<String> {
        let Place { line, before, marked, after, .. } = self.place.as_deref()?;
        // The space gives a mark at the very end something to stand under.
        let (text, span) = (format!("{before}{marked}{after} "), before.len()..before.len() + marked.len());
        let snippet = Snippet::source(text).line_start(*line).annotation(AnnotationKind::Primary.span(span));
        // The line has been cut to length already.
        let renderer = Renderer::plain().term_width(8 * CONTEXT);
        let drawn = renderer.render(&[Group::with_level(Level::ERROR).element(snippet)]);
        Some(drawn.lines().map(str::trim_end).collect::<Vec<_>>().join("\n"))
    }
}

/// Where the slice `part` lies in `text`.
pub(crate) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr()).min(text.len());
    start..start + part.len()
}

/// A user's word for a message: quoted, escaped, and cut short if it is long.
pub(crate) fn quoted(word: &str) -> String {
    match word.char_indices().nth(2 * CONTEXT) {
        Some((cut, _)) => format!("{:?}…", &word[..cut]),
        None => format!("{word:?}"),
    }
}

impl Place {
    fn new(text: &str, span: Range<usize>) -> Place {
        let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        // What is missing at the very end is shown after the last thing written.
        let start = boundary(span.start.min(text.trim_end().len()));
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |at| start + at);
        let end = boundary(span.end).clamp(start, line_end);
        let before = &text[line_start..start];
        let column = before.chars().count() + 1;
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let head = |part: &str| -> String {
            part.chars().take(CONTEXT).map(visible).chain(part.chars().nth(CONTEXT).map(|_| '…')).collect()
        };
        let hidden = column.saturating_sub(CONTEXT + 1);
        Place {
            line: text[..start].matches('\n').count() + 1,
            column,
            before: (hidden > 0).then_some('…').into_iter().chain(before.chars().skip(hidden).map(visible)).collect(),
            marked: head(&text[start..end]),
            after: head(&text[end..line_end]),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line_and_column().zip(self.excerpt()) {
            None => f.write_str(&self.cause)?,
            Some(((line, column), excerpt)) => write!(f, "line {line}, column {column}: {}\n{excerpt}", self.cause)?,
        }
        self.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

impl std::error::Error for ReadError {}
