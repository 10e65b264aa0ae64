//! Whether a tree is small enough, and if not, the depth at which it would be.

use landgrab_game::{Game, Position};
use landgrab_search::game_tree::{Event, Sink, Step};

use super::turns::{Move, Turns};
use super::{MAX_TURNS, TraceError, TraceOptions};
use crate::allowance::Allowance;
use crate::thesis::classic::clock::Clock;

pub(super) struct Sizer<'a> {
    pub game: &'a Game,
    pub position: &'a Position,
    pub what: &'a TraceOptions,
    pub allowance: &'a Allowance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    Fits,
    TooLarge,
    TooDeep,
}

impl Sizer<'_> {
    pub fn check(&self) -> Result<(), TraceError> {
        match self.size(self.what.depth)? {
            Size::Fits => Ok(()),
            Size::TooLarge => Err(TraceError::TooLarge { fits: self.deepest()? }),
            Size::TooDeep => Err(TraceError::TooDeep { fits: self.deepest()? }),
        }
    }

    /// Doubles the depth, and then halves the gap. A search that is too large stops at the limit, so each is short.
    fn deepest(&self) -> Result<Option<u32>, TraceError> {
        let (mut fits, mut fails) = (0, self.what.depth.unwrap_or(u32::MAX).min(MAX_TURNS + 1));
        while fits + 1 < fails {
            let depth = (2 * fits).clamp(1, fits.midpoint(fails));
            if self.size(Some(depth))? == Size::Fits { fits = depth } else { fails = depth }
        }
        Ok((fits > 0).then_some(fits))
    }

    fn size(&self, depth: Option<u32>) -> Result<Size, TraceError> {
        let clock = Clock::new(self.game, self.allowance);
        let mut counter = Counter { clock, room: self.what.max_nodes, size: Size::Fits, gate: Gate::default() };
        let turns = Turns::new(self.game, self.position, self.what.heuristic, depth);
        match turns.search(self.what.algorithm, &mut counter) {
            Err(_) if counter.size == Size::Fits => Err(TraceError::Stopped),
            _ => Ok(counter.size),
        }
    }
}

/// Tells the steps of the search proper from those with which MTD(f) then finds its line. These start below a root
/// that has been left.
#[derive(Default)]
pub(super) struct Gate {
    is_open: bool,
}

impl Gate {
    pub fn admits(&mut self, step: &Step<'_, Move>) -> bool {
        if step.path.is_empty() {
            self.is_open = step.event == Event::Enter;
        }
        self.is_open || step.path.is_empty()
    }
}

struct Counter<'a> {
    clock: Clock<'a>,
    room: usize,
    size: Size,
    gate: Gate,
}

impl Sink<Move> for Counter<'_> {
    fn step(&mut self, step: Step<'_, Move>) {
        if step.path.len() > MAX_TURNS as usize {
            self.size = Size::TooDeep;
        } else if self.gate.admits(&step) && step.event == Event::Enter {
            match self.room.checked_sub(1) {
                Some(room) => self.room = room,
                None => self.size = Size::TooLarge,
            }
        }
    }

    fn should_stop(&mut self) -> bool {
        self.size != Size::Fits || Sink::<Move>::should_stop(&mut self.clock)
    }
}
