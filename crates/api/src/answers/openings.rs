//! The mover's bundles, best first.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Game, Position};
use landgrab_solver::Openings;
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::heading::Heading;
use crate::answers::price::price_and_paid;
use crate::answers::transcript::{Outcome, Standing};

/// The mover's bundles, best first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranked {
    /// The scenario.
    pub heading: Heading,
    /// The position.
    pub standing: Standing,
    /// How the game has ended, if it has. There are then no openings.
    pub outcome: Option<Outcome>,
    /// Proved wins for the mover, then estimated wins, estimated losses and proved losses.
    pub openings: Vec<Opening>,
    /// Whether those are all the legal bundles.
    pub complete: bool,
    /// How many bundles were ranked.
    pub considered: usize,
    /// Whether every legal bundle was.
    pub considered_all: bool,
    /// Positions looked at.
    pub nodes: u64,
}

/// A bundle, and what comes of buying it. With no target, `winner`, `proved` and `within` mean nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opening {
    /// Empty for a pass.
    pub buy: Bundle,
    /// What it costs.
    #[serde(with = "as_text")]
    pub price: Amount,
    /// The part of the price that is paid from cash, and not borrowed.
    #[serde(with = "as_text")]
    pub paid: Amount,
    /// The firm that then wins, or that is expected to.
    pub winner: Firm,
    /// Whether that is proved.
    pub proved: bool,
    /// For an opening of ours, a number of our turns within which we are proved to win.
    pub within: Option<u64>,
    /// The other firm's best reply, unless the game is then over.
    pub reply: Option<Bundle>,
    /// An estimate of our gain when the sites run out or the horizon is reached, unless time ran out.
    #[serde(with = "as_text")]
    pub expected: Option<Amount>,
}

impl Ranked {
    pub(crate) fn new(game: &Game, start: &Position, found: &Openings) -> Ranked {
        let openings = found.openings.iter().map(|opening| {
            let (price, paid) = price_and_paid(game, start.mover(), &opening.buy);
            Opening {
                buy: Bundle::new(game, &opening.buy),
                price,
                paid,
                winner: opening.winner,
                proved: opening.proved,
                within: opening.within,
                expected: opening.expected,
                reply: opening.reply.as_ref().map(|reply| Bundle::new(game, reply)),
            }
        });
        Ranked {
            heading: Heading::new(game),
            standing: Standing::new(game, start),
            outcome: Outcome::since(game, start, start),
            openings: openings.collect(),
            complete: found.complete,
            considered: found.considered,
            considered_all: found.considered_all,
            nodes: found.nodes,
        }
    }
}
