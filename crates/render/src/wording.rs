//! Amounts, firms, bundles and years as a board reads them.

use landgrab_api::{Amount, Bundle, Firm, Heading, Standing};

use crate::link::Link;
use crate::options::Period;
use crate::{naming, words};

/// Which way an amount is rounded. A bound goes outward, so that what is said of it stays true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    Down,
    Nearest,
    Up,
}

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub about: &'a Heading,
    pub period: &'static str,
    /// Whether the page has a script, which can use a [`Link`].
    pub is_live: bool,
}

impl<'a> Wording<'a> {
    pub fn new(about: &'a Heading, period: Period) -> Wording<'a> {
        Wording { about, period: ["year", "quarter", "month", "week", "turn"][period as usize], is_live: false }
    }

    /// For a page with a script.
    pub fn live(about: &'a Heading, period: Period) -> Wording<'a> {
        Wording { is_live: true, ..Wording::new(about, period) }
    }

    /// For what shows these sites.
    pub fn link(&self, ids: &[String]) -> Link {
        if self.is_live { Link::to(ids) } else { Link::default() }
    }

    /// A rounded amount with the scenario's unit: `$1,200` or `17.93 k€`.
    pub fn money(&self, amount: Amount, round: Round) -> String {
        words::with_unit(self.about, &figure(amount, round), "\u{a0}")
    }

    /// A price or a firm's cash.
    pub fn cash(&self, amount: Amount) -> String {
        self.money(amount, Round::Nearest)
    }

    /// A gain of ours that is not proved, marked as such.
    pub fn estimate(&self, gain: Amount) -> String {
        format!("≈{}", self.gain(gain, Firm::Us))
    }

    /// A firm's gain, rounded so that it stays on its side of that firm's target.
    pub fn gain(&self, gain: Amount, firm: Firm) -> String {
        let target = self.about.target_of(firm).unwrap_or_default();
        let looks_enough = gain < target && figure(gain, Round::Nearest) == figure(target, Round::Nearest);
        self.money(gain, if looks_enough { Round::Down } else { Round::Nearest })
    }

    /// A firm's gain at one moment.
    pub fn gain_of(&self, standing: &Standing, firm: Firm) -> String {
        self.gain(standing.gain[firm.index()], firm)
    }

    /// A sentence that holds no id, with the scenario's own names in it.
    pub fn say(&self, sentence: &str) -> String {
        naming::named(self.about, sentence)
    }

    /// When the gain that we expect is counted: `by 2031`, `by year 5`, or with no horizon `in the end`.
    pub fn by_the_end(&self) -> String {
        self.about
            .horizon
            .filter(|&last| last > 0)
            .map_or("in the end".into(), |last| format!("by {}", self.turn(last)))
    }

    /// The calendar year of a turn, if turns are years and the first is known.
    pub fn year(&self, turn: u64) -> Option<u64> {
        naming::year(self.about, turn).filter(|_| self.period == "year")
    }

    /// `year 3` or `2029`.
    pub fn turn(&self, turn: u64) -> String {
        self.year(turn)
            .map_or_else(|| format!("{} {}", self.period, words::digits(turn.into())), |year| year.to_string())
    }

    /// `Year 3` or `2029`.
    pub fn turn_title(&self, turn: u64) -> String {
        self.year(turn).map_or_else(|| format!("{} {turn}", self.title()), |year| year.to_string())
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
        let name = self.about.firm_names[firm.index()].as_deref();
        words::safe(name.unwrap_or(["Us", "Rival"][firm.index()])).into_owned()
    }

    /// The sites' names, or `Nothing`. Semicolons part them if commas would not.
    pub fn bundle(&self, bundle: &Bundle) -> String {
        let names: Vec<_> = bundle.iter().map(|id| words::safe(id)).collect();
        let gap = if names.iter().any(|name| name.contains(',')) { "; " } else { ", " };
        if names.is_empty() { "Nothing".to_owned() } else { names.join(gap) }
    }

    /// `1 year` or `12 years`.
    pub fn periods(&self, count: u64) -> String {
        words::count(count, self.period)
    }

    /// `Year`.
    pub fn title(&self) -> String {
        naming::capitalised(self.period)
    }
}

/// An amount with thousands marked, to the unit or to four digits, whichever is finer.
pub fn figure(amount: Amount, round: Round) -> String {
    let decimals = (3.0 - amount.to_f64().log10().floor()).clamp(0.0, 18.0) as u32;
    let step = Amount::ratio(1, 10u128.pow(decimals)).unwrap_or_default();
    let nearest = amount.rounded(decimals).unwrap_or(amount);
    let rounded = match round {
        Round::Down if nearest > amount => nearest.checked_sub(step),
        Round::Up if nearest < amount => nearest.checked_add(step),
        _ => Some(nearest),
    };
    words::digits(rounded.unwrap_or(amount))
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
