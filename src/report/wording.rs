//! Amounts, firms, bundles and years as a board reads them.

use landgrab_game::{Amount, Firm, Game, Position, SiteSet};

use crate::output::text;

/// What one turn of each firm stands for.
#[derive(clap::ValueEnum, Clone, Copy, Debug, Default)]
pub enum Period {
    #[default]
    Year,
    Quarter,
    Month,
    Week,
    Turn,
}

/// Which way an amount is rounded. A bound goes outward, so that what is said of it stays true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    Down,
    Nearest,
    Up,
}

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub game: &'a Game,
    pub period: &'static str,
}

impl<'a> Wording<'a> {
    pub fn new(game: &'a Game, period: Period) -> Wording<'a> {
        Wording { game, period: ["year", "quarter", "month", "week", "turn"][period as usize] }
    }

    /// A rounded amount with the scenario's unit: `$1,200` or `17.93 k€`.
    pub fn money(&self, amount: Amount, round: Round) -> String {
        text::with_unit(self.game, &figure(amount, round), "\u{a0}")
    }

    /// A price or a firm's cash, given in the game's units.
    pub fn cash(&self, units: impl Into<i128>) -> String {
        self.money(self.game.amount(units), Round::Nearest)
    }

    /// A gain, rounded so that it stays on its side of the target.
    pub fn gain(&self, gain: Amount) -> String {
        let target: Amount = self.game.scenario().target;
        let looks_enough: bool = gain < target && figure(gain, Round::Nearest) == figure(target, Round::Nearest);
        self.money(gain, if looks_enough { Round::Down } else { Round::Nearest })
    }

    /// A firm's gain in `position`.
    pub fn gain_of(&self, position: &Position, firm: Firm) -> String {
        self.gain(self.game.amount(position.gain(firm)))
    }

    pub fn target(&self) -> String {
        self.cash(self.game.target())
    }

    /// A proved range, or its one amount.
    pub fn range(&self, lower: Amount, upper: Amount, alone: Round) -> String {
        if lower == upper {
            return self.money(lower, alone);
        }
        format!("{} to {}", self.money(lower, Round::Down), self.money(upper, Round::Up))
    }

    /// The firm's name, or else `Us` or `Rival`.
    pub fn firm(&self, firm: Firm) -> String {
        let name: Option<&str> = self.game.scenario().purse(firm).name.as_deref();
        text::safe(name.unwrap_or(["Us", "Rival"][firm.index()])).into_owned()
    }

    pub fn site(&self, site: usize) -> String {
        text::safe(&self.game.scenario().sites[site].id).into_owned()
    }

    /// The sites' names, or `Nothing`. Semicolons part them if commas would not.
    pub fn bundle(&self, bundle: &SiteSet) -> String {
        let names: Vec<String> = bundle.iter().map(|site| self.site(site)).collect();
        let gap: &str = if names.iter().any(|name| name.contains(',')) { "; " } else { ", " };
        if names.is_empty() { "Nothing".to_owned() } else { names.join(gap) }
    }

    /// `1 year` or `12 years`.
    pub fn periods(&self, count: u64) -> String {
        text::count(count, self.period)
    }

    /// `Year`.
    pub fn title(&self) -> String {
        self.period[..1].to_uppercase() + &self.period[1..]
    }
}

/// An amount with thousands marked, to the unit or to four digits, whichever is finer.
pub fn figure(amount: Amount, round: Round) -> String {
    let decimals: u32 = (3.0 - amount.to_f64().log10().floor()).clamp(0.0, 18.0) as u32;
    let step: Amount = Amount::ratio(1, 10u128.pow(decimals)).unwrap_or_default();
    let nearest: Amount = amount.rounded(decimals).unwrap_or(amount);
    let rounded: Option<Amount> = match round {
        Round::Down if nearest > amount => nearest.checked_sub(step),
        Round::Up if nearest < amount => nearest.checked_add(step),
        _ => Some(nearest),
    };
    text::digits(rounded.unwrap_or(amount))
}

/// `part` as a percentage of `whole`, for a place or a width on the page.
pub fn percent(part: f64, whole: f64) -> String {
    format!("{:.2}", if whole > 0.0 { (100.0 * part / whole).clamp(0.0, 100.0) } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_bounds_outward() {
        let all = |text: &str| [Round::Down, Round::Nearest, Round::Up].map(|way| figure(text.parse().unwrap(), way));
        assert_eq!(all("249.96"), ["249.9", "250", "250"]);
        assert_eq!(all("1234567.4"), ["1,234,567", "1,234,567", "1,234,568"]);
        assert_eq!(all("1/3"), ["0.3333", "0.3333", "0.3334"]);
        assert_eq!(all("0"), ["0"; 3]);
    }
}
