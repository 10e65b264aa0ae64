//! The built-in scenarios.

use landgrab_formats::{Overrides, nearest, read_scenario};
use serde::{Deserialize, Serialize};

use crate::answers::document::{Document, Format};
use crate::error::{Error, Result};

/// Each one's name, what it shows, and its TOML.
const EXAMPLES: [(&str, &str, &str); 5] = [
    ("starter", "Five sites, with comments: a model for your own scenario", include_str!("../scenarios/starter.toml")),
    ("roll-up", "Dental clinics, with holdings, funding and a horizon", include_str!("../scenarios/roll-up.toml")),
    (
        "clinics",
        "Veterinary clinics under deal terms: debt, deal limits, caps",
        include_str!("../scenarios/clinics.toml"),
    ),
    ("madrid", "The thesis's case study of 23 gyms, as published", include_str!("../scenarios/madrid.toml")),
    (
        "madrid-ebitda",
        "The same gyms, with the bonuses that the thesis's text describes",
        include_str!("../scenarios/madrid-ebitda.toml"),
    ),
];

/// A built-in scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Example {
    /// What [`Source::example`](crate::Source::example) knows it by.
    pub name: String,
    /// What it shows, in a line.
    pub about: String,
}

/// The built-in scenarios.
pub fn examples() -> Vec<Example> {
    EXAMPLES.map(|(name, about, _)| Example { name: name.into(), about: about.into() }).into()
}

/// A built-in scenario as a file. In TOML it keeps its comments.
pub fn example(name: &str, format: Format) -> Result<Document> {
    let text = toml(name)?;
    Ok(match format {
        Format::Toml => Document::new(text.into()),
        _ => Document::of(&read_scenario(text, &Overrides::default())?, format),
    })
}

pub(crate) fn toml(name: &str) -> Result<&'static str> {
    EXAMPLES.iter().find(|example| example.0 == name).map(|example| example.2).ok_or_else(|| {
        let names = EXAMPLES.map(|example| example.0);
        let guess = nearest(name, names).map_or(String::new(), |near| format!("did you mean {near:?}? "));
        Error::usage(format!("there is no example {name:?}"), format!("{guess}The examples are {}", names.join(", ")))
    })
}
