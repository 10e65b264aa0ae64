//! The game as a certificate sees it: sites by rank, and firms as winner and loser.

use landgrab_game::{Firm, Game, Goal, SiteSet};

use crate::format::{Claim, ranking};

pub const WINNER: usize = 0;
pub const LOSER: usize = 1;

pub struct Bonus {
    pub sites: SiteSet,
    pub gain: i128,
}

pub struct Market<'a> {
    pub game: &'a Game,
    pub winner: Firm,
    /// The scenario's index of each site.
    pub ranking: Vec<usize>,
    pub cost: Vec<i128>,
    pub gain: Vec<i128>,
    pub bonuses: Vec<Bonus>,
    pub funding: [i128; 2],
    /// The gain at which each firm wins, which is out of reach for the rival in a `reach` game.
    pub target: [i128; 2],
    pub max_passes: Option<u64>,
    pub has_horizon: bool,
}

impl<'a> Market<'a> {
    pub fn new(game: &'a Game, winner: Firm) -> Market<'a> {
        let (ranking, rules, firms) = (ranking(game), game.scenario(), [winner, winner.other()]);
        let mut bonuses: Vec<_> =
            game.bonus_gains().iter().map(|&gain| Bonus { sites: SiteSet::new(), gain: gain.into() }).collect();
        for (rank, &site) in ranking.iter().enumerate() {
            game.bonuses_of(site).iter().for_each(|&bonus| bonuses[bonus].sites.extend([rank]));
        }
        let races = |firm: Firm| firm == Firm::Us || rules.goal == Goal::Race;
        Market {
            game,
            winner,
            cost: ranking.iter().map(|&site| game.costs()[site].into()).collect(),
            gain: ranking.iter().map(|&site| game.gains()[site].into()).collect(),
            ranking,
            bonuses,
            funding: firms.map(|firm| game.funding(firm).into()),
            target: firms.map(|firm| if races(firm) { game.target().into() } else { i128::MAX }),
            max_passes: rules.max_passes,
            has_horizon: rules.horizon.is_some(),
        }
    }

    pub fn price(&self, sites: &SiteSet) -> i128 {
        sites.iter().map(|site| self.cost[site]).sum()
    }

    pub fn bonuses_of(&self, site: usize) -> impl Iterator<Item = &Bonus> {
        self.game.bonuses_of(self.ranking[site]).iter().map(|&bonus| &self.bonuses[bonus])
    }

    /// Adds `site` to `owned`, and returns the gain that this brings.
    pub fn acquire(&self, owned: &mut SiteSet, site: usize) -> i128 {
        owned.insert(site);
        let complete = self.bonuses_of(site).filter(|bonus| bonus.sites.is_subset(owned));
        self.gain[site] + complete.map(|bonus| bonus.gain).sum::<i128>()
    }

    /// Whether the loser's hidden bundle can hold `site`.
    pub fn may_hide(&self, claim: &Claim, site: usize) -> bool {
        claim.open.contains(site) && !claim.barred.contains(site) && self.cost[site] <= claim.pool.into()
    }

    pub fn hideable(&self, claim: &Claim) -> SiteSet {
        claim.open.iter().filter(|&site| self.may_hide(claim, site)).collect()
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
    /// Whether it pays, and a firm that has `owned` can still complete it out of `open`, and has not yet.
    pub fn is_live(&self, owned: &SiteSet, open: &SiteSet) -> bool {
        let within_reach = self.sites.iter().all(|site| owned.contains(site) || open.contains(site));
        self.gain > 0 && within_reach && !self.sites.is_subset(owned)
    }

    pub fn missing(&self, owned: &SiteSet) -> SiteSet {
        self.sites.iter().filter(|&site| !owned.contains(site)).collect()
    }
}
