//! A certificate that holds.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Game};
use landgrab_proof::{Checked, Conclusion};
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::heading::Heading;

/// What a certificate of the winner proves.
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

/// What a certified range is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RangeKind {
    /// The gain that we can guarantee.
    Value,
    /// The least cash with which we win.
    Budget,
    /// The gain that we can guarantee after the best of the bundles with which we win.
    Advice,
}

/// What a certificate of a range proves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VerifiedRange {
    /// The scenario.
    pub heading: Heading,
    /// What the range is of.
    pub question: RangeKind,
    /// The lower end. Only a budget may have none: we then lose with any cash.
    #[serde(with = "as_text")]
    pub lower: Option<Amount>,
    /// The upper end. Only a budget may have none: no cash is then shown to be enough.
    #[serde(with = "as_text")]
    pub upper: Option<Amount>,
    /// A bundle that secures the lower end of a gain, if the certificate names one.
    pub opening: Option<Bundle>,
    /// How many lemmas were checked.
    pub lemmas: usize,
    /// How long that took.
    pub seconds: f64,
}

impl VerifiedRange {
    /// `None` if what was checked is no range.
    pub(crate) fn new(game: &Game, checked: &Checked, seconds: f64) -> Option<VerifiedRange> {
        let (question, ends, opening) = match checked.conclusion {
            Conclusion::Value { lower, upper, ref opening, .. } => {
                (RangeKind::Value, [lower, upper].map(Some), opening.as_ref())
            }
            Conclusion::Budget { lower, upper, .. } => (RangeKind::Budget, [lower, upper], None),
            Conclusion::Advice { lower, upper, ref opening, .. } => {
                (RangeKind::Advice, [lower, upper].map(Some), Some(opening))
            }
            _ => return None,
        };
        let [lower, upper] = ends.map(|end| end.map(|units| game.amount(units)));
        let opening = opening.map(|sites| Bundle::new(game, sites));
        Some(VerifiedRange {
            heading: Heading::new(game),
            question,
            lower,
            upper,
            opening,
            lemmas: checked.lemmas,
            seconds,
        })
    }
}
