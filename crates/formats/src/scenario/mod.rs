//! Scenarios as TOML, JSON and `eje:` instances.

mod eje;
mod fields;
mod market;
mod noise;
mod outline;
mod tree;
mod write;

use landgrab_game::{Amount, Firm, Goal, Scenario};

pub use eje::{is_eje, read_eje, write_eje};
pub use noise::round_float_noise;
pub use write::{Exact, write_draft_json, write_draft_toml, write_json, write_toml};

use crate::ReadError;

/// The newest version of the scenario format. A file is written in the oldest that can hold it.
const FORMAT: u64 = 2;

/// Values that replace a scenario's own, or stand in for those that it leaves out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overrides {
    /// The gain to reach.
    pub target: Option<Amount>,
    /// Our cash and the rival's.
    pub cash: [Option<Amount>; 2],
    /// Our funding and the rival's.
    pub funding: [Option<Amount>; 2],
    /// Whose arrival ends the game.
    pub goal: Option<Goal>,
    /// Who moves first.
    pub first: Option<Firm>,
    /// The horizon; `Some(None)` removes it.
    pub horizon: Option<Option<u64>>,
    /// The pass limit; `Some(None)` removes it.
    pub max_passes: Option<Option<u64>>,
    /// The scenario's title.
    pub name: Option<String>,
    /// What its amounts are counted in. It is a label, and converts nothing.
    pub unit: Option<String>,
    /// Our name and the rival's.
    pub firm_names: [Option<String>; 2],
}

impl Overrides {
    /// Puts the values that are set into `scenario`.
    pub fn apply(&self, scenario: &mut Scenario) {
        scenario.target = self.target.unwrap_or(scenario.target);
        scenario.goal = self.goal.unwrap_or(scenario.goal);
        scenario.first = self.first.unwrap_or(scenario.first);
        scenario.horizon = self.horizon.unwrap_or(scenario.horizon);
        scenario.max_passes = self.max_passes.unwrap_or(scenario.max_passes);
        scenario.name = self.name.clone().or(scenario.name.take());
        scenario.unit = self.unit.clone().or(scenario.unit.take());
        for firm in Firm::BOTH {
            let purse = scenario.purse_mut(firm);
            purse.name = self.firm_names[firm.index()].clone().or(purse.name.take());
            purse.cash = self.cash[firm.index()].unwrap_or(purse.cash);
            purse.funding = self.funding[firm.index()].unwrap_or(purse.funding);
        }
    }
}

/// Reads TOML, JSON or an `eje:` instance, telling them apart by how they begin.
///
/// The target and each firm's cash must be in the text or in `overrides`.
pub fn read_scenario(text: &str, overrides: &Overrides) -> Result<Scenario, ReadError> {
    let mut scenario: Scenario = if is_eje(text) {
        read_eje(text)?
    } else if tree::is_json(text) {
        fields::scenario(tree::parse_json(text)?, &[], overrides)?
    } else {
        let outline = outline::Outline::of(text, 0..text.len())?;
        let root = tree::parse_toml(text, 0, &outline.text)?;
        fields::scenario(tree::Node::of_toml(text, 0, &root), &outline.bonuses, overrides)?
    };
    overrides.apply(&mut scenario);
    Ok(scenario)
}
