//! Scenarios as TOML and JSON that read back to the same scenario.

use std::fmt::{self, Write};

use landgrab_game::{Amount, Firm, Goal, Scenario, Site};
use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::overrides::Overrides;

/// The keys of format 1 that hold a plain value.
const FORMAT_1_KEYS: [&str; 14] = [
    "name",
    "unit",
    "goal",
    "first",
    "horizon",
    "max_passes",
    "site",
    "cash",
    "funding",
    "id",
    "cost",
    "gain",
    "region",
    "sites",
];

/// An amount for `serde_json`: a number with its exact digits, or a string such as `"1/3"`.
///
/// Serialise it straight to text. `json!` and `to_value` would round it to a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exact(pub Amount);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_decimal() {
            RawValue::from_string(self.0.to_string()).map_err(S::Error::custom)?.serialize(serializer)
        } else {
            serializer.collect_str(&self.0)
        }
    }
}

/// The scenario as TOML, laid out for editing. Keys at their default are left out.
pub fn write_toml(scenario: &Scenario) -> String {
    as_toml(&document(scenario, [true; 3]))
}

/// The scenario as JSON of the same shape as the TOML.
pub fn write_json(scenario: &Scenario) -> String {
    as_json(&document(scenario, [true; 3]))
}

/// Like [`write_toml`], but a target or cash that is not in `given` is a comment to fill in.
pub fn write_draft_toml(scenario: &Scenario, given: &Overrides) -> String {
    as_toml(&draft(scenario, given))
}

/// Like [`write_json`], but a target or cash that is not in `given` is left out.
pub fn write_draft_json(scenario: &Scenario, given: &Overrides) -> String {
    as_json(&draft(scenario, given))
}

fn draft<'a>(scenario: &'a Scenario, given: &Overrides) -> Table<'a> {
    document(scenario, [given.cash[0], given.cash[1], given.target].map(|amount| amount.is_some()))
}

fn as_toml(document: &Table) -> String {
    let mut text = String::new();
    toml_table(&mut text, document).expect("writing to a string cannot fail");
    text
}

fn as_json(document: &Table) -> String {
    serde_json::to_string_pretty(document).expect("every key is a string") + "\n"
}

/// Keys in the order they are written; those with no value are left out.
pub(super) struct Table<'a>(Vec<(&'static str, Option<Value<'a>>)>);

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Value<'a> {
    /// A value still to be written, with what it is.
    Blank(&'static str),
    Text(String),
    Count(u64),
    Amount(Exact),
    Degrees(f64),
    Texts(Vec<&'a str>),
    Table(Table<'a>),
    Tables(Vec<Table<'a>>),
}

impl<'a> Table<'a> {
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, &Value<'a>)> {
        self.0.iter().filter_map(|(key, value)| Some((*key, value.as_ref()?)))
    }

    /// Whether it says something that format 1 cannot. `is_top` is false for a table inside another.
    fn needs_format_2(&self, is_top: bool) -> bool {
        self.entries().any(|(key, value)| match (key, value) {
            (_, Value::Table(table)) => table.needs_format_2(false),
            ("site" | "bonus", Value::Tables(tables)) => tables.iter().any(|table| table.needs_format_2(false)),
            ("owner", Value::Text(owner)) => owner == "other",
            ("target", _) => !is_top,
            _ => !FORMAT_1_KEYS.contains(&key),
        })
    }
}

impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let mut filled = self.entries().filter(|(_, value)| !matches!(value, Value::Blank(_)));
        filled.try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}

/// `known` is whether to write our cash, the rival's and the target.
pub(super) fn document(scenario: &Scenario, known: [bool; 3]) -> Table<'_> {
    let or_blank =
        |value: Amount, is_known: bool, what| if is_known { amount(value) } else { Some(Value::Blank(what)) };
    let unless_zero = |value: Amount| amount(value).filter(|_| value != Amount::ZERO);
    let purse = |firm: Firm| {
        let purse = scenario.purse(firm);
        Some(Value::Table(Table(vec![
            ("name", text(&purse.name)),
            ("cash", or_blank(purse.cash, known[firm.index()], "what it can spend on its first turn")),
            ("funding", unless_zero(purse.funding)),
            ("max_deals", purse.max_deals.map(Value::Count)),
            ("leverage", unless_zero(purse.leverage)),
            ("reinvest", purse.reinvest.and_then(amount)),
            ("target", scenario.rival_target.filter(|_| firm == Firm::Rival).and_then(amount)),
        ])))
    };
    let ids = |set: &[usize]| Some(Value::Texts(set.iter().map(|&site| scenario.sites[site].id.as_str()).collect()));
    let bonuses = scenario.bonuses.iter().map(|bonus| {
        Table(vec![
            ("name", text(&bonus.name)),
            ("gain", amount(bonus.gain)),
            ("need", bonus.need.map(|need| Value::Count(need as u64))),
            ("firm", text(&bonus.firm)),
            ("sites", ids(&bonus.sites)),
        ])
    });
    let caps = scenario.caps.iter().map(|cap| {
        let most = Some(Value::Count(cap.most as u64));
        Table(vec![("name", text(&cap.name)), ("most", most), ("firm", text(&cap.firm)), ("sites", ids(&cap.sites))])
    });
    let target = or_blank(scenario.target, known[2], "the gain per turn to reach");
    let mut document = Table(vec![
        ("name", text(&scenario.name)),
        ("unit", text(&scenario.unit)),
        ("gain_label", text(&scenario.gain_label)),
        ("start_year", scenario.start_year.map(Value::Count)),
        ("target", target.filter(|_| !(known[2] && scenario.no_target))),
        ("goal", (scenario.goal != Goal::Race).then(|| Value::Text(scenario.goal.to_string()))),
        ("first", (scenario.first != Firm::Us).then(|| Value::Text(scenario.first.to_string()))),
        ("horizon", scenario.horizon.map(Value::Count)),
        ("max_passes", scenario.max_passes.map(Value::Count)),
        (
            "notes",
            (!scenario.notes.is_empty()).then(|| Value::Texts(scenario.notes.iter().map(String::as_str).collect())),
        ),
        // TOML can say "no sites" only above the first table.
        ("site", scenario.sites.is_empty().then(|| Value::Texts(Vec::new()))),
        ("us", purse(Firm::Us)),
        ("rival", purse(Firm::Rival)),
        ("site", (!scenario.sites.is_empty()).then(|| Value::Tables(scenario.sites.iter().map(site).collect()))),
        ("bonus", Some(Value::Tables(bonuses.collect()))),
        ("cap", (!scenario.caps.is_empty()).then(|| Value::Tables(caps.collect()))),
    ]);
    let format = if document.needs_format_2(true) { 2 } else { 1 };
    document.0.insert(0, ("format", Some(Value::Count(format))));
    document
}

fn site(site: &Site) -> Table<'_> {
    Table(vec![
        ("id", Some(Value::Text(site.id.clone()))),
        ("cost", amount(site.cost)),
        ("gain", amount(site.gain)),
        ("region", text(&site.region)),
        ("owner", if site.third_party { text(&Some("other")) } else { text(&site.owner) }),
        ("rival_cost", site.rival_cost.and_then(amount)),
        ("rival_gain", site.rival_gain.and_then(amount)),
        ("only", text(&site.only)),
        ("from_turn", site.from_turn.map(Value::Count)),
        ("lat", site.location.map(|place| Value::Degrees(place.lat()))),
        ("lon", site.location.map(|place| Value::Degrees(place.lon()))),
    ])
}

fn text<'a>(text: &Option<impl ToString>) -> Option<Value<'a>> {
    text.as_ref().map(|text| Value::Text(text.to_string()))
}

fn amount<'a>(amount: Amount) -> Option<Value<'a>> {
    Some(Value::Amount(Exact(amount)))
}

/// Written here because the `toml` crate would put decimals through a float.
fn toml_table(out: &mut String, table: &Table) -> fmt::Result {
    for (key, value) in table.entries() {
        match value {
            Value::Blank(what) => writeln!(out, "# {key} = ({what})")?,
            Value::Text(text) => writeln!(out, "{key} = {}", toml_string(text))?,
            Value::Count(count) => writeln!(out, "{key} = {}", toml_amount((*count).into()))?,
            Value::Amount(amount) => writeln!(out, "{key} = {}", toml_amount(amount.0))?,
            Value::Degrees(degrees) => writeln!(out, "{key} = {degrees}")?,
            Value::Texts(texts) => {
                let texts: Vec<_> = texts.iter().map(|text| toml_string(text)).collect();
                match texts.join(", ") {
                    short if short.len() <= 88 => writeln!(out, "{key} = [{short}]")?,
                    _ => writeln!(out, "{key} = [\n  {},\n]", texts.join(",\n  "))?,
                }
            }
            Value::Table(table) => {
                writeln!(out, "\n[{key}]")?;
                toml_table(out, table)?;
            }
            Value::Tables(tables) => {
                for table in tables {
                    writeln!(out, "\n[[{key}]]")?;
                    toml_table(out, table)?;
                }
            }
        }
    }
    Ok(())
}

/// Quoted if it is a fraction, or too large for TOML's integers.
fn toml_amount(amount: Amount) -> String {
    let bare = amount.is_decimal() && amount <= Amount::from(i64::MAX as u64);
    if bare { amount.to_string() } else { format!("\"{amount}\"") }
}

fn toml_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            _ if c.is_control() => quoted.push_str(&format!("\\u{:04X}", u32::from(c))),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}
