//! Evaluates a claim, by the network and by the race bound.

use landgrab_game::Firm;
use landgrab_proof::format::Order;

use super::evaluation::{Evaluation, MOST_CONFIDENCE};
use super::guide::{EVEN_RATES, Guide};
use super::network::{Features, Network};
use super::scratch::Scratch;
use crate::prover::exact::{Claim, Curve, Items, LOSER, RaceWin, capped};

/// A race bound that fails by more average sites than this is simply far off.
const MOST_SHORTFALL: f32 = 12.0;

impl<const W: usize> Guide<W> {
    /// The evaluation by `network` alone.
    pub fn evaluation(&self, claim: &Claim<W>, network: &Network, features: &mut Features) -> Evaluation {
        let mut evaluation = self.describe(claim, features);
        let (correction, error) = network.judge(features);
        let margin = (features.margin + correction) * features.sign;
        evaluation.error = error * evaluation.unit;
        (evaluation.margin, evaluation.confidence) =
            (margin * evaluation.unit, (margin / error).clamp(-MOST_CONFIDENCE, MOST_CONFIDENCE));
        evaluation
    }

    /// An order of buying with which the winner is sure to win, if a likely one is. If not, roughly
    /// how much gain the nearest one falls short by.
    pub fn winning_order(
        &self,
        claim: &Claim<W>,
        items: &mut Items<W>,
        curves: &mut [Curve; 3],
    ) -> Result<RaceWin, f32> {
        if self.terms.is_some() {
            return self.race(claim, Order::BestFirst, items, curves);
        }
        let rate = |site: Option<usize>| site.map_or(0.0, |site| self.approx(site).rate);
        let is_even = rate(claim.sites.open.first()) < rate(claim.sites.open.last()) * EVEN_RATES;
        let order = if is_even { Order::CheapestFirst } else { Order::BestFirst };
        let first = self.race(claim, order, items, curves);
        let Err(shortfall) = first else { return first };
        let live_bonuses: f32 = items.live_bonuses.iter().map(|live_bonus| live_bonus.gain as f32).sum();
        if live_bonuses <= self.tuning.block_from * self.target() as f32
            || live_bonuses < shortfall * self.tuning.block_share
        {
            return Err(shortfall);
        }
        let blocking = self.race(claim, Order::BlockFirst, items, curves);
        blocking.map_err(|other| other.min(shortfall))
    }

    /// Whether the race bound came so near that it often holds a step later.
    pub fn nearly_races(&self, evaluation: &Evaluation) -> bool {
        evaluation.race.err().is_none_or(|shortfall| shortfall < self.tuning.race_first * evaluation.unit)
    }

    /// The evaluation, with the race bound tried where it may hold. If it is tried first and holds, the
    /// network is spared, and the rest of the evaluation is blank.
    pub fn assess(&self, claim: &Claim<W>, race_first: bool, scratch: &mut Scratch<W>) -> Evaluation {
        let mut race = || self.winning_order(claim, &mut scratch.items, &mut scratch.curves);
        let early = race_first.then(&mut race);
        if let Some(Ok(win)) = early {
            return Evaluation::BLANK.won_by(win);
        }
        let mut evaluation = self.evaluation(claim, self.network, &mut scratch.features);
        let is_short = || claim.sites.winner == Firm::Rival && self.ceiling(claim, LOSER) < self.target();
        let late = || (evaluation.confidence > self.tuning.race_from || is_short()).then(race);
        evaluation.race = early.or_else(late).unwrap_or(evaluation.race);
        let shortfall = match evaluation.race {
            Ok(win) => return evaluation.won_by(win),
            Err(shortfall) => shortfall.min(MOST_SHORTFALL * evaluation.unit),
        };
        evaluation.merit =
            evaluation.margin - self.tuning.caution * evaluation.error - self.tuning.shortfall * shortfall;
        if self.may_forfeit(claim) {
            evaluation.confidence = evaluation.confidence.max(0.0);
        }
        evaluation
    }

    /// Whether the loser may run into the pass limit, which the evaluation knows nothing of.
    fn may_forfeit(&self, claim: &Claim<W>) -> bool {
        self.endings.max_passes().is_some_and(|most| {
            let waits = most.saturating_add(1).saturating_sub(claim.money.passes[LOSER]);
            let money = i128::from(claim.money.pool) + i128::from(waits) * i128::from(self.income(claim, LOSER));
            (self.offered(claim, LOSER, waits) & self.tariff(claim.firm(LOSER)).within(capped(money))).is_empty()
        })
    }
}
