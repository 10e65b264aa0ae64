//! What a shortcut may take for granted about a game.

use crate::model::{Model, Terms};
use crate::scenario::Firm;

/// Something that is true of some games, and that an argument about them may need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// Each site and bonus costs and pays both firms the same, after what they borrow.
    FirmsAlike,
    /// Neither firm's bundles are limited in size.
    NoDealCap,
    /// All of a firm's gain becomes cash.
    FullReinvestment,
    /// Either firm may buy any free site from its first turn on.
    AllOnSale,
    /// Each bonus needs all of its sites.
    WholeBonuses,
    /// No cap can bind.
    NoCaps,
    /// The rival has our target, or none.
    OneTarget,
    /// No site is in two bonuses that pay the same firm.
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
        Property::NoDealCap,
        Property::FullReinvestment,
        Property::AllOnSale,
        Property::WholeBonuses,
        Property::NoCaps,
        Property::OneTarget,
        Property::DisjointBonuses,
        Property::NoRace,
        Property::NoPassLimit,
        Property::NoHorizon,
    ];
}

impl Model {
    /// Whether `property` holds for the whole game.
    pub fn has(&self, property: Property) -> bool {
        // No `..` here: a new rule must say under which property it changes nothing. A site that is not
        // free at the start changes none.
        let Model { firms, bonuses, needs, caps: _, from_turns: _, last_listing, free: _, endings, first: _ } = self;
        let holds_for = |terms: &Terms| {
            let Terms {
                outlays,
                gains,
                bonus_gains,
                cash: _,
                funding: _,
                holdings: _,
                barred,
                max_deals,
                cap_limits,
                reinvest,
            } = terms;
            let is_single = |of_site: &Vec<usize>| of_site.iter().filter(|&&bonus| bonus_gains[bonus] > 0).count() <= 1;
            match property {
                Property::FirmsAlike => {
                    (outlays, gains, bonus_gains) == (&firms[0].outlays, &firms[0].gains, &firms[0].bonus_gains)
                }
                Property::NoDealCap => *max_deals == usize::MAX,
                Property::FullReinvestment => *reinvest == (1, 1),
                Property::AllOnSale => barred.is_empty() && *last_listing == 1,
                Property::WholeBonuses => bonuses.sites.iter().map(Vec::len).eq(needs.iter().copied()),
                Property::NoCaps => cap_limits.iter().all(|&limit| limit == usize::MAX),
                Property::OneTarget => !endings.races(Firm::Rival) || endings.targets[0] == endings.targets[1],
                Property::DisjointBonuses => bonuses.of.iter().all(is_single),
                Property::NoRace => !endings.races(Firm::Rival),
                Property::NoPassLimit => endings.max_passes().is_none(),
                Property::NoHorizon => endings.horizon().is_none(),
            }
        };
        firms.iter().all(holds_for)
    }

    /// Whether it is the thesis's game under some of the endings: no deal term changes how it is played.
    pub fn is_plain(&self) -> bool {
        self.has_all_but(&[Property::DisjointBonuses, Property::NoRace, Property::NoPassLimit, Property::NoHorizon])
    }

    /// Whether every property holds but perhaps some of `waived`. An argument that lists what it can do
    /// without, and asks this, is never applied under a rule that came after it.
    pub fn has_all_but(&self, waived: &[Property]) -> bool {
        Property::ALL.iter().all(|property| waived.contains(property) || self.has(*property))
    }
}
