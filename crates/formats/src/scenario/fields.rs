//! The keys of a scenario file, and what each may hold.

use std::borrow::Cow;
use std::fmt::Display;

use landgrab_game::{Amount, Bonus, Firm, Goal, Purse, Scenario, Site};

use super::market::{self, Market};
use super::outline::Deferred;
use super::overrides::Overrides;
use super::tree::{Node, Shape};
use crate::error::{ReadError, quoted};
use crate::names::one_of;

/// The newest version of the scenario format. A file is written in the oldest that can hold it.
const FORMAT: u64 = 2;

const TOP_KEYS: [&str; 13] = [
    "format",
    "name",
    "unit",
    "notes",
    "target",
    "goal",
    "first",
    "horizon",
    "max_passes",
    "us",
    "rival",
    "site",
    "bonus",
];

/// `deferred` are the bonuses whose keys `root` leaves out.
pub(super) fn scenario(root: Node, deferred: &[Deferred], overrides: &Overrides) -> Result<Scenario, ReadError> {
    check_format(root)?;
    let [_, name, unit, notes, target, goal, first, horizon, max_passes, us, rival, sites, bonuses] =
        fields(root, "the scenario", TOP_KEYS)?;
    let (site_nodes, bonus_nodes) = (sites.list()?, bonuses.list()?);
    market::refuse_too_many(site_nodes.len(), bonus_nodes.len())?;
    let whole_bonus =
        |market: &Market, node: Node| match deferred.binary_search_by_key(&node.span().start, |entry| entry.start) {
            Ok(index) => deferred[index].read(node, |keys| bonus(market, keys)),
            Err(_) => bonus(market, node),
        };
    let mut market = Market::new(root.text);
    for node in site_nodes {
        add_site(&mut market, node)?;
    }
    let mut scenario = Scenario::default();
    scenario.bonuses = bonus_nodes.into_iter().map(|node| whole_bonus(&market, node)).collect::<Result<_, _>>()?;
    scenario.sites = market.sites;
    scenario.name = name.label()?;
    scenario.unit = unit.label()?;
    let note = |node| text(node, "a note").map(Cow::into_owned);
    scenario.notes = notes.list()?.into_iter().map(note).collect::<Result<_, _>>()?;
    scenario.goal = goal.choice([Goal::Race, Goal::Reach])?.unwrap_or_default();
    scenario.first = first.choice(Firm::BOTH)?.unwrap_or_default();
    scenario.horizon = horizon.count()?;
    scenario.max_passes = max_passes.count()?;
    scenario.us = purse(us, overrides.cash[0], "cash")?;
    scenario.rival = purse(rival, overrides.cash[1], "rival_cash")?;
    scenario.target = target.amount()?.or(overrides.target).ok_or_else(|| {
        ReadError::new("the scenario has no target")
            .with_help("add the gain to reach at the top, as in target = 250, or give `target`")
    })?;
    if sites.node.is_none() {
        return Err(ReadError::new("the scenario has no sites")
            .with_help("add a [[site]] with an id, a cost and a gain; the built-in example \"starter\" is a model"));
    }
    Ok(scenario)
}

/// Comes before all else, since a newer format may have keys that this one does not know.
fn check_format(root: Node) -> Result<(), ReadError> {
    let Shape::Table(entries) = root.shape() else { return Ok(()) };
    let node = entries.iter().find(|entry| entry.key == "format").map(|entry| entry.value);
    let field = Field { key: "format", node: node.filter(|node| !node.is_null()) };
    match field.node.zip(field.count()?) {
        Some((node, version)) if !(1..=FORMAT).contains(&version) => Err(node.error(
            format!("this file is in format {version}, and this landgrab reads formats 1 to {FORMAT}"),
            "upgrade landgrab, or correct the number",
        )),
        _ => Ok(()),
    }
}

fn purse(firm: Field, given_cash: Option<Amount>, option: &str) -> Result<Purse, ReadError> {
    let mut purse = Purse::default();
    let mut own_cash = None;
    if let Some(node) = firm.node {
        let [name, cash, funding] = fields(node, &format!("[{}]", firm.key), ["name", "cash", "funding"])?;
        purse.name = name.label()?;
        purse.funding = funding.amount()?.unwrap_or_default();
        own_cash = cash.amount()?;
    }
    purse.cash = own_cash.or(given_cash).ok_or_else(|| {
        ReadError::new(format!("the scenario has no cash for [{}]", firm.key))
            .with_help(format!("add a line such as cash = 500 under [{}], or give `{option}`", firm.key))
    })?;
    Ok(purse)
}

fn add_site(market: &mut Market, node: Node) -> Result<(), ReadError> {
    let [id, cost, gain, region, owner] = fields(node, "a site", ["id", "cost", "gain", "region", "owner"])?;
    let missing = |key: &str| node.error(format!("this site has no {key}"), "give it an id, a cost and a gain");
    let mut site = Site::new(
        id.text()?.ok_or_else(|| missing("id"))?,
        cost.amount()?.ok_or_else(|| missing("cost"))?,
        gain.amount()?.ok_or_else(|| missing("gain"))?,
    );
    site.region = region.label()?;
    site.owner = owner.choice(Firm::BOTH)?;
    market.add(site, id.node.unwrap_or(node).span())
}

fn bonus(market: &Market, node: Node) -> Result<Bonus, ReadError> {
    let [name, gain, sites] = fields(node, "a bonus", ["name", "gain", "sites"])?;
    let gain =
        gain.amount()?.ok_or_else(|| node.error("this bonus has no gain", "add what it pays each turn, as `gain`"))?;
    let ids = sites.list()?.into_iter().map(|id| Ok((text(id, "a site's id")?, id.span())));
    let mut bonus = market.bonus(gain, sites.node.unwrap_or(node).span(), ids)?;
    bonus.name = name.label()?;
    Ok(bonus)
}

/// A key that a table may have, and its value if it does.
#[derive(Clone, Copy)]
struct Field<'a> {
    key: &'static str,
    node: Option<Node<'a>>,
}

/// The values of `keys` in the table `what`, which may have no others.
fn fields<'a, const N: usize>(
    table: Node<'a>,
    what: &str,
    keys: [&'static str; N],
) -> Result<[Field<'a>; N], ReadError> {
    let Shape::Table(entries) = table.shape() else {
        return Err(table.error(format!("{what} must be a table of keys"), format!("its keys are {}", keys.join(", "))));
    };
    let mut found = keys.map(|key| Field { key, node: None });
    for entry in entries {
        let error = |problem: &str, help: String| {
            let cause = format!("{problem} key {} in {what}", quoted(&entry.key));
            ReadError::at(table.text, entry.key_span.clone(), cause).with_help(help)
        };
        match found.iter_mut().find(|field| field.key == entry.key) {
            Some(Field { node: Some(_), .. }) => return Err(error("duplicate", "keep one of the two".into())),
            Some(field) => field.node = Some(entry.value),
            None => return Err(error("unknown", key_help(&entry.key, &keys))),
        }
    }
    Ok(found.map(|field| Field { node: field.node.filter(|node| !node.is_null()), ..field }))
}

fn key_help(key: &str, known: &[&str]) -> String {
    match key {
        "cash" | "funding" => format!("{key} belongs under [us] or [rival]"),
        // In TOML, a line added at the end of a file lands in its last table.
        "format" | "unit" | "notes" | "target" | "goal" | "first" | "horizon" | "max_passes" => {
            format!("{key} belongs at the top of the file, above every [section]")
        }
        _ => one_of(key, known),
    }
}

/// Text, or a number used as a name.
fn text<'a>(node: Node<'a>, what: &str) -> Result<Cow<'a, str>, ReadError> {
    match node.shape() {
        Shape::Text(text) | Shape::Number(text) => Ok(text),
        _ => Err(node.error(format!("{what} must be text"), "write it between double quotes")),
    }
}

impl<'a> Field<'a> {
    fn read<T>(self, read: impl FnOnce(Node<'a>) -> Result<T, ReadError>) -> Result<Option<T>, ReadError> {
        self.node.map(read).transpose()
    }

    fn text(self) -> Result<Option<String>, ReadError> {
        self.read(|node| text(node, self.key).map(Cow::into_owned))
    }

    /// Text that only names something. A blank one is none.
    fn label(self) -> Result<Option<String>, ReadError> {
        Ok(self.text()?.filter(|text| !text.trim().is_empty()))
    }

    fn amount(self) -> Result<Option<Amount>, ReadError> {
        self.read(|node| match node.shape() {
            Shape::Text(digits) | Shape::Number(digits) => market::amount(node.text, node.span(), self.key, &digits),
            _ => Err(node.error(format!("{} must be an amount", self.key), "write one such as 250, 32.5 or \"1/3\"")),
        })
    }

    fn count(self) -> Result<Option<u64>, ReadError> {
        self.read(|node| {
            let amount = self.amount().ok().flatten().filter(|amount| amount.denominator() == 1);
            amount.and_then(|amount| amount.numerator().try_into().ok()).ok_or_else(|| {
                let cause = format!("{} must be a whole number, 0 or more and below 2^64", self.key);
                node.error(cause, "correct it, or leave the key out")
            })
        })
    }

    fn choice<T: Display + Copy>(self, choices: [T; 2]) -> Result<Option<T>, ReadError> {
        self.read(|node| {
            let word = text(node, self.key)?;
            let [a, b] = choices.map(|choice| choice.to_string());
            let chosen = [&a, &b].iter().position(|name| name.eq_ignore_ascii_case(word.trim()));
            chosen.map(|index| choices[index]).ok_or_else(|| {
                node.error(format!("{} is {}, not {a:?} or {b:?}", self.key, quoted(&word)), one_of(&word, &[&a, &b]))
            })
        })
    }

    fn list(self) -> Result<Vec<Node<'a>>, ReadError> {
        let items = self.read(|node| match node.shape() {
            Shape::List(items) => Ok(items),
            Shape::Huge(count) => {
                market::refuse_too_many(
                    count * usize::from(self.key == "site"),
                    count * usize::from(self.key == "bonus"),
                )?;
                Err(node.error(format!("{} has {count} items, which is too many", self.key), "remove those not needed"))
            }
            _ => {
                let help = match self.key {
                    "sites" => "write the ids in square brackets, as [\"a1\", \"a2\"]".into(),
                    "notes" => "write them in square brackets, as [\"a note\", \"another\"]".into(),
                    key => format!("in TOML, begin each with [[{key}]], in double brackets"),
                };
                Err(node.error(format!("{} must be a list", self.key), help))
            }
        });
        items.map(Option::unwrap_or_default)
    }
}
