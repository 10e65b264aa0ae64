//! The model of the rules as bit sets, with the sites numbered by our falling gain per cost, so
//! that walking a set visits the best first.

use std::ops::Deref;

use landgrab_game::{Endings, Firm, Game, SiteSet};
use landgrab_proof::format::ranking;

use super::tariff::Tariff;
use super::terms::Terms;
use crate::prover::bits::Bits;
use crate::pruning::{BOUND_REUSE, PLAIN_FORMS, SWAP};

pub(crate) struct Bonus<const W: usize> {
    pub sites: Bits<W>,
    need: usize,
    gains: [i64; 2],
}

/// It stands for our tariff, which in a game without deal terms is the rival's too.
pub(crate) struct Market<const W: usize> {
    /// The scenario's index of each site.
    pub ranking: Vec<usize>,
    tariffs: [Tariff<W>; 2],
    /// Those that pay some firm.
    pub bonuses: Vec<Bonus<W>>,
    bonuses_of: Vec<Vec<u32>>,
    /// `None` in a game without deal terms, whose bounds have quicker and tighter forms.
    pub terms: Option<Terms<W>>,
    pub(super) may_reuse_bounds: bool,
    /// For each site, those that cost no less and pay no more for either firm, on the same terms.
    pub no_better: Vec<Bits<W>>,
    /// Its target may not be the game's own.
    pub endings: Endings,
}

impl<const W: usize> Deref for Market<W> {
    type Target = Tariff<W>;

    #[inline]
    fn deref(&self) -> &Tariff<W> {
        self.tariff(Firm::Us)
    }
}

impl<const W: usize> Market<W> {
    pub fn new(game: &Game) -> Market<W> {
        let (model, ranking) = (game.model(), ranking(game));
        let mut rank = vec![0; ranking.len()];
        ranking.iter().enumerate().for_each(|(place, &site)| rank[site] = place);
        let (mut bonuses, mut bonuses_of) = (Vec::new(), vec![Vec::new(); rank.len()]);
        for index in 0..model.bonus_gains(Firm::Us).len() {
            let gains = Firm::BOTH.map(|firm| model.bonus_gains(firm)[index]);
            if gains != [0; 2] {
                let sites: Bits<W> = model.bonus_sites(index).iter().map(|&site| rank[site]).collect();
                sites.iter().for_each(|site| bonuses_of[site].push(bonuses.len() as u32));
                bonuses.push(Bonus { sites, need: model.bonus_need(index), gains });
            }
        }
        let tariffs = Firm::BOTH.map(|firm| Tariff::new(model, firm, &ranking));
        let terms = (!PLAIN_FORMS.applies(model)).then(|| Terms::new(model, &ranking, &rank));
        let may_swap = SWAP.applies(model);
        let no_better = |site: usize| {
            let worse = tariffs[0].no_better[site] & tariffs[1].no_better[site];
            if may_swap {
                terms.as_ref().map_or(worse, |terms| worse & terms.alike[site])
            } else {
                Bits::EMPTY.with(site)
            }
        };
        let no_better = (0..rank.len()).map(no_better).collect();
        let (may_reuse_bounds, endings) = (BOUND_REUSE.applies(model), *model.endings());
        Market { ranking, tariffs, bonuses, bonuses_of, terms, may_reuse_bounds, no_better, endings }
    }

    #[inline]
    pub fn tariff(&self, firm: Firm) -> &Tariff<W> {
        &self.tariffs[firm.index()]
    }

    #[inline]
    pub fn bonuses_of(&self, site: usize) -> impl Iterator<Item = &Bonus<W>> {
        self.bonuses_of[site].iter().map(|&bonus| &self.bonuses[bonus as usize])
    }

    /// The gain that `site` brings a firm that has `owned`.
    #[inline]
    pub fn added(&self, firm: Firm, owned: Bits<W>, site: usize) -> i64 {
        let owned = owned.with(site);
        let earned = self.bonuses_of(site).filter(|bonus| match self.terms {
            None => bonus.sites.is_subset(&owned),
            Some(_) => (bonus.sites & owned).len() == bonus.need,
        });
        self.tariff(firm).gain(site) + earned.map(|bonus| bonus.pays(firm)).sum::<i64>()
    }

    /// Whether `bonus` pays a firm that has `owned`, which can still earn it out of `open`, and has not yet.
    #[inline]
    pub fn is_live(&self, bonus: &Bonus<W>, firm: Firm, owned: Bits<W>, open: Bits<W>) -> bool {
        if self.terms.is_some() { bonus.lacks(firm, owned, open).is_some() } else { bonus.is_live(owned, open) }
    }

    #[inline]
    pub fn income_at(&self, firm: Firm, gain: i64) -> i64 {
        self.tariff(firm).income_on(gain)
    }

    /// The gain that we must reach.
    #[inline]
    pub fn target(&self) -> i64 {
        self.endings.target(Firm::Us)
    }

    pub fn ranked(&self, sites: &SiteSet) -> Bits<W> {
        (0..self.ranking.len()).filter(|&rank| sites.contains(self.ranking[rank])).collect()
    }

    pub fn unranked(&self, sites: Bits<W>) -> SiteSet {
        sites.iter().map(|rank| self.ranking[rank]).collect()
    }
}

impl<const W: usize> Bonus<W> {
    #[inline]
    pub fn pays(&self, firm: Firm) -> i64 {
        self.gains[firm.index()]
    }

    /// What it pays us, and so either firm in a game without deal terms.
    #[inline]
    pub fn gain(&self) -> i64 {
        self.pays(Firm::Us)
    }

    /// [`Market::is_live`] in a game without deal terms.
    #[inline]
    pub fn is_live(&self, owned: Bits<W>, open: Bits<W>) -> bool {
        self.sites.is_subset(&(owned | open)) & self.sites.meets(&open)
    }

    /// How many more sites the firm needs, if the bonus is live for it.
    #[inline]
    pub fn lacks(&self, firm: Firm, owned: Bits<W>, open: Bits<W>) -> Option<usize> {
        if self.pays(firm) == 0 {
            return None;
        }
        let lacks = self.need.saturating_sub((self.sites & owned).len());
        (lacks > 0 && lacks <= (self.sites & open).len()).then_some(lacks)
    }

    /// Whether the firm's sites in the set must be remembered: it is live, or would seem so without them.
    #[inline]
    pub(super) fn is_in_play(&self, firm: Firm, owned: Bits<W>, open: Bits<W>) -> bool {
        self.pays(firm) > 0 && self.sites.meets(&open) && (self.sites & (owned | open)).len() >= self.need
    }
}
