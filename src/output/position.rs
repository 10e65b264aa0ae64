//! A scenario and a position in words.

use landgrab_game::{Bonus, Firm, Game, Goal, Position, Scenario, Site, SiteSet};

use super::line;
use super::table::{Align, table};
use super::text;

/// The scenario's name, size and conditions, on one line.
pub fn heading(game: &Game) -> String {
    let scenario: &Scenario = game.scenario();
    let goal: &str = if scenario.goal == Goal::Race { "a race to" } else { "we must reach" };
    let parts: [Option<String>; 5] = [
        Some(text::count(scenario.sites.len() as u64, "site")),
        (!scenario.bonuses.is_empty()).then(|| text::count(scenario.bonuses.len() as u64, "bonus")),
        Some(format!("{goal} a gain of {}", text::money(game, scenario.target))),
        scenario.horizon.map(|turns| format!("a horizon of {}", text::count(turns, "turn"))),
        scenario.max_passes.map(|most| format!("at most {} in a row", text::count(most, "pass"))),
    ];
    let name: String = scenario.name.as_ref().map_or(String::new(), |name| format!("{}: ", text::safe(name)));
    format!("{name}{}.\n", parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// The firms, the free sites, the bonuses, and whose turn it is or who has won.
pub fn describe(game: &Game, position: &Position) -> String {
    let state: String = match line::ending(game, position, position) {
        Some(ending) => ending,
        None => {
            let mover: Firm = position.mover();
            format!("To move: {}, on turn {}.", text::firm(game, mover), position.turns(mover) + 1)
        }
    };
    let parts = [Some(firms(game, position)), free_sites(game, position), bonuses(game, position), Some(state + "\n")];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn firms(game: &Game, position: &Position) -> String {
    let rows = Firm::BOTH.map(|firm| {
        let owned: &SiteSet = position.owned(firm);
        vec![
            text::firm(game, firm),
            text::digits(game.amount(position.cash(firm))),
            text::digits(game.amount(position.gain(firm))),
            text::digits(game.amount(game.funding(firm))),
            position.passes(firm).to_string(),
            if owned.is_empty() { "none".into() } else { text::bundle(game, owned) },
        ]
    });
    let [cash, gain, funding, passes] = ["Cash", "Gain", "Funding", "Passes"].map(|name| (name, Align::Right));
    table(&[("Firm", Align::Left), cash, gain, funding, passes, ("Sites", Align::Left)], &rows)
}

fn free_sites(game: &Game, position: &Position) -> Option<String> {
    let row = |site: &Site| -> Vec<String> {
        vec![site.id.clone(), text::digits(site.cost), text::digits(site.gain), site.region.clone().unwrap_or_default()]
    };
    let rows: Vec<Vec<String>> = position.free().iter().map(|site| row(&game.scenario().sites[site])).collect();
    let region: &str = if rows.iter().any(|row| !row[3].is_empty()) { "Region" } else { "" };
    let columns = [("Free site", Align::Left), ("Cost", Align::Right), ("Gain", Align::Right), (region, Align::Left)];
    (!rows.is_empty()).then(|| table(&columns, &rows))
}

fn bonuses(game: &Game, position: &Position) -> Option<String> {
    let row = |(index, bonus): (usize, &Bonus)| -> Vec<String> {
        let sites: SiteSet = bonus.sites.iter().copied().collect();
        let held = Firm::BOTH.map(|firm| sites.iter().filter(|&site| position.owned(firm).contains(site)).count());
        let state: &str = match held {
            [0, 0] => "open",
            [ours, 0] if ours == sites.len() => "ours",
            [0, theirs] if theirs == sites.len() => "the rival's",
            [_, 0] => "open to us",
            [0, _] => "open to the rival",
            _ => "blocked",
        };
        let name: String = bonus.name.clone().unwrap_or_else(|| (index + 1).to_string());
        vec![name, text::digits(bonus.gain), state.into(), text::bundle(game, &sites)]
    };
    let rows: Vec<Vec<String>> = game.scenario().bonuses.iter().enumerate().map(row).collect();
    let columns = [("Bonus", Align::Left), ("Gain", Align::Right), ("State", Align::Left), ("Sites", Align::Left)];
    (!rows.is_empty()).then(|| table(&columns, &rows))
}

/// What the scenario says of its own figures.
pub fn notes(game: &Game) -> Option<String> {
    let notes: String = game.scenario().notes.iter().map(|note| format!("- {}\n", text::safe(note))).collect();
    (!notes.is_empty()).then(|| format!("Notes on the figures:\n{notes}"))
}
