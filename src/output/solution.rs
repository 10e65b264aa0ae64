//! The answer of `solve`, in words and as JSON.

use landgrab_game::{Ending, Firm, Game, Position, SiteSet};
use landgrab_solver::Solution;
use serde::Serialize;

use super::json::{self, Word};
use super::{line, position, text};
use crate::failure::Result;

/// Who wins, and whether that is proved.
pub fn verdict(solution: &Solution) -> &'static str {
    match (solution.winner, solution.proved) {
        (Firm::Us, true) => "We win, whatever the rival does. This is proved.",
        (Firm::Rival, true) => "The rival wins, whatever we do. This is proved.",
        (Firm::Us, false) => "We are expected to win. This is an estimate, not a proof.",
        (Firm::Rival, false) => "The rival is expected to win. This is an estimate, not a proof.",
    }
}

/// The verdict, the move, the game and its ending.
pub fn describe(game: &Game, start: &Position, solution: &Solution, seconds: f64) -> String {
    let heading: String = position::heading(game);
    let ending: String = line::ending(game, start, &game.after_line(start, &solution.line)).unwrap_or_default();
    let Some(first) = solution.line.first() else {
        return format!("{heading}\nThe game is already over. {ending}\n");
    };
    let introduction: String = match solution.proved_turns {
        _ if !solution.proved => "A plausible game:".into(),
        turns if turns >= solution.line.turns() => "One way that the game goes:".into(),
        0 => "A plausible game (the search stopped before it had proved these turns):".into(),
        turns => format!("One way that the game goes (proved for {}, then estimated):", text::count(turns, "turn")),
    };
    let table: String = line::table(game, start, &solution.line);
    let (verdict, advice) = (verdict(solution), advice(game, start, solution, &first));
    let work: String = match solution.nodes {
        0 => format!("Answered in {seconds:.3} s."),
        nodes => format!("Searched {} in {seconds:.3} s.", text::count(nodes, "position")),
    };
    format!("{heading}\n{verdict}\n{advice}\n\n{introduction}\n{table}\n{ending}\n{work}\n")
}

/// What the mover should do now.
fn advice(game: &Game, start: &Position, solution: &Solution, first: &SiteSet) -> String {
    let whose: &str = if start.mover() == Firm::Us { "Our" } else { "The rival's" };
    let kind: &str = if start.mover() != solution.winner {
        "best try"
    } else if solution.proved && solution.proved_turns > 0 {
        "winning move"
    } else {
        "estimated best move"
    };
    format!("{whose} {kind}: {}.", text::action(game, first))
}

pub fn print_json(game: &Game, start: &Position, solution: &Solution, seconds: f64) -> Result<()> {
    #[derive(Serialize)]
    struct Answer<'a> {
        winner: Word<Firm>,
        proved: bool,
        r#move: Option<Vec<&'a str>>,
        ending: Word<Ending>,
        nodes: u64,
        seconds: f64,
        proved_turns: u64,
        line: Vec<json::Turn<'a>>,
    }
    json::print(&Answer {
        winner: Word(solution.winner),
        proved: solution.proved,
        r#move: solution.line.first().map(|bundle| json::ids(game, &bundle)),
        ending: Word(solution.ending),
        nodes: solution.nodes,
        seconds,
        proved_turns: solution.proved_turns,
        line: json::line(game, start, &solution.line),
    })
}
