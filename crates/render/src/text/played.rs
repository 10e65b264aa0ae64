//! A game that was played rather than proved.

use landgrab_api::{Bundle, Firm, Moved, Played, ThesisBasis, ThesisGame, ThesisState};

use crate::options::TextOptions;
use crate::text::line::{ending, line};
use crate::words::{bundle, cost, count, firm, safe};

pub fn describe(game: &Played, options: &TextOptions) -> String {
    let ([us, rival], hints) = (game.sides.contestants, &options.hints);
    let table = line(&game.heading, &game.line, options);
    let ending = ending(&game.heading, &game.line).unwrap_or_default();
    let more_time = hints.more_time.as_ref().map_or(String::new(), |hint| format!(" {hint}."));
    let caveat = game.hurried_after.map_or(String::new(), |turns| format!("{}{more_time}\n", caveat(turns)));
    let prove = hints.prove.as_ref().map_or(String::new(), |hint| format!(": {hint}"));
    format!(
        "{us} plays us, and {rival} plays the rival.\n\n{table}\n{ending}\n{caveat}\
         Played in {:.3} s. One game is no proof{prove}.\n",
        game.seconds
    )
}

/// A warning that the game is not the one that its players would have played.
pub fn caveat(hurried_after: u64) -> String {
    format!("The players were stopped after {}, and the rest is greedy play.", count(hurried_after, "turn"))
}

pub fn moved(turn: &Moved) -> String {
    let action = match turn.buy.is_empty() {
        true => "passes".into(),
        false => format!("buys {} for {}", bundle(&turn.buy), cost(&turn.heading, turn.price, turn.paid)),
    };
    let hurry = if turn.hurried { " It ran out of time, so that is only its best so far." } else { "" };
    format!("{} plays {} and {action}.{hurry}\n", turn.player, firm(&turn.heading, turn.firm))
}

pub fn thesis_game(game: &ThesisGame, options: &TextOptions) -> String {
    let [us, rival] = game.sides.contestants;
    let basis = match game.basis {
        ThesisBasis::Proved => "This is proved: the winner wins against every strategy.".into(),
        ThesisBasis::Played { hurried_after } => {
            let caveat = hurried_after.map_or(String::new(), |turns| format!(" {}", caveat(turns)));
            format!("This is one game of {us} against {rival}, not a proof.{caveat}")
        }
        _ => "This is an estimate, not a proof: the search was stopped.".into(),
    };
    let table = line(&game.heading, &game.line, options);
    let ending = ending(&game.heading, &game.line).unwrap_or_default();
    let (state, verdict) = (thesis_notation(game), thesis_verdict(&game.state));
    format!("J1 is us, and J2 the rival.\n\n{table}\n{state}\n{ending}\n{basis}\n{verdict}")
}

fn thesis_notation(game: &ThesisGame) -> String {
    let set = |sites: &Bundle| if sites.is_empty() { "{}".into() } else { format!("{{{}}}", bundle(sites)) };
    let (end, state) = (&game.line.end, &game.state);
    let ([d1, d2], [g1, g2]) = (end.cash, end.gain);
    let [free, e1, e2] = [&state.free, &state.owned[0], &state.owned[1]].map(set);
    let turn = 1 + u128::from(end.turns[0]) + u128::from(end.turns[1]);
    format!("t: {turn}\nd1: {d1}\nd2: {d2}\ng1: {g1}\ng2: {g2}\nT = {free}\nE1 = {e1}\nE2 = {e2}\n")
}

/// The winner in the words of the thesis's program, and the values with which J1 has made a formula true.
/// Empty while the game is open.
pub fn thesis_verdict(state: &ThesisState) -> String {
    match state.winner {
        Some(Firm::Us) if state.valuation.is_empty() => "Gana J1\n".into(),
        Some(Firm::Us) => format!("Gana J1\nValoración: {}\n", safe(&state.valuation.join(", "))),
        Some(Firm::Rival) => "Gana J2\n".into(),
        None => String::new(),
    }
}
