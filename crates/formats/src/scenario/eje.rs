//! The one-line instances of the thesis's program.

use landgrab_game::{Bonus, Scenario, Site};

use super::market::{self, Counts, Market};
use crate::error::{ReadError, span_of};

const FORM: &str = "the form is eje:(id,cost,gain)…:(gain,id,id…)…:our cash:rival's cash:target";

/// Whether `text` begins with `eje:`, or with `e:` or `ej:`, which the thesis's program also takes.
pub fn is_eje(text: &str) -> bool {
    let Some((word, rest)) = text.split_once(':') else { return false };
    let is = |name: &str| word.trim().eq_ignore_ascii_case(name);
    // The short forms need their bracket, or a path on drive E: would be one.
    is("eje") || (is("ej") || is("e")) && rest.trim_start().starts_with('(')
}

/// Reads `eje:(id,cost,gain)…:(gain,id,id…)…:our cash:rival's cash:target`. It sets no pass limit.
pub fn read_eje(text: &str) -> Result<Scenario, ReadError> {
    let parts: Vec<_> = text.splitn(7, ':').map(str::trim).collect();
    let [_, sites, bonuses, our_cash, rival_cash, target] = parts[..] else {
        let names = ["its sites", "its bonuses", "our cash", "the rival's cash", "its target"];
        let error = match names.get(parts.len() - 1) {
            Some(name) => ReadError::at(text, text.len()..text.len(), format!("the instance ends before {name}")),
            None => ReadError::at_part(text, parts[6], "the instance goes on after its target"),
        };
        return Err(error.with_help(format!("{FORM}, with :: where there are no bonuses")));
    };
    Counts { sites: sites.matches('(').count(), bonuses: bonuses.matches('(').count(), caps: 0 }.refuse_too_many()?;
    let amount = |what: &str, digits: &str| market::amount(text, span_of(text, digits), what, digits);
    let mut market = Market::new(text);
    for group in groups(text, sites)? {
        let [id, cost, gain] = group.splitn(4, ',').map(str::trim).collect::<Vec<_>>()[..] else {
            return Err(ReadError::at_part(text, group, "a site needs exactly an id, a cost and a gain")
                .with_help("write it as (a1,220,17.9), with a point for decimals"));
        };
        market.add(Site::new(id, amount("cost", cost)?, amount("gain", gain)?), span_of(text, id))?;
    }
    let mut scenario = Scenario::default();
    for group in groups(text, bonuses)? {
        let mut words = group.split(',').map(str::trim);
        let gain = amount("a bonus's gain", words.next().unwrap_or(group))?;
        let set = market.set("bonus", span_of(text, group), words.map(|id| Ok((id, span_of(text, id)))))?;
        scenario.bonuses.push(Bonus::new(gain, set));
    }
    scenario.sites = market.sites;
    scenario.us.cash = amount("our cash", our_cash)?;
    scenario.rival.cash = amount("the rival's cash", rival_cash)?;
    scenario.target = amount("the target", target)?;
    Ok(scenario)
}

/// The scenario as one `eje:` line, if that syntax can say all of it.
pub fn write_eje(scenario: &Scenario) -> Option<String> {
    let sites: String =
        scenario.sites.iter().map(|site| format!("({},{},{})", site.id, site.cost, site.gain)).collect();
    let mut bonuses = String::new();
    for bonus in &scenario.bonuses {
        let ids: Option<Vec<&str>> = bonus.sites.iter().map(|&site| Some(&*scenario.sites.get(site)?.id)).collect();
        bonuses += &format!("({},{})", bonus.gain, ids?.join(","));
    }
    let line = format!("eje:{sites}:{bonuses}:{}:{}:{}", scenario.us.cash, scenario.rival.cash, scenario.target);
    read_eje(&line).is_ok_and(|read| read == *scenario).then_some(line)
}

/// What each pair of brackets in `part` holds.
fn groups<'a>(text: &str, part: &'a str) -> Result<Vec<&'a str>, ReadError> {
    let (mut groups, mut rest) = (Vec::new(), part);
    while !rest.is_empty() {
        let Some(inside) = rest.strip_prefix('(') else {
            return Err(ReadError::at_part(text, &rest[..0], "expected \"(\" or \":\" here").with_help(FORM));
        };
        let Some(end) = inside.find(['(', ')']).filter(|&end| inside[end..].starts_with(')')) else {
            return Err(ReadError::at_part(text, &rest[..1], "unclosed bracket").with_help("add the missing \")\""));
        };
        groups.push(&inside[..end]);
        rest = inside[end + 1..].trim_start_matches(|c: char| c.is_whitespace() || c == ',');
    }
    Ok(groups)
}
