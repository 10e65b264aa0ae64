//! Regions, and the bonus for owning a whole one.

use std::collections::{HashMap, HashSet};

use landgrab_game::{Amount, Bonus, Site};

use super::grid::Row;
use super::header::Column;
use super::sites::BLANK;
use super::words::{self, fold, listed, quoted};
use super::{ReadError, error};

/// A region's first spelling and the indices of its sites.
pub(super) type Region = (String, Vec<usize>);

/// Labels the sites with their regions, matched across case, accents and punctuation.
pub(super) fn assign(sites: &mut [(&Row, Site)], column: &Column, notes: &mut Vec<String>) -> Vec<Region> {
    let mut regions: Vec<Region> = Vec::new();
    let mut places: HashMap<String, usize> = HashMap::new();
    let mut spellings: HashSet<&str> = HashSet::new();
    let mut merged: Vec<String> = Vec::new();
    for (index, (row, site)) in sites.iter_mut().enumerate() {
        let text: &str = row.text(column.index);
        let key: String = fold(text);
        // `NA` is as often North America as it is nothing.
        if BLANK.has(&key) && text != "NA" {
            continue;
        }
        let place: usize = *places.entry(key).or_insert(regions.len());
        if place == regions.len() {
            regions.push((text.to_owned(), Vec::new()));
        }
        let (name, members) = &mut regions[place];
        if spellings.insert(text) && text != name {
            merged.push(format!("{} is {}", quoted(text), quoted(name)));
        }
        members.push(index);
        site.region = Some(name.clone());
    }
    if !merged.is_empty() {
        notes.push(format!("among the regions, {}", listed(merged)));
    }
    regions
}

/// For each region of two sites or more, a bonus of `share` times its sites' gains.
pub(super) fn bonuses(
    sites: &[(&Row, Site)],
    regions: Vec<Region>,
    share: Amount,
    notes: &mut Vec<String>,
) -> Result<Vec<Bonus>, ReadError> {
    let mut bonuses: Vec<Bonus> = Vec::new();
    for (name, members) in regions.into_iter().filter(|(_, members)| members.len() > 1) {
        let sum: Option<Amount> = members.iter().try_fold(Amount::ZERO, |sum, &at| sum.checked_add(sites[at].1.gain));
        let gain: Amount = sum.and_then(|sum| sum.checked_mul(share)).ok_or_else(|| {
            error(format!("the bonus of {} has too many digits", quoted(&name)), "round --region-bonus")
        })?;
        let mut bonus = Bonus::new(gain, members);
        bonus.name = Some(name);
        bonuses.push(bonus);
    }
    if bonuses.is_empty() {
        notes.push("no region has two sites, so there is no bonus".to_owned());
    }
    let outside: Vec<usize> =
        sites.iter().filter(|(_, site)| site.region.is_none()).map(|(row, _)| row.number).collect();
    if !outside.is_empty() {
        notes.push(format!("no region in {}, so no part in a bonus", words::rows(&outside)));
    }
    Ok(bonuses)
}
