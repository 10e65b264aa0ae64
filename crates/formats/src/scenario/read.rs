//! Telling the syntaxes apart.

use landgrab_game::Scenario;

use super::eje::{is_eje, read_eje};
use super::overrides::Overrides;
use super::{fields, outline, tree};
use crate::error::ReadError;

/// Reads TOML, JSON or an `eje:` instance, telling them apart by how they begin.
///
/// The target and each firm's cash must be in the text or in `overrides`.
pub fn read_scenario(text: &str, overrides: &Overrides) -> Result<Scenario, ReadError> {
    Some(read_market(text, overrides)?).filter(|scenario| !scenario.no_target).ok_or_else(|| {
        ReadError::new("the scenario has no target")
            .with_help("add the gain to reach at the top, as in target = 250, or give `target`")
    })
}

/// [`read_scenario`] for a text that may have no target, which sets [`Scenario::no_target`].
pub fn read_market(text: &str, overrides: &Overrides) -> Result<Scenario, ReadError> {
    let mut scenario = if is_eje(text) {
        read_eje(text)?
    } else if tree::is_json(text) {
        fields::scenario(tree::parse_json(text)?, &[], overrides)?
    } else {
        let outline = outline::Outline::of(text, 0..text.len())?;
        let root = tree::parse_toml(text, 0, &outline.text)?;
        fields::scenario(tree::Node::of_toml(text, 0, &root), &outline.sets, overrides)?
    };
    overrides.apply(&mut scenario);
    Ok(scenario)
}
