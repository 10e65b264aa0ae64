//! A guess at how a claim stands. It steers the search, so it is in floats; only its `race` is exact.

use landgrab_game::Firm;
use landgrab_proof::format::Order;

use super::bundles::Shortlist;
use super::claim::{Claim, LOSER, capped};
use super::endgame::Endgame;
use super::hope::Shelf;
use super::market::Market;
use super::network::{Features, NETWORK, Network};
use super::race::Curve;

const MOST_CONFIDENCE: f32 = 30.0;
/// A race bound that fails by more average sites than this is simply far off.
const MOST_SHORTFALL: f32 = 12.0;

/// A worker's working memory, so that a node seldom allocates.
#[derive(Default)]
pub(super) struct Scratch<const W: usize> {
    pub shelf: Shelf<W>,
    pub curves: [Curve; 3],
    pub features: Features,
    pub list: Shortlist<W>,
    pub endgame: Endgame,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Outlook {
    /// The largest `d` such that the winner passes `target + d` before the loser passes
    /// `target - d`. It is negative if the claim looks false.
    pub margin: f32,
    /// The order with which the race bound holds, or by how much gain it fails.
    pub race: Result<Order, f32>,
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

impl Outlook {
    pub const BLANK: Outlook = Outlook {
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

    fn won_by(self, order: Order) -> Outlook {
        Outlook { race: Ok(order), confidence: MOST_CONFIDENCE, merit: f32::MAX, ..self }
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

impl<const W: usize> Market<W> {
    /// The outlook by `network` alone.
    pub fn outlook(&self, claim: &Claim<W>, network: &Network, features: &mut Features) -> Outlook {
        let mut outlook: Outlook = self.describe(claim, features);
        let (correction, error) = network.judge(features);
        let margin: f32 = (features.margin + correction) * features.sign;
        outlook.error = error * outlook.unit;
        (outlook.margin, outlook.confidence) =
            (margin * outlook.unit, (margin / error).clamp(-MOST_CONFIDENCE, MOST_CONFIDENCE));
        outlook
    }

    /// Whether the race bound came so near that it often holds a step later.
    pub fn nearly_races(&self, outlook: &Outlook) -> bool {
        outlook.race.err().is_none_or(|shortfall| shortfall < self.tuning.race_first * outlook.unit)
    }

    /// The outlook, with the race bound tried where it may hold. If it is tried first and holds, the
    /// network is spared, and the rest of the outlook is blank.
    pub fn assess(&self, claim: &Claim<W>, race_first: bool, scratch: &mut Scratch<W>) -> Outlook {
        let mut race = || self.winning_order(claim, &mut scratch.shelf, &mut scratch.curves);
        let early: Option<Result<Order, f32>> = race_first.then(&mut race);
        if let Some(Ok(order)) = early {
            return Outlook::BLANK.won_by(order);
        }
        let mut outlook: Outlook = self.outlook(claim, &NETWORK, &mut scratch.features);
        let is_short = || claim.sites.winner == Firm::Rival && self.ceiling(claim, LOSER) < self.target;
        let late = || (outlook.confidence > self.tuning.race_from || is_short()).then(race);
        outlook.race = early.or_else(late).unwrap_or(outlook.race);
        let shortfall: f32 = match outlook.race {
            Ok(order) => return outlook.won_by(order),
            Err(shortfall) => shortfall.min(MOST_SHORTFALL * outlook.unit),
        };
        outlook.merit = outlook.margin - self.tuning.caution * outlook.error - self.tuning.shortfall * shortfall;
        if self.may_forfeit(claim) {
            outlook.confidence = outlook.confidence.max(0.0);
        }
        outlook
    }

    /// Whether the loser may run into the pass limit, which the outlook knows nothing of.
    fn may_forfeit(&self, claim: &Claim<W>) -> bool {
        self.max_passes.is_some_and(|most| {
            let waits: u64 = most.saturating_add(1).saturating_sub(claim.money.passes[LOSER]);
            let money: i128 = i128::from(claim.money.pool) + i128::from(waits) * i128::from(self.income(claim, LOSER));
            (claim.sites.open & self.within(capped(money))).is_empty()
        })
    }
}
