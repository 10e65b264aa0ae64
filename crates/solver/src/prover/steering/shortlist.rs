//! The winner's most promising bundles, by a knapsack on what each site is worth to it.
//!
//! Asked for enough of them, it gives every affordable bundle.

use std::collections::HashSet;

use landgrab_game::Firm;

use super::evaluation::Evaluation;
use super::guide::Guide;
use crate::prover::bits::Bits;
use crate::prover::exact::{Bonus, Claim, LOSER, Market, WINNER};

/// The knapsack takes about this many steps for each bundle wanted and turn to go.
const STEPS: f32 = 20.0;

/// An affordable site.
#[derive(Clone, Copy)]
struct Offer {
    site: usize,
    cost: i64,
    /// What it adds to any bundle.
    worth: f32,
    /// The most that it can add, over its cost.
    rate: f32,
}

/// A live bonus that a bundle can block or complete.
#[derive(Clone, Copy)]
struct Stake<const W: usize> {
    missing: Bits<W>,
    /// The worth of taking any of its sites.
    block: f32,
    /// The further worth of taking them all, and that over their price.
    complete: f32,
    complete_rate: f32,
}

/// Working memory, and the result.
#[derive(Default)]
pub(crate) struct Shortlist<const W: usize> {
    /// Scores and bundles, best first.
    pub bundles: Vec<(f32, Bits<W>)>,
    offers: Vec<Offer>,
    stakes: Vec<Stake<W>>,
    path: Vec<Partial<W>>,
    /// For each site, what the bonuses add to its worth surely, and at most.
    extras: Vec<[f32; 2]>,
}

/// What to look for.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub count: usize,
    /// The gain that a unit of cash is worth if it is kept.
    pub thrift: f32,
    /// How much all but the gain itself counts,
    pub foresight: f32,
    /// and whether blocking does.
    pub blocks: bool,
}

impl<const W: usize> Guide<W> {
    /// [`Market::shortlist`], and then the best `more` that take no thought of blocking. Where bonuses
    /// are large, no score says whether to block them or to outrun them, but the evaluation can.
    pub fn varied_shortlist(
        &self,
        claim: &Claim<W>,
        evaluation: &Evaluation,
        wanted: Wanted,
        more: usize,
        list: &mut Shortlist<W>,
    ) {
        self.shortlist(claim, evaluation, wanted, list);
        if more > 0 && list.bundles.len() == wanted.count && list.stakes.iter().any(|stake| stake.block > 0.0) {
            let mut all = std::mem::take(&mut list.bundles);
            self.shortlist(claim, evaluation, Wanted { count: more, blocks: false, ..wanted }, list);
            let known: HashSet<Bits<W>> = all.iter().map(|&(_, bundle)| bundle).collect();
            all.extend(list.bundles.iter().filter(|(_, bundle)| !known.contains(bundle)));
            list.bundles = all;
        }
    }

    /// Lists the best bundles, or just one that ends the game if it meets one.
    pub fn shortlist(&self, claim: &Claim<W>, evaluation: &Evaluation, wanted: Wanted, list: &mut Shortlist<W>) {
        let affordable = self.affordable(claim);
        let tariff = self.tariff(claim.sites.winner);
        list.bundles.clear();
        let is_rival = claim.sites.winner == Firm::Rival;
        let affords_all = (affordable == claim.sites.open || self.terms.is_some())
            && tariff.price(claim.sites.open) <= claim.money.cash;
        if is_rival && affords_all && self.is_legal(claim, claim.sites.open) {
            return list.bundles.push((0.0, claim.sites.open));
        }
        // With no pass limit, we gain nothing by waiting for money that never comes or is not needed.
        let is_saving = is_rival || claim.sites.listing > 0 || (self.income(claim, WINNER) > 0 && !affords_all);
        let may_pass = self.endings.max_passes().map_or(is_saving, |most| claim.money.passes[WINNER] < most);
        list.offers.clear();
        list.extras.resize(self.ranking.len(), [0.0; 2]);
        affordable.iter().for_each(|site| list.extras[site] = [0.0; 2]);
        let staked = self.weigh_bonuses(claim, evaluation, affordable, wanted, list);
        let question = self.tuning.question_cost * evaluation.unit * wanted.foresight;
        let premium = self.tuning.premium * wanted.foresight;
        for site in affordable.iter() {
            let (mut approx, [surely, at_most]) = (tariff.approx(site), list.extras[site]);
            // A rival with no target buys in order to deny us.
            if self.terms.is_some() && !self.endings.races(claim.sites.winner) {
                approx.gain = self.approx(site).gain;
            }
            let asking = if claim.sites.hideable.contains(site) { question } else { 0.0 };
            let bargain = premium * (approx.gain - evaluation.rate * approx.cost).max(0.0);
            let worth = approx.gain + surely + bargain - wanted.thrift * approx.cost - asking;
            list.offers.push(Offer {
                site,
                cost: tariff.cost(site),
                worth,
                rate: (worth + at_most) / approx.cost.max(0.01),
            });
        }
        list.offers.sort_by(|a, b| b.rate.total_cmp(&a.rate));
        let steps = STEPS * (wanted.count as f32 + 2.0) * (1.0 + evaluation.height());
        let mut picker = Picker {
            market: self,
            claim,
            offers: &list.offers,
            stakes: &list.stakes,
            staked,
            may_pass,
            count: wanted.count,
            found: &mut list.bundles,
            floor: f32::MIN,
            steps: steps as i64 + list.offers.len() as i64,
        };
        let (cash, gain) = (claim.money.cash, claim.money.gain[WINNER]);
        picker.search(
            Partial { bundle: Bits::EMPTY, cash, gain, score: 0.0, pending: 0.0, offered: 0, allowed: affordable },
            &mut list.path,
        );
        picker.keep_best();
    }

    /// The open sites with which a firm would earn a live bonus: the best ones, if it has a choice.
    #[inline]
    pub fn missing(&self, bonus: &Bonus<W>, claim: &Claim<W>, side: usize) -> Bits<W> {
        let open = bonus.sites & claim.sites.open;
        let lacks = self.terms.as_ref().and_then(|_| bonus.lacks(claim.firm(side), claim.sites.owned[side], open));
        lacks.map_or(open, |lacks| open.iter().take(lacks).collect())
    }

    /// Fills in the stakes and extras, and returns the sites that a stake needs.
    fn weigh_bonuses(
        &self,
        claim: &Claim<W>,
        evaluation: &Evaluation,
        affordable: Bits<W>,
        Wanted { foresight, blocks, .. }: Wanted,
        list: &mut Shortlist<W>,
    ) -> Bits<W> {
        let mut staked = Bits::EMPTY;
        list.stakes.clear();
        for bonus in self.bonuses.iter().filter(|bonus| bonus.sites.meets(&affordable)) {
            let live = [WINNER, LOSER]
                .map(|side| self.is_live(bonus, claim.firm(side), claim.sites.owned[side], claim.sites.open));
            if live == [false; 2] {
                continue;
            }
            let side = if live[WINNER] { WINNER } else { LOSER };
            let missing = self.missing(bonus, claim, side);
            let (price, plain) = missing
                .iter()
                .map(|site| self.approx(site))
                .fold((0.01, 0.0), |(price, plain), site| (price + site.cost, plain + site.gain));
            let gain = bonus.pays(claim.firm(side)) as f32;
            // A bonus is worth only what is left of it after making up for its poor sites.
            let net = (gain
                - self.tuning.poor_sites * (evaluation.rate * price - plain).max(0.0)
                - self.tuning.bonus_toll * plain)
                .max(0.0)
                * foresight;
            let nearness = |side: usize, reach: f32| {
                if live[side] && price <= evaluation.finally[side] * self.tuning.bonus_range {
                    (evaluation.soon[side] * reach / price).min(1.0)
                } else {
                    0.0
                }
            };
            let threat = if blocks { nearness(LOSER, self.tuning.block_reach) } else { 0.0 };
            let simplify = gain * foresight * self.tuning.block_with_room * evaluation.room();
            let block = threat * (net * (self.tuning.block + self.tuning.block_near * threat) + simplify);
            let build = net
                * self.tuning.build
                * nearness(WINNER, self.tuning.build_reach)
                * f32::from(u8::from(evaluation.turns > 0));
            let is_within_reach = live[WINNER] && self.price(missing) <= claim.money.cash;
            let complete = if is_within_reach { (gain - build).max(0.0) } else { 0.0 };
            for site in (missing & affordable).iter() {
                let part = (self.approx(site).cost + 0.01) / price;
                list.extras[site][0] += build * part;
                list.extras[site][1] += block + complete * part;
            }
            if block + complete > 0.0 {
                list.stakes.push(Stake { missing, block, complete, complete_rate: complete / price });
                staked = staked | missing;
            }
        }
        staked
    }
}

#[derive(Clone, Copy)]
struct Partial<const W: usize> {
    bundle: Bits<W>,
    cash: i64,
    gain: i64,
    score: f32,
    /// The shares of bonuses begun, which a larger bundle may earn.
    pending: f32,
    /// How many offers have been taken or passed over.
    offered: usize,
    /// The sites that the deal terms let it add.
    allowed: Bits<W>,
}

struct Picker<'a, const W: usize> {
    market: &'a Market<W>,
    claim: &'a Claim<W>,
    offers: &'a [Offer],
    stakes: &'a [Stake<W>],
    staked: Bits<W>,
    may_pass: bool,
    count: usize,
    found: &'a mut Vec<(f32, Bits<W>)>,
    /// The score to beat.
    floor: f32,
    steps: i64,
}

impl<const W: usize> Picker<'_, W> {
    /// Tries `start` with each choice of the offers, the greediest first. The path is on the heap,
    /// since a bundle can have thousands of sites.
    fn search(&mut self, start: Partial<W>, path: &mut Vec<Partial<W>>) {
        path.clear();
        path.push(start);
        while let Some(partial) = path.last_mut() {
            if partial.gain >= self.market.endings.target(self.claim.sites.winner) {
                *self.found = vec![(0.0, partial.bundle)];
                return;
            } else if let Some(next) = self.extended(partial) {
                path.push(next);
                continue;
            }
            if partial.score > self.floor && (self.may_pass || !partial.bundle.is_empty()) {
                self.found.push((partial.score, partial.bundle));
                if self.found.len() >= self.count + self.count / 2 {
                    self.keep_best();
                }
            }
            path.pop();
        }
    }

    /// `partial` with the next offer that it can afford, unless no more can be worth a look.
    #[inline]
    fn extended(&mut self, partial: &mut Partial<W>) -> Option<Partial<W>> {
        let offer = loop {
            let offer = self.offers.get(partial.offered)?;
            let most = partial.score + partial.pending + offer.rate.max(0.0) * (partial.cash as f32 + 1.0);
            if self.steps <= 0 || most <= self.floor || partial.allowed.is_empty() {
                return None;
            }
            partial.offered += 1;
            if offer.cost <= partial.cash && partial.allowed.contains(offer.site) {
                break offer;
            }
        };
        let (firm, owned, bundle) =
            (self.claim.sites.winner, self.claim.sites.owned[WINNER], partial.bundle.with(offer.site));
        let mut next = Partial {
            bundle,
            allowed: self.market.still_allowed(firm, owned, bundle, offer.site, partial.allowed),
            cash: partial.cash - offer.cost,
            gain: partial.gain + self.market.tariff(firm).gain(offer.site),
            score: partial.score + offer.worth,
            ..*partial
        };
        self.steps -= 1;
        if self.staked.contains(offer.site) {
            self.steps -= (self.stakes.len() * W / 64) as i64;
            next.gain = partial.gain + self.market.added(firm, owned | partial.bundle, offer.site);
            for stake in self.stakes.iter().filter(|stake| stake.missing.contains(offer.site)) {
                next.score += if stake.missing.meets(&partial.bundle) { 0.0 } else { stake.block };
                next.pending += stake.complete_rate * offer.cost as f32;
                if stake.missing.is_subset(&next.bundle) {
                    (next.score, next.pending) =
                        (next.score + stake.complete, (next.pending - stake.complete).max(0.0));
                }
            }
        }
        Some(next)
    }

    fn keep_best(&mut self) {
        self.found.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.found.truncate(self.count);
        if self.found.len() == self.count {
            self.floor = self.floor.max(self.found[self.count - 1].0);
        }
    }
}
