//! The chance that a child under way will settle its parent, learnt as the search goes by logistic
//! regression. A later child is worth searching early only if those under way will not.

use std::ops::{AddAssign, Sub};

use serde::{Deserialize, Serialize};

use super::problem::Role;

/// A child's size is the logarithm of its nodes, less this. Smaller ones are never worth waiting for, and teach nothing.
const SMALLEST: u32 = 4;
const SIZES: usize = 32;
/// The most values of any feature.
const VALUES: usize = 16;
const FEATURES: usize = 5;
const LEARNING_RATE: f32 = 0.02;

/// The nodes under a child that have been of use so far, or a change in them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cost {
    pub nodes: i64,
    /// Those of them that went to searches that failed. It is the best sign of how the child will end.
    pub failed: i64,
}

/// A child under way.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub role: Role,
    likely: f32,
    /// How many children came before it.
    elders: u32,
    /// Which of the caller's roots it serves.
    pub place: usize,
    pub cost: Cost,
    /// Two bits for each size: its `trouble` when it was last that large.
    troubles: u64,
}

/// A weight for each role, feature and value.
#[derive(Default)]
pub(super) struct CutoffStats([[[f32; VALUES]; FEATURES]; 2]);

impl Cost {
    pub fn of(nodes: u64) -> Cost {
        Cost { nodes: nodes as i64, failed: 0 }
    }

    /// The nodes, as a count.
    pub fn count(self) -> u64 {
        self.nodes.max(0) as u64
    }

    fn size(self) -> usize {
        (self.nodes.max(1).ilog2().saturating_sub(SMALLEST) as usize).min(SIZES - 1)
    }

    /// The share that failed, on a scale from 0 to 3.
    fn trouble(self) -> u64 {
        [50, 5, 2].into_iter().filter(|&part| self.failed > self.nodes / part).count() as u64
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Cost) {
        self.nodes += other.nodes;
        self.failed += other.failed;
    }
}

impl Sub for Cost {
    type Output = Cost;

    fn sub(self, other: Cost) -> Cost {
        Cost { nodes: self.nodes - other.nodes, failed: self.failed - other.failed }
    }
}

impl Trial {
    pub fn new(role: Role, likely: f32, elders: u32, place: usize, cost: Cost) -> Trial {
        Trial { role, likely, elders, place, cost, troubles: 0 }
    }

    /// Adds to its cost, and says whether that changes its features.
    pub fn grow(&mut self, change: Cost) -> bool {
        let before = (self.cost.size(), self.troubles);
        self.cost += change;
        let shift = 2 * self.cost.size();
        self.troubles = self.troubles & !(3 << shift) | self.cost.trouble() << shift;
        before != (self.cost.size(), self.troubles)
    }

    fn features(&self, size: usize) -> [usize; FEATURES] {
        let trouble = (self.troubles >> (2 * size) & 3) as usize;
        let likely = (self.likely * 8.0) as usize;
        [self.elders as usize, likely, self.place, size / 2, trouble + 4 * (size / 3).min(3)]
            .map(|value| value.min(VALUES - 1))
    }
}

impl CutoffStats {
    /// The chance that a child with these features is proved. Untaught, it is near the problem's own guess.
    fn proved(&self, trial: &Trial, features: [usize; FEATURES]) -> f32 {
        let weights = self.0[trial.role as usize].iter().zip(features).map(|(weights, value)| weights[value]);
        let guess = if trial.likely.is_nan() { 0.5 } else { trial.likely.clamp(0.05, 0.95) };
        guess / (guess + (1.0 - guess) * (-weights.sum::<f32>()).exp())
    }

    /// Learns from a child that has ended, at each size that it has had.
    pub fn observe(&mut self, trial: &Trial, proved: bool) {
        for size in (0..=trial.cost.size()).filter(|_| trial.cost.nodes >> SMALLEST > 0) {
            let features = trial.features(size);
            let step = LEARNING_RATE * (f32::from(proved) - self.proved(trial, features));
            self.0[trial.role as usize].iter_mut().zip(features).for_each(|(weights, value)| weights[value] += step);
        }
    }

    /// The chance that the parent will need its next child.
    pub fn passes(&self, trial: &Trial) -> f32 {
        let proved = self.proved(trial, trial.features(trial.cost.size()));
        if trial.role == Role::Must { proved } else { 1.0 - proved }
    }
}
