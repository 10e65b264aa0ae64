//! The charts and the map. Each prints as markup of its own, which `templates/figures.css` styles, and knows
//! nothing of the page around it.

pub mod chart;
pub mod map;
pub mod sweep;

use std::ops::Range;

use landgrab_api::Amount;

use crate::wording::{Round, figure, percent};

/// A label on an axis, and its place as a percentage.
struct Tick {
    at: String,
    label: String,
}

/// About five round gains, for an axis that shows this range.
fn gain_ticks(Range { start, end }: Range<f64>) -> Vec<Tick> {
    let step = round_step((end - start) / 5.0);
    let steps = ((start / step.to_f64()).ceil() as u64..=u64::MAX).take(12);
    let gains = steps.map_while(|steps| step.checked_mul(steps.into()).filter(|gain| gain.to_f64() <= end));
    gains
        .map(|gain| Tick { at: percent(gain.to_f64() - start, end - start), label: figure(gain, Round::Nearest) })
        .collect()
}

/// The room that the widest label needs, in characters.
fn margin(ticks: &[Tick]) -> usize {
    ticks.iter().map(|tick| tick.label.len()).max().unwrap_or(0) + 1
}

/// The least of 1, 2 and 5 times a power of ten that is at least `size`.
fn round_step(size: f64) -> Amount {
    let power = size.log10().floor();
    let digit = [1u8, 2, 5].into_iter().find(|&digit| f64::from(digit) * 10f64.powf(power) >= size).unwrap_or(10);
    format!("{digit}e{power}").parse().unwrap_or(1.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_round_and_never_zero() {
        assert_eq!(
            [57.0, 0.013, 2.0, 4e9, 0.0].map(|size| round_step(size).to_string()),
            ["100", "0.02", "2", "5000000000", "1"]
        );
    }
}
