//! How often a child settles its parent, as seen so far. A later child is worth searching early
//! only if those under way will not.

use super::problem::Role;

/// Smaller children are never worth waiting for, and are not counted.
const SMALLEST: u32 = 4;
const SIZES: usize = 24;
const PLACES: usize = 4;
/// How many observations the problem's own guess is worth.
const TRUST: f32 = 4.0;

/// A child under way.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub role: Role,
    pub likely: f32,
    /// How many children before it needed a search.
    pub place: u32,
    /// Nodes spent on it so far.
    pub nodes: u64,
}

/// By role, place and the logarithm of a size: how many children grew that large, and how many
/// of those left their parent unsettled.
#[derive(Default)]
pub(super) struct CutoffStats([[[(f32, f32); SIZES]; PLACES]; 2]);

impl Trial {
    fn cell(&self) -> (usize, usize, usize) {
        let size = self.nodes.max(1).ilog2().saturating_sub(SMALLEST);
        (self.role as usize, (self.place as usize).min(PLACES - 1), (size as usize).min(SIZES - 1))
    }
}

impl CutoffStats {
    pub fn observe(&mut self, trial: Trial, proved: bool) {
        if trial.nodes >> SMALLEST > 0 {
            let (role, place, size) = trial.cell();
            for (seen, passed) in &mut self.0[role][place][..=size] {
                *seen += 1.0;
                *passed += f32::from(!trial.role.is_settled_by(proved));
            }
        }
    }

    /// The chance that the parent will need its next child.
    pub fn passes(&self, trial: Trial) -> f32 {
        let (role, place, size) = trial.cell();
        let guess = if trial.role == Role::Must { trial.likely } else { 1.0 - trial.likely };
        // Large children are few, so each size starts from what is known of the one below.
        let counts = self.0[role][place][..=size].iter();
        counts.fold(guess, |guess, (seen, passed)| (passed + TRUST * guess) / (seen + TRUST))
    }
}
