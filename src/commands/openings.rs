//! `landgrab openings`: the mover's bundles, best first.

use std::num::NonZeroUsize;

use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_solver::{Opening, Openings, openings};
use serde::Serialize;

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::Result;
use crate::output::json::{self, Exact, Word};
use crate::output::table::{Align, table};
use crate::output::text;
use crate::output::{self, csv, line, position};

#[derive(clap::Args)]
pub struct Args {
    /// How many bundles to list
    #[arg(long, value_name = "N", default_value = "10", allow_negative_numbers = true, value_parser = top)]
    top: NonZeroUsize,
    /// List every legal bundle, or the most promising if there are over 100,000
    #[arg(long, conflicts_with = "top")]
    all: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the list as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn top(text: &str) -> std::result::Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number from 1 up, or use --all")
}

pub fn run(args: &Args) -> Result<()> {
    let (game, position) = args.scenario.load()?;
    let top: Option<usize> = (!args.all).then_some(args.top.get());
    let found: Openings = args.limits.run(|options| openings(&game, &position, top, options));
    if args.json {
        print_json(&game, &position, &found)
    } else if args.csv {
        output::note(coverage(&found));
        print_csv(&game, &found)
    } else {
        output::print(position::heading(&game) + "\n" + &describe(&game, &position, &found))
    }
}

fn describe(game: &Game, start: &Position, found: &Openings) -> String {
    if found.openings.is_empty() {
        return format!("The game is already over. {}\n", line::ending(game, start, start).unwrap_or_default());
    }
    let cells = |(index, opening): (usize, &Opening)| {
        let result: String = match (opening.winner, opening.within) {
            (Firm::Us, Some(turns)) => format!("we win within {}", text::count(turns, "turn")),
            (Firm::Us, None) => "we win".into(),
            (Firm::Rival, _) => "the rival wins".into(),
        };
        vec![
            (index + 1).to_string(),
            result,
            if opening.proved { "proved" } else { "estimate" }.into(),
            text::digits(game.amount(game.price(&opening.buy))),
            text::bundle(game, &opening.buy),
            opening.reply.as_ref().map_or("(the game is over)".into(), |reply| text::bundle(game, reply)),
        ]
    };
    let (left, right) = (Align::Left, Align::Right);
    let columns =
        [("#", right), ("Result", left), ("Basis", left), ("Pays", right), ("Buys", left), ("Best reply", left)];
    let rows: Vec<Vec<String>> = found.openings.iter().enumerate().map(cells).collect();
    let whose: &str = if start.mover() == Firm::Us { "Our" } else { "The rival's" };
    format!("{whose} openings, best first:\n{}\n{}\n", table(&columns, &rows), coverage(found))
}

/// How much of the choice the list shows.
fn coverage(found: &Openings) -> String {
    let (listed, ranked) = (found.openings.len(), text::count(found.considered as u64, "bundle"));
    match (found.complete, found.considered_all) {
        (true, _) => "Every legal bundle is listed.".into(),
        (false, true) => format!("These are the best {listed} of all {ranked}; `--all` lists every one."),
        (false, false) => format!(
            "There are too many bundles to rank them all: these are the best {listed} of {ranked} that looked promising."
        ),
    }
}

fn print_csv(game: &Game, found: &Openings) -> Result<()> {
    let bundle = |sites: &SiteSet| csv::text(&text::bundle(game, sites));
    let cells = |(index, opening): (usize, &Opening)| {
        vec![
            (index + 1).to_string(),
            bundle(&opening.buy),
            csv::amount(game.amount(game.price(&opening.buy))),
            opening.winner.to_string(),
            opening.proved.to_string(),
            opening.within.map_or(String::new(), |turns| turns.to_string()),
            opening.reply.as_ref().map_or(String::new(), bundle),
        ]
    };
    let headings: [&str; 7] = ["rank", "buy", "price", "winner", "proved", "within", "reply"];
    csv::print(&headings, found.openings.iter().enumerate().map(cells))
}

fn print_json(game: &Game, start: &Position, found: &Openings) -> Result<()> {
    #[derive(Serialize)]
    struct Entry<'a> {
        buy: Vec<&'a str>,
        price: Exact,
        winner: Word<Firm>,
        proved: bool,
        within: Option<u64>,
        reply: Option<Vec<&'a str>>,
    }
    #[derive(Serialize)]
    struct Answer<'a> {
        mover: Option<Word<Firm>>,
        complete: bool,
        considered: usize,
        considered_all: bool,
        nodes: u64,
        openings: Vec<Entry<'a>>,
    }
    let entries = found.openings.iter().map(|opening| Entry {
        buy: json::ids(game, &opening.buy),
        price: Exact(game.amount(game.price(&opening.buy))),
        winner: Word(opening.winner),
        proved: opening.proved,
        within: opening.within,
        reply: opening.reply.as_ref().map(|reply| json::ids(game, reply)),
    });
    json::print(&Answer {
        mover: game.outcome(start).is_none().then_some(Word(start.mover())),
        complete: found.complete,
        considered: found.considered,
        considered_all: found.considered_all,
        nodes: found.nodes,
        openings: entries.collect(),
    })
}
