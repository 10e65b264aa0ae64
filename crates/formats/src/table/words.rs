//! Comparing what people type, and listing it in messages.

use unicode_normalization::UnicodeNormalization;

/// The words of `text` in lower case, without accents or punctuation, one space apart.
pub(super) fn fold(text: &str) -> String {
    if text.is_ascii() {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        return words.collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    }
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    let plain = text.nfkd().filter(|letter| !is_accent(letter)).flat_map(char::to_lowercase).collect::<String>();
    let is_gap = |letter: char| !letter.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(letter);
    plain.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ")
}

/// Words and phrases, folded, with `|` between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms(pub &'static str);

impl Terms {
    /// The place in the list of the term that is all of `folded`.
    pub fn rank(self, folded: &str) -> Option<usize> {
        self.0.contains(folded).then(|| self.0.split('|').position(|term| term == folded))?
    }

    /// Whether `folded` is one of the terms.
    pub fn has(self, folded: &str) -> bool {
        self.rank(folded).is_some()
    }

    /// The place in the list of the first term that stands in `folded` as whole words.
    pub fn rank_within(self, folded: &str) -> Option<usize> {
        self.may_occur_in(folded).then(|| self.0.split('|').position(|term| find_phrase(folded, term).is_some()))?
    }

    /// A quick test that spares most texts the search for each term.
    fn may_occur_in(self, folded: &str) -> bool {
        let is_edge = |at: usize| self.0.as_bytes().get(at).is_none_or(|byte| b"| ".contains(byte));
        let starts_term = |at: usize| at == 0 || self.0.as_bytes()[at - 1] == b'|';
        let opens_term = |word: &str| match word.as_bytes() {
            [] => false,
            // A single letter is in every list, so a search for it would stop at every step.
            [letter] => {
                self.0.bytes().enumerate().any(|(at, byte)| byte == *letter && starts_term(at) && is_edge(at + 1))
            }
            _ => {
                self.0.contains(word)
                    && self.0.match_indices(word).any(|(at, _)| starts_term(at) && is_edge(at + word.len()))
            }
        };
        folded.split(' ').any(opens_term)
    }

    /// Whether a term stands in `folded` as whole words.
    pub fn occur_in(self, folded: &str) -> bool {
        self.rank_within(folded).is_some()
    }

    /// `folded` without the terms. A phrase must be listed before the words that it contains.
    pub fn removed_from(self, folded: &str) -> String {
        let mut rest = folded.to_owned();
        if !self.may_occur_in(folded) {
            return rest;
        }
        for term in self.0.split('|') {
            if let Some(at) = find_phrase(&rest, term) {
                rest = format!("{} {}", rest[..at].trim_end(), rest[at + term.len()..].trim_start()).trim().to_owned();
            }
        }
        rest
    }
}

fn find_phrase(folded: &str, phrase: &str) -> Option<usize> {
    let (bytes, first) = (folded.as_bytes(), phrase.as_bytes().first()?);
    let starts_word = |at: usize| at == 0 || bytes[at - 1] == b' ';
    let ends_word = |at: usize| bytes.get(at).is_none_or(|&next| next == b' ');
    let mut starts = (0..bytes.len()).filter(|&at| bytes[at] == *first && starts_word(at));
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
    let mut items = items.into_iter().collect::<Vec<_>>();
    if items.len() > MOST {
        let more = items.len() - MOST;
        items.truncate(MOST);
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// What people write for nothing.
pub(super) const BLANK: Terms =
    Terms("|n a|na|n d|nd|n c|k a|nan|null|nil|none|ninguno|ninguna|keine|keiner|aucun|aucune|nenhum|nessuno");

/// Words that stand in for what is not known, or not told.
pub(super) const WITHHELD: Terms = Terms(
    "unknown|undisclosed|not disclosed|confidential|withheld|unspecified|unassigned|not available|not specified|\
     not stated|not given|not listed|not provided|not applicable|not known|request|on application|tbd|tbc|tba|poa|\
     nda|call for|contact broker|desconocido|desconocida|confidencial|consultar|no disponible|sin especificar|\
     no especificado|sin datos|unbekannt|vertraulich|anfrage|keine angabe|inconnu|inconnue|confidentiel|\
     confidentielle|non communique|non precise|sur demande|desconhecido|sob consulta|nao informado|nao divulgado|\
     sconosciuto|riservato|riservata|su richiesta|non disponibile|non specificato",
);

/// The legal forms, and like words, that one spelling of a firm has and another lacks.
pub(super) const LEGAL_FORMS: Terms = Terms(
    "s a r l|s r l|s p a|s a s|s l u|l l c|s a|s l|b v|n v|ltd|limited|inc|incorporated|llc|llp|lp|plc|corp|\
     corporation|co|company|gmbh|ag|kg|sarl|sas|srl|spa|sa|slu|sl|bv|nv|lda|ltda|pty|group|groupe|grupo|gruppo|\
     gruppe|holdings|holding|the|and",
);
