//! The first guess at a claim under deal terms: both firms buy whole sites greedily, each by its own prices.

use landgrab_game::{Firm, MAX_UNITS};

use super::evaluation::Evaluation;
use super::features::{Finish, MOST_TURNS, squeezed};
use super::guide::Guide;
use crate::prover::bits::Bits;
use crate::prover::exact::{Claim, LOSER, WINNER};

/// A firm with more cash than deals passes over the sites that cost less than this share of its cash for each deal.
const SMALL: f32 = 0.35;

/// One firm in a play-out.
#[derive(Clone, Copy)]
struct Buyer<const W: usize> {
    firm: Firm,
    owned: Bits<W>,
    gain: i64,
    cash: i64,
    /// The deals that it did not use on its last turn, and in all.
    spare: [f32; 2],
    bought: f32,
}

impl<const W: usize> Guide<W> {
    /// Buys at most `deals` of the sites `offered`, and returns them.
    fn buy_greedily(&self, buyer: &mut Buyer<W>, mut offered: Bits<W>, mut deals: u32) -> Bits<W> {
        let (tariff, before) = (self.tariff(buyer.firm), buyer.owned);
        offered = offered & tariff.within(buyer.cash);
        for is_choosy in [true, false].into_iter().skip(usize::from(deals as usize >= offered.len())) {
            for &site in &tariff.by_rate {
                if deals == 0 || offered.is_empty() {
                    break;
                }
                let is_small = is_choosy && tariff.approx(site).cost * (deals as f32) < SMALL * buyer.cash as f32;
                if offered.contains(site) && !is_small {
                    buyer.gain += self.added(buyer.firm, buyer.owned, site);
                    (buyer.cash, deals) = (buyer.cash - tariff.cost(site), deals - 1);
                    buyer.owned.insert(site);
                    offered = (offered - buyer.owned) & tariff.within(buyer.cash);
                    offered = self
                        .terms
                        .as_ref()
                        .map_or(offered, |terms| terms.with_room_after(buyer.firm, buyer.owned, site, offered));
                }
            }
        }
        let spare = deals.min(4) as f32;
        (buyer.spare, buyer.bought) =
            ([spare, buyer.spare[1] + spare], buyer.bought + (buyer.owned - before).len() as f32);
        buyer.owned - before
    }

    /// Plays on from the loser's hidden turn, and describes in `values` how the terms bore on each firm.
    pub(super) fn play_out(
        &self,
        claim: &Claim<W>,
        price: f32,
        evaluation: &mut Evaluation,
        values: &mut [f32],
    ) -> Finish {
        let mut now = *claim;
        let us = if claim.sites.winner == Firm::Us { WINNER } else { LOSER };
        let last_turn = self
            .endings
            .horizon()
            .map_or(u64::MAX, |_| claim.money.turns.saturating_mul(2).saturating_sub(u64::from(us == WINNER)));
        let mut had = [claim.money.cash, claim.money.pool].map(|money| money as f32);
        let mut buyers = [WINNER, LOSER].map(|side| Buyer {
            firm: claim.firm(side),
            owned: claim.sites.owned[side],
            gain: claim.money.gain[side],
            cash: [claim.money.cash, claim.money.pool][side],
            spare: [0.0; 2],
            bought: 0.0,
        });
        let never = -1e3 * evaluation.unit;
        let standing = |buyer: &Buyer<W>| {
            let margin = (buyer.gain - self.endings.target(buyer.firm)) as f32;
            if buyer.firm == Firm::Us || self.endings.races(buyer.firm) { margin } else { never }
        };
        let margins = [0.0, 0.0, standing(&buyers[LOSER]), standing(&buyers[WINNER])];
        let mut finish = Finish { margins, turn: 0, first: [0.0; 2], unsold: 0.0 };
        let (mut at_end, mut idle, mut is_decided, mut quiet) = (buyers, [0; 2], false, 0);
        (evaluation.soon, evaluation.finally) = (had, had);
        for turn in 0.. {
            let (side, later) = (1 - turn as usize % 2, u64::from(turn / 2));
            let (buyer, before) = (&mut buyers[side], now.sites.open);
            let gain = buyer.gain;
            if u64::from(turn) <= last_turn {
                let (offered, deals) = match turn {
                    0 => (claim.sites.hideable, claim.money.deals),
                    _ => (self.offered(&now, side, later), self.tariff(buyer.firm).max_deals),
                };
                now.sites.open = before - self.buy_greedily(buyer, offered, deals);
                now.sites.owned[side] = buyer.owned;
            }
            if turn < 2 {
                finish.first[side] = (buyer.gain - gain) as f32;
            }
            // A slow market is run in ever longer steps, unless its turns are counted.
            quiet = if now.sites.open == before && later >= claim.sites.listing.into() { quiet + 1 } else { 0 };
            let pace = if last_turn < MOST_TURNS.into() { 1 } else { 1 << (quiet / 2) };
            let income = self.income_at(buyer.firm, buyer.gain).saturating_mul(pace).min(MAX_UNITS);
            let (left, mut margin) = (buyer.cash, standing(buyer));
            buyer.cash = (buyer.cash + income).min(MAX_UNITS);
            let is_over = now.sites.open.is_empty() || u64::from(turn) > last_turn || turn >= MOST_TURNS || quiet > 24;
            if side != us && is_over {
                margin = margin.max(-standing(&buyers[us]) - 0.5);
            }
            let [_, earlier, before_last, last] = finish.margins;
            finish.margins = [earlier, before_last, last, margin];
            if is_decided {
                break;
            }
            if u64::from(turn) <= last_turn {
                (at_end[side], idle[side], evaluation.finally[side]) = (buyers[side], left, had[side]);
            }
            had[side] += income as f32;
            if turn < 2 {
                evaluation.soon[side] = had[side];
            }
            if margin + last >= 0.0 || (is_over && side != us) {
                (is_decided, finish.turn, evaluation.turns) =
                    (true, turn, u64::from(turn).min(last_turn).saturating_sub(1) as u32 / 2);
                evaluation.rate =
                    now.sites.open.first().or(claim.sites.open.last()).map_or(0.0, |site| self.approx(site).rate);
                finish.unsold =
                    if is_over { 0.0 } else { now.sites.open.iter().take(16).map(|site| self.approx(site).cost).sum() };
            }
        }
        let leader = if finish.turn % 2 == 1 { WINNER } else { LOSER };
        for (side, values) in [leader, 1 - leader].into_iter().zip(values.as_chunks_mut::<8>().0) {
            let (buyer, tariff) = (&at_end[side], self.tariff(claim.firm(side)));
            let offered = self.offered(claim, side, 0);
            let described = [
                idle[side] as f32 / price * 2.0,
                buyer.spare[0],
                buyer.spare[1] * 0.5,
                buyer.bought * 0.5,
                4.0 / [tariff.max_deals, claim.money.deals][side].max(1) as f32,
                4.0 * (1.0 - offered.len() as f32 / claim.sites.open.len().max(1) as f32),
                tariff.price(claim.sites.open) as f32 / price / claim.sites.open.len().max(1) as f32 * 2.0 - 2.0,
                if side == us { (last_turn as f32).min(16.0) * 0.25 } else { -1.0 },
            ];
            *values = described.map(squeezed);
        }
        finish
    }

    /// About the base 2 logarithm of how many ways the game can go on.
    pub fn log_positions(&self, claim: &Claim<W>, evaluation: &Evaluation) -> f32 {
        let open = claim.sites.open.len() as f32;
        let turns = evaluation.turns as f32 + 1.0;
        let bought = |side: usize| {
            let most = self.tariff(claim.firm(side)).max_deals as f32 * turns;
            (evaluation.finally[side] * evaluation.rate / evaluation.unit).clamp(0.0, most)
        };
        (bought(WINNER) + bought(LOSER)).min(open) * (1.0 + open * 0.5).log2()
    }
}
