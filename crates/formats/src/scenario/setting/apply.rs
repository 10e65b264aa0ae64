//! Putting settings into a scenario.

use std::collections::BTreeMap;

use landgrab_game::{Amount, Firm, Goal, Location, Scenario};

use super::path::{Setting, Table, unquoted};
use crate::error::{ReadError, quoted};
use crate::names::{SiteIndex, nearest, nearest_site};
use crate::scenario::terms::wrong_from_turn;
use crate::turns::read_ids;
use crate::write_count;

type Result<T> = std::result::Result<T, ReadError>;

const FIRMS: [(&str, Firm); 2] = [("us", Firm::Us), ("rival", Firm::Rival)];

/// Puts each setting into `scenario`, in order. It gives a warning for each amount whose scale or currency does not
/// suit the scenario's unit. After an error, the scenario may be partly changed.
pub fn apply_settings(scenario: &mut Scenario, settings: &[Setting]) -> Result<Vec<String>> {
    let index = if settings.is_empty() { SiteIndex::default() } else { SiteIndex::of(&scenario.sites) };
    let mut editor = Editor { scenario, index, places: BTreeMap::new(), warnings: Vec::new() };
    for setting in settings {
        editor.apply(setting, editor.find(setting)?)?;
    }
    editor.finish()
}

/// The same for one setting that names no entry. If it is of a site, a bonus or a cap, `at` says which.
pub(in crate::scenario) fn apply_at(scenario: &mut Scenario, setting: &Setting, at: usize) -> Result<Vec<String>> {
    let mut editor = Editor { scenario, index: SiteIndex::default(), places: BTreeMap::new(), warnings: Vec::new() };
    editor.apply(setting, at)?;
    editor.finish()
}

struct Editor<'a> {
    scenario: &'a mut Scenario,
    index: SiteIndex,
    /// A site's latitude and longitude come one at a time. Each pair is kept with the last setting of it.
    places: BTreeMap<usize, ([Option<f64>; 2], &'a Setting)>,
    warnings: Vec<String>,
}

impl<'a> Editor<'a> {
    /// The index of the site, bonus or cap that `setting` names.
    fn find(&self, setting: &Setting) -> Result<usize> {
        let (id, Scenario { sites, bonuses, caps, .. }) = (setting.entry(), &*self.scenario);
        match setting.table {
            Table::Top | Table::Us | Table::Rival => Ok(0),
            Table::Site => self.index.get(id).or_else(|| self.index.get(unquoted(id))).ok_or_else(|| {
                let help = nearest_site(unquoted(id), sites);
                setting.error(id, format!("no site has the id {}", quoted(unquoted(id))), help)
            }),
            Table::Bonus => entry(setting, "bonus", bonuses.iter().map(|bonus| bonus.name.as_deref()).collect()),
            Table::Cap => entry(setting, "cap", caps.iter().map(|cap| cap.name.as_deref()).collect()),
        }
    }

    fn apply(&mut self, setting: &'a Setting, at: usize) -> Result<()> {
        match setting.table {
            Table::Top => self.top(setting),
            Table::Us => self.firm(setting, Firm::Us),
            Table::Rival => self.firm(setting, Firm::Rival),
            Table::Site => self.site(setting, at),
            Table::Bonus => self.bonus(setting, at),
            Table::Cap => self.cap(setting, at),
        }
    }

    fn top(&mut self, setting: &Setting) -> Result<()> {
        let any_count = |it: &Setting| it.count(0..=u64::MAX);
        match setting.key {
            "name" => self.scenario.name = setting.optional(Setting::text)?,
            "unit" => self.scenario.unit = setting.optional(Setting::text)?,
            "gain_label" => self.scenario.gain_label = setting.optional(Setting::text)?,
            "notes" => match setting.optional(Setting::text)? {
                Some(note) => self.scenario.notes.push(note),
                None => self.scenario.notes.clear(),
            },
            "start_year" => self.scenario.start_year = setting.optional(|it| it.count(1000..=9999))?,
            "target" => {
                let target = self.optional_amount(setting)?;
                (self.scenario.target, self.scenario.no_target) = (target.unwrap_or_default(), target.is_none());
            }
            "goal" => self.scenario.goal = setting.choice(&[("race", Goal::Race), ("reach", Goal::Reach)], &[])?,
            "first" => self.scenario.first = setting.choice(&FIRMS, &self.firm_names())?,
            "horizon" => self.scenario.horizon = setting.optional(any_count)?,
            "max_passes" => self.scenario.max_passes = setting.optional(any_count)?,
            key => unreachable!("{key} is no key of a scenario"),
        }
        Ok(())
    }

    fn firm(&mut self, setting: &Setting, firm: Firm) -> Result<()> {
        let mut purse = self.scenario.purse(firm).clone();
        match setting.key {
            "name" => purse.name = setting.optional(Setting::text)?,
            "cash" => purse.cash = self.amount(setting)?,
            "funding" => purse.funding = self.optional_amount(setting)?.unwrap_or_default(),
            "max_deals" => purse.max_deals = setting.optional(|it| it.count(1..=u64::MAX))?,
            "leverage" => purse.leverage = setting.optional(Setting::multiple)?.unwrap_or_default(),
            "reinvest" => purse.reinvest = setting.optional(Setting::share)?,
            "target" => self.scenario.rival_target = self.optional_amount(setting)?,
            key => unreachable!("{key} is no key of a firm"),
        }
        *self.scenario.purse_mut(firm) = purse;
        Ok(())
    }

    fn site(&mut self, setting: &'a Setting, at: usize) -> Result<()> {
        let mut site = self.scenario.sites[at].clone();
        match setting.key {
            "id" => site.id = setting.text()?,
            "cost" => site.cost = self.amount(setting)?,
            "gain" => site.gain = self.amount(setting)?,
            "rival_cost" => site.rival_cost = self.optional_amount(setting)?,
            "rival_gain" => site.rival_gain = self.optional_amount(setting)?,
            "region" => site.region = setting.optional(Setting::text)?,
            "only" => site.only = self.optional_firm(setting)?,
            "owner" => {
                let owners = [
                    ("us", (Some(Firm::Us), false)),
                    ("rival", (Some(Firm::Rival), false)),
                    ("other", (None, true)),
                    ("none", (None, false)),
                ];
                (site.owner, site.third_party) = setting.choice(&owners, &self.firm_names())?;
            }
            "from_turn" => {
                site.from_turn = setting.optional(|it| it.count(1..=u64::MAX))?;
                if let Some((cause, help)) = site.from_turn.and_then(|it| wrong_from_turn(it, self.scenario.start_year))
                {
                    return Err(setting.error(setting.value(), cause, help));
                }
            }
            "lat" | "lon" => {
                let known = [site.location.map(Location::lat), site.location.map(Location::lon)];
                let (mut place, axis) =
                    (self.places.get(&at).map_or(known, |it| it.0), usize::from(setting.key == "lon"));
                match setting.optional(|it| it.degrees([90.0, 180.0][axis]))? {
                    None => place = [None; 2],
                    degrees => place[axis] = degrees,
                }
                self.places.insert(at, (place, setting));
            }
            key => unreachable!("{key} is no key of a site"),
        }
        if self.index.get(&site.id).is_some_and(|other| other != at) {
            return Err(setting.wrong("another site has this id", "choose one that none has"));
        }
        self.scenario.sites[at] = site;
        if setting.key == "id" {
            self.index = SiteIndex::of(&self.scenario.sites);
        }
        Ok(())
    }

    fn bonus(&mut self, setting: &Setting, at: usize) -> Result<()> {
        let mut bonus = self.scenario.bonuses[at].clone();
        match setting.key {
            "name" => bonus.name = setting.optional(Setting::text)?,
            "gain" => bonus.gain = self.amount(setting)?,
            "need" => bonus.need = setting.optional(|it| it.count(1..=bonus.sites.len() as u64))?.map(|it| it as usize),
            "firm" => bonus.firm = self.optional_firm(setting)?,
            "sites" => bonus.sites = self.set(setting)?,
            key => unreachable!("{key} is no key of a bonus"),
        }
        if let Some(need) = bonus.need.filter(|&need| need > bonus.sites.len()) {
            return Err(
                setting.wrong(format!("this bonus needs {need} sites"), "list more, or first set its need lower")
            );
        }
        self.scenario.bonuses[at] = bonus;
        Ok(())
    }

    fn cap(&mut self, setting: &Setting, at: usize) -> Result<()> {
        let mut cap = self.scenario.caps[at].clone();
        match setting.key {
            "name" => cap.name = setting.optional(Setting::text)?,
            // A cap of all its sites binds nobody, and the caps after it keep their numbers.
            "most" => {
                let most = setting.optional(|it| it.count(0..=u64::MAX))?;
                cap.most = most.map_or(cap.sites.len(), |most| most.try_into().unwrap_or(usize::MAX));
            }
            "firm" => cap.firm = self.optional_firm(setting)?,
            "sites" => cap.sites = self.set(setting)?,
            key => unreachable!("{key} is no key of a cap"),
        }
        self.scenario.caps[at] = cap;
        Ok(())
    }

    fn amount(&mut self, setting: &Setting) -> Result<Amount> {
        let typed = setting.typed_amount()?;
        let warning = self.scenario.unit.as_deref().and_then(|unit| typed.warning(unit));
        self.warnings.extend(warning.map(|warning| format!("{}: {warning}", setting.path())));
        Ok(typed.amount())
    }

    fn optional_amount(&mut self, setting: &Setting) -> Result<Option<Amount>> {
        setting.optional(|setting| self.amount(setting))
    }

    fn firm_names(&self) -> [Option<String>; 2] {
        Firm::BOTH.map(|firm| self.scenario.purse(firm).name.clone())
    }

    fn optional_firm(&self, setting: &Setting) -> Result<Option<Firm>> {
        setting.choice(&[("us", Some(Firm::Us)), ("rival", Some(Firm::Rival)), ("none", None)], &self.firm_names())
    }

    fn set(&self, setting: &Setting) -> Result<Vec<usize>> {
        let sites = read_ids(setting.whole(), setting.value(), &self.scenario.sites, &self.index)?;
        if sites.is_empty() {
            return Err(setting.wrong("it names no site", "list ids, separated by commas"));
        }
        Ok(sites.iter().collect())
    }

    fn finish(self) -> Result<Vec<String>> {
        for (site, ([lat, lon], setting)) in self.places {
            if lat.is_some() != lon.is_some() {
                return Err(setting.error(setting.path(), "this site has only one of lat and lon", "set both"));
            }
            self.scenario.sites[site].location = lat.zip(lon).and_then(|(lat, lon)| Location::new(lat, lon));
        }
        Ok(self.warnings)
    }
}

/// The bonus or the cap that a setting names: by its name, or else by its number from 1.
fn entry(setting: &Setting, kind: &str, names: Vec<Option<&str>>) -> Result<usize> {
    let word = unquoted(setting.entry());
    let named = (0..names.len()).filter(|&at| names[at] == Some(word)).collect::<Vec<_>>();
    let numbered = word.parse::<usize>().ok().filter(|number| (1..=names.len()).contains(number));
    let (cause, help) = match (&named[..], numbered) {
        (&[at], _) => return Ok(at),
        (_, Some(number)) => return Ok(number - 1),
        ([], None) => {
            let help = match nearest(word, names.iter().copied().flatten()) {
                Some(name) => format!("did you mean {}?", quoted(name)),
                None if names.is_empty() => format!("the scenario has no {kind}; add one to its file"),
                None => format!("give its name, or its number from 1 to {}", names.len()),
            };
            (format!("no {kind} is called {}", quoted(word)), help)
        }
        (several, None) => {
            let numbers = several.iter().take(10).map(|at| (at + 1).to_string()).collect::<Vec<_>>();
            let cause = format!("{} are called {}", write_count(several.len() as u64, kind), quoted(word));
            (cause, format!("give the number of one in place of the name: {}", numbers.join(", ")))
        }
    };
    Err(setting.error(word, cause, help))
}
