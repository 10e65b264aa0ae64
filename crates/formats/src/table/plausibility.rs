//! Prices and gains that do not fit each other: the net under every misreading that has no rule of its own.

use std::ops::RangeInclusive;

use landgrab_game::{Amount, Site};

use super::columns::{Column, Columns};
use super::errors::{Result, row_error};
use super::grid::Row;
use super::notes::Notes;
use super::options::TableOptions;
use super::words::{listed, quoted};

/// The years of gain that a price may come to. Real ones lie between 1 and 100, and any of those falls
/// outside this when one column is in thousands.
const PLAUSIBLE: RangeInclusive<f64> = 0.2..=250.0;

/// Refuses a table whose typical price is an absurd multiple of the gain, and notes the single sites that are
/// odd. `periods` of the gains make a year.
pub(super) fn check(
    sites: &[(&Row, Site)],
    columns: &Columns,
    periods: u32,
    options: &TableOptions,
    notes: &mut Notes,
) -> Result<()> {
    let Some(gain) = &columns.gain else { return Ok(()) };
    let years = |site: &Site| site.cost.to_f64() / site.gain.to_f64() / f64::from(periods);
    let mut priced =
        sites.iter().filter(|(_, site)| site.cost != Amount::ZERO && site.gain != Amount::ZERO).collect::<Vec<_>>();
    priced.sort_by(|(_, one), (_, other)| years(one).total_cmp(&years(other)));
    // Of two middle rows, both must be absurd: one slip in a short table says nothing of the columns.
    let middle = priced.get(priced.len().saturating_sub(1) / 2..=priced.len() / 2).unwrap_or_default();
    if let Some((row, site)) =
        middle.first().filter(|_| middle.iter().all(|(_, site)| !PLAUSIBLE.contains(&years(site))))
    {
        let ratio = ratio(site);
        if options.trust_units {
            notes
                .doubt(format!(
                    "a typical price is {ratio}, as for {}; the units were confirmed on import",
                    columns.site(row)
                ))
                .at([*row]);
            return Ok(());
        }
        let cell = |column: &Column| format!("{} is {}", quoted(&column.title), quoted(row.text(column.index)));
        let problem = format!(
            "{} and {}. A typical price is {ratio}, so the two columns are probably in different units",
            cell(&columns.cost),
            cell(gain)
        );
        let help = "write each column's unit in its header, as in \"Price (€)\" and \"EBITDA (k€)\", or choose other \
                    columns with `cost_column` and `gain_column`. If the figures are right, confirm them with \
                    `trust_units`";
        return Err(row_error(row.number, problem, help));
    }
    let mut doubt = |what: &str, test: &dyn Fn(&Site) -> bool| {
        let odd = sites.iter().filter(|(_, site)| site.owner.is_none() && test(site));
        let told = listed(
            odd.clone().map(|(row, site)| format!("{} costs {} and gains {}", columns.site(row), site.cost, site.gain)),
        );
        if !told.is_empty() {
            notes.doubt(format!("{what}: {told}")).at(odd.map(|(row, _)| *row)).under(&columns.cost);
        }
    };
    let outearns = |site: &Site| site.gain > site.cost || years(site) < 1.0;
    doubt("a listing that earns more in a year than it costs may be a slip, and can decide the game", &outearns);
    doubt("a price that is out of all proportion to the gain may be a slip", &|site| {
        site.gain != Amount::ZERO && years(site) > *PLAUSIBLE.end()
    });
    Ok(())
}

/// `7000 times the gain`, or `1/150 of the gain`.
fn ratio(site: &Site) -> String {
    let multiple = site.cost.to_f64() / site.gain.to_f64();
    if multiple > 0.5 {
        format!("{multiple:.0} times the gain")
    } else {
        format!("1/{:.0} of the gain", multiple.recip())
    }
}
