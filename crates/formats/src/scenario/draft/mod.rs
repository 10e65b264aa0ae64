//! A scenario as a form holds it: every value as it was typed, right or wrong.

mod read;
mod write;

use std::collections::{BTreeMap, HashMap};

use landgrab_game::Site;
use serde::{Deserialize, Serialize};

use crate::names::composed;

/// Values by the keys of a scenario file. One that is blank is left out.
pub type Values = BTreeMap<String, String>;

/// A scenario whose values are text, written as in a [`Setting`](super::Setting). It can hold a wrong or missing value, so
/// a form need never throw away what was typed.
///
/// ```
/// use landgrab_formats::{Draft, Overrides, read_market};
///
/// let mut draft = Draft::of(&read_market("eje:(mill,10,3)::10:0:3", &Overrides::default())?);
/// draft.sites[0].insert("cost".into(), "ten".into());
/// let (scenario, problems) = draft.read();
/// assert_eq!((scenario, problems[0].row, problems[0].key.as_deref()), (None, Some(0), Some("cost")));
/// # Ok::<(), landgrab_formats::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Draft {
    /// The keys at the top of a file, such as `target`.
    pub top: Values,
    /// Our money and terms.
    pub us: Values,
    /// The rival's.
    pub rival: Values,
    /// A row for each site.
    pub sites: Vec<Values>,
    /// A bonus's `gain` may also be a share of its sites' gains, such as `10%`.
    pub bonuses: Vec<DraftSet>,
    /// The limits on ownership.
    pub caps: Vec<DraftSet>,
    /// Sentences on the figures.
    pub notes: Vec<String>,
}

/// A bonus or a cap of a [`Draft`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DraftSet {
    /// Its sites by their rows, from 0, so that renaming one changes no set.
    #[serde(default)]
    pub sites: Vec<usize>,
    /// Its other keys. With a `region`, the set is every site of that region, and `sites` is not read.
    #[serde(flatten)]
    pub values: Values,
}

/// A field of a [`Draft`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Part {
    Top,
    Us,
    Rival,
    Sites,
    Bonuses,
    Caps,
}

/// What is wrong or doubtful in a [`Draft`], and where it was typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// `None` if it is about the whole.
    pub part: Option<Part>,
    /// Among the sites, bonuses or caps, from 0.
    pub row: Option<usize>,
    /// The key of the value.
    pub key: Option<String>,
    /// What is wrong.
    pub cause: String,
    /// How to put it right.
    pub help: Option<String>,
    /// Whether the value is read all the same.
    pub is_warning: bool,
}

impl Problem {
    /// An error that no one value has caused.
    pub fn of_whole(cause: impl ToString) -> Problem {
        Problem { part: None, row: None, key: None, cause: cause.to_string(), help: None, is_warning: false }
    }
}

/// The sites of each region. A region that is typed in another case is the same one.
struct Regions(HashMap<String, Vec<usize>>);

impl Regions {
    fn of(sites: &[Site]) -> Regions {
        let mut regions = HashMap::<_, Vec<_>>::new();
        for (row, site) in sites.iter().enumerate() {
            site.region.iter().for_each(|name| regions.entry(Regions::key(name)).or_default().push(row));
        }
        Regions(regions)
    }

    fn key(name: &str) -> String {
        composed(name.trim()).to_lowercase()
    }

    fn sites(&self, name: &str) -> &[usize] {
        self.0.get(&Regions::key(name)).map_or(&[], Vec::as_slice)
    }
}
