//! Arithmetic on amounts in units, which the prover and the questions share.

use landgrab_game::Firm;
use num_integer::Integer;

/// The largest number that divides all of `amounts`, or 1 if all are 0.
pub(crate) fn common_step(amounts: impl Iterator<Item = i64>) -> i64 {
    amounts.fold(0, |step: i64, amount| step.gcd(&amount)).max(1)
}

/// Whether `target`, for our gain, is no harder for `firm` than `other`.
pub(crate) fn is_within(firm: Firm, target: i64, other: i64) -> bool {
    if firm == Firm::Us { target <= other } else { target >= other }
}
