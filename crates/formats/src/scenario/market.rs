//! The checks on sites and their sets that every scenario format shares.

use std::ops::Range;

use landgrab_game::{Amount, AmountError, MAX_BONUSES, MAX_CAPS, MAX_SITES, ScenarioError, Site, SiteSet};

use crate::error::{ReadError, quoted};
use crate::names::{SiteIndex, nearest_site};

/// Sites as they are read, each with an id of its own.
pub(super) struct Market<'a> {
    text: &'a str,
    index: SiteIndex,
    pub sites: Vec<Site>,
}

impl<'a> Market<'a> {
    pub fn new(text: &'a str) -> Market<'a> {
        Market { text, index: SiteIndex::default(), sites: Vec::new() }
    }

    /// Adds a site whose id is written at `span`.
    pub fn add(&mut self, site: Site, span: Range<usize>) -> Result<(), ReadError> {
        if site.id.trim().is_empty() {
            return Err(ReadError::at(self.text, span, "a site's id is empty").with_help("give the site a name"));
        }
        if !self.index.push(&site.id) {
            let cause = format!("duplicate id: an earlier site is also called {}", quoted(&site.id));
            return Err(ReadError::at(self.text, span, cause).with_help("rename one of the two"));
        }
        self.sites.push(site);
        Ok(())
    }

    /// The sites of a bonus or a cap, as `kind` says, from their ids and places. The list is at `span`.
    pub fn set<Id: AsRef<str>>(
        &self,
        kind: &str,
        span: Range<usize>,
        ids: impl Iterator<Item = Result<(Id, Range<usize>), ReadError>>,
    ) -> Result<Vec<usize>, ReadError> {
        let (mut sites, mut seen) = (Vec::new(), SiteSet::new());
        for entry in ids {
            let (id, place) = entry?;
            let id = id.as_ref();
            let Some(site) = self.index.get(id) else {
                let cause = format!("unknown id in a {kind}: no site is called {}", quoted(id));
                return Err(ReadError::at(self.text, place, cause).with_help(nearest_site(id, &self.sites)));
            };
            if !seen.insert(site) {
                let cause = format!("duplicate id: this {kind} lists {} twice", quoted(id));
                return Err(ReadError::at(self.text, place, cause).with_help("remove one"));
            }
            sites.push(site);
        }
        if sites.is_empty() {
            return Err(ReadError::at(self.text, span, format!("this {kind} has no sites"))
                .with_help("list the ids of its sites, or remove it"));
        }
        Ok(sites)
    }
}

/// Reads `digits`, the amount called `what` that is written at `span`.
pub(super) fn amount(text: &str, span: Range<usize>, what: &str, digits: &str) -> Result<Amount, ReadError> {
    digits.parse().map_err(|why: AmountError| {
        let help = match why {
            AmountError::Negative => "write 0 or more; the game has no debts or losses",
            AmountError::TooManyDigits => "round to fewer decimals, or use a larger unit",
            _ => "write digits with a decimal point, and no thousands separator or currency sign",
        };
        ReadError::at(text, span, format!("{what} is {}: {why}", quoted(digits))).with_help(help)
    })
}

/// How many entries a text has of each kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub sites: usize,
    pub bonuses: usize,
    pub caps: usize,
}

impl Counts {
    /// Counts `more` entries of the list called `key`.
    pub fn add(&mut self, key: &str, more: usize) {
        match key {
            "site" => self.sites += more,
            "bonus" => self.bonuses += more,
            "cap" => self.caps += more,
            _ => {}
        }
    }

    pub fn refuse_too_many(self) -> Result<(), ReadError> {
        let error = if self.sites > MAX_SITES {
            ScenarioError::TooManySites(self.sites)
        } else if self.bonuses > MAX_BONUSES {
            ScenarioError::TooManyBonuses(self.bonuses)
        } else if self.caps > MAX_CAPS {
            ScenarioError::TooManyCaps(self.caps)
        } else {
            return Ok(());
        };
        Err(ReadError::new(error.to_string()))
    }
}
