//! What each free site is worth to us.

use landgrab_api::{Appraised, SiteWorth};

use crate::naming::{by_the_end, in_unit, named, turn};
use crate::table::Align::{Left, Right};
use crate::table::{filled_table, paragraph};
use crate::wording::{Round, figure};
use crate::words::{digits, multiple};

pub fn describe(found: &Appraised, width: usize) -> String {
    let about = &found.heading;
    if found.sites.is_empty() {
        return "No site is free.\n".into();
    }
    let cells = |row: &SiteWorth| {
        let worth = |amount, round| format!("{}{}", if row.exact { "" } else { "~" }, figure(amount, round));
        vec![
            row.site.id.clone(),
            digits(row.site.cost),
            digits(row.site.gain),
            multiple(&row.site),
            row.turn.map_or(String::new(), |round| turn(about, round)),
            worth(row.loss, Round::Nearest),
            row.walk_away.map_or(String::new(), |price| worth(price, Round::Down)),
            row.substitute.clone().unwrap_or_default(),
        ]
    };
    let gain = named(about, "Gain");
    let columns = [
        ("Site", Left),
        ("Price", Right),
        (&gain, Right),
        ("Multiple", Right),
        ("We buy", Left),
        ("Loss", Right),
        ("Walk away", Right),
        ("Likely substitute", Left),
    ];
    let table = filled_table(&columns, &found.sites.iter().map(cells).collect::<Vec<_>>(), width);
    let meaning = format!(
        "Loss is how much lower our gain is {} if we may never buy the site; we expect {}. Walk away is the most \
         that it is worth paying now, and is blank if no price is, or we may not buy the site now. {}",
        by_the_end(about),
        figure(found.expected, Round::Nearest),
        if found.exact { basis(found) } else { "A ~ marks an estimate." },
    );
    format!(
        "The sites that matter most come first{}:\n{table}\n{}",
        in_unit(about),
        paragraph(&named(about, &meaning), width)
    )
}

/// How sure the table is.
pub fn basis(found: &Appraised) -> &'static str {
    if found.exact { "Every loss and walk-away price is proved." } else { "A row that is not exact is an estimate." }
}
