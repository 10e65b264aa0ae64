//! A scenario and a position in words.

use landgrab_api::{Firm, Goal, Heading, Shown};

use crate::naming::{named, year};
use crate::options::TextOptions;
use crate::table::{Align, table};
use crate::text::{line, market, terms};
use crate::words::{self, bundle, count, digits, money, safe};

/// The scenario's name, size and conditions on one line, then any deal terms and labels.
pub fn heading(about: &Heading) -> String {
    let goal = if about.goal == Goal::Race { "a race to" } else { "we must reach" };
    let parts = [
        Some(count(about.sites as u64, "site")),
        (about.bonuses > 0).then(|| count(about.bonuses as u64, "bonus")),
        about.target.map(|target| format!("{goal} {} of {}", named(about, "a gain"), money(about, target))),
        about.horizon.map(|turns| format!("a horizon of {}", count(turns, "turn"))),
        about.max_passes.map(|most| format!("at most {} in a row", count(most, "pass"))),
    ];
    let name = about.name.as_ref().map_or(String::new(), |name| format!("{}: ", safe(name)));
    format!("{name}{}.\n{}", parts.into_iter().flatten().collect::<Vec<_>>().join(", "), terms::lines(about))
}

/// [`position`] after what the scenario says of its own figures.
pub fn with_notes(shown: &Shown, options: &TextOptions) -> String {
    let item = textwrap::Options::new(options.width).initial_indent("- ").subsequent_indent("  ").break_words(false);
    let notes: String = shown.heading.notes.iter().map(|note| textwrap::fill(&safe(note), &item) + "\n").collect();
    let notes = if notes.is_empty() { notes } else { format!("Notes on the figures:\n{notes}\n") };
    notes + &position(shown, options)
}

/// The firms, the free sites, the bonuses, the caps, and whose turn it is or who has won.
pub fn position(shown: &Shown, options: &TextOptions) -> String {
    let (now, width) = (&shown.standing, options.width);
    let state = match shown.outcome {
        Some(outcome) => line::result(&shown.heading, outcome, now),
        None => {
            let turn = now.turns[now.mover.index()].saturating_add(1);
            let when = year(&shown.heading, turn).map_or(format!("on turn {turn}"), |year| format!("in {year}"));
            format!("To move: {}, {when}.", words::firm(&shown.heading, now.mover))
        }
    };
    let parts = [
        Some(firms(shown, width)),
        market::free_sites(shown, width),
        market::bonuses(&shown.heading, &shown.bonuses, width),
        market::caps(&shown.heading, &shown.caps, width),
        Some(state + "\n"),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn firms(shown: &Shown, width: usize) -> String {
    let rows = Firm::BOTH.map(|firm| {
        let (now, held) = (&shown.standing, &shown.holdings[firm.index()]);
        vec![
            words::firm(&shown.heading, firm),
            digits(now.cash[firm.index()]),
            digits(now.gain[firm.index()]),
            digits(held.funding),
            now.passes[firm.index()].to_string(),
            if held.sites.is_empty() { "none".into() } else { bundle(&held.sites) },
        ]
    });
    let mut rows = Vec::from(rows);
    if !shown.third_party.is_empty() {
        rows.push(["other", "", "", "", "", &bundle(&shown.third_party)].map(String::from).into());
    }
    let gain = named(&shown.heading, "Gain");
    let [cash, gain, funding, passes] = ["Cash", &gain, "Funding", "Passes"].map(|name| (name, Align::Right));
    table(&[("Firm", Align::Left), cash, gain, funding, passes, ("Sites", Align::Left)], &rows, width)
}
