//! What-ifs, with the option that gave them.

use landgrab_formats::{Overrides, Setting, apply_settings};
use landgrab_game::{Amount, Scenario};

use crate::error::{Error, Result};
use crate::note::{Note, NoteKind};

/// Changes to a scenario.
pub(crate) struct Settings {
    /// What errors name.
    pub option: &'static str,
    pub list: Vec<Setting>,
}

impl Settings {
    pub fn read(option: &'static str, texts: &[String]) -> Result<Settings> {
        let list = texts.iter().map(|text| Setting::read(text)).collect::<Result<_, _>>();
        Ok(Settings { option, list: list.map_err(|error| Error::from(error).within(format!("`{option}`")))? })
    }

    /// Stands in for the cash and the target that these will give, so that a source which lacks them can be read.
    pub fn promise(&self, overrides: &mut Overrides) {
        for setting in &self.list {
            if let Some(firm) = setting.cash_of() {
                overrides.cash[firm.index()].get_or_insert(Amount::ZERO);
            } else if setting.is_target() {
                overrides.target.get_or_insert(Amount::ZERO);
            }
        }
    }

    pub fn apply(&self, scenario: &mut Scenario, notes: &mut Vec<Note>) -> Result<()> {
        let warnings = apply_settings(scenario, &self.list);
        let warnings = warnings.map_err(|error| Error::from(error).within(format!("`{}`", self.option)))?;
        notes.extend(warnings.into_iter().map(|text| Note::new(NoteKind::Warning, text)));
        Ok(())
    }
}
