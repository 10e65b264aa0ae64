//! Every argument that lets a search skip work, with the properties of the game that it needs.
//!
//! One is used only where each property holds or is waived. So a new rule of the game turns them all
//! off, and leaves the plain searches to answer, until it has been thought through here.

use landgrab_game::Model;
use landgrab_game::Property::{self, *};

/// An argument about the game.
pub(crate) struct Pruning {
    /// What its proof uses.
    needs: &'static [Property],
    /// What its proof and its test against brute force do without.
    waives: &'static [Property],
}

impl Pruning {
    pub fn applies(&self, model: &Model) -> bool {
        self.needs.iter().all(|&property| model.has(property)) && model.has_all_but(self.waives)
    }
}

/// The properties that a game without deal terms has.
const PLAIN: &[Property] = &[FirmsAlike, NoDealCap, FullReinvestment, AllOnSale, WholeBonuses, NoCaps, OneTarget];
const ANY_GAME: &[Property] = &[
    FirmsAlike,
    NoDealCap,
    FullReinvestment,
    AllOnSale,
    WholeBonuses,
    NoCaps,
    OneTarget,
    DisjointBonuses,
    NoRace,
    NoPassLimit,
    NoHorizon,
];
const ANY_ENDING: &[Property] = &[DisjointBonuses, NoRace, NoPassLimit, NoHorizon];

/// Claims with hidden purchases, and with them the gain bound, cover and idle. Without it the prover
/// is the fallback.
pub(crate) const HIDDEN_PURCHASES: Pruning = Pruning { needs: &[], waives: ANY_GAME };
/// A firm that lacks a site need not be given one that it dominates.
pub(crate) const SWAP: Pruning = Pruning { needs: &[], waives: ANY_GAME };
/// Lumps, the three races in which both firms go down one list, and the endgame in single words.
/// Without it each gives way to its form for deal terms.
pub(crate) const PLAIN_FORMS: Pruning = Pruning { needs: PLAIN, waives: ANY_ENDING };
/// The endgame's search and its table.
pub(crate) const ENDGAME: Pruning = Pruning { needs: &[], waives: ANY_GAME };
/// A gain bound that was found for some sites is kept for fewer. With overlapping bonuses it is still
/// true, but the checker merges them another way there, and might not confirm it.
pub(crate) const BOUND_REUSE: Pruning = Pruning {
    needs: &[FirmsAlike, NoDealCap, FullReinvestment, AllOnSale, WholeBonuses, NoCaps, OneTarget, DisjointBonuses],
    waives: &[NoRace, NoPassLimit, NoHorizon],
};
/// The planner's routes, with their bound and dominance. Without it the planner tries every bundle.
pub(crate) const ROUTES: Pruning = Pruning { needs: &[], waives: ANY_GAME };
/// A heuristic player's last turn by branch and bound. Without it the player tries every bundle.
pub(crate) const KNAPSACK: Pruning = Pruning { needs: &[], waives: ANY_GAME };

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_argument_has_answered_for_every_property() {
        for (index, pruning) in
            [HIDDEN_PURCHASES, SWAP, PLAIN_FORMS, ENDGAME, BOUND_REUSE, ROUTES, KNAPSACK].iter().enumerate()
        {
            for property in Property::ALL {
                let answers = [pruning.needs, pruning.waives].map(|list| list.contains(property));
                assert!(answers[0] != answers[1], "argument {index} must either need or waive {property:?}");
            }
        }
    }
}
