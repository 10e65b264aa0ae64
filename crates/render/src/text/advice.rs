//! The one recommendation, and the reasons for it.

use landgrab_api::{Advised, Amount, Firm, Offer};

use crate::naming::{self, by_the_end, in_unit, named};
use crate::options::TextOptions;
use crate::table::Align::{Left, Right};
use crate::table::{filled_table, table};
use crate::text::line;
use crate::wording::{Round, figure};
use crate::words::{action, bundle, cost, count, digits, money, multiple, with_unit};

/// What to buy now and what we expect of it, and any verdict, with no final line end.
pub fn recommendation(found: &Advised) -> String {
    let about = &found.heading;
    let what = match &found.buy {
        Some(sites) => format!("Our advice: {}.", action(about, sites, found.price, found.paid)),
        None => lead(found),
    };
    let gain = with_unit(about, &figure(found.expected, Round::Nearest), " ");
    let basis = if found.exact { "This is proved." } else { "This is an estimate." };
    let outlook = format!("{} {gain} {}. {basis}", named(about, "We expect a gain of"), by_the_end(about));
    format!("{what}\n{outlook}\n{}", verdict(found).filter(|_| found.line.turns > 0).unwrap_or_default())
        .trim_end()
        .into()
}

pub fn describe(found: &Advised, options: &TextOptions) -> String {
    let (about, width) = (&found.heading, options.width);
    if found.line.turns == 0 {
        return lead(found) + "\n";
    }
    let game = format!("The game that we expect:\n{}", line::line(about, &found.line, options));
    let parts = [
        Some(format!("{}\n{}", lead(found), deals(found, width))),
        Some(outlook(found, width) + &verdict(found).unwrap_or_default()),
        playbook(found, width),
        Some(game + &level(found).unwrap_or_default()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn lead(found: &Advised) -> String {
    let (about, start) = (&found.heading, &found.line.start);
    let now = naming::year(about, start.turns[0].saturating_add(1)).map_or("now".into(), |year| format!("in {year}"));
    match &found.buy {
        None if found.line.turns == 0 => {
            found.outcome.map_or("No turn is left.".into(), |end| line::over(about, end, start))
        }
        None => named(about, "The rival moves first, so what we buy depends on what it does."),
        Some(sites) if sites.is_empty() => format!("Buy nothing {now}, and keep our {}.", money(about, start.cash[0])),
        Some(sites) => {
            format!("Buy {} {now}, for {}:", count(sites.len() as u64, "site"), cost(about, found.price, found.paid))
        }
    }
}

fn deals(found: &Advised, width: usize) -> String {
    if found.deals.is_empty() {
        return String::new();
    }
    let about = &found.heading;
    let row = |site: &Offer| {
        let paid = if about.terms.has_debt() { digits(site.outlay[0]) } else { String::new() };
        let region = site.region.clone().unwrap_or_default();
        vec![site.id.clone(), region, digits(site.cost), paid, digits(site.gain), multiple(site)]
    };
    let gain = named(about, "Gain");
    let columns =
        [("Site", Left), ("Region", Left), ("Price", Right), ("In cash", Right), (&gain, Right), ("Multiple", Right)];
    let bonuses = Some(found.added_bonuses()).filter(|&bonuses| bonuses > Amount::ZERO);
    let bonuses = bonuses.map_or(String::new(), |bonuses| format!(", with {} of bonuses", money(about, bonuses)));
    let adds = named(about, &format!("That adds a gain of {}{bonuses}.\n", money(about, found.added_gain)));
    filled_table(&columns, &found.deals.iter().map(row).collect::<Vec<_>>(), width) + &adds
}

fn outlook(found: &Advised, width: usize) -> String {
    let about = &found.heading;
    let row = |what: &str, amount, round, basis: &str| vec![named(about, what), figure(amount, round), basis.into()];
    let mut rows = match found.exact {
        true => vec![row("With best play on both sides", found.expected, Round::Nearest, "proved")],
        false => vec![
            row("Expected, with good play on both sides", found.expected, Round::Nearest, "estimate"),
            row("Floor: at least, whatever the rival does", found.floor, Round::Down, "proved"),
            row("Ceiling: at most, if the rival plays its best", found.ceiling, Round::Up, "proved"),
        ],
    };
    rows.extend([
        row("If we simply buy the best multiples", found.naive, Round::Nearest, "estimate"),
        row("If the rival simply buys the best multiples", found.against_naive, Round::Nearest, "estimate"),
    ]);
    let title = format!("{} {}{}", named(about, "Our gain"), by_the_end(about), in_unit(about));
    table(&[(&title, Left), ("", Right), ("Basis", Left)], &rows, width)
}

/// Who wins after the advice, if there is a target.
fn verdict(found: &Advised) -> Option<String> {
    let (about, winner) = (&found.heading, found.winner?);
    if let Some(outcome) = found.outcome {
        return Some(format!("The race is already decided. {}\n", line::result(about, outcome, &found.line.start)));
    }
    let result = match (winner, found.proved) {
        (Firm::Us, true) => "we can win, whatever the rival does. This is proved",
        (Firm::Rival, true) => "the rival wins, if it plays well. This is proved",
        (Firm::Us, false) => "we are expected to win. This is an estimate, not a proof",
        (Firm::Rival, false) => "the rival is expected to win. This is an estimate, not a proof",
    };
    Some(named(about, &format!("With a target of {}, {result}.\n", money(about, about.target?))))
}

fn playbook(found: &Advised, width: usize) -> Option<String> {
    let about = &found.heading;
    let rows = found.playbook.iter().map(|reply| {
        let ours = reply.ours.as_ref().map_or("(the game is over)".into(), bundle);
        vec![bundle(&reply.rival), ours, figure(reply.expected, Round::Nearest)]
    });
    let [theirs, gain] = ["If the rival buys", "Expected gain"].map(|title| named(about, title));
    let table = table(&[(&theirs, Left), ("We then buy", Left), (&gain, Right)], &rows.collect::<Vec<_>>(), width);
    (!found.playbook.is_empty()).then(|| format!("The playbook, by estimate:\n{table}"))
}

fn level(found: &Advised) -> Option<String> {
    let (about, (turns, gains)) = (&found.heading, found.line.after_equal_turns()?);
    let [ours, theirs] = gains.map(|gain| with_unit(about, &figure(gain, Round::Nearest), " "));
    let when =
        naming::year(about, turns).map_or(format!("After {} each", count(turns, "turn")), |year| format!("In {year}"));
    Some(named(about, &format!("{when}, our gain is {ours} and the rival's is {theirs}.\n")))
}
