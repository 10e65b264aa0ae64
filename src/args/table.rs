//! How to read a table, for `import` and for a table given as SCENARIO.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use landgrab_formats::table::{self, Decimal, TableOptions};
use landgrab_formats::{Overrides, read_share};
use landgrab_game::{Amount, Scenario};

use crate::failure::{Failure, Result};
use crate::files;
use crate::output::{self, text};
use crate::spelling::as_flags;

#[derive(clap::Args, Clone, Debug, Default, PartialEq, Eq)]
#[command(next_help_heading = "Reading a table")]
pub struct TableArgs {
    /// The column of names, by its header or its letter
    #[arg(long, value_name = "COLUMN")]
    id_column: Option<String>,
    /// The column of prices
    #[arg(long, value_name = "COLUMN")]
    cost_column: Option<String>,
    /// The column of gains, or of cap rates
    #[arg(long, value_name = "COLUMN")]
    gain_column: Option<String>,
    /// The column of regions
    #[arg(long, value_name = "COLUMN")]
    region_column: Option<String>,
    /// The column that says who owns a site already; "none" takes every site as for sale
    #[arg(long, value_name = "COLUMN|none")]
    owner_column: Option<String>,
    /// The workbook's sheet, by name or number
    #[arg(long, value_name = "SHEET")]
    sheet: Option<String>,
    /// The decimal mark, where numbers such as 1.200 leave it open
    #[arg(long, value_name = "MARK", ignore_case = true, value_parser = decimal())]
    decimal: Option<Decimal>,
    /// Make each gain the cost over X
    #[arg(long, value_name = "X", conflicts_with = "gain_column", allow_negative_numbers = true, value_parser = multiple)]
    multiple: Option<Amount>,
    /// A bonus for owning a whole region of two sites or more, as a share of its gains: 10%
    #[arg(long, value_name = "PERCENT", allow_hyphen_values = true, value_parser = share)]
    region_bonus: Option<Amount>,
    /// Leave out rows that lack a cost or a gain
    #[arg(long)]
    skip_incomplete: bool,
    /// The encoding of a text file, such as windows-1250, where names come out wrong
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Confirm that prices and gains share a unit, though their ratio looks absurd
    #[arg(long)]
    trust_units: bool,
}

impl TableArgs {
    /// Whether a file is a table, by its name or else by its contents.
    pub fn is_table(path: &Path, bytes: &[u8]) -> bool {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("csv" | "tsv" | "xlsx" | "xlsm" | "xls" | "ods") => true,
            Some("toml" | "json") => false,
            _ => table::is_table(bytes),
        }
    }

    /// Refuses options that would have no effect, since the scenario is no table.
    pub fn refuse_if_given(&self) -> Result<()> {
        if *self == TableArgs::default() {
            return Ok(());
        }
        Err(Failure::new(
            "an option for reading a table is given, and the scenario is no table\n\
             help: leave it out, or give the CSV file or workbook",
        ))
    }

    /// The scenario of a table, whose target and cash are 0 unless `overrides` has them. What was chosen
    /// goes to standard error.
    pub fn scenario(&self, path: &Path, bytes: &[u8], overrides: &Overrides) -> Result<Scenario> {
        let table = table::read(bytes, &self.options(overrides));
        let table = table.map_err(|error| Failure::within(files::name(path), as_flags(error)))?;
        let (sites, bonuses) =
            (text::count(table.sites.len() as u64, "site"), text::count(table.bonuses.len() as u64, "bonus"));
        output::note(format!("Read {sites} and {bonuses} from {}:", files::name(path)));
        let lines = table.notes.iter().cloned().chain(table.remarks.iter().map(as_flags));
        lines.for_each(|line| output::note(format!("  - {line}")));
        let mut scenario = Scenario::default();
        scenario.name = path.file_stem().filter(|stem| *stem != "-").map(|stem| stem.to_string_lossy().into_owned());
        (scenario.sites, scenario.bonuses, scenario.unit) = (table.sites, table.bonuses, table.unit);
        scenario.notes = table.notes;
        overrides.apply(&mut scenario);
        Ok(scenario)
    }

    /// Like [`TableArgs::scenario`], but the target and the cash must be given.
    pub fn complete_scenario(&self, path: &Path, bytes: &[u8], overrides: &Overrides) -> Result<Scenario> {
        let scenario = self.scenario(path, bytes, overrides)?;
        let Some(options) = TableArgs::still_needed(overrides) else { return Ok(scenario) };
        let why = format!("a table holds only the sites\nhelp: add {options}, in the table's unit");
        Err(Failure::within(files::name(path), why))
    }

    /// The options that a table's scenario lacks before it can be played.
    pub fn still_needed(overrides: &Overrides) -> Option<String> {
        let all = [("--target", overrides.target), ("--cash", overrides.cash[0]), ("--rival-cash", overrides.cash[1])];
        let lacking = all.iter().filter(|(_, amount)| amount.is_none()).map(|(name, _)| format!("{name} AMOUNT"));
        Some(lacking.collect::<Vec<String>>().join(" ")).filter(|options| !options.is_empty())
    }

    fn options(&self, overrides: &Overrides) -> TableOptions {
        let mut options = TableOptions::default();
        options.id_column = self.id_column.clone();
        options.cost_column = self.cost_column.clone();
        options.gain_column = self.gain_column.clone();
        options.region_column = self.region_column.clone();
        options.owner_column = self.owner_column.clone();
        options.sheet = self.sheet.clone();
        options.decimal = self.decimal;
        options.multiple = self.multiple;
        options.region_bonus = self.region_bonus;
        options.skip_incomplete = self.skip_incomplete;
        options.encoding = self.encoding.clone();
        options.trust_units = self.trust_units;
        options.unit = overrides.unit.clone();
        [options.us_name, options.rival_name] = overrides.firm_names.clone();
        options
    }
}

fn decimal() -> impl TypedValueParser<Value = Decimal> {
    let mark = |name: String| if name.eq_ignore_ascii_case("point") { Decimal::Point } else { Decimal::Comma };
    PossibleValuesParser::new(["point", "comma"]).map(mark)
}

fn multiple(text: &str) -> std::result::Result<Amount, &'static str> {
    let number = text.trim_end_matches(['x', 'X', '×']).parse::<Amount>().ok();
    number.filter(|&number| number != Amount::ZERO).ok_or("give the price over the gain, such as 6 or 12.27")
}

/// A bare `10` or `0.1` could be either of two shares, so the sign is required.
fn share(text: &str) -> std::result::Result<Amount, &'static str> {
    read_share(text).ok().filter(|_| text.ends_with('%')).ok_or("give a percentage with its sign, such as 10% or 7.5%")
}
