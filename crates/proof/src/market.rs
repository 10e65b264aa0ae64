//! The game as a certificate sees it: sites by rank, and firms as winner and loser.

use landgrab_game::{Firm, Game, SiteSet};

use crate::claim::Claim;
use crate::format::{Rules, ranking};

pub const WINNER: usize = 0;
pub const LOSER: usize = 1;

pub struct Bonus {
    pub sites: SiteSet,
    pub need: usize,
    pub gain: [i128; 2],
}

pub struct Cap {
    pub sites: SiteSet,
    pub most: [usize; 2],
}

pub struct Market<'a> {
    pub game: &'a Game,
    pub winner: Firm,
    firms: [Firm; 2],
    /// The scenario's index of each site.
    pub ranking: Vec<usize>,
    /// What each firm pays out of its cash.
    pub cost: [Vec<i128>; 2],
    pub gain: [Vec<i128>; 2],
    pub bonuses: Vec<Bonus>,
    pub caps: Vec<Cap>,
    pub max_deals: [u64; 2],
    rival_target: i64,
    pub max_passes: Option<u64>,
    pub has_horizon: bool,
    /// Whether it has no deal terms.
    pub is_plain: bool,
}

impl<'a> Market<'a> {
    pub fn new(game: &'a Game, rules: Rules, winner: Firm) -> Market<'a> {
        let (ranking, model, firms) = (ranking(game), game.model(), [winner, winner.other()]);
        let mut rank = vec![0; ranking.len()];
        ranking.iter().enumerate().for_each(|(place, &site)| rank[site] = place);
        let ranked = |sites: &[usize]| sites.iter().map(|&site| rank[site]).collect();
        let by_rank = |amounts: &[i64]| ranking.iter().map(|&site| amounts[site].into()).collect();
        let bonus = |bonus: usize| Bonus {
            sites: ranked(model.bonus_sites(bonus)),
            need: model.bonus_need(bonus),
            gain: firms.map(|firm| model.bonus_gains(firm)[bonus].into()),
        };
        let cap = |cap: usize| Cap {
            sites: ranked(model.cap_sites(cap)),
            most: firms.map(|firm| model.cap_limits(firm)[cap]),
        };
        Market {
            game,
            winner,
            firms,
            cost: firms.map(|firm| by_rank(model.outlays(firm))),
            gain: firms.map(|firm| by_rank(model.gains(firm))),
            bonuses: (0..model.bonus_gains(winner).len()).map(bonus).collect(),
            caps: (0..model.cap_limits(winner).len()).map(cap).collect(),
            ranking,
            max_deals: firms.map(|firm| model.max_deals(firm) as u64),
            rival_target: if rules == Rules::Own { model.endings().target(Firm::Rival) } else { i64::MAX },
            max_passes: model.endings().max_passes().filter(|_| rules == Rules::Own),
            is_plain: !rules.have_terms(game),
            has_horizon: model.endings().horizon().is_some(),
        }
    }

    /// A claim's pair of targets, if ours is `ours`.
    pub fn targets(&self, ours: i64) -> [i128; 2] {
        self.firms.map(|firm| if firm == Firm::Us { ours } else { self.rival_target }.into())
    }

    pub fn ranked(&self, sites: &SiteSet) -> SiteSet {
        (0..self.ranking.len()).filter(|&rank| sites.contains(self.ranking[rank])).collect()
    }

    pub fn unranked(&self, sites: &SiteSet) -> SiteSet {
        sites.iter().map(|site| self.ranking[site]).collect()
    }

    pub fn price(&self, side: usize, sites: &SiteSet) -> i128 {
        sites.iter().map(|site| self.cost[side][site]).sum()
    }

    /// The share of its gain that becomes a firm's cash, as a numerator and a denominator.
    pub fn reinvest(&self, side: usize) -> (i128, i128) {
        let (top, bottom) = self.game.model().reinvest(self.firms[side]);
        (top.into(), bottom.into())
    }

    pub fn income(&self, side: usize, gain: i128) -> i128 {
        let (top, bottom) = self.reinvest(side);
        i128::from(self.game.model().income(self.firms[side], 0)) + top * (gain / bottom)
    }

    pub fn bonuses_of(&self, site: usize) -> impl Iterator<Item = &Bonus> {
        self.game.model().bonuses_of(self.ranking[site]).iter().map(|&bonus| &self.bonuses[bonus])
    }

    pub fn caps_of(&self, site: usize) -> &[usize] {
        self.game.model().caps_of(self.ranking[site])
    }

    /// Adds `site` to `owned`, and returns the gain that this brings.
    pub fn acquire(&self, side: usize, owned: &mut SiteSet, site: usize) -> i128 {
        owned.insert(site);
        let earned = self.bonuses_of(site).filter(|bonus| bonus.sites.common(owned) == bonus.need);
        self.gain[side][site] + earned.map(|bonus| bonus.gain[side]).sum::<i128>()
    }

    /// The first turn on which a firm may buy `site`, if there is one.
    pub fn first_turn(&self, side: usize, site: usize) -> Option<u64> {
        self.game.model().first_turn(self.firms[side], self.ranking[site])
    }

    /// Whether `site` is on sale to a firm, `later` turns after the winner's coming or the loser's hidden one.
    pub fn is_offered(&self, claim: &Claim, side: usize, later: u64, site: usize) -> bool {
        let model = self.game.model();
        let is_behind = side == LOSER && model.first() == self.winner;
        let turn = (model.last_listing() + u64::from(!is_behind)).saturating_add(later).saturating_sub(claim.listing);
        self.first_turn(side, site).is_some_and(|first| first <= turn)
    }

    /// Whether the caps let a firm that has `owned` add `site`.
    pub fn has_room(&self, side: usize, owned: &SiteSet, site: usize) -> bool {
        self.caps_of(site).iter().all(|&cap| self.caps[cap].sites.common(owned) < self.caps[cap].most[side])
    }

    /// Those of `sites` that are open, and that the caps let the winner add one after another.
    pub fn fitting(&self, claim: &Claim, sites: impl IntoIterator<Item = usize>) -> SiteSet {
        let mut owned = claim.owned[WINNER].clone();
        let fits =
            |&site: &usize| claim.open.contains(site) && self.has_room(WINNER, &owned, site) && owned.insert(site);
        sites.into_iter().filter(fits).collect()
    }

    /// The bonuses that are live for a firm, each with the number of sites that it lacks.
    pub fn live(&self, claim: &Claim, side: usize) -> Vec<(&Bonus, usize)> {
        self.bonuses
            .iter()
            .filter_map(|bonus| Some((bonus, bonus.lacks(side, &claim.owned[side], &claim.open)?)))
            .collect()
    }

    /// Whether the loser's hidden bundle can hold `site`.
    pub fn may_hide(&self, claim: &Claim, site: usize) -> bool {
        claim.open.contains(site)
            && !claim.barred.contains(site)
            && self.cost[LOSER][site] <= claim.pool.into()
            && claim.deals > 0
            && self.is_offered(claim, LOSER, 0, site)
            && self.has_room(LOSER, &claim.owned[LOSER], site)
    }

    /// The open sites that the loser may have, `later` turns after its hidden one.
    pub fn reachable(&self, claim: &Claim, later: u64) -> SiteSet {
        let may_have = |&site: &usize| match later {
            0 => self.may_hide(claim, site),
            _ => self.is_offered(claim, LOSER, later, site) && self.has_room(LOSER, &claim.owned[LOSER], site),
        };
        claim.open.iter().filter(may_have).collect()
    }

    /// How many sites it may have added by then.
    pub fn deals_by(&self, claim: &Claim, later: u64) -> u64 {
        claim.deals.saturating_add(later.saturating_mul(self.max_deals[LOSER]))
    }

    /// Whether the winner may pass on each of its next `turns`.
    pub fn may_pass(&self, claim: &Claim, turns: u64) -> bool {
        self.max_passes.is_none_or(|most| claim.passes[WINNER].saturating_add(turns) <= most)
    }

    /// The ids of `sites`, for a message.
    pub fn names(&self, sites: &SiteSet) -> String {
        const MOST: usize = 40;
        let id = |site: usize| self.game.scenario().sites[self.ranking[site]].id.as_str();
        let listed = sites.iter().take(MOST).map(id).collect::<Vec<&str>>().join(", ");
        match sites.len() {
            0 => "none".to_string(),
            1..=MOST => listed,
            count => format!("{listed} and {} more", count - MOST),
        }
    }
}

impl Bonus {
    /// How many more sites a firm that has `owned` needs, if the bonus is live: it pays the firm, which
    /// has not earned it yet and still can out of `open`.
    pub fn lacks(&self, side: usize, owned: &SiteSet, open: &SiteSet) -> Option<usize> {
        let lacks = self.need.saturating_sub(self.sites.common(owned));
        (self.gain[side] > 0 && lacks > 0 && lacks <= self.sites.common(open)).then_some(lacks)
    }

    pub fn is_live(&self, side: usize, owned: &SiteSet, open: &SiteSet) -> bool {
        self.lacks(side, owned, open).is_some()
    }

    pub fn missing(&self, owned: &SiteSet) -> SiteSet {
        self.sites.iter().filter(|&site| !owned.contains(site)).collect()
    }
}

impl Cap {
    /// How many of its `open` sites a firm that has `owned` may add.
    pub fn room(&self, side: usize, owned: &SiteSet, open: &SiteSet) -> usize {
        self.most[side].saturating_sub(self.sites.common(owned)).min(self.sites.common(open))
    }
}
