//! What the network is told of a claim. Both firms buy fractions of sites down the list, which
//! gives a first margin; the features say what that leaves out: whole sites, and bonuses.

use landgrab_game::{Firm, MAX_UNITS};

use super::evaluation::Evaluation;
use super::guide::Guide;
use super::network::{BonusFeatures, Features};
use crate::prover::bits::Bits;
use crate::prover::exact::{Approx, Claim, LOSER, WINNER};

/// The race is cut off after this many turns of either firm.
pub(super) const MOST_TURNS: u32 = 160;
/// Only this many live bonuses are looked at.
const MOST_BONUSES: usize = 256;

/// What the race in fractions came to.
pub(super) struct Finish {
    /// Gain less target, on the two turns before the deciding one, on it, and after it.
    pub margins: [f32; 4],
    /// The deciding turn, counted from the loser's hidden one.
    pub turn: u32,
    /// The gain that each firm bought on its first turn.
    pub first: [f32; 2],
    pub unsold: f32,
}

/// Squeezes a number into about -4..4, and leaves small ones nearly in proportion.
#[inline]
pub(super) fn squeezed(x: f32) -> f32 {
    let x = x.clamp(-64.0, 64.0);
    x / (2.0 + 0.25 * x.abs())
}

#[inline]
fn flag(is: bool) -> f32 {
    f32::from(u8::from(is))
}

impl<const W: usize> Guide<W> {
    /// Fills in `features`, and the part of the evaluation that needs no network.
    pub fn describe(&self, claim: &Claim<W>, features: &mut Features) -> Evaluation {
        let Claim { sites, money } = claim;
        let cash = [money.cash as f32, money.pool.max(0) as f32];

        // What each firm gets this turn by taking whole sites greedily.
        let (mut left, mut greedy, mut taken, mut fraction) = (money.pool, [0.0f32; 2], Bits::<W>::EMPTY, None);
        for site in sites.hideable.iter() {
            if self.cost(site) <= left {
                left -= self.cost(site);
                greedy[LOSER] += self.approx(site).gain;
                taken.insert(site);
            } else if fraction.is_none() {
                fraction = Some(greedy[LOSER] + left as f32 * self.approx(site).rate);
            }
        }
        let opening = cash[LOSER] - left.max(0) as f32 * if fraction.is_some() { 0.7 } else { 1.0 };
        let (mut left, mut total_cost, mut total_gain) = (money.cash, 0.0f32, 0.0f32);
        for site in sites.open.iter() {
            let approx = self.approx(site);
            (total_cost, total_gain) = (total_cost + approx.cost, total_gain + approx.gain);
            if self.cost(site) <= left && !taken.contains(site) {
                left -= self.cost(site);
                greedy[WINNER] += approx.gain;
            }
        }
        let count = sites.open.len().max(1) as f32;
        let (price, unit) = (
            (total_cost / count).max(0.1),
            (total_gain / count).max(self.target().min(MAX_UNITS) as f32 * 2e-4).max(0.1),
        );
        let (per_price, per_unit) = (1.0 / price, 1.0 / unit);

        let mut evaluation = Evaluation { unit, ..Evaluation::BLANK };
        let finish = match self.terms {
            None => self.run(claim, opening, price, &mut evaluation),
            Some(_) => self.play_out(claim, price, &mut evaluation, &mut features.race[24..]),
        };
        // The network sees the race from the side of the firm that takes the deciding turn.
        let leader = if finish.turn % 2 == 1 { WINNER } else { LOSER };
        let sign = if leader == WINNER { 1.0 } else { -1.0 };
        let leads = flag(claim.firm(leader) == Firm::Us);
        let [earlier, before, at, later] = finish.margins.map(|margin| margin * per_unit);
        let margin = at.max(-later).min(-before).max(earlier);
        let (turn, near_end) =
            (finish.turn as f32, 1.0 / (1.0 + 0.5 * (finish.unsold.min(total_cost) * per_price).max(0.0)));
        let waste = |gain: f32, side: usize| (gain - finish.first[side]) * per_unit * 4.0 * sign;
        let gain = [WINNER, LOSER].map(|side| self.income(claim, side) as f32);
        let (ahead, behind) = (leader, 1 - leader);
        let sizes = [
            earlier - margin,
            -before - margin,
            at - margin,
            -later - margin,
            margin,
            waste(greedy[LOSER], LOSER),
            waste(fraction.unwrap_or(greedy[LOSER]), LOSER),
            waste(greedy[WINNER], WINNER),
            evaluation.rate * price * per_unit * 2.0 - 2.0,
            unit * per_price * 4.0,
            cash[ahead] * per_price,
            cash[behind] * per_price,
            evaluation.finally[ahead] * per_price * 0.5,
            evaluation.finally[behind] * per_price * 0.5,
            gain[ahead] * per_price * 2.0,
            gain[behind] * per_price * 2.0,
            count * 0.125,
        ];
        let is_partial =
            sites.hideable != self.offered(claim, LOSER, 0) & self.tariff(claim.firm(LOSER)).within(money.pool);
        features.race[..17].copy_from_slice(&sizes.map(squeezed));
        features.race[17..24].copy_from_slice(&[
            turn / (turn + 8.0) * 3.0 - 1.0,
            1.0 / (1.0 + turn),
            sign,
            near_end * leads,
            near_end * (1.0 - leads),
            flag(!self.endings.races(Firm::Rival)) * (2.0 * leads - 1.0),
            flag(is_partial) * sign,
        ]);
        (features.margin, features.sign) = (margin, sign);
        if self.terms.is_none() {
            self.describe_giants(claim, &evaluation, &finish, leader, &mut features.race[24..]);
        }
        self.describe_bonuses(claim, &evaluation, leader, features);
        evaluation
    }

    /// Runs the race in fractions. The loser starts, and spends `opening` on its first turn.
    fn run(&self, claim: &Claim<W>, opening: f32, price: f32, evaluation: &mut Evaluation) -> Finish {
        let (money, target) = (&claim.money, self.target() as f32);
        let us = if claim.sites.winner == Firm::Us { WINNER } else { LOSER };
        let never = -1e3 * evaluation.unit;
        let last_turn = match self.endings.horizon() {
            Some(_) => money.turns.saturating_mul(2).saturating_sub(u64::from(us == WINNER)),
            None => u64::MAX,
        };
        let funding = [WINNER, LOSER].map(|side| self.income_at(claim.firm(side), 0) as f32);
        let mut gain = money.gain.map(|gain| gain as f32);
        let (mut had, mut spent) = ([money.cash as f32, money.pool as f32], [0.0f32; 2]);
        let standing =
            |side: usize, gain: f32| if side == us || self.endings.races(Firm::Rival) { gain - target } else { never };
        let mut finish = Finish {
            margins: [0.0, 0.0, standing(LOSER, gain[LOSER]), standing(WINNER, gain[WINNER])],
            turn: 0,
            first: [0.0; 2],
            unsold: 0.0,
        };
        let mut list = claim.sites.open.iter().map(|site| self.approx(site));
        let mut site = list.next().unwrap_or_default();
        let (mut is_sold_out, mut is_decided) = (false, false);
        (evaluation.soon, evaluation.finally) = ([had[WINNER] + gain[WINNER]; 2], had);
        for turn in 0.. {
            let side = 1 - turn as usize % 2;
            let mut step = if turn == 0 { opening } else { (had[side] - spent[side]).max(0.0) };
            spent[side] += step;
            let before = gain[side];
            while !is_sold_out && u64::from(turn) <= last_turn {
                if site.cost > step {
                    let part = step * site.rate;
                    (site.cost, site.gain, gain[side]) = (site.cost - step, site.gain - part, gain[side] + part);
                    break;
                }
                (step, gain[side]) = (step - site.cost, gain[side] + site.gain);
                match list.next() {
                    Some(next) => site = next,
                    None => is_sold_out = true,
                }
            }
            let mut margin = standing(side, gain[side]);
            let is_over = is_sold_out || u64::from(turn) > last_turn || turn >= MOST_TURNS;
            if side != us && is_over {
                margin = margin.max(target - gain[us]);
            }
            let [_, earlier, before_last, last] = finish.margins;
            finish.margins = [earlier, before_last, last, margin];
            if turn < 2 {
                finish.first[side] = gain[side] - before;
            }
            if is_decided {
                break;
            }
            evaluation.finally[side] = had[side];
            // A very slow market is run in steps of many turns, unless they are counted.
            let incomes = [gain[0] + funding[0], gain[1] + funding[1]];
            let is_counted = last_turn < MOST_TURNS.into() || turn < 2;
            let pace = if is_counted { 1.0 } else { (price * 0.125 / incomes[0].max(incomes[1]).max(0.1)).max(1.0) };
            had[side] += incomes[side] * pace;
            if turn < 2 {
                evaluation.soon[side] = had[side];
            }
            if margin + last >= 0.0 || (is_over && side != us) {
                (is_decided, finish.turn, evaluation.turns, evaluation.rate) = (true, turn, turn / 2, site.rate);
                let unsold = if is_sold_out {
                    0.0
                } else {
                    site.cost + list.clone().take(16).map(|site| site.cost).sum::<f32>()
                };
                finish.unsold = if is_over { 0.0 } else { unsold };
            }
        }
        finish
    }

    /// Fractions mislead most about the largest sites, which go whole to the firm that first saves
    /// enough. Describes the two largest that are worth buying.
    fn describe_giants(
        &self,
        claim: &Claim<W>,
        evaluation: &Evaluation,
        finish: &Finish,
        leader: usize,
        values: &mut [f32],
    ) {
        let mut giants: [(Approx, usize); 2] = Default::default();
        for site in claim.sites.open.iter() {
            let approx = self.approx(site);
            if approx.rate < 0.9 * evaluation.rate {
                break;
            } else if approx.gain > giants[1].0.gain {
                giants = if approx.gain > giants[0].0.gain {
                    [(approx, site), giants[0]]
                } else {
                    [giants[0], (approx, site)]
                };
            }
        }
        let cash = [claim.money.cash as f32, claim.money.pool as f32];
        for ((giant, site), values) in giants.into_iter().zip(values.as_chunks_mut::<8>().0) {
            // The turn on which each can buy it, by saving at once or after one round of purchases.
            let turns = [WINNER, LOSER].map(|side| {
                let income = self.income(claim, side) as f32 + 0.01;
                let saving = ((giant.cost - cash[side]) / income).min(giant.cost / (income + finish.first[side]));
                let is_barred = side == LOSER && !claim.sites.hideable.contains(site);
                saving.clamp(if is_barred { 0.01 } else { -0.5 }, 64.0)
            });
            let whole = turns.map(|turns| 65 - (65.0 - turns) as i32);
            let first = if whole[LOSER].max(0) <= whole[WINNER].max(0) { LOSER } else { WINNER };
            let sign = if first == leader { 1.0 } else { -1.0 };
            let surplus = squeezed((giant.gain - evaluation.rate * giant.cost) / evaluation.unit * 4.0);
            let is_in_time = flag(whole[first] as f32 <= evaluation.turns as f32);
            *values = [
                squeezed(giant.gain / evaluation.unit * 2.0 - 3.0),
                surplus,
                surplus * sign * is_in_time,
                sign * is_in_time,
                squeezed(turns[leader]),
                squeezed(turns[1 - leader]),
                squeezed((turns[1 - leader] - turns[leader]) * 2.0),
                squeezed(evaluation.turns as f32 - whole[first] as f32),
            ];
        }
    }

    fn describe_bonuses(&self, claim: &Claim<W>, evaluation: &Evaluation, leader: usize, features: &mut Features) {
        let Claim { sites, money } = claim;
        let cash = [money.cash as f32, money.pool.max(0) as f32];
        features.bonuses.clear();
        for bonus in &self.bonuses {
            let live = [WINNER, LOSER].map(|side| self.is_live(bonus, claim.firm(side), sites.owned[side], sites.open));
            if live == [false; 2] {
                continue;
            }
            let nearer = if live[WINNER] { WINNER } else { LOSER };
            let missing = self.missing(bonus, claim, nearer);
            let (mut price, mut cheapest, mut top_price, mut plain) = (0.01f32, f32::MAX, 0.0f32, 0.0f32);
            for site in missing.iter().map(|site| self.approx(site)) {
                (price, plain) = (price + site.cost, plain + site.gain);
                cheapest = if site.cost < cheapest { site.cost } else { cheapest };
                top_price = if site.cost > top_price { site.cost } else { top_price };
            }
            let gain = bonus.pays(claim.firm(nearer)) as f32;
            let shortfall = ((evaluation.rate * price - plain) / gain).clamp(-2.0, 2.0);
            for side in [WINNER, LOSER].into_iter().filter(|&side| live[side]) {
                let other = 1 - side;
                let is_now = price <= cash[side] + 0.02 && (side == WINNER || missing.is_subset(&sites.hideable));
                let needed = (self.target() - money.gain[side]).max(0) as f32;
                let over = |money: f32, cost: f32| (cost / (money.max(0.0) + 0.1)).min(2.0);
                features.bonuses.push(BonusFeatures {
                    side: side ^ leader,
                    weight: (gain.min(needed + 4.0 * evaluation.unit) / evaluation.unit).min(16.0),
                    values: [
                        flag(is_now && side == LOSER),
                        flag(is_now && side == WINNER),
                        price / (price + cash[side]) * 4.0 - 2.0,
                        over(evaluation.soon[side], price) - 1.0,
                        over(evaluation.finally[side], price) - 1.0,
                        flag(cheapest > cash[other]),
                        over(evaluation.soon[other], cheapest) - 0.5,
                        shortfall,
                        cheapest / price,
                        top_price / (top_price + money.gain[other] as f32 + 0.1),
                        0.5 - side as f32,
                        flag(live[other]),
                    ],
                });
            }
            if features.bonuses.len() >= MOST_BONUSES {
                break;
            }
        }
    }
}
