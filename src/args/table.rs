//! How to read a table, for `import` and for a table given as SCENARIO.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use landgrab::formats::read_share;
use landgrab::{Amount, Decimal, TableOptions};

#[derive(clap::Args, Clone, Debug, Default)]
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
    /// The column of regions; "none" ignores it
    #[arg(long, value_name = "COLUMN|none")]
    region_column: Option<String>,
    /// The column that says who owns a site already; "none" takes every site as for sale
    #[arg(long, value_name = "COLUMN|none")]
    owner_column: Option<String>,
    /// The column that says from which turn, year or date a site is for sale; "none" ignores it
    #[arg(long, value_name = "COLUMN|none")]
    from_column: Option<String>,
    /// The calendar year of the first turn, by which that column's years and dates become turns
    #[arg(long, value_name = "YEAR", value_parser = clap::value_parser!(u64).range(1900..=2199))]
    start_year: Option<u64>,
    /// The column of latitudes, in decimal degrees; "none" ignores the coordinates
    #[arg(long, value_name = "COLUMN|none")]
    lat_column: Option<String>,
    /// The column of longitudes
    #[arg(long, value_name = "COLUMN")]
    lon_column: Option<String>,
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
    /// A region's bonus pays a firm that owns N of its sites, and not only all of them
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = sites)]
    region_need: Option<usize>,
    /// No firm may buy its way to more than N sites of a region
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = sites)]
    region_cap: Option<usize>,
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
    pub fn options(&self) -> TableOptions {
        let mut options = TableOptions::default();
        options.id_column = self.id_column.clone();
        options.cost_column = self.cost_column.clone();
        options.gain_column = self.gain_column.clone();
        options.region_column = self.region_column.clone();
        options.owner_column = self.owner_column.clone();
        (options.from_column, options.start_year) = (self.from_column.clone(), self.start_year);
        (options.lat_column, options.lon_column) = (self.lat_column.clone(), self.lon_column.clone());
        (options.region_need, options.region_cap) = (self.region_need, self.region_cap);
        options.sheet = self.sheet.clone();
        options.decimal = self.decimal;
        options.multiple = self.multiple;
        options.region_bonus = self.region_bonus;
        options.skip_incomplete = self.skip_incomplete;
        options.encoding = self.encoding.clone();
        options.trust_units = self.trust_units;
        options
    }
}

fn decimal() -> impl TypedValueParser<Value = Decimal> {
    let mark = |name: String| if name.eq_ignore_ascii_case("point") { Decimal::Point } else { Decimal::Comma };
    PossibleValuesParser::new(["point", "comma"]).map(mark)
}

fn sites(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number of sites, 1 or more")
}

fn multiple(text: &str) -> Result<Amount, &'static str> {
    let number = text.trim_end_matches(['x', 'X', '×']).parse::<Amount>().ok();
    number.filter(|&number| number != Amount::ZERO).ok_or("give the price over the gain, such as 6 or 12.27")
}

/// A bare `10` or `0.1` could be either of two shares, so the sign is required.
fn share(text: &str) -> Result<Amount, &'static str> {
    read_share(text).ok().filter(|_| text.ends_with('%')).ok_or("give a percentage with its sign, such as 10% or 7.5%")
}
