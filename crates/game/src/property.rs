//! What a shortcut may take for granted about a game.

use crate::model::{Model, Terms};
use crate::scenario::Firm;

/// Something that is true of some games, and that an argument about them may need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// Each site and bonus costs and pays both firms the same.
    FirmsAlike,
    /// No site is in two bonuses that pay.
    DisjointBonuses,
    /// The rival cannot win by its gain.
    NoRace,
    /// No number of passes loses.
    NoPassLimit,
    /// We may take any number of turns.
    NoHorizon,
}

impl Property {
    /// Every property of this release.
    pub const ALL: &[Property] = &[
        Property::FirmsAlike,
        Property::DisjointBonuses,
        Property::NoRace,
        Property::NoPassLimit,
        Property::NoHorizon,
    ];
}

impl Model {
    /// Whether `property` holds for the whole game.
    pub fn has(&self, property: Property) -> bool {
        // No `..` here: a new rule must say under which property it changes nothing.
        let Model { firms: [ours, theirs], bonus_sites: _, bonuses_of, endings, first: _ } = self;
        let Terms { outlays, gains, bonus_gains, cash: _, funding: _, holdings: _ } = ours;
        let pays = |&&bonus: &&usize| bonus_gains[bonus] > 0 || theirs.bonus_gains[bonus] > 0;
        match property {
            Property::FirmsAlike => {
                (outlays, gains, bonus_gains) == (&theirs.outlays, &theirs.gains, &theirs.bonus_gains)
            }
            Property::DisjointBonuses => bonuses_of.iter().all(|bonuses| bonuses.iter().filter(pays).count() <= 1),
            Property::NoRace => !endings.races(Firm::Rival),
            Property::NoPassLimit => endings.max_passes().is_none(),
            Property::NoHorizon => endings.horizon().is_none(),
        }
    }

    /// Whether every property holds but perhaps some of `waived`. An argument that lists what it can do
    /// without, and asks this, is never applied under a rule that came after it.
    pub fn has_all_but(&self, waived: &[Property]) -> bool {
        Property::ALL.iter().all(|property| waived.contains(property) || self.has(*property))
    }
}
