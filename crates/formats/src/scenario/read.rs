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
    let mut scenario = if is_eje(text) {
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
