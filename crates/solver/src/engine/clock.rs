//! Counts the turns that a search plays, and says when it must stop.

use landgrab_game::Game;

use crate::allowance::Allowance;

/// The time is read after about this many sites and bonuses have been looked at.
const WORK_PER_CHECK: usize = 4096;

#[derive(Default)]
pub(super) struct Clock {
    /// Turns played since it was made.
    pub turns: u64,
    /// The count at which to stop.
    pub last_turn: u64,
    allowance: Allowance,
    work_per_turn: usize,
    work: usize,
}

impl Clock {
    pub fn new(game: &Game) -> Clock {
        Clock { work_per_turn: work_per_turn(game), ..Clock::default() }
    }

    pub fn start(&mut self, allowance: &Allowance) {
        self.allowance = allowance.clone();
        self.last_turn = self.turns.saturating_add(allowance.nodes().unwrap_or(u64::MAX));
    }

    /// Counts a turn, unless the allowance is spent.
    pub fn tick(&mut self) -> Option<()> {
        self.work += self.work_per_turn;
        let check = self.work >= WORK_PER_CHECK;
        if self.turns >= self.last_turn || check && self.allowance.is_spent() {
            return None;
        }
        self.work = if check { 0 } else { self.work };
        self.turns += 1;
        Some(())
    }
}

/// How many sites and bonuses of sites a turn looks at.
pub(crate) fn work_per_turn(game: &Game) -> usize {
    (0..game.model().sites()).map(|site| 1 + game.bonuses_of(site).len()).sum()
}
