//! Who wins, what to buy now, and a whole game.

use std::time::Duration;

use landgrab_formats::as_text;
use landgrab_game::{Amount, Ending, Firm, Game, Position, SiteSet};
use landgrab_solver::Solution;
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::heading::Heading;
use crate::answers::price::price_and_paid;
use crate::answers::transcript::Transcript;

/// Who wins, what to buy now, and a whole game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solved {
    /// The scenario.
    pub heading: Heading,
    /// The firm that wins, or that is expected to.
    pub winner: Firm,
    /// Whether `winner` is proved to win against every strategy.
    pub proved: bool,
    /// What the mover should do now, unless the game is over.
    pub r#move: Option<Move>,
    /// One game to its end, which begins with that move.
    pub line: Transcript,
    /// Why that game ends.
    #[serde(with = "as_text")]
    pub ending: Ending,
    /// How much of it is proved.
    pub basis: LineBasis,
    /// After each of this many turns, `winner` is proved to be still winning.
    pub proved_turns: u64,
    /// Our gain with every free site, if even that is short of the target. Such a target is more often a slip of
    /// units than a finding about the rival.
    #[serde(with = "as_text")]
    pub out_of_reach: Option<Amount>,
    /// The certificate, if one was asked for and there is a proof.
    pub certificate: Option<Vec<u8>>,
    /// Positions looked at.
    pub nodes: u64,
    /// How long that took.
    pub seconds: f64,
}

/// What the mover should do now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// Empty for a pass.
    pub buy: Bundle,
    /// What that costs.
    #[serde(with = "as_text")]
    pub price: Amount,
    /// The part of the price that is paid from cash, and not borrowed.
    #[serde(with = "as_text")]
    pub paid: Amount,
    /// What it adds to the mover's gain.
    #[serde(with = "as_text")]
    pub added_gain: Amount,
    /// What it is worth.
    pub kind: MoveKind,
}

/// What a move is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveKind {
    /// It is proved to keep the mover's win.
    Winning,
    /// The mover wins or is expected to, but this move is not proved.
    Estimated,
    /// The mover loses, or is expected to.
    BestTry,
}

/// How much of a game is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineBasis {
    /// Each of the winner's turns keeps the win.
    Proved,
    /// The winner is proved, but the search stopped after `proved_turns`.
    PartlyProved,
    /// Not even the winner is proved.
    Estimated,
}

impl LineBasis {
    pub(crate) fn of(solution: &Solution) -> LineBasis {
        match solution.proved {
            true if solution.proved_turns >= solution.line.turns() => LineBasis::Proved,
            true => LineBasis::PartlyProved,
            false => LineBasis::Estimated,
        }
    }
}

impl Solved {
    pub(crate) fn new(game: &Game, start: &Position, found: &Solution, time: Duration) -> Solved {
        let mover = start.mover();
        let kind = if mover != found.winner {
            MoveKind::BestTry
        } else if found.proved && found.proved_turns > 0 {
            MoveKind::Winning
        } else {
            MoveKind::Estimated
        };
        let advice = |sites: SiteSet| {
            let (price, paid) = price_and_paid(game, mover, &sites);
            Move {
                buy: Bundle::new(game, &sites),
                price,
                paid,
                added_gain: game.amount(game.after(start, &sites).gain(mover) - start.gain(mover)),
                kind,
            }
        };
        let most = game.model().gain_of(Firm::Us, &start.owned(Firm::Us).iter().chain(start.free().iter()).collect());
        Solved {
            heading: Heading::new(game),
            winner: found.winner,
            proved: found.proved,
            r#move: found.line.first().map(advice),
            line: Transcript::new(game, start, &found.line),
            ending: found.ending,
            basis: LineBasis::of(found),
            proved_turns: found.proved_turns,
            out_of_reach: (most < game.target() && game.outcome(start).is_none()).then(|| game.amount(most)),
            certificate: None,
            nodes: found.nodes,
            seconds: time.as_secs_f64(),
        }
    }
}
