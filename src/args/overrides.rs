//! The options that override or complete a scenario.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use landgrab_formats::Overrides;
use landgrab_game::{Amount, AmountError, Firm, Goal};

/// A number of turns, or no limit. The alias keeps clap from reading it as an optional value.
pub type Limit = Option<u64>;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Override or complete the scenario")]
pub struct OverrideArgs {
    /// The gain per turn to reach
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    target: Option<Amount>,
    /// What we can spend on our first turn
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    cash: Option<Amount>,
    /// What the rival can spend on its first turn
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    rival_cash: Option<Amount>,
    /// What we receive after each turn besides our gain
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    funding: Option<Amount>,
    /// What the rival receives after each turn besides its gain
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    rival_funding: Option<Amount>,
    /// race: the first firm to reach the target wins; reach: only our arrival matters
    #[arg(long, ignore_case = true, value_parser = either(["race", "reach"], [Goal::Race, Goal::Reach]))]
    goal: Option<Goal>,
    /// Who moves first
    #[arg(long, value_name = "FIRM", ignore_case = true, value_parser = either(["us", "rival"], Firm::BOTH))]
    first: Option<Firm>,
    /// How many turns we have
    #[arg(long, value_name = "N|none", allow_negative_numbers = true, value_parser = limit)]
    horizon: Option<Limit>,
    /// A firm that passes more than this many turns in a row loses
    #[arg(long, value_name = "N|none", allow_negative_numbers = true, value_parser = limit)]
    max_passes: Option<Limit>,
}

impl OverrideArgs {
    pub fn overrides(&self) -> Overrides {
        let mut overrides: Overrides = Overrides::default();
        overrides.target = self.target;
        overrides.cash = [self.cash, self.rival_cash];
        overrides.funding = [self.funding, self.rival_funding];
        overrides.goal = self.goal;
        overrides.first = self.first;
        overrides.horizon = self.horizon;
        overrides.max_passes = self.max_passes;
        overrides
    }
}

fn either<T: Copy + Send + Sync + 'static>(
    names: [&'static str; 2],
    values: [T; 2],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).map(move |name| values[usize::from(name.eq_ignore_ascii_case(names[1]))])
}

/// A table may hold `1.5M` or `1,500,000`, so its user tries them here too.
fn amount(text: &str) -> Result<Amount, String> {
    text.parse().map_err(|error: AmountError| match error {
        AmountError::Malformed => format!("{error}; write it in the scenario's unit, with no commas, currency, k or M"),
        _ => error.to_string(),
    })
}

pub fn limit(text: &str) -> Result<Limit, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    text.parse().map(Some).map_err(|_| "give a whole number of turns, 0 or more, or \"none\"")
}
