//! Where each site is, and who has it at the end of a game.

use landgrab_game::{Firm, Game, Line, Position};
use serde::{Deserialize, Serialize};

use crate::answers::regions::play_out;

/// A site that has coordinates, at the end of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placed {
    /// Its name.
    pub id: String,
    /// Where it is.
    pub region: Option<String>,
    /// Degrees north.
    pub lat: f64,
    /// Degrees east.
    pub lon: f64,
    /// The firm that has it.
    pub owner: Option<Firm>,
    /// Whether a third party has it.
    pub third_party: bool,
    /// On which of its turns the owner buys it. `None` if that is before the game shown, or never.
    pub round: Option<u64>,
}

/// The sites that have coordinates, after `line`.
pub(crate) fn places(game: &Game, start: &Position, line: &Line) -> Vec<Placed> {
    let (end, bought) = play_out(game, start, line);
    let sites = game.scenario().sites.iter().enumerate();
    let placed = sites.filter_map(|(index, site)| {
        site.location.map(|location| Placed {
            id: site.id.clone(),
            region: site.region.clone(),
            lat: location.lat(),
            lon: location.lon(),
            owner: Firm::BOTH.into_iter().find(|&firm| end.owned(firm).contains(index)),
            third_party: site.third_party,
            round: bought.get(&index).copied(),
        })
    });
    placed.collect()
}
