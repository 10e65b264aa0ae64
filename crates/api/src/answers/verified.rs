//! A certificate that holds.

use landgrab_game::Firm;
use serde::{Deserialize, Serialize};

use crate::answers::heading::Heading;

/// What a certificate proves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verified {
    /// The scenario.
    pub heading: Heading,
    /// The firm that wins whatever the other does.
    pub winner: Firm,
    /// How many lemmas were checked.
    pub lemmas: usize,
    /// How long that took.
    pub seconds: f64,
}
