//! Amounts as whole numbers.

use num_integer::Integer;

use crate::amount::Amount;
use crate::limits::{MAX_UNITS, ScenarioError};

/// The least common denominator of some amounts.
pub(crate) struct Scale {
    pub units: u128,
    finest: Amount,
}

impl Scale {
    pub fn of<'a>(amounts: impl Iterator<Item = &'a Amount> + Clone) -> Result<Scale, ScenarioError> {
        let finest = amounts.clone().copied().max_by_key(|amount| amount.denominator()).unwrap_or_default();
        let mut bottoms = amounts.map(|amount| amount.denominator());
        let units = bottoms.try_fold(1u128, |units, bottom| (units / units.gcd(&bottom)).checked_mul(bottom));
        Ok(Scale { units: units.ok_or(ScenarioError::Overflow { finest, what: "the number 1" })?, finest })
    }

    /// `amounts` in units, unless their sum, which is called `what`, is past the limit.
    pub fn all(&self, amounts: &[Amount], what: &'static str) -> Result<Vec<i64>, ScenarioError> {
        let mut room = MAX_UNITS as u128;
        let fit = |amount: &Amount| {
            let units = amount.numerator().checked_mul(self.units / amount.denominator())?;
            room = room.checked_sub(units)?;
            Some(units as i64)
        };
        amounts.iter().map(fit).collect::<Option<_>>().ok_or(ScenarioError::Overflow { finest: self.finest, what })
    }

    pub fn one(&self, amount: Amount, what: &'static str) -> Result<i64, ScenarioError> {
        self.all(&[amount], what).map(|units| units[0])
    }
}
