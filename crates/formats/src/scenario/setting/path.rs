//! Which key a setting names, and where its value begins.

use std::ops::Range;

use landgrab_game::Firm;

use crate::error::{ReadError, quoted};
use crate::names::{nearest, one_of};
use crate::scenario::fields::SITE_KEYS;

/// The table of a scenario file that holds a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::scenario) enum Table {
    Top,
    Us,
    Rival,
    Site,
    Bonus,
    Cap,
}

const TABLES: [(&str, Table); 5] =
    [("us", Table::Us), ("rival", Table::Rival), ("site", Table::Site), ("bonus", Table::Bonus), ("cap", Table::Cap)];

/// How many equals signs are tried as the end of a path. Each costs a pass over the text.
const MOST_EQUALS: usize = 100;

const FORMS: &str = "write KEY=VALUE, us.KEY=VALUE, rival.KEY=VALUE, site.ID.KEY=VALUE, \
                     bonus.NAME.KEY=VALUE or cap.NAME.KEY=VALUE";

impl Table {
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Table::Top => &[
                "name",
                "unit",
                "notes",
                "start_year",
                "gain_label",
                "target",
                "goal",
                "first",
                "horizon",
                "max_passes",
            ],
            Table::Us => &["name", "cash", "funding", "max_deals", "leverage", "reinvest"],
            Table::Rival => &["name", "cash", "funding", "max_deals", "leverage", "reinvest", "target"],
            Table::Site => &SITE_KEYS,
            Table::Bonus => &["name", "gain", "sites", "need", "firm"],
            Table::Cap => &["name", "most", "sites", "firm"],
        }
    }

    /// Whether a scenario has many of them, so that a path must say which.
    pub fn is_listed(self) -> bool {
        matches!(self, Table::Site | Table::Bonus | Table::Cap)
    }

    fn key(self, word: &str) -> Option<&'static str> {
        self.keys().iter().copied().find(|key| key.eq_ignore_ascii_case(&word.trim().replace('-', "_")))
    }
}

/// A new value for one key of a scenario, written `PATH=VALUE`.
///
/// ```
/// use landgrab_formats::Setting;
///
/// let setting = Setting::read("site.St. Mary's (a=1).cost = 1.9M")?;
/// assert_eq!((setting.path(), setting.value()), ("site.St. Mary's (a=1).cost", "1.9M"));
/// # Ok::<(), landgrab_formats::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    text: String,
    equals: usize,
    /// The id, name or number of a site, a bonus or a cap.
    entry: Range<usize>,
    pub(super) table: Table,
    pub(super) key: &'static str,
}

impl Setting {
    /// Checks the form and the key. The id and the value are checked when it is applied.
    pub fn read(text: &str) -> Result<Setting, ReadError> {
        let text = text.trim();
        let Some(first) = text.find('=') else {
            return Err(ReadError::at_part(text, text, "this has no =, so it gives no value").with_help(FORMS));
        };
        let (table, start) = table_of(text, first)?;
        // An id may hold dots and equals signs, so the value begins at the first = that follows a key.
        let quote_ends = text[start..].strip_prefix('"').and_then(|rest| rest.find("\".")).map_or(0, |at| start + at);
        let cuts = text.match_indices('=').map(|(equals, _)| equals).filter(|&equals| equals >= quote_ends);
        let mut keys = cuts.take(MOST_EQUALS).filter_map(|equals| {
            let key = if table.is_listed() { start + text[start..equals].rfind('.')? + 1 } else { start };
            Some(key..equals)
        });
        let known = keys.clone().find_map(|span| Some((table.key(&text[span.clone()])?, span)));
        match (known, keys.next()) {
            (Some((key, span)), _) => {
                let entry = start..span.start.saturating_sub(1).max(start);
                Ok(Setting { text: text.into(), equals: span.end, entry, table, key })
            }
            (None, Some(span)) => {
                let word = text[span].trim();
                let error = ReadError::at_part(text, word, format!("unknown key {}", quoted(word)));
                Err(error.with_help(key_help(word, table)))
            }
            (None, None) => Err(ReadError::at(text, 0..first, "this path needs an id or a name, and then a key")
                .with_help(format!("write it as {}NAME.{}=VALUE", &text[..start], table.keys()[1]))),
        }
    }

    /// A form's value for a key. It names no site, bonus or cap, and lists none.
    pub(in crate::scenario) fn of(table: Table, key: &str, value: &str) -> Result<Setting, ReadError> {
        let known = table.keys().iter().copied().find(|&known| known == key && !["sites", "notes"].contains(&key));
        let key = known.ok_or_else(|| ReadError::new("there is no such key").with_help(key_help(key, table)))?;
        Ok(Setting { text: format!("{key}={value}"), equals: key.len(), entry: 0..0, table, key })
    }

    /// What is before the `=`.
    pub fn path(&self) -> &str {
        self.text[..self.equals].trim()
    }

    /// What is after it.
    pub fn value(&self) -> &str {
        self.text[self.equals + 1..].trim()
    }

    /// The firm whose cash it gives, which a table or a draft may lack.
    pub fn cash_of(&self) -> Option<Firm> {
        let firm = [Table::Us, Table::Rival].iter().position(|&table| table == self.table)?;
        (self.key == "cash").then_some(Firm::BOTH[firm])
    }

    /// Whether it gives our target.
    pub fn is_target(&self) -> bool {
        (self.table, self.key) == (Table::Top, "target")
    }

    /// Whether `other` names the same key of the same table, however the two are spelt.
    pub fn has_path_of(&self, other: &Setting) -> bool {
        (self.table, self.key, unquoted(self.entry())) == (other.table, other.key, unquoted(other.entry()))
    }

    pub(super) fn whole(&self) -> &str {
        &self.text
    }

    pub(super) fn entry(&self) -> &str {
        self.text[self.entry.clone()].trim()
    }

    /// An error at `part`, which is a slice of this setting.
    pub(super) fn error(&self, part: &str, cause: impl Into<String>, help: impl Into<String>) -> ReadError {
        ReadError::at_part(&self.text, part, cause).with_help(help)
    }
}

/// `text` without the double quotes around it, if it has them.
pub(super) fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// The table that a path begins with, and where the rest of the path begins.
fn table_of(text: &str, equals: usize) -> Result<(Table, usize), ReadError> {
    let Some(dot) = text[..equals].find('.') else { return Ok((Table::Top, 0)) };
    let word = text[..dot].trim();
    let table = TABLES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    table.map(|&(_, table)| (table, dot + 1)).ok_or_else(|| {
        let near = nearest(word, TABLES.map(|(name, _)| name));
        ReadError::at_part(text, word, format!("no path begins with {}", quoted(word)))
            .with_help(near.map_or(FORMS.into(), |name| format!("did you mean {name:?}?")))
    })
}

fn key_help(word: &str, table: Table) -> String {
    let plain = word.to_lowercase().replace('-', "_");
    match (table, plain.as_str()) {
        (Table::Top, key) if Table::Us.key(key).is_some() => format!("say whose: write us.{key} or rival.{key}"),
        (Table::Top, key) if key.strip_prefix("rival_").is_some_and(|key| Table::Rival.key(key).is_some()) => {
            format!("write {}", key.replacen('_', ".", 1))
        }
        (Table::Us | Table::Rival, key) if Table::Top.key(key).is_some() => format!("write {key}, with no firm"),
        (Table::Site, "price") => "a site's price is its cost".into(),
        (Table::Top, _) if nearest(word, table.keys().iter().copied()).is_none() => {
            format!("{FORMS}; a KEY alone is one of: {}", table.keys().join(", "))
        }
        _ => one_of(word, table.keys()),
    }
}
