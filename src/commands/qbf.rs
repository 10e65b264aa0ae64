//! `landgrab qbf`: whether a formula is true, by who wins its reduction.

use std::process::ExitCode;
use std::time::Instant;

use landgrab_formats::Qdimacs;
use landgrab_game::{Firm, Formula, Game, Line, Quantifier};
use landgrab_solver::qbf::{self, Decision, Moves};
use serde::{Serialize, Serializer};

use crate::args::{FormulaArgs, FormulaInput, LimitArgs};
use crate::failure::{Failure, Result};
use crate::output::json::{self, Word};
use crate::output::{self, line, text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    formula: FormulaArgs,
    /// Search every legal move, not only those of the thesis's restricted strategy. Only this
    /// search uses --threads and --memory
    #[arg(long)]
    every_move: bool,
    /// Also print the game in the market, turn by turn
    #[arg(long, conflicts_with = "json")]
    line: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let started: Instant = Instant::now();
    let input: FormulaInput = args.formula.load()?;
    let formula: &Formula = input.formula();
    let moves: Moves = if args.every_move { Moves::Every } else { Moves::Strategy };
    let decision: Decision = args.limits.run(|options| qbf::decide(formula, moves, options)).map_err(|error| {
        Failure::new(format!("{error}\nhelp: leave out --every-move; the restricted strategy has no such limit"))
    })?;
    let answer: Answer = Answer { formula, decision: &decision, moves, seconds: started.elapsed().as_secs_f64() };
    match &input {
        _ if args.json => answer.print_json()?,
        FormulaInput::Tqbf(_) => output::print(answer.verdict() + &answer.values() + &answer.method(args.line))?,
        FormulaInput::Qdimacs(file) => output::print(answer.qdimacs(file, args.line))?,
    }
    if decision.truth.is_none() {
        output::note("The search stopped first. `--time-limit none` lets it run on, but a QBF solver will be faster.");
    }
    Ok(match (input, decision.truth) {
        (FormulaInput::Qdimacs(_), Some(true)) => ExitCode::from(10),
        (FormulaInput::Qdimacs(_), Some(false)) => ExitCode::from(20),
        _ => ExitCode::SUCCESS,
    })
}

struct Answer<'a> {
    formula: &'a Formula,
    decision: &'a Decision,
    moves: Moves,
    seconds: f64,
}

impl Answer<'_> {
    fn winner(&self) -> Option<Firm> {
        let champion: Firm = qbf::champion(self.formula);
        self.decision.truth.map(|truth| if truth { champion } else { champion.other() })
    }

    /// The market and the game played in it, if there is one.
    fn played(&self) -> Option<(Game, &Line)> {
        let line: &Line = self.decision.line.as_ref()?;
        Some((Game::new(qbf::reduce(self.formula).ok()?).ok()?, line))
    }

    fn named<'a>(&'a self, values: &'a Option<Vec<bool>>) -> Option<Named<'a>> {
        values.as_deref().map(|values| Named { formula: self.formula, values })
    }

    fn verdict(&self) -> String {
        match self.decision.truth.zip(self.winner()) {
            Some((truth, winner)) => {
                format!("The formula is {truth}: {} its reduction.\n", ["we win", "the rival wins"][winner.index()])
            }
            None => "It is unknown whether the formula is true.\n".to_owned(),
        }
    }

    fn values(&self) -> String {
        let winner: &str = if self.decision.truth == Some(true) { "∃" } else { "∀" };
        let witness = self.named(&self.decision.witness).map(|values| format!("Witness: {}\n", values.list(|_| "")));
        let assignment = self.named(&self.decision.assignment).filter(|named| !named.values.is_empty()).map(|values| {
            let sign = |quantifier: Quantifier| if quantifier == Quantifier::Exists { "∃" } else { "∀" };
            format!("One game, with every choice of {winner} a winning one: {}\n", values.list(sign))
        });
        witness.into_iter().chain(assignment).collect()
    }

    /// How the answer was found, after the game itself if that is wanted.
    fn method(&self, with_line: bool) -> String {
        let game: String = match with_line.then(|| self.played()) {
            Some(Some((game, line))) => format!("\n{}\n", line::table(&game, &game.start(), line)),
            Some(None) if self.decision.assignment.is_some() => "The market is too large to show.\n".to_owned(),
            _ => String::new(),
        };
        let moves: &str = if self.moves == Moves::Every { "every legal move" } else { "the restricted strategy" };
        let positions: String = text::count(self.decision.nodes, "position");
        format!("{game}Searched {positions} with {moves} in {:.2} s.\n", self.seconds)
    }

    /// The output that QDIMACS defines, with all else as comments.
    fn qdimacs(&self, file: &Qdimacs, with_line: bool) -> String {
        let prose: String = self.verdict() + &self.method(with_line);
        let comments = prose.lines().filter(|line| !line.is_empty()).map(|line| format!("c {line}\n"));
        let result: i8 = self.decision.truth.map_or(-1, i8::from);
        let solution: String = format!("s cnf {result} {} {}\n", file.variables, self.formula.matrix().len());
        let witness = self.formula.prefix().iter().zip(self.decision.witness.iter().flatten());
        let values =
            witness.map(|(variable, &value)| format!("V {}{} 0\n", if value { "" } else { "-" }, variable.name));
        comments.chain([solution]).chain(values).collect()
    }

    fn print_json(&self) -> Result<()> {
        #[derive(Serialize)]
        struct Fields<'a> {
            truth: Option<bool>,
            proved: bool,
            winner: Option<Word<Firm>>,
            witness: Option<Named<'a>>,
            assignment: Option<Named<'a>>,
            line: Option<Vec<json::Turn<'a>>>,
            nodes: u64,
            seconds: f64,
        }
        let played: Option<(Game, &Line)> = self.played();
        json::print(&Fields {
            truth: self.decision.truth,
            proved: self.decision.truth.is_some(),
            winner: self.winner().map(Word),
            witness: self.named(&self.decision.witness),
            assignment: self.named(&self.decision.assignment),
            line: played.as_ref().map(|(game, line)| json::line(game, &game.start(), line)),
            nodes: self.decision.nodes,
            seconds: self.seconds,
        })
    }
}

/// Values for the first variables of a formula. In JSON, an object in the order of the prefix.
struct Named<'a> {
    formula: &'a Formula,
    values: &'a [bool],
}

impl Named<'_> {
    fn list(&self, sign: impl Fn(Quantifier) -> &'static str) -> String {
        let pairs = self.formula.prefix().iter().zip(self.values);
        let items = pairs.map(|(variable, value)| format!("{}{} = {value}", sign(variable.quantifier), variable.name));
        items.collect::<Vec<_>>().join(", ")
    }
}

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.formula.prefix().iter().map(|variable| &variable.name).zip(self.values))
    }
}
