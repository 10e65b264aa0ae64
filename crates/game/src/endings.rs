//! When a game is over, and who has won it.

use std::fmt;

use crate::scenario::Firm;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The winner's gain reached the target.
    Target,
    /// The loser passed too many turns in a row.
    Passes,
    /// No site is free.
    SoldOut,
    /// We have used our turns.
    Horizon,
    /// Both firms have just passed, and either neither has income or nothing is left that we could ever buy.
    Stalemate,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Ending::Target => "target",
            Ending::Passes => "passes",
            Ending::SoldOut => "sold-out",
            Ending::Horizon => "horizon",
            Ending::Stalemate => "stalemate",
        })
    }
}

/// Who won, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// The firm that won.
    pub winner: Firm,
    /// What ended the game.
    pub ending: Ending,
}

/// The conditions that end a game, in its units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endings {
    /// `i64::MAX`, which no gain reaches, for a firm that cannot win by its gain.
    pub(crate) targets: [i64; 2],
    pub(crate) horizon: Option<u64>,
    pub(crate) max_passes: Option<u64>,
}

impl Endings {
    /// The gain at which `firm` wins, or `i64::MAX` if none does.
    #[inline]
    pub fn target(&self, firm: Firm) -> i64 {
        self.targets[firm.index()]
    }

    /// Whether `firm` can win by its gain.
    #[inline]
    pub fn races(&self, firm: Firm) -> bool {
        self.target(firm) != i64::MAX
    }

    /// The same with another target for us, and for a rival that races to the same one.
    pub fn with_target(self, target: i64) -> Endings {
        let is_shared = self.races(Firm::Rival) && self.targets[0] == self.targets[1];
        Endings { targets: [target, if is_shared { target } else { self.targets[1] }], ..self }
    }

    /// The same with no target for either firm.
    pub fn without_targets(self) -> Endings {
        Endings { targets: [i64::MAX; 2], ..self }
    }

    /// How many turns we have in all.
    #[inline]
    pub fn horizon(&self) -> Option<u64> {
        self.horizon
    }

    /// The most passes in a row that do not lose.
    #[inline]
    pub fn max_passes(&self) -> Option<u64> {
        self.max_passes
    }

    /// How many turns we have left after taking `turns`.
    #[inline]
    pub fn turns_left(&self, turns: u64) -> Option<u64> {
        self.horizon.map(|all| all.saturating_sub(turns))
    }

    /// How many more passes make a forfeit, for a firm that has just made `passes` in a row.
    #[inline]
    pub fn passes_to_forfeit(&self, passes: u64) -> Option<u64> {
        self.max_passes.map(|most| most.saturating_add(1).saturating_sub(passes))
    }

    /// How a game has ended, if it has, given each firm's gain and passes in a row and our turns so far.
    #[inline]
    pub fn outcome(&self, gain: [i64; 2], passes: [u64; 2], turns: u64, is_sold_out: bool) -> Option<Outcome> {
        let arrives = |firm: &Firm| gain[firm.index()] >= self.target(*firm);
        let forfeits = |firm: &Firm| self.max_passes.is_some_and(|most| passes[firm.index()] > most);
        let (winner, ending) = if let Some(winner) = Firm::BOTH.into_iter().find(arrives) {
            (winner, Ending::Target)
        } else if let Some(loser) = Firm::BOTH.into_iter().find(forfeits) {
            (loser.other(), Ending::Passes)
        } else if is_sold_out {
            (Firm::Rival, Ending::SoldOut)
        } else if self.turns_left(turns) == Some(0) {
            (Firm::Rival, Ending::Horizon)
        } else {
            return None;
        };
        Some(Outcome { winner, ending })
    }
}
