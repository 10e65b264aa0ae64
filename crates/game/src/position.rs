//! A moment of a game.

use crate::{Endings, Firm, Outcome, SiteSet};

/// Who owns what, who has how much, and whose turn it is. Amounts are in the game's units.
///
/// Its serde form is for sending it to another process that has the same game and the same release.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    pub(crate) free: SiteSet,
    pub(crate) owned: [SiteSet; 2],
    /// Wider than a price, because a firm may save for a very long time.
    pub(crate) cash: [i128; 2],
    pub(crate) gain: [i64; 2],
    pub(crate) passes: [u64; 2],
    pub(crate) turns: [u64; 2],
    pub(crate) mover: Firm,
}

impl Position {
    /// The firm whose turn it is.
    pub fn mover(&self) -> Firm {
        self.mover
    }

    /// The sites that nobody owns, whether or not they are on sale yet.
    pub fn free(&self) -> &SiteSet {
        &self.free
    }

    /// The sites of `firm`.
    pub fn owned(&self, firm: Firm) -> &SiteSet {
        &self.owned[firm.index()]
    }

    /// What `firm` can spend on its next turn.
    pub fn cash(&self, firm: Firm) -> i128 {
        self.cash[firm.index()]
    }

    /// The gain of the sites and complete bonuses of `firm`.
    pub fn gain(&self, firm: Firm) -> i64 {
        self.gain[firm.index()]
    }

    /// How many turns in a row `firm` has just passed.
    pub fn passes(&self, firm: Firm) -> u64 {
        self.passes[firm.index()]
    }

    /// How many turns `firm` has taken.
    pub fn turns(&self, firm: Firm) -> u64 {
        self.turns[firm.index()]
    }

    /// How the game has ended under `endings`, which need not be its own.
    pub fn outcome(&self, endings: &Endings) -> Option<Outcome> {
        endings.outcome(self.gain, self.passes, self.turns(Firm::Us), self.free.is_empty())
    }

    /// The same position with other cash for `firm`. Less than nothing counts as nothing.
    pub fn with_cash(&self, firm: Firm, cash: i128) -> Position {
        let mut changed = self.clone();
        changed.cash[firm.index()] = cash.max(0);
        changed
    }
}
