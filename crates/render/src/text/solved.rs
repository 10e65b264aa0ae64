//! Who wins, the move, and a whole game.

use landgrab_api::{Firm, LineBasis, Move, MoveKind, Solved};

use crate::naming::named;
use crate::options::TextOptions;
use crate::text::line;
use crate::words::{action, count, money};

/// Who wins, and whether that is proved.
pub fn verdict(found: &Solved) -> &'static str {
    match (found.winner, found.proved) {
        (Firm::Us, true) => "We win, whatever the rival does. This is proved.",
        (Firm::Rival, true) => "The rival wins, whatever we do. This is proved.",
        (Firm::Us, false) => "We are expected to win. This is an estimate, not a proof.",
        (Firm::Rival, false) => "The rival is expected to win. This is an estimate, not a proof.",
    }
}

/// A warning, if the target is beyond the whole market.
pub fn out_of_reach(found: &Solved) -> Option<String> {
    let most = money(&found.heading, found.out_of_reach?);
    Some(named(
        &found.heading,
        &format!("Even with every free site our gain would be {most}. Check the target and its unit."),
    ))
}

/// The verdict, the move, the game and its ending.
pub fn describe(found: &Solved, options: &TextOptions) -> String {
    let ending = line::ending(&found.heading, &found.line).unwrap_or_default();
    let Some(first) = &found.r#move else {
        return format!("The game is already over. {ending}\n");
    };
    let introduction = match (found.basis, found.proved_turns) {
        (LineBasis::Estimated, _) => "A plausible game:".into(),
        (LineBasis::Proved, _) => "One way that the game goes:".into(),
        (_, 0) => "A plausible game (the search stopped before it had proved these turns):".into(),
        (_, turns) => format!("One way that the game goes (proved for {}, then estimated):", count(turns, "turn")),
    };
    let advice = best_move(found, first);
    let work = match (found.nodes, found.seconds) {
        (0, seconds) => format!("Answered in {seconds:.3} s."),
        (nodes, seconds) => format!("Searched {} in {seconds:.3} s.", count(nodes, "position")),
    };
    let table = line::line(&found.heading, &found.line, options);
    format!("{}\n{advice}\n\n{introduction}\n{table}\n{ending}\n{work}\n", named(&found.heading, verdict(found)))
}

/// The move, and how sure it is.
pub fn best_move(found: &Solved, first: &Move) -> String {
    let kind = match first.kind {
        MoveKind::Winning => "winning move",
        MoveKind::Estimated => "estimated best move",
        MoveKind::BestTry => "best try",
    };
    let whose = named(&found.heading, ["Our", "The rival's"][found.line.start.mover.index()]);
    format!("{whose} {kind}: {}.", action(&found.heading, &first.buy, first.price, first.paid))
}
