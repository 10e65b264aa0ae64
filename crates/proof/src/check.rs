//! Follows the steps of one proof.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use landgrab_game::{Firm, MAX_UNITS, Position, SiteSet};

use crate::claim::Claim;
use crate::cover::covers;
use crate::error::{Error, Rejection};
use crate::format::{self, Step};
use crate::market::{LOSER, Market, WINNER};
use crate::{gain_bound, list, race, shares};

pub struct Checker<'a> {
    pub market: Market<'a>,
    pub other_scenario: bool,
    /// In all the proofs that have held so far: the steps other than Replies, and the answers and finishes of those.
    pub counts: &'a [AtomicU64; 2],
}

/// Gives the claim of the next lemma that a proof cites, unless that is not yet proved.
pub trait Cited: FnMut() -> Result<Option<Claim>, Error> {}

impl<F: FnMut() -> Result<Option<Claim>, Error>> Cited for F {}

/// Amounts past this buy everything, so more makes no difference.
fn capped(amount: i128) -> i64 {
    amount.min(MAX_UNITS.into()) as i64
}

impl Checker<'_> {
    /// The claim that the winner wins `position`, or whatever the loser's move makes of it.
    pub fn start(&self, position: &Position, target: i64) -> Claim {
        let market = &self.market;
        let (winner, loser) = (market.winner, market.winner.other());
        let ranked = |sites: &SiteSet| market.ranked(sites);
        let loser_moves = position.mover() == loser;
        let income = if loser_moves { 0 } else { market.game.income(position, loser) };
        let passes = |firm: Firm| market.max_passes.map_or(0, |_| position.passes(firm));
        let used = position.turns(Firm::Us).saturating_add(u64::from(loser_moves && loser == Firm::Us));
        let base = format::Claim {
            open: ranked(position.free()),
            barred: if loser_moves { SiteSet::new() } else { ranked(position.free()) },
            owned: [winner, loser].map(|firm| ranked(position.owned(firm))),
            gain: [winner, loser].map(|firm| position.gain(firm)),
            cash: capped(position.cash(winner)),
            pool: capped(position.cash(loser) - i128::from(income)),
            passes: [passes(winner), passes(loser).saturating_add(loser_moves.into())],
            turns: market.game.scenario().horizon.map_or(0, |turns| turns.saturating_sub(used)),
        };
        let last = market.game.model().last_listing();
        let listing = if last > 1 { last.saturating_sub(position.turns(winner)) } else { 0 };
        let deals = if loser_moves { market.max_deals[LOSER] } else { 0 };
        let claim = Claim { base, deals, listing, target: market.targets(target) };
        if loser_moves { self.marked(claim) } else { claim }
    }

    /// Lemma "idle": with no pass limit, a pass of ours that changes nothing need not be answered.
    /// Any one turn of ours must be a hidden bundle of `claim`.
    pub fn marked(&self, mut claim: Claim) -> Claim {
        let market = &self.market;
        if market.max_passes.is_none() {
            let has_no_use_for_cash = market.income(LOSER, claim.gain[LOSER].into()) == 0
                || market.price(LOSER, &claim.open) <= claim.pool.into();
            claim.passes[LOSER] = (market.winner == Firm::Rival && claim.listing == 0 && has_no_use_for_cash).into();
        }
        claim
    }

    /// Checks that `steps` prove `claim`.
    pub fn lemma(&self, claim: Claim, mut steps: &[u8], mut cited: impl Cited) -> Result<(), Error> {
        // Each case is a claim to prove, and the sites that the loser was last found to have. A
        // case waits here only while one with a site fewer is proved, so there is at most one a site.
        let mut cases = vec![(claim.clone(), SiteSet::new())];
        let mut counts = [0; 2];
        while let Some((claim, mut reply)) = cases.pop() {
            counts[0] += 1;
            let reject = |reason: String| self.reject(&claim, &reply, reason);
            if steps.is_empty() {
                return Err(reject("the certificate has no answer".to_string()));
            }
            let step = Step::read(self.market.ranking.len(), &mut steps)?;
            let (bundle, rounds, bound) = match step {
                Step::Cite => {
                    covers(&self.market, cited()?.as_ref(), &claim).map_err(reject)?;
                    continue;
                }
                Step::Replies(replies) => {
                    self.replies(claim, reply, &replies, &mut cited)?;
                    counts = [counts[0] - 1, counts[1] + (replies.answers.len() + replies.finishes.len()) as u64];
                    continue;
                }
                Step::Split(site) if self.market.may_hide(&claim, site) => {
                    cases.push((self.without(&claim, site), reply.clone()));
                    reply.insert(site);
                    cases.push((self.with(claim, site), reply));
                    continue;
                }
                Step::Split(_) => return Err(reject("it splits on a site that the loser cannot have".to_string())),
                Step::Race(order) if self.market.is_plain && race::holds(&self.market, &claim, order) => continue,
                Step::Reach(list, turns, toll) if list::reaches(&self.market, &claim, &list, turns, &toll) => continue,
                Step::Deny(list, prices) if list::denies(&self.market, &claim, &list, &prices) => continue,
                Step::Sweep(sweep) if self.market.is_plain && list::sweeps(&self.market, &claim, &sweep) => continue,
                Step::Race(_) | Step::Reach(..) | Step::Deny(..) | Step::Sweep(_) => {
                    return Err(reject("buying in a fixed order is not shown to win".to_string()));
                }
                Step::Outlast if shares::outlasts(&self.market, &claim) => continue,
                Step::Outlast => return Err(reject("passing is not shown to win".to_string())),
                Step::Forfeit if self.forfeits(&claim) => continue,
                Step::Forfeit => return Err(reject("the loser has not passed too often".to_string())),
                Step::Buy { bundle, hope: bound } => (bundle, 1, bound),
                Step::Wait { rounds, hope: bound } => (SiteSet::new(), rounds, bound),
            };
            match self.turn(&claim, &bundle, rounds, bound) {
                Ok(next) => cases.extend(next.map(|next| (next, SiteSet::new()))),
                Err((hidden, reason)) => {
                    reply.extend(hidden.iter());
                    return Err(self.reject(&claim, &reply, reason));
                }
            }
        }
        if steps.is_empty() {
            self.counts.iter().zip(counts).for_each(|(sum, count)| _ = sum.fetch_add(count, Relaxed));
            return Ok(());
        }
        // Where a proof ends depends on the game, so the file may well be intact.
        Err(self.reject(&claim, &SiteSet::new(), "its argument goes on after this game has ended".to_string()))
    }

    /// The positions of `claim` in which the loser has `site`.
    pub fn with(&self, mut claim: Claim, site: usize) -> Claim {
        claim.gain[LOSER] =
            capped(i128::from(claim.gain[LOSER]) + self.market.acquire(LOSER, &mut claim.owned[LOSER], site));
        claim.open.remove(site);
        claim.pool -= self.market.cost[LOSER][site] as i64;
        claim.deals -= 1;
        claim.passes[LOSER] = 0;
        claim
    }

    /// The other positions, less those that lemma "swap" settles: there the loser has a site that
    /// is no cheaper than `site` and pays no more for either firm, is for the same firms and in the same
    /// caps, and is in no live bonus without it.
    pub fn without(&self, claim: &Claim, site: usize) -> Claim {
        let market = &self.market;
        let is_worse = |&other: &usize| {
            let is_worse_for = |side: usize| {
                market.cost[side][other] >= market.cost[side][site]
                    && market.gain[side][other] <= market.gain[side][site]
                    && market.first_turn(side, other).is_some() == market.first_turn(side, site).is_some()
                    && market.bonuses_of(other).all(|bonus| {
                        bonus.sites.contains(site) || !bonus.is_live(side, &claim.owned[side], &claim.open)
                    })
            };
            is_worse_for(WINNER) && is_worse_for(LOSER) && market.caps_of(other) == market.caps_of(site)
        };
        let mut rest = claim.clone();
        rest.barred.extend(claim.open.iter().filter(is_worse));
        rest
    }

    /// Whether the loser has surely passed too often, or idly.
    pub fn forfeits(&self, claim: &Claim) -> bool {
        let market = &self.market;
        claim.passes[LOSER] > market.max_passes.unwrap_or(0)
            && market.reachable(claim, 0).is_empty()
            && i128::from(claim.gain[LOSER]) < claim.target[LOSER]
    }

    /// The winner buys `bundle` and passes until it has taken `rounds` turns. Returns the next
    /// claim, or `None` if it has won. A refusal names the hidden sites that it rests on.
    pub fn turn(
        &self,
        claim: &Claim,
        bundle: &SiteSet,
        rounds: u64,
        bound: i64,
    ) -> Result<Option<Claim>, (SiteSet, String)> {
        let market = &self.market;
        let refuse = |reason: &str| Err((SiteSet::new(), reason.to_string()));
        let is_us = market.winner == Firm::Us;
        if rounds == 0 || rounds > MAX_UNITS as u64 {
            return refuse("it waits for an impossible number of turns");
        }

        // Lemma "gain bound": the loser's gain stays at most `bound` through all these turns.
        let income = market.income(LOSER, bound.into());
        let money: i128 = capped(i128::from(claim.pool) + i128::from(rounds - 1) * income).into();
        let (owned, open) = (claim.owned[LOSER].clone(), market.reachable(claim, rounds - 1));
        let most = (bound - claim.gain[LOSER]).into();
        let checked = if open.is_empty() && most >= 0 {
            Ok(())
        } else if self.market.is_plain {
            gain_bound::check(market, &owned, open, money, most)
        } else {
            shares::Case { owned, open, money: money.max(0), deals: market.deals_by(claim, rounds - 1) }
                .check(market, most)
        };
        checked
            .map_err(|hidden| (hidden, format!("the loser's gain may be more than {}", market.game.amount(bound))))?;
        if i128::from(bound) >= claim.target[LOSER] {
            return refuse("the loser may have reached the target");
        }
        let is_out_of_time = |turns: u64| market.has_horizon && claim.turns < turns;
        if claim.open.is_empty() || is_out_of_time(1) {
            return if is_us { refuse("the game is over, and we have lost") } else { Ok(None) };
        }

        if let Some(site) = bundle.iter().find(|&site| !claim.open.contains(site) || market.may_hide(claim, site)) {
            let site = SiteSet::from_iter([site]);
            let reason = format!("it buys {}, which may not be free", market.names(&site));
            return Err((site.iter().filter(|&site| claim.open.contains(site)).collect(), reason));
        }
        if market.price(WINNER, bundle) > claim.cash.into() {
            return refuse(&format!("it buys {}, which the winner cannot afford", market.names(bundle)));
        }
        if bundle.len() as u64 > market.max_deals[WINNER]
            || !bundle.iter().all(|site| market.is_offered(claim, WINNER, 0, site))
            || market.fitting(claim, bundle.iter()) != *bundle
        {
            return refuse(&format!("it buys {}, which the deal terms forbid", market.names(bundle)));
        }
        let mut next = claim.clone();
        for site in bundle.iter() {
            next.gain[WINNER] =
                capped(i128::from(next.gain[WINNER]) + market.acquire(WINNER, &mut next.owned[WINNER], site));
            next.open.remove(site);
        }
        if !bundle.is_empty()
            && (i128::from(next.gain[WINNER]) >= claim.target[WINNER] || !is_us && next.open.is_empty())
        {
            return Ok(None);
        }

        next.passes = claim.passes.map(|passes| passes.saturating_add(rounds));
        if !bundle.is_empty() || market.max_passes.is_none() {
            next.passes[WINNER] = 0;
        }
        if market.max_passes.is_some_and(|most| next.passes[WINNER] > most) {
            return refuse("the winner passes too often");
        }
        if next.open.is_empty() || is_out_of_time(rounds + u64::from(is_us)) {
            return refuse("the sites or the turns run out first");
        }
        let earned = i128::from(rounds) * market.income(WINNER, next.gain[WINNER].into());
        next.cash = capped(i128::from(claim.cash) - market.price(WINNER, bundle) + earned);
        next.pool = capped(money + income);
        next.turns = claim.turns.saturating_sub(rounds);
        next.barred = SiteSet::new();
        (next.deals, next.listing) = (market.deals_by(claim, rounds), claim.listing.saturating_sub(rounds));
        Ok(Some(self.marked(next)))
    }

    /// `reply` holds the loser's last purchases, whether or not `claim` still hides them.
    pub fn reject(&self, claim: &Claim, reply: &SiteSet, reason: String) -> Error {
        let market = &self.market;
        let amount = |units: i64| market.game.amount(units);
        let [winner, loser] = [market.winner, market.winner.other()].map(|firm| ["us", "the rival"][firm.index()]);
        let position = format!(
            "the claimed winner ({winner}) is to move, with gain {} and cash {}; \
             the loser ({loser}) has gain {} from the sites known to be its own; the sites left are {}",
            amount(claim.gain[WINNER]),
            amount(claim.cash),
            amount(claim.gain[LOSER]),
            market.names(&claim.open),
        );
        let others: SiteSet = market.reachable(claim, 0).iter().filter(|&site| !reply.contains(site)).collect();
        let reply = match (reply.is_empty(), others.is_empty()) {
            (true, true) => "none, so the certificate fails in the position as shown".to_string(),
            (true, false) => {
                format!("the loser has just spent up to {} among {}", amount(claim.pool), market.names(&others))
            }
            (false, true) => format!("the loser has bought {}", market.names(reply)),
            (false, false) => format!("the loser has bought {}, and perhaps more", market.names(reply)),
        };
        Error::Rejected(Box::new(Rejection { position, reply, reason, other_scenario: self.other_scenario }))
    }
}
