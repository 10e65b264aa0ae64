//! Exact, non-negative amounts of money.

use std::fmt;
use std::str::FromStr;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};

/// A non-negative rational number.
///
/// It reads `12`, `32.599837`, `1e6` and `1/3`, and prints as a decimal where that ends and as a
/// fraction where it does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount(Ratio<u128>);

/// Why a text is no amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AmountError {
    /// It is below zero.
    #[error("an amount cannot be negative")]
    Negative,
    /// It is no number.
    #[error("this is not an amount such as 250, 32.5 or 1/3")]
    Malformed,
    /// It is a fraction over zero.
    #[error("a fraction cannot have 0 below the line")]
    ZeroDenominator,
    /// It does not fit in 128 bits.
    #[error("this amount has too many digits to compute with exactly")]
    TooManyDigits,
}

impl Amount {
    /// Nothing.
    pub const ZERO: Amount = Amount(Ratio::new_raw(0, 1));

    /// `numerator / denominator`, unless the denominator is zero.
    pub fn ratio(numerator: u128, denominator: u128) -> Option<Amount> {
        (denominator != 0).then(|| Amount(Ratio::new(numerator, denominator)))
    }

    /// The numerator in lowest terms.
    pub fn numerator(self) -> u128 {
        *self.0.numer()
    }

    /// The denominator in lowest terms.
    pub fn denominator(self) -> u128 {
        *self.0.denom()
    }

    /// The sum, unless it overflows.
    pub fn checked_add(self, other: Amount) -> Option<Amount> {
        self.0.checked_add(&other.0).map(Amount)
    }

    /// The difference, unless it is negative or overflows.
    pub fn checked_sub(self, other: Amount) -> Option<Amount> {
        self.0.checked_sub(&other.0).map(Amount)
    }

    /// The product, unless it overflows.
    pub fn checked_mul(self, other: Amount) -> Option<Amount> {
        self.0.checked_mul(&other.0).map(Amount)
    }

    /// The quotient, unless it overflows or `other` is zero.
    pub fn checked_div(self, other: Amount) -> Option<Amount> {
        self.0.checked_div(&other.0).map(Amount)
    }

    /// The nearest amount with at most this many decimals (halves go up), unless that overflows.
    pub fn rounded(self, decimals: u32) -> Option<Amount> {
        let power = 10u128.checked_pow(decimals)?;
        let shifted = self.checked_mul(Amount::ratio(power, 1)?)?;
        let (top, bottom) = (shifted.numerator(), shifted.denominator());
        let up = top % bottom >= bottom.div_ceil(2);
        Amount::ratio(top / bottom + u128::from(up), power)
    }

    /// A nearby float, for charts and guesses. No verdict may rest on it.
    pub fn to_f64(self) -> f64 {
        self.numerator() as f64 / self.denominator() as f64
    }

    /// Whether it prints as a decimal rather than as a fraction.
    pub fn is_decimal(self) -> bool {
        let mut rest = self.denominator() >> self.denominator().trailing_zeros();
        while rest.is_multiple_of(5) {
            rest /= 5;
        }
        // Long division multiplies a remainder by ten.
        rest == 1 && self.denominator() <= u128::MAX / 10
    }
}

impl From<u64> for Amount {
    fn from(whole: u64) -> Amount {
        Amount(Ratio::from_integer(whole.into()))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (top, bottom) = (self.numerator(), self.denominator());
        if !self.is_decimal() {
            return f.pad(&format!("{top}/{bottom}"));
        }
        let mut text = (top / bottom).to_string();
        let mut rest = top % bottom;
        if rest != 0 {
            text.push('.');
        }
        while rest != 0 {
            text.push(char::from(b'0' + (rest * 10 / bottom) as u8));
            rest = rest * 10 % bottom;
        }
        f.pad(&text)
    }
}

impl FromStr for Amount {
    type Err = AmountError;

    fn from_str(text: &str) -> Result<Amount, AmountError> {
        let text = text.trim();
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let amount = match unsigned.split_once('/') {
            None => decimal(unsigned)?,
            Some((top, bottom)) => {
                let (top, bottom) = (decimal(top.trim())?, decimal(bottom.trim())?);
                if bottom == Amount::ZERO {
                    return Err(AmountError::ZeroDenominator);
                }
                top.checked_div(bottom).ok_or(AmountError::TooManyDigits)?
            }
        };
        if text.starts_with(['-', '−']) && amount != Amount::ZERO {
            return Err(AmountError::Negative);
        }
        Ok(amount)
    }
}

fn decimal(text: &str) -> Result<Amount, AmountError> {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, part) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let size = exponent.strip_prefix(['-', '+']).unwrap_or(exponent);
    if whole.len() + part.len() == 0 || size.is_empty() || ![whole, part, size].into_iter().all(is_digits) {
        return Err(AmountError::Malformed);
    }
    let part = part.trim_end_matches('0');
    let exact = || -> Option<Amount> {
        let digits: u128 = format!("0{whole}{part}").parse().ok()?;
        let shift = i64::from(exponent.parse::<i32>().ok()?) - part.len() as i64;
        let power = 10u128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
        if shift < 0 { Amount::ratio(digits, power) } else { Amount::ratio(digits.checked_mul(power)?, 1) }
    };
    exact().ok_or(AmountError::TooManyDigits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_prints_exact_digits() {
        for (text, printed) in [
            ("32.599837", "32.599837"),
            ("1/3", "1/3"),
            ("2/8", "0.25"),
            ("1.50e3", "1500"),
            ("5e-8", "0.00000005"),
            (".5", "0.5"),
            ("-0", "0"),
        ] {
            assert_eq!(text.parse::<Amount>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn says_why_a_text_is_no_amount() {
        use AmountError::*;
        for (text, why) in [
            ("-1", Negative),
            ("1,5", Malformed),
            ("", Malformed),
            ("1e", Malformed),
            ("inf", Malformed),
            ("1/0", ZeroDenominator),
            ("1e400", TooManyDigits),
        ] {
            assert_eq!(text.parse::<Amount>(), Err(why), "{text}");
        }
    }

    #[test]
    fn rounds_halves_up() {
        let rounded = |text: &str, places| text.parse::<Amount>().unwrap().rounded(places).unwrap().to_string();
        assert_eq!([rounded("1/3", 2), rounded("0.125", 2), rounded("7", 0)], ["0.33", "0.13", "7"]);
    }
}
