//! Comparing what people type, and listing it in messages.

use unicode_normalization::UnicodeNormalization;

/// The words of `text` in lower case, without accents or punctuation, one space apart.
pub(super) fn fold(text: &str) -> String {
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    let plain: String = text.nfkd().filter(|letter| !is_accent(letter)).flat_map(char::to_lowercase).collect();
    let is_gap = |letter: char| !letter.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(letter);
    plain.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ")
}

/// Words and phrases, folded, with `|` between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms(pub &'static str);

impl Terms {
    /// The place in the list of the term that is all of `folded`.
    pub fn rank(self, folded: &str) -> Option<usize> {
        self.0.split('|').position(|term| term == folded)
    }

    /// Whether `folded` is one of the terms.
    pub fn has(self, folded: &str) -> bool {
        self.rank(folded).is_some()
    }

    /// The place in the list of the first term that stands in `folded` as whole words.
    pub fn rank_within(self, folded: &str) -> Option<usize> {
        self.0.split('|').position(|term| find_phrase(folded, term).is_some())
    }

    /// Whether a term stands in `folded` as whole words.
    pub fn occur_in(self, folded: &str) -> bool {
        self.rank_within(folded).is_some()
    }

    /// `folded` without the terms. A phrase must be listed before the words that it contains.
    pub fn removed_from(self, folded: &str) -> String {
        let mut rest: String = folded.to_owned();
        for term in self.0.split('|') {
            if let Some(at) = find_phrase(&rest, term) {
                rest = format!("{} {}", rest[..at].trim_end(), rest[at + term.len()..].trim_start()).trim().to_owned();
            }
        }
        rest
    }
}

fn find_phrase(folded: &str, phrase: &str) -> Option<usize> {
    let bytes: &[u8] = folded.as_bytes();
    let starts_word = |at: usize| at == 0 || bytes[at - 1] == b' ';
    let ends_word = |at: usize| bytes.get(at).is_none_or(|&next| next == b' ');
    let mut starts = (0..bytes.len()).filter(|&at| starts_word(at));
    starts.find(|&at| bytes[at..].starts_with(phrase.as_bytes()) && ends_word(at + phrase.len()))
}

/// A user's text in quotes, cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// `a, b and c`; of a long list, the start and a count of the rest.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 12;
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MOST {
        let more: usize = items.len() - MOST;
        items.truncate(MOST);
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `row 3`, or `rows 3, 5 and 8`.
pub(super) fn rows(numbers: &[usize]) -> String {
    format!("row{} {}", if numbers.len() == 1 { "" } else { "s" }, listed(numbers.iter().map(usize::to_string)))
}
