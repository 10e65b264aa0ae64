//! The scenarios built into the command.

use landgrab_formats::nearest;

use crate::failure::{Failure, Result};

/// A built-in scenario.
pub struct Example {
    pub name: &'static str,
    pub about: &'static str,
    pub toml: &'static str,
}

pub const EXAMPLES: [Example; 4] = [
    Example {
        name: "starter",
        about: "Five sites, with comments: a model for your own scenario",
        toml: include_str!("../examples/scenarios/starter.toml"),
    },
    Example {
        name: "roll-up",
        about: "Dental clinics, with holdings, funding and a horizon",
        toml: include_str!("../examples/scenarios/roll-up.toml"),
    },
    Example {
        name: "madrid",
        about: "The thesis's case study of 23 gyms, as published",
        toml: include_str!("../examples/scenarios/madrid.toml"),
    },
    Example {
        name: "madrid-ebitda",
        about: "The same gyms, with the bonuses that the thesis's text describes",
        toml: include_str!("../examples/scenarios/madrid-ebitda.toml"),
    },
];

/// The example called `name`.
pub fn find(name: &str) -> Result<&'static Example> {
    EXAMPLES.iter().find(|example| example.name == name).ok_or_else(|| {
        let names: [&str; 4] = EXAMPLES.map(|example| example.name);
        let guess: String = nearest(name, names).map_or(String::new(), |near| format!("did you mean {near:?}? "));
        Failure::new(format!("there is no example {name:?}\nhelp: {guess}The examples are {}", names.join(", ")))
    })
}
