//! Regions, and their bonuses and caps.

use std::collections::{HashMap, HashSet};

use landgrab_game::{Amount, Bonus, Cap, Firm, Site};

use super::columns::{Column, Columns};
use super::errors::{Result, error};
use super::grid::Row;
use super::notes::Notes;
use super::options::TableOptions;
use super::words::{BLANK, Terms, WITHHELD, fold, listed, quoted};

/// Words for no one place. The sites that share one are no neighbours.
const NOWHERE: Terms = Terms(
    "other|others|various|various locations|multiple|multiple locations|misc|anywhere|nationwide|statewide|\
     relocatable|online|remote|home based|no region|no location|otro|otros|varios|varias|sonstige|diverse|autre|\
     autres|divers|outro|outros|altro|altri|vari",
);

/// A region's first spelling and the indices of its sites.
pub(super) type Region = (String, Vec<usize>);

/// Labels the sites with their regions, matched across case, accents and punctuation.
pub(super) fn assign(sites: &mut [(&Row, Site)], column: &Column, notes: &mut Notes) -> Vec<Region> {
    let mut regions = Vec::<Region>::new();
    let mut places = HashMap::new();
    let mut spellings = HashSet::new();
    let mut merged = Vec::new();
    for (index, (row, site)) in sites.iter_mut().enumerate() {
        let text = row.text(column.index);
        let key = fold(text);
        if is_no_region(text, &key) {
            continue;
        }
        let place = *places.entry(key).or_insert(regions.len());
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
        notes.decision(format!("among the regions, {}", listed(merged))).under(column);
    }
    regions
}

fn is_no_region(text: &str, folded: &str) -> bool {
    let is_error_code = text.starts_with('#') && text.ends_with(['!', '?']);
    // `NA` is as often North America as it is nothing, and `ND` is North Dakota.
    let is_blank = BLANK.has(folded) && !["NA", "ND"].contains(&text);
    is_blank || is_error_code || NOWHERE.has(folded) || WITHHELD.occur_in(folded)
}

/// For each region of two sites or more, a bonus of `share` times its sites' gains.
pub(super) fn bonuses(
    sites: &[(&Row, Site)],
    regions: Vec<Region>,
    share: Amount,
    options: &TableOptions,
    columns: &Columns,
    notes: &mut Notes,
) -> Result<Vec<Bonus>> {
    let (mut bonuses, mut small, mut beyond_reach) = (Vec::new(), Vec::new(), Vec::new());
    for (name, members) in regions.into_iter().filter(|(_, members)| members.len() > 1) {
        let need = options.region_need.unwrap_or(members.len());
        if need > members.len() {
            small.push(quoted(&name));
            continue;
        }
        let owned_by = |firm| members.iter().filter(|&&at| sites[at].1.owner == Some(firm)).count();
        let is_capped = options
            .region_cap
            .is_some_and(|most| need > most && Firm::BOTH.into_iter().all(|firm| owned_by(firm) < need));
        if is_capped || members.iter().filter(|&&at| !sites[at].1.third_party).count() < need {
            beyond_reach.push(quoted(&name));
        }
        let sum = members.iter().try_fold(Amount::ZERO, |sum, &at| sum.checked_add(sites[at].1.gain));
        let gain = sum.and_then(|sum| sum.checked_mul(share)).ok_or_else(|| {
            error(format!("the bonus of {} has too many digits", quoted(&name)), "round `region_bonus`")
        })?;
        let mut bonus = Bonus::new(gain, members);
        bonus.need = Some(need).filter(|&need| need < bonus.sites.len());
        bonus.name = Some(name);
        bonuses.push(bonus);
    }
    if !beyond_reach.is_empty() {
        let regions = listed(beyond_reach);
        notes.doubt(format!("neither firm can earn the bonus of {regions}, because of a cap or a third party's sites"));
    }
    if !small.is_empty() {
        notes.decision(format!("with too few sites for a bonus: {}", listed(small)));
    } else if bonuses.is_empty() {
        notes.decision("no region has two sites, so there is no bonus");
    }
    note_outside(sites, "no part in a bonus", columns, notes);
    Ok(bonuses)
}

/// A cap for each region of more than `most` sites.
pub(super) fn caps(
    sites: &[(&Row, Site)],
    regions: &[Region],
    most: usize,
    columns: &Columns,
    notes: &mut Notes,
) -> Vec<Cap> {
    let cap = |(name, members): &Region| {
        let mut cap = Cap::new(most, members.clone());
        cap.name = Some(name.clone());
        cap
    };
    let caps = regions.iter().filter(|(_, members)| members.len() > most).map(cap).collect::<Vec<_>>();
    if caps.is_empty() {
        notes.decision(format!(
            "no region has more than {}, so there is no cap",
            crate::write_count(most as u64, "site")
        ));
    }
    note_outside(sites, "under no cap", columns, notes);
    caps
}

fn note_outside(sites: &[(&Row, Site)], consequence: &str, columns: &Columns, notes: &mut Notes) {
    let rows = sites.iter().filter(|(_, site)| site.region.is_none()).map(|(row, _)| *row);
    let outside = columns.sites(rows.clone());
    if !outside.is_empty() {
        notes.decision(format!("with no region, and so {consequence}: {outside}")).at(rows);
    }
}
