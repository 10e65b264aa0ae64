//! A guess at how a claim stands. It steers the search, so it is in floats; only its `race` is exact.

use crate::prover::exact::RaceWin;

pub(crate) const MOST_CONFIDENCE: f32 = 30.0;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Evaluation {
    /// The largest `d` such that the winner passes `target + d` before the loser passes
    /// `target - d`. It is negative if the claim looks false.
    pub margin: f32,
    /// That the race bound holds, or by how much gain it fails.
    pub race: Result<RaceWin, f32>,
    /// How far off the margin usually is.
    pub error: f32,
    /// The margin over its error.
    pub confidence: f32,
    /// What claims are ranked by, in gain. The best is safe, and near to a bound that would end its proof.
    pub merit: f32,
    /// The gain of an average open site.
    pub unit: f32,
    /// How many turns the winner takes after this one.
    pub turns: u32,
    /// The gain per cost of the last site that is bought before the end.
    pub rate: f32,
    /// All the money that each firm has had by its next turn, and by its last.
    pub soon: [f32; 2],
    pub finally: [f32; 2],
}

impl Evaluation {
    pub const BLANK: Evaluation = Evaluation {
        margin: 0.0,
        race: Err(f32::MAX),
        error: 0.0,
        confidence: 0.0,
        merit: 0.0,
        unit: 1.0,
        turns: 0,
        rate: 0.0,
        soon: [0.0; 2],
        finally: [0.0; 2],
    };

    pub fn won_by(self, win: RaceWin) -> Evaluation {
        Evaluation { race: Ok(win), confidence: MOST_CONFIDENCE, merit: f32::MAX, ..self }
    }

    /// About how many of the last sites `money` would buy.
    pub fn sites_for(&self, money: i64) -> f32 {
        (money as f32 * self.rate / self.unit).min(8.0)
    }

    /// The margin in average sites, as far as it gives the winner room to simplify.
    pub fn room(&self) -> f32 {
        (self.margin / self.unit).clamp(0.0, 2.0)
    }

    /// The turns to go, up to a number past which any claim needs much search.
    pub fn height(&self) -> f32 {
        self.turns.min(8) as f32
    }
}
