//! The keys of a scenario file, and what each may hold.

use std::borrow::Cow;

use landgrab_game::{Amount, Bonus, Cap, Firm, Goal, Purse, Scenario, Site};

use super::field::{Field, fields, text};
use super::market::{Counts, Market};
use super::outline::Deferred;
use super::overrides::Overrides;
use super::terms;
use super::tree::{Node, Shape};
use crate::error::ReadError;

/// The newest version of the scenario format. A file is written in the oldest that can hold it.
const FORMAT: u64 = 2;

const TOP_KEYS: [&str; 16] = [
    "format",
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
    "us",
    "rival",
    "site",
    "bonus",
    "cap",
];

pub(super) const SITE_KEYS: [&str; 11] =
    ["id", "cost", "gain", "region", "owner", "rival_cost", "rival_gain", "only", "from_turn", "lat", "lon"];

/// `deferred` are the bonuses and caps whose keys `root` leaves out.
pub(super) fn scenario(root: Node, deferred: &[Deferred], overrides: &Overrides) -> Result<Scenario, ReadError> {
    check_format(root)?;
    let [
        _,
        name,
        unit,
        notes,
        start_year,
        gain_label,
        target,
        goal,
        first,
        horizon,
        max_passes,
        us,
        rival,
        sites,
        bonuses,
        caps,
    ] = fields(root, "the scenario", TOP_KEYS)?;
    let (site_nodes, bonus_nodes, cap_nodes) = (sites.list()?, bonuses.list()?, caps.list()?);
    Counts { sites: site_nodes.len(), bonuses: bonus_nodes.len(), caps: cap_nodes.len() }.refuse_too_many()?;
    let mut scenario = Scenario::default();
    scenario.start_year = terms::start_year(start_year)?;
    let mut market = Market::new(root.text);
    for node in site_nodes {
        add_site(&mut market, node, scenario.start_year)?;
    }
    scenario.bonuses = read_each(bonus_nodes, deferred, |keys| bonus(&market, keys))?;
    scenario.caps = read_each(cap_nodes, deferred, |keys| cap(&market, keys))?;
    scenario.sites = market.sites;
    scenario.name = name.label()?;
    scenario.unit = unit.label()?;
    scenario.gain_label = gain_label.label()?;
    let note = |node| text(node, "a note").map(Cow::into_owned);
    scenario.notes = notes.list()?.into_iter().map(note).collect::<Result<_, _>>()?;
    scenario.goal = goal.choice([Goal::Race, Goal::Reach])?.unwrap_or_default();
    scenario.first = first.choice(Firm::BOTH)?.unwrap_or_default();
    scenario.horizon = horizon.count()?;
    scenario.max_passes = max_passes.count()?;
    (scenario.us, _) = purse(us, Firm::Us, overrides)?;
    (scenario.rival, scenario.rival_target) = purse(rival, Firm::Rival, overrides)?;
    let target = target.amount()?;
    (scenario.target, scenario.no_target) = (target.unwrap_or_default(), target.is_none());
    if sites.node.is_none() {
        return Err(ReadError::new("the scenario has no sites")
            .with_help("add a [[site]] with an id, a cost and a gain; the built-in example \"starter\" is a model"));
    }
    Ok(scenario)
}

/// Reads each table, first parsing its keys if they were deferred.
fn read_each<T>(
    tables: Vec<Node>,
    deferred: &[Deferred],
    read: impl Fn(Node) -> Result<T, ReadError>,
) -> Result<Vec<T>, ReadError> {
    let whole = |node: Node| match deferred.binary_search_by_key(&node.span().start, |entry| entry.start) {
        Ok(index) => deferred[index].read(node, &read),
        Err(_) => read(node),
    };
    tables.into_iter().map(whole).collect()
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

/// A firm's table: its purse and, for the rival, its own target.
fn purse(table: Field, firm: Firm, overrides: &Overrides) -> Result<(Purse, Option<Amount>), ReadError> {
    let (mut purse, mut own_cash, mut own_target) = (Purse::default(), None, None);
    if let Some(node) = table.node {
        let what = format!("[{firm}]");
        let [name, cash, funding, max_deals, leverage, reinvest] = if firm == Firm::Us {
            fields(node, &what, ["name", "cash", "funding", "max_deals", "leverage", "reinvest"])?
        } else {
            let [shared @ .., target] =
                fields(node, &what, ["name", "cash", "funding", "max_deals", "leverage", "reinvest", "target"])?;
            own_target = target.amount()?;
            shared
        };
        purse.name = name.label()?;
        purse.funding = funding.amount()?.unwrap_or_default();
        purse.max_deals = terms::max_deals(max_deals)?;
        purse.leverage = leverage.amount()?.unwrap_or_default();
        purse.reinvest = terms::reinvest(reinvest)?;
        own_cash = cash.amount()?;
    }
    purse.cash = own_cash.or(overrides.cash[firm.index()]).ok_or_else(|| {
        let option = ["cash", "rival_cash"][firm.index()];
        ReadError::new(format!("the scenario has no cash for [{firm}]"))
            .with_help(format!("add a line such as cash = 500 under [{firm}], or give `{option}`"))
    })?;
    Ok((purse, own_target))
}

fn add_site(market: &mut Market, node: Node, start_year: Option<u64>) -> Result<(), ReadError> {
    let [id, cost, gain, region, owner, rival_cost, rival_gain, only, from_turn, lat, lon] =
        fields(node, "a site", SITE_KEYS)?;
    let missing = |key: &str| node.error(format!("this site has no {key}"), "give it an id, a cost and a gain");
    let mut site = Site::new(
        id.text()?.ok_or_else(|| missing("id"))?,
        cost.amount()?.ok_or_else(|| missing("cost"))?,
        gain.amount()?.ok_or_else(|| missing("gain"))?,
    );
    site.region = region.label()?;
    match owner.choice(["us", "rival", "other"])? {
        Some("other") => site.third_party = true,
        _ => site.owner = owner.choice(Firm::BOTH)?,
    }
    (site.rival_cost, site.rival_gain) = (rival_cost.amount()?, rival_gain.amount()?);
    site.only = only.choice(Firm::BOTH)?;
    site.from_turn = terms::from_turn(from_turn, start_year)?;
    site.location = terms::location(lat, lon)?;
    market.add(site, id.node.unwrap_or(node).span())
}

fn bonus(market: &Market, node: Node) -> Result<Bonus, ReadError> {
    let [name, gain, sites, need, firm] = fields(node, "a bonus", ["name", "gain", "sites", "need", "firm"])?;
    let gain =
        gain.amount()?.ok_or_else(|| node.error("this bonus has no gain", "add what it pays each turn, as `gain`"))?;
    let mut bonus = Bonus::new(gain, set(market, "bonus", node, sites)?);
    bonus.name = name.label()?;
    bonus.need = terms::need(need, bonus.sites.len())?;
    bonus.firm = firm.choice(Firm::BOTH)?;
    Ok(bonus)
}

fn cap(market: &Market, node: Node) -> Result<Cap, ReadError> {
    let [name, most, sites, firm] = fields(node, "a cap", ["name", "most", "sites", "firm"])?;
    let most = most.count()?.ok_or_else(|| {
        node.error("this cap has no most", "add how many of its sites a firm may own, as in most = 3")
    })?;
    let mut cap = Cap::new(most.try_into().unwrap_or(usize::MAX), set(market, "cap", node, sites)?);
    cap.name = name.label()?;
    cap.firm = firm.choice(Firm::BOTH)?;
    Ok(cap)
}

/// The `sites` of `table`, which is a bonus or a cap.
fn set(market: &Market, kind: &str, table: Node, sites: Field) -> Result<Vec<usize>, ReadError> {
    let ids = sites.list()?.into_iter().map(|id| Ok((text(id, "a site's id")?, id.span())));
    market.set(kind, sites.node.unwrap_or(table).span(), ids)
}
