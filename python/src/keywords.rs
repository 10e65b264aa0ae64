//! The keywords of `landgrab.load`, each with its value as text, as the library's options.

use std::str::FromStr;

use landgrab::formats::{ReadError, Setting, apply_settings, read_share};
use landgrab::game::Scenario;
use landgrab::{Decimal, ErrorKind, LoadOptions};

use crate::failure::{Failure, Result};

/// Python's `None` has no text.
pub type Keywords = Vec<(String, Option<String>)>;

/// Keywords come before the what-ifs of `set`, as the command's options do.
pub fn load_options(keywords: Keywords, is_table: bool) -> Result<LoadOptions> {
    let (mut options, mut what_ifs) = (LoadOptions::default(), Vec::new());
    for (name, text) in keywords {
        match (name.as_str(), text) {
            ("set", text) => what_ifs.extend(text),
            (_, Some(text)) => give(&mut options, &name, text, is_table)?,
            (_, None) if is_of_reading(&name) => {}
            (_, None) => options.set.push(setting(&name, "none")?),
        }
    }
    options.set.extend(what_ifs);
    Ok(options)
}

/// Whether `None` means that the keyword is not given. Otherwise it takes a key out of the scenario.
fn is_of_reading(name: &str) -> bool {
    name.ends_with("_column")
        || name.starts_with("region_")
        || ["after", "sheet", "decimal", "multiple", "encoding", "skip_incomplete", "trust_units"].contains(&name)
}

fn give(options: &mut LoadOptions, name: &str, text: String, is_table: bool) -> Result<()> {
    let LoadOptions { overrides, amounts, table, after, set, .. } = options;
    let place = match name {
        "after" => after,
        "target" => &mut amounts.target,
        "cash" => &mut amounts.cash,
        "rival_cash" => &mut amounts.rival_cash,
        "funding" => &mut amounts.funding,
        "rival_funding" => &mut amounts.rival_funding,
        "rival_target" => &mut amounts.rival_target,
        "name" => &mut overrides.name,
        "unit" => &mut overrides.unit,
        "us_name" => &mut overrides.firm_names[0],
        "rival_name" => &mut overrides.firm_names[1],
        "id_column" => &mut table.id_column,
        "cost_column" => &mut table.cost_column,
        "gain_column" => &mut table.gain_column,
        "region_column" => &mut table.region_column,
        "owner_column" => &mut table.owner_column,
        "from_column" => &mut table.from_column,
        "lat_column" => &mut table.lat_column,
        "lon_column" => &mut table.lon_column,
        "sheet" => &mut table.sheet,
        "encoding" => &mut table.encoding,
        _ => {
            match name {
                "skip_incomplete" => table.skip_incomplete = text == "True",
                "trust_units" => table.trust_units = text == "True",
                "start_year" if is_table => table.start_year = Some(parsed(name, &text, "a year such as 2027")?),
                "region_need" => table.region_need = Some(parsed(name, &text, "a whole number of sites")?),
                "region_cap" => table.region_cap = Some(parsed(name, &text, "a whole number of sites")?),
                "multiple" => table.multiple = Some(parsed(name, &text, "the price over the gain, such as 6.5")?),
                "region_bonus" => table.region_bonus = Some(read_share(&text).map_err(|why| refusal(name, &why))?),
                "decimal" => table.decimal = Some(if text == "comma" { Decimal::Comma } else { Decimal::Point }),
                _ => set.push(setting(name, &text)?),
            }
            return Ok(());
        }
    };
    *place = Some(text);
    Ok(())
}

/// The what-if that a keyword stands for. It is tried here, so that an error names the keyword.
fn setting(name: &str, value: &str) -> Result<String> {
    let path = match name.split_once('_') {
        Some((firm @ ("us" | "rival"), key)) => format!("{firm}.{key}"),
        _ if ["cash", "funding", "max_deals", "leverage", "reinvest"].contains(&name) => format!("us.{name}"),
        _ => name.into(),
    };
    let text = format!("{path}={value}");
    let tried = Setting::read(&text).and_then(|setting| apply_settings(&mut Scenario::default(), &[setting]));
    tried.map(|_| text).map_err(|why| refusal(name, &why))
}

fn parsed<T: FromStr>(name: &str, text: &str, wanted: &str) -> Result<T> {
    text.parse()
        .map_err(|_| Failure::new(ErrorKind::Usage, name, format!("it cannot be {text}"), format!("give {wanted}")))
}

fn refusal(name: &str, why: &ReadError) -> Failure {
    Failure::new(ErrorKind::Usage, name, why.cause(), why.help().unwrap_or("leave it out"))
}
