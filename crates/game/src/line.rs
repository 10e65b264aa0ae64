//! A sequence of turns.

use crate::{Game, Position, SiteSet};

/// A part of a [`Line`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// One turn that buys at least one site.
    Buy(SiteSet),
    /// This many turns in a row, of both firms in alternation, that are passes.
    Passes(u64),
}

/// Turns in order. A run of passes is one step, since it can be billions of turns long.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    steps: Vec<Step>,
}

impl Line {
    /// No turns yet.
    pub fn new() -> Line {
        Line::default()
    }

    /// Adds one turn.
    pub fn push(&mut self, bundle: SiteSet) {
        if bundle.is_empty() { self.push_passes(1) } else { self.steps.push(Step::Buy(bundle)) }
    }

    /// Adds this many passed turns.
    pub fn push_passes(&mut self, turns: u64) {
        match self.steps.last_mut() {
            Some(Step::Passes(run)) => *run = run.saturating_add(turns),
            _ if turns > 0 => self.steps.push(Step::Passes(turns)),
            _ => {}
        }
    }

    /// The purchases and the runs of passes between them.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How many turns there are.
    pub fn turns(&self) -> u64 {
        let length = |step: &Step| if let Step::Passes(run) = step { *run } else { 1 };
        self.steps.iter().map(length).fold(0, u64::saturating_add)
    }

    /// The first turn's bundle.
    pub fn first(&self) -> Option<SiteSet> {
        self.steps.first().map(|step| if let Step::Buy(bundle) = step { bundle.clone() } else { SiteSet::new() })
    }
}

impl Game {
    /// The position after a step known to be legal.
    pub fn after_step(&self, position: &Position, step: &Step) -> Position {
        match step {
            Step::Buy(bundle) => self.after(position, bundle),
            Step::Passes(turns) => self.after_passes(position, *turns),
        }
    }

    /// The position after a line known to be legal.
    pub fn after_line(&self, position: &Position, line: &Line) -> Position {
        line.steps.iter().fold(position.clone(), |position, step| self.after_step(&position, step))
    }
}
