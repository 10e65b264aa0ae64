//! A game turn by turn, and how it ended.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Ending, Firm, Game, Line, Position, SiteSet, Step};
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::price::price_and_paid;

/// A line of up to this many turns is given turn by turn.
const MAX_UNFOLDED_TURNS: u64 = 100_000;

/// A turn, or one firm's passes in a run of rounds in which both firms pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// Which of the firm's own turns this is, counted from 1; the first, if it repeats.
    pub round: u64,
    /// Whose turn it is.
    pub firm: Firm,
    /// Empty for a pass.
    pub buy: Bundle,
    /// The price of `buy` to this firm.
    #[serde(with = "as_text")]
    pub price: Amount,
    /// The part of that which it pays from cash, and does not borrow.
    #[serde(with = "as_text")]
    pub paid: Amount,
    /// What the firm can spend on its next turn.
    #[serde(with = "as_text")]
    pub cash: Amount,
    /// The firm's gain afterwards.
    #[serde(with = "as_text")]
    pub gain: Amount,
    /// How many of the firm's turns this stands for.
    pub repeat: u64,
    /// If it repeats, what each of those passes adds to the firm's cash.
    #[serde(with = "as_text")]
    pub saved: Amount,
}

/// Both firms at one moment: ours first, then the rival's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// What each can spend on its next turn.
    #[serde(with = "as_text")]
    pub cash: [Amount; 2],
    /// The gain of each.
    #[serde(with = "as_text")]
    pub gain: [Amount; 2],
    /// How many turns each has taken.
    pub turns: [u64; 2],
    /// How many in a row each has just passed.
    pub passes: [u64; 2],
    /// Who moves next, if the game goes on.
    pub mover: Firm,
}

/// Who has won, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The firm that has won.
    pub winner: Firm,
    /// What ended the game.
    #[serde(with = "as_text")]
    pub ending: Ending,
    /// Whether it is a stalemate in which deal terms leave us no site that we may, and could ever afford to, buy.
    pub shut_out: bool,
}

/// A game turn by turn. A firm may save for billions of turns, so runs of passes are folded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transcript {
    /// The turns in order. A run of two rounds or more in which both firms pass is two rows.
    pub rows: Vec<Turn>,
    /// How many turns the rows stand for.
    pub turns: u64,
    /// Before the first of them.
    pub start: Standing,
    /// After the last.
    pub end: Standing,
    /// How the game has ended by then, if it has.
    pub outcome: Option<Outcome>,
}

impl Standing {
    pub(crate) fn new(game: &Game, position: &Position) -> Standing {
        Standing {
            cash: Firm::BOTH.map(|firm| game.amount(position.cash(firm))),
            gain: Firm::BOTH.map(|firm| game.amount(position.gain(firm))),
            turns: Firm::BOTH.map(|firm| position.turns(firm)),
            passes: Firm::BOTH.map(|firm| position.passes(firm)),
            mover: position.mover(),
        }
    }
}

impl Outcome {
    /// How a game that was played on from `start` has ended at `end`.
    pub(crate) fn since(game: &Game, start: &Position, end: &Position) -> Option<Outcome> {
        let landgrab_game::Outcome { winner, ending, .. } = game.outcome_since(start, end)?;
        let shut_out =
            ending == Ending::Stalemate && !game.model().is_plain() && game.passes_to_buy(end, Firm::Us).is_none();
        Some(Outcome { winner, ending, shut_out })
    }
}

impl Turn {
    /// The turn on which the mover of `before` bought `sites`.
    fn new(game: &Game, before: &Position, sites: &SiteSet, after: &Position) -> Turn {
        let firm = before.mover();
        let (price, paid) = price_and_paid(game, firm, sites);
        Turn {
            round: before.turns(firm).saturating_add(1),
            firm,
            buy: Bundle::new(game, sites),
            price,
            paid,
            cash: game.amount(after.cash(firm)),
            gain: game.amount(after.gain(firm)),
            repeat: 1,
            saved: Amount::ZERO,
        }
    }

    /// The passes of the mover of `before` in the rounds from there to `after`.
    fn folded(game: &Game, before: &Position, rounds: u64, after: &Position) -> Turn {
        let firm = before.mover();
        let saved = game.amount(game.after_passes(before, 1).cash(firm) - before.cash(firm));
        Turn { repeat: rounds, saved, ..Turn::new(game, before, &SiteSet::new(), after) }
    }

    /// One of the passes that it stands for, counted from 0.
    fn pass(&self, index: u64) -> Turn {
        let later = self.saved.checked_mul(self.repeat.saturating_sub(index + 1).into());
        let cash = later.and_then(|later| self.cash.checked_sub(later)).unwrap_or_default();
        Turn { round: self.round.saturating_add(index), cash, repeat: 1, saved: Amount::ZERO, ..self.clone() }
    }
}

impl Transcript {
    pub(crate) fn new(game: &Game, start: &Position, line: &Line) -> Transcript {
        let (mut rows, mut now) = (Vec::new(), start.clone());
        for step in line.steps() {
            let (sites, mut times) = match step {
                Step::Buy(sites) => (sites.clone(), 1),
                Step::Passes(turns) => (SiteSet::new(), *turns),
            };
            if times >= 4 {
                let (second, end) = (game.after_passes(&now, 1), game.after_passes(&now, times - times % 2));
                rows.extend([&now, &second].map(|before| Turn::folded(game, before, times / 2, &end)));
                (now, times) = (end, times % 2);
            }
            for _ in 0..times {
                let next = game.after(&now, &sites);
                rows.push(Turn::new(game, &now, &sites, &next));
                now = next;
            }
        }
        let outcome = Outcome::since(game, start, &now);
        Transcript {
            rows,
            turns: line.turns(),
            start: Standing::new(game, start),
            end: Standing::new(game, &now),
            outcome,
        }
    }

    /// The most turns that both firms have taken, with each one's gain after that many. A game may end between the
    /// two turns of a round, and its last gains are then no fair comparison. `None` if it has no such moment.
    pub fn after_equal_turns(&self) -> Option<(u64, [Amount; 2])> {
        let turns = self.end.turns[0].min(self.end.turns[1]);
        let gain = |firm: Firm| {
            let last = self.rows.iter().rfind(|row| row.firm == firm && row.round <= turns);
            last.map_or(self.start.gain[firm.index()], |row| row.gain)
        };
        (turns > 0 && self.start.turns.iter().all(|&before| before <= turns)).then(|| (turns, Firm::BOTH.map(gain)))
    }

    /// Every turn on its own, or the folded rows if there are over 100,000 turns.
    pub fn unfolded(&self) -> Vec<Turn> {
        if self.rows.iter().map(|row| row.repeat).fold(0, u64::saturating_add) > MAX_UNFOLDED_TURNS {
            return self.rows.clone();
        }
        let (mut turns, mut rows) = (Vec::new(), self.rows.iter());
        while let Some(row) = rows.next() {
            match (row.repeat > 1).then(|| rows.next()).flatten() {
                Some(other) => turns.extend((0..row.repeat).flat_map(|index| [row.pass(index), other.pass(index)])),
                None => turns.push(row.clone()),
            }
        }
        turns
    }
}
