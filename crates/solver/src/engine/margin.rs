//! How clearly a finished game was won.

use landgrab_game::{Ending, Firm};

use super::board::Board;

/// Keeps every win apart from every loss.
const WIN: f32 = 1e-3;
/// The weight of the plain lead, which still has a slope where only one firm's gain decides the margin.
const LEAD: f32 = 0.16;
/// The weight of an early end: the winner hurries, and the loser holds out.
const HASTE: f32 = 0.1;

/// The score of a game that has just ended on `board`: above zero if we won, below if we lost.
///
/// Its size is roughly the share by which the target could move before the other firm won. That
/// changes smoothly with the play, and so gives the search a slope to climb where wins and losses
/// alone would give it none.
pub(super) fn score(board: &Board, (winner, ending): (Firm, Ending)) -> f32 {
    if !board.has_target() {
        return if winner == Firm::Us { 1.0 } else { shortfall(board) };
    }
    let loser = winner.other();
    let [won, won_next] = surplus(board, winner);
    let [lost, lost_next] = surplus(board, loser);
    let margin = match ending {
        Ending::Target => {
            // The winner could lose this turn's surplus, or wait a turn if the loser would not arrive first.
            let (short, short_next) = if board.endings().races(loser) { (-lost, -lost_next) } else { (1.0, 1.0) };
            let may_wait = winner == Firm::Rival || board.turns_left(Firm::Us) > 0;
            let later = if may_wait { won_next.min(short_next) } else { 0.0 };
            won.min(short).max(later) * (1.0 - LEAD) + LEAD * (won.min(0.3) + short)
        }
        Ending::Passes => 0.1 + 0.05 * (won - lost),
        _ => -lost,
    };
    let haste = HASTE / (10.0 + board.totals.turns as f32);
    let size = WIN + margin.clamp(0.0, 10.0) + haste;
    if winner == Firm::Us { size } else { -size }
}

/// A rough score for a game that there was no time to finish.
pub(super) fn lead(board: &Board) -> f32 {
    if !board.has_target() {
        return shortfall(board);
    }
    let [us, rival] = Firm::BOTH.map(|firm| surplus(board, firm)[1]);
    if board.is_hopeless() { -1.0 } else { us - rival }
}

/// The score with no target: the share of all the market's gain that we lack, below zero as for a loss.
fn shortfall(board: &Board) -> f32 {
    let all = board.market(Firm::Us).all_gain;
    -WIN - (all - board.totals.gain[0]) as f32 / all.max(1) as f32
}

/// The gain that a score stands for in a game with no target.
pub(super) fn gain_of(board: &Board, score: f32) -> f64 {
    board.market(Firm::Us).all_gain as f64 * (1.0 + f64::from(score) + f64::from(WIN))
}

/// By what share of its target `firm` would have passed it on its last turn, and would on its next,
/// if it could spend all its cash on fractions of sites. A rival with no target is measured by ours.
fn surplus(board: &Board, firm: Firm) -> [f32; 2] {
    let (me, market, totals) = (firm.index(), board.market(firm), &board.totals);
    let target = board.endings().target(if board.endings().races(firm) { firm } else { Firm::Us });
    let unused = market.max_deals - if totals.passes[me] == 0 { totals.deals[me] } else { 0 };
    [((totals.cash[me] - board.income(firm)).max(0), unused), (totals.cash[me], market.max_deals)].map(
        |(mut cash, deals)| {
            let mut gain = (totals.gain[me] - target) as f32;
            for &site in board.open_to(firm).iter().filter(|&&site| board.turns_to_listing(firm, site) == 0).take(deals)
            {
                if market.outlay(site) > cash {
                    gain += market.rate(site) * cash as f32;
                    break;
                }
                gain += market.gain(site) as f32;
                cash -= market.outlay(site);
            }
            gain / target.max(1) as f32
        },
    )
}
