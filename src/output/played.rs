//! A game that was played rather than proved, in words and as JSON.

use landgrab_game::{Ending, Firm, Game, Line, Outcome, Position};
use serde::Serialize;

use super::json::{self, Word};
use super::{line, position, text};
use crate::args::{Contestant, Sides};
use crate::failure::Result;

pub struct Played<'a> {
    pub game: &'a Game,
    pub sides: Sides,
    pub start: Position,
    /// It stops short of the end if a person left the game.
    pub line: Line,
    /// After how many turns the limits stopped the players, and greedy play took over.
    pub hurried_after: Option<u64>,
    pub seconds: f64,
}

#[derive(Serialize)]
struct Answer<'a> {
    winner: Option<Word<Firm>>,
    ending: Option<Word<Ending>>,
    us: Word<Contestant>,
    rival: Word<Contestant>,
    hurried_after: Option<u64>,
    seconds: f64,
    line: Vec<json::Turn<'a>>,
}

impl Played<'_> {
    pub fn end(&self) -> Position {
        self.game.after_line(&self.start, &self.line)
    }

    /// A warning that the game is not the one that its players would have played.
    pub fn caveat(&self) -> Option<String> {
        let turns: String = text::count(self.hurried_after?, "turn");
        Some(format!("The players were stopped after {turns}, and the rest is greedy play."))
    }

    pub fn print(&self, as_json: bool) -> Result<()> {
        let [us, rival] = self.sides.contestants;
        if as_json {
            let outcome: Option<Outcome> = self.game.outcome_since(&self.start, &self.end());
            return json::print(&Answer {
                winner: outcome.map(|outcome| Word(outcome.winner)),
                ending: outcome.map(|outcome| Word(outcome.ending)),
                us: Word(us),
                rival: Word(rival),
                hurried_after: self.hurried_after,
                seconds: self.seconds,
                line: json::line(self.game, &self.start, &self.line),
            });
        }
        let (heading, table) = (position::heading(self.game), line::table(self.game, &self.start, &self.line));
        let ending: String = line::ending(self.game, &self.start, &self.end()).unwrap_or_default();
        let caveat: String =
            self.caveat().map_or(String::new(), |text| text + " `--time-limit none` lets them finish.\n");
        super::print(format!(
            "{heading}{us} plays us, and {rival} plays the rival.\n\n{table}\n{ending}\n{caveat}\
             Played in {:.3} s. One game is no proof: `landgrab solve` says who wins with best play.\n",
            self.seconds
        ))
    }
}
