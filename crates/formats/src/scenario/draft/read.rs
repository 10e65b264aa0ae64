//! From a draft to its scenario, or to all that is wrong with it.

use landgrab_game::{Amount, Bonus, Cap, Firm, Location, Scenario, Site, SiteSet};

use super::{Draft, DraftSet, Part, Problem, Regions, Values};
use crate::error::{ReadError, quoted};
use crate::names::{SiteIndex, nearest};
use crate::read_share;
use crate::scenario::market::Counts;
use crate::scenario::setting::{Setting, Table, apply_at};

/// The keys that the reader takes itself. A label is any text, even `none` or one in quotes.
const OWN_KEYS: [&str; 7] = ["id", "name", "unit", "gain_label", "region", "lat", "lon"];

impl Draft {
    /// The scenario, unless there is an error; and every error and warning.
    pub fn read(&self) -> (Option<Scenario>, Vec<Problem>) {
        let counts = Counts { sites: self.sites.len(), bonuses: self.bonuses.len(), caps: self.caps.len() };
        if let Err(error) = counts.refuse_too_many() {
            return (None, vec![Problem::of_whole(error)]);
        }
        let mut reader = Reader { scenario: Scenario::default(), problems: Vec::new(), part: Part::Top, row: None };
        reader.top(self);
        reader.firm(&self.us, Firm::Us);
        reader.firm(&self.rival, Firm::Rival);
        let mut index = SiteIndex::default();
        self.sites.iter().for_each(|values| reader.site(values, &mut index));
        let regions = Regions::of(&reader.scenario.sites);
        self.bonuses.iter().for_each(|set| reader.bonus(set, &regions));
        self.caps.iter().for_each(|set| reader.cap(set, &regions));
        let Reader { scenario, problems, .. } = reader;
        (problems.iter().all(|problem| problem.is_warning).then_some(scenario), problems)
    }
}

struct Reader {
    scenario: Scenario,
    problems: Vec<Problem>,
    /// Where it is reading.
    part: Part,
    row: Option<usize>,
}

fn filled(values: &Values, key: &str) -> Option<String> {
    values.get(key).filter(|text| !text.trim().is_empty()).cloned()
}

impl Reader {
    fn top(&mut self, draft: &Draft) {
        let [name, unit, gain_label] = ["name", "unit", "gain_label"].map(|key| filled(&draft.top, key));
        let scenario = &mut self.scenario;
        (scenario.name, scenario.unit, scenario.gain_label) = (name, unit, gain_label);
        (scenario.notes, scenario.no_target) = (draft.notes.clone(), true);
        self.apply(Table::Top, &draft.top);
    }

    fn firm(&mut self, values: &Values, firm: Firm) {
        self.part = [Part::Us, Part::Rival][firm.index()];
        self.scenario.purse_mut(firm).name = filled(values, "name");
        self.require(values, "cash", "write what the firm can spend on its first turn, such as 500k");
        self.apply([Table::Us, Table::Rival][firm.index()], values);
    }

    fn site(&mut self, values: &Values, index: &mut SiteIndex) {
        (self.part, self.row) = (Part::Sites, Some(self.scenario.sites.len()));
        let id = filled(values, "id");
        if id.as_ref().is_some_and(|id| !index.push(id)) {
            self.refuse("id", "an earlier site has this name", "rename one of the two");
        }
        self.require(values, "id", "give the site a name");
        self.require(values, "cost", "write its price, or delete the site");
        self.require(values, "gain", "write what it pays each turn, or delete the site");
        let mut site = Site::new(id.unwrap_or_default(), Amount::ZERO, Amount::ZERO);
        (site.region, site.location) = (filled(values, "region"), self.location(values));
        self.scenario.sites.push(site);
        self.apply(Table::Site, values);
    }

    fn location(&mut self, values: &Values) -> Option<Location> {
        filled(values, "lat").or(filled(values, "lon"))?;
        let [lat, lon] = [("lat", 90.0), ("lon", 180.0)].map(|(key, most)| {
            self.require(values, key, "give both the latitude and the longitude, or neither");
            self.typed(Table::Site, key, &filled(values, key)?, |_, setting| setting.degrees(most))
        });
        Location::new(lat?, lon?)
    }

    fn bonus(&mut self, set: &DraftSet, regions: &Regions) {
        (self.part, self.row) = (Part::Bonuses, Some(self.scenario.bonuses.len()));
        let (mut bonus, mut values) = (Bonus::new(Amount::ZERO, self.members(set, regions)), set.values.clone());
        bonus.name = filled(&values, "name");
        self.require(&values, "gain", "write what it pays each turn, or a share of its sites' gains, such as 10%");
        if let Some(share) = filled(&values, "gain").filter(|text| text.trim_end().ends_with('%')) {
            values.remove("gain");
            bonus.gain = self
                .typed(Table::Bonus, "gain", &share, |scenario, _| share_of(&share, &bonus.sites, scenario))
                .unwrap_or_default();
        }
        // A set with no sites has its error already.
        values.retain(|key, _| key != "need" || !bonus.sites.is_empty());
        self.scenario.bonuses.push(bonus);
        self.apply(Table::Bonus, &values);
    }

    fn cap(&mut self, set: &DraftSet, regions: &Regions) {
        (self.part, self.row) = (Part::Caps, Some(self.scenario.caps.len()));
        let mut cap = Cap::new(0, self.members(set, regions));
        cap.name = filled(&set.values, "name");
        self.scenario.caps.push(cap);
        self.require(&set.values, "most", "write how many of these sites a firm may own");
        self.apply(Table::Cap, &set.values);
    }

    fn members(&mut self, set: &DraftSet, regions: &Regions) -> Vec<usize> {
        let sites = &self.scenario.sites;
        let Some(region) = filled(&set.values, "region") else {
            let mut seen = SiteSet::new();
            if !set.sites.is_empty() && set.sites.iter().all(|&site| site < sites.len() && seen.insert(site)) {
                return set.sites.clone();
            }
            let cause = if set.sites.is_empty() { "it has no sites" } else { "a site is repeated, or does not exist" };
            self.refuse("sites", cause, "give it a region, or choose its sites");
            return Vec::new();
        };
        if regions.sites(&region).is_empty() {
            // Looking for a near name takes a pass over the sites, which thousands of sets must not each make.
            let names = sites.iter().filter_map(|site| site.region.as_deref());
            let near = (self.problems.len() < 100).then(|| nearest(&region, names)).flatten();
            let help = near.map(|name| format!("did you mean {}?", quoted(name)));
            self.refuse(
                "region",
                "no site is in this region",
                help.as_deref().unwrap_or("choose another, or delete it"),
            );
        }
        regions.sites(&region).to_vec()
    }

    /// Puts in each value that is written as a setting's is.
    fn apply(&mut self, table: Table, values: &Values) {
        let at = self.row.unwrap_or_default();
        let is_own = |key: &str| {
            OWN_KEYS.contains(&key) && (table.keys().contains(&key) || key == "region" && table.is_listed())
        };
        for (key, text) in values.iter().filter(|(key, text)| !is_own(key) && !text.trim().is_empty()) {
            let warnings = self.typed(table, key, text, |scenario, setting| apply_at(scenario, setting, at));
            let is_amount = ["cash", "funding", "target", "cost", "gain"].iter().any(|name| key.ends_with(name));
            for warning in warnings.into_iter().flatten().chain(doubtful_point(text).filter(|_| is_amount)) {
                let cause = warning.strip_prefix(&format!("{key}: ")).unwrap_or(&warning);
                self.problems.push(Problem { is_warning: true, ..self.problem(key, cause) });
            }
        }
    }

    /// What `read` makes of a typed value. If it fails, that is a problem.
    fn typed<T>(
        &mut self,
        table: Table,
        key: &str,
        text: &str,
        read: impl FnOnce(&mut Scenario, &Setting) -> Result<T, ReadError>,
    ) -> Option<T> {
        let error = match Setting::of(table, key, text).and_then(|setting| read(&mut self.scenario, &setting)) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        // The message stands beside the value, and need not repeat it.
        let cause = error.cause().strip_prefix(&format!("{key} is {}: ", quoted(text.trim()))).unwrap_or(error.cause());
        let cause = cause.strip_prefix(&format!("{key} is")).map_or(cause.into(), |rest| format!("this is{rest}"));
        // A form has no keys to write or to leave out.
        let help = error
            .help()
            .map(|help| help.replace("leave the key out", "leave it blank").replace(&format!("{key} = "), ""));
        self.problems.push(Problem { help, ..self.problem(key, &cause) });
        None
    }

    fn require(&mut self, values: &Values, key: &str, help: &str) {
        if filled(values, key).is_none() {
            self.refuse(key, "this is needed", help);
        }
    }

    fn refuse(&mut self, key: &str, cause: &str, help: &str) {
        self.problems.push(Problem { help: Some(help.into()), ..self.problem(key, cause) });
    }

    fn problem(&self, key: &str, cause: &str) -> Problem {
        Problem { part: Some(self.part), row: self.row, key: Some(key.into()), ..Problem::of_whole(cause) }
    }
}

/// Nobody pads decimals to three places with zeros, but much of the world writes thousands so.
fn doubtful_point(text: &str) -> Option<String> {
    let (whole, part) = text.trim().split_once('.')?;
    let is_like_thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && part.len() == 3;
    let amount = text.parse::<Amount>().ok().filter(|_| is_like_thousands && part.ends_with('0'))?;
    Some(format!("this is read as {amount}; if the point marks thousands, write {whole}{part}"))
}

/// A share, such as `10%`, of what `sites` pay us.
fn share_of(share: &str, sites: &[usize], scenario: &Scenario) -> Result<Amount, ReadError> {
    let share = read_share(share)?;
    let sum = sites.iter().try_fold(Amount::ZERO, |sum, &site| sum.checked_add(scenario.sites[site].gain));
    sum.and_then(|sum| sum.checked_mul(share))
        .ok_or_else(|| ReadError::new("the bonus would have too many digits").with_help("round the share"))
}
