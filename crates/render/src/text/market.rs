//! The free sites, the bonuses and the caps, as tables. A column for a deal term is there only if it is used.

use landgrab_api::{Amount, BonusRow, BonusState, CapRow, Firm, Heading, Offer, Shown};

use crate::naming::{name, named, turn};
use crate::table::Align::{Left, Right};
use crate::table::filled_table;
use crate::words::{bundle, digits};

pub fn free_sites(shown: &Shown, width: usize) -> Option<String> {
    let (about, mover, has_debt) = (&shown.heading, shown.standing.mover, shown.heading.terms.has_debt());
    let row = |site: &Offer| {
        let unless = |same: Amount, amount: Amount| if amount == same { String::new() } else { digits(amount) };
        let is_capped = !site.on_sale && site.from_turn.is_none() && site.only != Some(mover.other());
        let terms = [
            site.only.map(|firm| format!("{} only", name(about, firm))),
            site.from_turn.map(|first| format!("from {}", turn(about, first))),
            is_capped.then(|| format!("capped for {}", name(about, mover))),
        ];
        vec![
            site.id.clone(),
            digits(site.cost),
            digits(site.gain),
            unless(site.cost, site.rival_cost),
            unless(site.gain, site.rival_gain),
            if has_debt { digits(site.outlay[mover.index()]) } else { String::new() },
            site.region.clone().unwrap_or_default(),
            terms.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]
    };
    let rows: Vec<_> = shown.free.iter().map(row).collect();
    let [gain, rival_gain] = ["Gain", "Rival gain"].map(|title| named(about, title));
    let columns = [
        ("Free site", Left),
        ("Cost", Right),
        (gain.as_str(), Right),
        ("Rival cost", Right),
        (rival_gain.as_str(), Right),
        (["We pay", "Rival pays"][mover.index()], Right),
        ("Region", Left),
        ("Terms", Left),
    ];
    (!rows.is_empty()).then(|| filled_table(&columns, &rows, width))
}

pub fn bonuses(about: &Heading, bonuses: &[BonusRow], width: usize) -> Option<String> {
    let row = |(index, bonus): (usize, &BonusRow)| {
        let state = match bonus.state {
            BonusState::EarnedBy(firm) => ["ours", "the rival's"][firm.index()],
            BonusState::EarnedAndOpen(firm) => ["ours, open to the rival", "the rival's, open to us"][firm.index()],
            BonusState::EarnedByBoth => "earned by both",
            BonusState::OpenTo(firm) => ["open to us", "open to the rival"][firm.index()],
            BonusState::Blocked => "blocked",
            _ => "open",
        };
        let [need, ours, theirs] = [bonus.need, bonus.held[0], bonus.held[1]]
            .map(|count| if bonus.need < bonus.sites.len() { count.to_string() } else { String::new() });
        let (title, firm) = (label(&bonus.name, index), only(about, bonus.firm));
        vec![title, digits(bonus.gain), need, ours, theirs, firm, named(about, state), bundle(&bonus.sites)]
    };
    let rows: Vec<_> = bonuses.iter().enumerate().map(row).collect();
    let gain = named(about, "Gain");
    let [gain, need, ours, theirs] = [&gain, "Need", "Us", "Rival"].map(|name| (name, Right));
    let columns = [("Bonus", Left), gain, need, ours, theirs, ("For", Left), ("State", Left), ("Sites", Left)];
    (!rows.is_empty()).then(|| filled_table(&columns, &rows, width))
}

pub fn caps(about: &Heading, caps: &[CapRow], width: usize) -> Option<String> {
    let row = |(index, cap): (usize, &CapRow)| {
        let [most, ours, theirs] = [cap.most, cap.held[0], cap.held[1]].map(|count| count.to_string());
        vec![label(&cap.name, index), most, ours, theirs, only(about, cap.firm), bundle(&cap.sites)]
    };
    let rows: Vec<_> = caps.iter().enumerate().map(row).collect();
    let columns = [("Cap", Left), ("Most", Right), ("Us", Right), ("Rival", Right), ("For", Left), ("Sites", Left)];
    (!rows.is_empty()).then(|| filled_table(&columns, &rows, width))
}

fn label(name: &Option<String>, index: usize) -> String {
    name.clone().unwrap_or_else(|| (index + 1).to_string())
}

fn only(about: &Heading, firm: Option<Firm>) -> String {
    firm.map_or(String::new(), |firm| name(about, firm))
}
