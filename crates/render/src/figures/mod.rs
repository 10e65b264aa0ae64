//! The chart and the map. Each prints as markup of its own, which `templates/figures.css` styles, and knows
//! nothing of the page around it.

pub mod chart;
pub mod map;

use landgrab_api::Amount;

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
