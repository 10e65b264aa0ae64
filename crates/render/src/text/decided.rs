//! Whether a formula is true.

use landgrab_api::{Binding, Decided, QdimacsHeader};

use crate::text::line;
use crate::words::count;

pub fn describe(found: &Decided, width: usize) -> String {
    match found.qdimacs {
        Some(header) => qdimacs(found, header, width),
        None => verdict(found) + &values(found) + &method(found, width),
    }
}

fn verdict(found: &Decided) -> String {
    match found.truth.zip(found.winner) {
        Some((truth, winner)) => {
            format!("The formula is {truth}: {} its reduction.\n", ["we win", "the rival wins"][winner.index()])
        }
        None => "It is unknown whether the formula is true.\n".to_owned(),
    }
}

fn values(found: &Decided) -> String {
    let sign = |exists| if exists { "∃" } else { "∀" };
    let list = |bindings: &[Binding], signed: bool| {
        let item =
            |one: &Binding| format!("{}{} = {}", if signed { sign(one.exists) } else { "" }, one.variable, one.value);
        bindings.iter().map(item).collect::<Vec<_>>().join(", ")
    };
    let witness = found.witness.as_ref().map(|values| format!("Witness: {}\n", list(values, false)));
    let assignment = found.assignment.as_ref().filter(|values| !values.is_empty()).map(|values| {
        let winner = sign(found.truth == Some(true));
        format!("One game, with every choice of {winner} a winning one: {}\n", list(values, true))
    });
    witness.into_iter().chain(assignment).collect()
}

/// How the answer was found, after the game itself if that was asked for.
fn method(found: &Decided, width: usize) -> String {
    let game = match &found.line {
        Some(played) => format!("\n{}\n", line::table_of(None, &played.rows, width)),
        None if found.line_too_large => "The market is too large to show.\n".to_owned(),
        None => String::new(),
    };
    let moves = if found.every_move { "every legal move" } else { "the restricted strategy" };
    format!("{game}Searched {} with {moves} in {:.2} s.\n", count(found.nodes, "position"), found.seconds)
}

/// The output that QDIMACS defines, with all else as comments.
fn qdimacs(found: &Decided, header: QdimacsHeader, width: usize) -> String {
    let prose = verdict(found) + &method(found, width);
    let comments = prose.lines().filter(|line| !line.is_empty()).map(|line| format!("c {line}\n"));
    let solution = format!("s cnf {} {} {}\n", found.truth.map_or(-1, i8::from), header.variables, header.clauses);
    let witness = found.witness.iter().flatten();
    let values = witness.map(|one| format!("V {}{} 0\n", if one.value { "" } else { "-" }, one.variable));
    comments.chain([solution]).chain(values).collect()
}
