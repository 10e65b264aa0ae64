//! Finding what a user meant by a name.

use std::borrow::Cow;
use std::collections::HashMap;

use landgrab_game::Site;
use unicode_normalization::UnicodeNormalization;

use crate::error::quoted;

/// The name that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Only the beginnings are compared, so that huge names cannot make an error slow.
    let folded = |name: &str| -> String { name.chars().take(64).flat_map(char::to_lowercase).collect() };
    let word = folded(word);
    let most = word.chars().count().div_ceil(3).max(1);
    let scored = names.into_iter().map(|name| (strsim::osa_distance(&word, &folded(name)), name));
    scored.filter(|&(distance, _)| distance <= most).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// The cure for a word that is none of a few `names`.
pub(crate) fn one_of(word: &str, names: &[&str]) -> String {
    match nearest(word, names.iter().copied()) {
        Some(name) => format!("did you mean {}?", quoted(name)),
        None => format!("use one of: {}", names.join(", ")),
    }
}

/// The cure for an id that no site has.
pub(crate) fn nearest_site(id: &str, sites: &[Site]) -> String {
    let ids = || sites.iter().map(|site| site.id.as_str());
    match nearest(id, ids()) {
        Some(id) => format!("did you mean {}?", quoted(id)),
        None if sites.is_empty() => "the scenario has no sites; add them first".into(),
        None => format!("use a site's id, such as {}", ids().take(3).map(quoted).collect::<Vec<_>>().join(", ")),
    }
}

/// Sites by id. An accented letter matches whether it was typed as one character or as two.
#[derive(Default)]
pub(crate) struct SiteIndex(HashMap<String, usize>);

impl SiteIndex {
    pub fn of(sites: &[Site]) -> SiteIndex {
        SiteIndex(sites.iter().enumerate().map(|(index, site)| (composed(&site.id).into_owned(), index)).collect())
    }

    /// Adds the next site, and says whether its id was new.
    pub fn push(&mut self, id: &str) -> bool {
        let index = self.0.len();
        self.0.insert(composed(id).into_owned(), index).is_none()
    }

    pub fn get(&self, id: &str) -> Option<usize> {
        self.0.get(&*composed(id)).copied()
    }
}

pub(crate) fn composed(id: &str) -> Cow<'_, str> {
    if id.is_ascii() { id.into() } else { id.nfc().collect::<String>().into() }
}
