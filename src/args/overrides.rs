//! The options that override or complete a scenario.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use landgrab::formats::{read_amount, read_share};
use landgrab::{Amount, Firm, Goal, LoadOptions};

/// A count, or no limit. The alias keeps clap from reading it as an optional value.
pub type Limit = Option<u64>;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Override or complete the scenario")]
pub struct OverrideArgs {
    /// The gain per turn to reach; an AMOUNT is in the scenario's unit, and may be written 600k or 1.2M
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    target: Option<String>,
    /// What we can spend on our first turn
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    cash: Option<String>,
    /// What the rival can spend on its first turn
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    rival_cash: Option<String>,
    /// What we receive after each turn besides our gain
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    funding: Option<String>,
    /// What the rival receives after each turn besides its gain
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    rival_funding: Option<String>,
    /// The gain at which the rival wins a race, if not the target
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    rival_target: Option<String>,
    /// The most sites that we may buy in one turn
    #[arg(long, value_name = "N|none", allow_negative_numbers = true, value_parser = deals)]
    max_deals: Option<Limit>,
    /// The most sites that the rival may buy in one turn
    #[arg(long, value_name = "N|none", allow_negative_numbers = true, value_parser = deals)]
    rival_max_deals: Option<Limit>,
    /// We borrow X times a site's gain toward its price
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = leverage)]
    leverage: Option<Amount>,
    /// The rival borrows X times a site's gain toward its price
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = leverage)]
    rival_leverage: Option<Amount>,
    /// The share of our gain that becomes cash, as 55% or 0.55
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = reinvest)]
    reinvest: Option<Amount>,
    /// The share of the rival's gain that becomes cash
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = reinvest)]
    rival_reinvest: Option<Amount>,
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
    /// Our firm's name, which is also how a table's owner column spells it
    #[arg(long, value_name = "NAME", value_parser = label)]
    us_name: Option<String>,
    /// The rival's name, which is also how a table's owner column spells it
    #[arg(long, value_name = "NAME", value_parser = label)]
    rival_name: Option<String>,
    /// The scenario's title
    #[arg(long, value_name = "TITLE", value_parser = label)]
    name: Option<String>,
    /// What amounts are counted in, such as k€; it is a label, and converts nothing
    #[arg(long, value_name = "UNIT", value_parser = label)]
    unit: Option<String>,
    /// Change any key, as us.cash=25M or "site.Alder Vets.owner=rival"; the value none takes a key out
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
}

impl OverrideArgs {
    pub fn load_options(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        let LoadOptions { overrides, amounts, .. } = &mut options;
        amounts.target = self.target.clone();
        (amounts.cash, amounts.rival_cash) = (self.cash.clone(), self.rival_cash.clone());
        (amounts.funding, amounts.rival_funding) = (self.funding.clone(), self.rival_funding.clone());
        amounts.rival_target = self.rival_target.clone();
        (overrides.max_deals, overrides.rival_max_deals) = (self.max_deals, self.rival_max_deals);
        overrides.leverage = [self.leverage, self.rival_leverage];
        overrides.reinvest = [self.reinvest, self.rival_reinvest];
        overrides.goal = self.goal;
        overrides.first = self.first;
        overrides.horizon = self.horizon;
        overrides.max_passes = self.max_passes;
        overrides.firm_names = [self.us_name.clone(), self.rival_name.clone()];
        overrides.name = self.name.clone();
        overrides.unit = self.unit.clone();
        options.set = self.set.clone();
        options
    }
}

fn either<T: Copy + Send + Sync + 'static>(
    names: [&'static str; 2],
    values: [T; 2],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).map(move |name| values[usize::from(name.eq_ignore_ascii_case(names[1]))])
}

/// clap adds a line of its own after the message, so the cure goes on the same line as the cause.
fn amount(text: &str) -> Result<String, String> {
    read_amount(text)
        .map(|_| text.to_owned())
        .map_err(|error| [error.cause()].into_iter().chain(error.help()).collect::<Vec<_>>().join("; "))
}

fn deals(text: &str) -> Result<Limit, &'static str> {
    limit(text).ok().filter(|&most| most != Some(0)).ok_or("give a whole number of sites, 1 or more, or \"none\"")
}

fn leverage(text: &str) -> Result<Amount, &'static str> {
    text.trim_end_matches(['x', 'X', '×'])
        .parse()
        .map_err(|_| "give a multiple of gain, such as 3 or 2.5, or 0 for no debt")
}

fn reinvest(text: &str) -> Result<Amount, &'static str> {
    read_share(text).ok().filter(|&share| share <= 1.into()).ok_or("give a share from 0% to 100%, such as 55% or 0.55")
}

fn label(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned())
        .filter(|text| !text.is_empty())
        .ok_or("it is blank; write some text, or leave the option out")
}

pub fn limit(text: &str) -> Result<Limit, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    text.parse().map(Some).map_err(|_| "give a whole number of turns, 0 or more, or \"none\"")
}
