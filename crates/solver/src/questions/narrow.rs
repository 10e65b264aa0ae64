//! Finds where a monotone answer flips, when a probe near that point may be too hard to finish.

use landgrab_game::{Firm, Position};

use crate::allowance::Allowance;
use crate::prover::{Prover, Verdict};

/// Nodes for the first probes. They use little but the prover's closed-form bounds, since with
/// thousands of sites one node takes milliseconds.
const FIRST_NODES: u64 = 2;
/// A probe moves an end by between a half and this part of the gap: with those few nodes, and with more.
const FINEST: [i64; 2] = [256, 32];
/// A point within this part of the gap from an end is taken to be on its side.
const NEAR: i64 = 4;
/// With no more free sites than this, the endgame does most of the work. It settles a point either way for the same nodes, so
/// a probe does not insist on the side expected.
const MOST_TWO_SIDED: usize = 32;
/// The share of the limits for proving again an end that is known to hold.
const HINT_SHARE: f64 = 0.3;

/// The side of the flip that a point is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Below,
    Above,
}

/// How points are shown, so that the ends of a range can be round amounts.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    /// The amount from one point to the next.
    pub step: f64,
    /// What is added to a point below the flip when it is shown, and to one above.
    pub offsets: [i64; 2],
}

impl Ruler {
    /// Of the points from `near` to `far` that show with the fewest digits, the farthest.
    fn roundest(self, near: i64, far: i64, end: usize) -> i64 {
        let (offset, among) = (self.offsets[end], near.min(far)..=near.max(far));
        let amount = far.saturating_add(offset) as f64 * self.step;
        let mut rounded = (-18..=18).rev().map(|power| {
            let count = amount / 10f64.powi(power);
            let count = if far > near { count.floor() } else { count.ceil() };
            ((count * 10f64.powi(power) / self.step).round() as i64).saturating_sub(offset)
        });
        rounded.find(|point| among.contains(point)).unwrap_or(far)
    }
}

/// Moves `below` and `above`, points known to be on those sides, toward each other until they are
/// neighbours or `allowance` is spent. `probe` tries to prove which side a point is on, or
/// only that it is on the side expected.
///
/// A proof gets steeply more expensive near the flip, and an unfinished probe says nothing. So each end takes
/// its own steps, longer after a proof and shorter otherwise. Once the first probes can do no more,
/// each unfinished one gives the next more nodes, so that the last few take most of the time.
pub(super) fn narrow(
    (mut below, mut above): (i64, i64),
    ruler: Ruler,
    allowance: &Allowance,
    mut probe: impl FnMut(i64, Option<Side>, &Allowance) -> Option<Side>,
) -> (i64, i64) {
    let mut nodes = FIRST_NODES;
    let mut parts: [i64; 2] = [2; 2];
    for end in [0, 1].into_iter().cycle() {
        let (gap, finest) = (above - below, FINEST[usize::from(nodes > FIRST_NODES)]);
        if gap <= 1 || allowance.is_spent() {
            break;
        }
        let step = (gap / parts[end].min(finest)).max(1);
        let point = ruler.roundest([below + 1, above - 1][end], [below + step, above - step][end], end);
        let expected = (parts[end] >= NEAR && nodes > FIRST_NODES).then_some([Side::Below, Side::Above][end]);
        let Some(side) = probe(point, expected, &allowance.with_nodes(nodes)) else {
            if nodes > FIRST_NODES || parts.iter().all(|&part| part == finest || gap / part <= 1) {
                nodes = nodes.saturating_add(nodes / 2 + 1);
            }
            parts[end] = (parts[end] * 2).min(finest);
            continue;
        };
        *(if side == Side::Below { &mut below } else { &mut above }) = point;
        parts[end] = (parts[end] / 4).max(2);
    }
    (below, above)
}

/// [`narrow`], after first trying to prove the `hints`: nearer ends that should hold. They may come from a
/// checkpoint, so only the probe says which side one is on.
pub(super) fn narrow_from(
    (mut below, mut above): (i64, i64),
    hints: (i64, i64),
    ruler: Ruler,
    allowance: &Allowance,
    mut probe: impl FnMut(i64, Option<Side>, &Allowance) -> Option<Side>,
) -> (i64, i64) {
    for (point, hinted) in [(hints.0, Side::Below), (hints.1, Side::Above)] {
        if below < point
            && point < above
            && let Some(side) = probe(point, Some(hinted), &allowance.share(HINT_SHARE))
        {
            *(if side == Side::Below { &mut below } else { &mut above }) = point;
        }
    }
    narrow((below, above), ruler, allowance, probe)
}

/// Probes `position`, which is below the flip if the firm `below` wins it.
pub(super) fn side_of(
    prover: &mut Prover,
    position: &Position,
    below: Firm,
    expected: Option<Side>,
    allowance: &Allowance,
) -> Option<(Side, Verdict)> {
    let verdict = match expected.filter(|_| position.free().len() > MOST_TWO_SIDED) {
        None => prover.decide(position, allowance),
        Some(Side::Below) => prover.prove(below, position, allowance),
        Some(Side::Above) => prover.prove(below.other(), position, allowance),
    }?;
    Some((if verdict.winner == below { Side::Below } else { Side::Above }, verdict))
}

#[test]
fn a_false_hint_does_not_move_the_flip() {
    for hints in [(70, 90), (10, 20), (90, 10), (41, 42)] {
        let probe = |point: i64, _, _: &Allowance| Some(if point <= 41 { Side::Below } else { Side::Above });
        let ruler = Ruler { step: 1.0, offsets: [0, 0] };
        assert_eq!(narrow_from((0, 100), hints, ruler, &Allowance::default(), probe), (41, 42), "{hints:?}");
    }
}
