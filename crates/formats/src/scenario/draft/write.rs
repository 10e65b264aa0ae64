//! From a scenario to its draft.

use landgrab_game::{Amount, Scenario};

use super::{Draft, DraftSet, Regions, Values};
use crate::scenario::write::{Table, Value, document};

impl Draft {
    /// The draft that reads back as `scenario`. It has the keys of the scenario's file.
    pub fn of(scenario: &Scenario) -> Draft {
        let (file, regions) = (document(scenario, [true; 3]), Regions::of(&scenario.sites));
        let set = |table: &Table, sites: &[usize]| {
            let region = sites.first().and_then(|&site| scenario.sites.get(site)?.region.clone());
            let region = region.filter(|name| regions.sites(name) == sites);
            let mut set = DraftSet { sites: sites.to_vec(), values: values(table) };
            set.values.extend(region.map(|name| ("region".into(), name)));
            set
        };
        let mut draft = Draft { top: values(&file), notes: scenario.notes.clone(), ..Draft::default() };
        draft.top.remove("format");
        for entry in file.entries() {
            match entry {
                ("us", Value::Table(table)) => draft.us = values(table),
                ("rival", Value::Table(table)) => draft.rival = values(table),
                ("site", Value::Tables(tables)) => draft.sites = tables.iter().map(values).collect(),
                ("bonus", Value::Tables(tables)) => {
                    draft.bonuses = tables.iter().zip(&scenario.bonuses).map(|(it, own)| set(it, &own.sites)).collect()
                }
                ("cap", Value::Tables(tables)) => {
                    draft.caps = tables.iter().zip(&scenario.caps).map(|(it, own)| set(it, &own.sites)).collect()
                }
                _ => {}
            }
        }
        draft
    }
}

fn values(table: &Table) -> Values {
    let percent = |share: Amount| share.checked_mul(100.into()).filter(|percent| percent.is_decimal());
    let typed = |(key, value): (&str, &Value)| {
        let text = match value {
            Value::Text(text) => text.clone(),
            Value::Count(count) => count.to_string(),
            Value::Amount(share) if key == "reinvest" => {
                percent(share.0).map_or(share.0.to_string(), |percent| format!("{percent}%"))
            }
            Value::Amount(amount) => amount.0.to_string(),
            Value::Degrees(degrees) => degrees.to_string(),
            Value::Blank(_) | Value::Texts(_) | Value::Table(_) | Value::Tables(_) => return None,
        };
        Some((key.to_owned(), text))
    };
    table.entries().filter_map(typed).collect()
}
