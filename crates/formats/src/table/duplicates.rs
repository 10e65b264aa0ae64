//! Noticing a site that is listed twice, which would let both firms buy it.

use std::collections::BTreeMap;

use landgrab_game::{Amount, Site};

use super::columns::Columns;
use super::grid::Row;

use super::notes::Notes;
use super::words::{BLANK, LEGAL_FORMS, WITHHELD, fold};

/// How many groups get a note of their own.
const MOST_TOLD: usize = 10;

const NAME: &str = "the same name or nearly";

/// Words of addresses, and their short forms.
const SHORT_FORMS: [(&str, &str); 20] = [
    ("street", "st"),
    ("saint", "st"),
    ("road", "rd"),
    ("avenue", "ave"),
    ("avenida", "ave"),
    ("avda", "ave"),
    ("av", "ave"),
    ("boulevard", "blvd"),
    ("drive", "dr"),
    ("lane", "ln"),
    ("highway", "hwy"),
    ("parkway", "pkwy"),
    ("place", "pl"),
    ("suite", "ste"),
    ("centre", "center"),
    ("calle", "c"),
    ("north", "n"),
    ("south", "s"),
    ("east", "e"),
    ("west", "w"),
];

/// A site, in the forms that are compared.
struct Listing<'a> {
    row: &'a Row,
    site: &'a Site,
    name: String,
    address: String,
}

/// Notes the sites that share an address, nearly share a name, or share their figures. None is left out,
/// since a chain has many shops of one name.
pub(super) fn note(sites: &[(&Row, Site)], columns: &Columns, notes: &mut Notes) {
    let text = |row: &Row, index: Option<usize>| index.map_or(String::new(), |index| standard(row.text(index)));
    let id = columns.id.as_ref().map(|id| id.index);
    let listings =
        sites.iter().map(|(row, site)| Listing { row, site, name: text(row, id), address: text(row, columns.address) });
    let listings = listings.collect::<Vec<_>>();
    // Where gains are worked out from prices, equal figures are only equal prices, which are common.
    let has_gains = columns.gain.is_some();
    let same_figures = |one: &Listing, other: &Listing| {
        has_gains
            && (one.site.cost, one.site.gain) == (other.site.cost, other.site.gain)
            && one.site.cost != Amount::ZERO
    };
    let mut groups = Groups { first: (0..listings.len()).collect(), reasons: BTreeMap::new() };
    groups.link(&listings, "the same address", |it| (it.address.clone(), it.site.region.clone()), same_address);
    groups.link(&listings, NAME, |it| (it.site.region.clone(), it.name.clone()), similar_name);
    // A slip near the start of a name, or another order of words, parts two names in the alphabet.
    groups.link(
        &listings,
        NAME,
        |it| (it.site.region.clone(), it.name.chars().rev().collect::<String>()),
        similar_name,
    );
    groups.link(&listings, NAME, |it| (it.site.region.clone(), sorted(&it.name)), similar_name);
    groups.link(&listings, NAME, |it| (it.site.cost, it.name.clone()), similar_name);
    groups.link(&listings, "the same price and gain", |it| (it.site.cost, it.site.gain), same_figures);

    let all = groups.finish();
    for (members, reason) in all.iter().take(MOST_TOLD) {
        let rows = members.iter().map(|&at| listings[at].row);
        let sites = columns.sites(rows.clone());
        notes.doubt(format!("{sites} have {reason}. If they are one site, it can be bought twice")).at(rows);
    }
    if all.len() > MOST_TOLD {
        let others = all[MOST_TOLD..].iter().flat_map(|(members, _)| members).map(|&at| listings[at].row);
        notes.doubt(format!("more sites may be listed twice: {}", columns.sites(others.clone()))).at(others);
    }
}

/// Sets of listings that may each be one site.
struct Groups {
    /// For each listing, an earlier one of its group, or itself.
    first: Vec<usize>,
    /// Why each listing was first linked to another.
    reasons: BTreeMap<usize, &'static str>,
}

impl Groups {
    /// Compares only the neighbours in the order of `key`, which keeps the time in step with the table.
    fn link<Key: Ord>(
        &mut self,
        listings: &[Listing],
        reason: &'static str,
        key: impl Fn(&Listing) -> Key,
        is_same: impl Fn(&Listing, &Listing) -> bool,
    ) {
        let mut order = (0..listings.len()).collect::<Vec<_>>();
        order.sort_by_cached_key(|&at| key(&listings[at]));
        for pair in order.windows(2).filter(|pair| is_same(&listings[pair[0]], &listings[pair[1]])) {
            let (one, other) = (self.root(pair[0]), self.root(pair[1]));
            if one != other {
                self.first[one.max(other)] = one.min(other);
                self.reasons.insert(one.max(other), reason);
            }
        }
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.first[at] != at {
            self.first[at] = self.first[self.first[at]];
            at = self.first[at];
        }
        at
    }

    /// Each group's members in the order of their rows, and what they have in common.
    fn finish(mut self) -> Vec<(Vec<usize>, String)> {
        let mut groups = BTreeMap::new();
        for (at, reason) in std::mem::take(&mut self.reasons) {
            let root = self.root(at);
            let (members, reasons) = groups.entry(root).or_insert((vec![root], Vec::new()));
            members.push(at);
            reasons.extend((!reasons.contains(&reason)).then_some(reason));
        }
        groups.into_values().map(|(members, reasons)| (members, reasons.join(", or "))).collect()
    }
}

/// A name or an address without what varies between two listings of it; nothing if it is withheld.
fn standard(text: &str) -> String {
    let folded = fold(text);
    if BLANK.has(&folded) || WITHHELD.occur_in(&folded) {
        return String::new();
    }
    let short = |word| SHORT_FORMS.iter().find(|(long, _)| *long == word).map_or(word, |(_, short)| *short);
    LEGAL_FORMS.removed_from(&folded).split(' ').map(short).collect::<Vec<_>>().join(" ")
}

fn sorted(name: &str) -> String {
    let mut words = name.split(' ').collect::<Vec<_>>();
    words.sort_unstable();
    words.join(" ")
}

/// Whether the longer text is the shorter with more words after it.
fn extends(one: &str, other: &str) -> bool {
    let begins = |long: &str, short: &str| long.strip_prefix(short).is_some_and(|rest| rest.starts_with(' '));
    begins(one, other) || begins(other, one)
}

/// Whether a text starts with a house number and a street.
fn is_street_address(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_digit()) && text.split(' ').count() >= 3
}

fn may_be_neighbours(one: &Listing, other: &Listing) -> bool {
    let (here, there) = (&one.site.region, &other.site.region);
    here.is_none() || there.is_none() || here == there || one.site.cost == other.site.cost
}

fn same_address(one: &Listing, other: &Listing) -> bool {
    let (here, there) = (&one.address, &other.address);
    // A street or a town without a number has many buildings.
    let is_same = here == there && here.contains(char::is_numeric)
        || extends(here, there) && is_street_address(here) && is_street_address(there);
    is_same && may_be_neighbours(one, other)
}

fn similar_name(one: &Listing, other: &Listing) -> bool {
    let (a, b) = (&one.name, &other.name);
    let is_elsewhere = !one.address.is_empty()
        && !other.address.is_empty()
        && one.address != other.address
        && one.site.cost != other.site.cost;
    if a.is_empty() || b.is_empty() || is_elsewhere || !may_be_neighbours(one, other) {
        return false;
    }
    let shares_figure = one.site.cost == other.site.cost || one.site.gain == other.site.gain;
    sorted(a) == sorted(b)
        || a.replace(' ', "") == b.replace(' ', "")
        || extends(a, b) && (shares_figure || is_street_address(a) && is_street_address(b))
        || differs_by_a_slip(a, b)
}

/// Whether one letter of one long word is all that differs. `Gym A` and `Gym B` are two gyms.
fn differs_by_a_slip(one: &str, other: &str) -> bool {
    let mut different = one.split(' ').zip(other.split(' ')).filter(|(a, b)| a != b);
    let is_slip = |(a, b): (&str, &str)| {
        let is_word =
            (5..40).contains(&a.len().max(b.len())) && !a.contains(char::is_numeric) && !b.contains(char::is_numeric);
        is_word && strsim::osa_distance(a, b) == 1
    };
    one.contains(' ')
        && one.split(' ').count() == other.split(' ').count()
        && different.next().is_some_and(is_slip)
        && different.next().is_none()
}
