//! Finds where a monotone answer flips, when a probe near that point may be too hard to finish.

use crate::options::Budget;

/// Nodes for the first probes. They use little but the prover's closed-form bounds, since with
/// thousands of sites one node takes milliseconds.
const FIRST_NODES: u64 = 2;
/// A probe moves an end by between a half and this part of the gap.
const FINEST: i64 = 32;

/// The side of the flip that a point is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Below,
    Above,
}

/// Moves `below` and `above`, points known to be on those sides, toward each other until they are
/// neighbours or `budget` is spent. `probe` tries to prove that a point is on a side.
///
/// A proof gets steeply dearer near the flip, and a failed probe says nothing. So each end takes
/// its own steps, longer after a success and shorter after a failure, and probes get more nodes
/// only when neither end can take even its shortest step.
pub(super) fn narrow(
    (mut below, mut above): (i64, i64),
    budget: &Budget,
    mut probe: impl FnMut(Side, i64, &Budget) -> bool,
) -> (i64, i64) {
    let mut nodes: u64 = FIRST_NODES;
    let mut parts: [i64; 2] = [2; 2];
    while above - below > 1 && !budget.is_spent() {
        let gap: i64 = above - below;
        let shortest: bool = parts.iter().all(|&part| part == FINEST || gap / part <= 1);
        for (side, part) in [Side::Below, Side::Above].into_iter().zip(&mut parts) {
            if above - below == 1 {
                break;
            }
            let step: i64 = ((above - below) / *part).max(1);
            let (point, end) =
                if side == Side::Below { (below + step, &mut below) } else { (above - step, &mut above) };
            if probe(side, point, &budget.share(0.5).with_nodes(nodes)) {
                (*end, *part) = (point, (*part / 2).max(2));
            } else {
                *part = (*part * 2).min(FINEST);
            }
        }
        if shortest && above - below == gap {
            nodes = nodes.saturating_mul(2);
        }
    }
    (below, above)
}
