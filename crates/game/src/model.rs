//! The rules of one scenario, compiled to whole numbers.

use crate::endings::Endings;
use crate::scenario::Firm;
use crate::site_set::SiteSet;

/// All that decides a game, and nothing that does not. Every search steps through this, or through
/// a view that is made from it. Amounts are in the game's units.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) firms: [Terms; 2],
    pub(crate) bonus_sites: Vec<Vec<usize>>,
    /// The inverse of `bonus_sites`.
    pub(crate) bonuses_of: Vec<Vec<usize>>,
    pub(crate) endings: Endings,
    pub(crate) first: Firm,
}

/// The market as one firm meets it.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub outlays: Vec<i64>,
    pub gains: Vec<i64>,
    pub bonus_gains: Vec<i64>,
    pub cash: i64,
    pub funding: i64,
    pub holdings: SiteSet,
}

impl Model {
    /// How many sites there are.
    #[inline]
    pub fn sites(&self) -> usize {
        self.bonuses_of.len()
    }

    /// What `firm` pays out of its cash for each site.
    #[inline]
    pub fn outlays(&self, firm: Firm) -> &[i64] {
        &self.firms[firm.index()].outlays
    }

    /// What each site pays `firm` each turn.
    #[inline]
    pub fn gains(&self, firm: Firm) -> &[i64] {
        &self.firms[firm.index()].gains
    }

    /// What each bonus pays `firm` each turn.
    #[inline]
    pub fn bonus_gains(&self, firm: Firm) -> &[i64] {
        &self.firms[firm.index()].bonus_gains
    }

    /// The sites in the set of `bonus`.
    #[inline]
    pub fn bonus_sites(&self, bonus: usize) -> &[usize] {
        &self.bonus_sites[bonus]
    }

    /// The bonuses whose sets hold `site`, in rising order.
    #[inline]
    pub fn bonuses_of(&self, site: usize) -> &[usize] {
        &self.bonuses_of[site]
    }

    /// What ends the game.
    #[inline]
    pub fn endings(&self) -> &Endings {
        &self.endings
    }

    /// What `firm` adds to its cash at the end of a turn on which it has `gain`.
    #[inline]
    pub fn income(&self, firm: Firm, gain: i64) -> i64 {
        gain + self.firms[firm.index()].funding
    }

    /// What `firm` pays out of its cash for all of `sites`.
    pub fn outlay(&self, firm: Firm, sites: &SiteSet) -> i64 {
        sites.iter().map(|site| self.outlays(firm)[site]).sum()
    }

    /// Whether a firm that owns `sites` earns `bonus`.
    pub fn earns(&self, bonus: usize, sites: &SiteSet) -> bool {
        self.bonus_sites[bonus].iter().all(|&site| sites.contains(site))
    }

    /// The gain of `firm` if it owns exactly `sites`.
    pub fn gain_of(&self, firm: Firm, sites: &SiteSet) -> i64 {
        let earned = self.bonus_gains(firm).iter().enumerate().filter(|&(bonus, _)| self.earns(bonus, sites));
        earned.map(|(_, gain)| gain).sum::<i64>() + sites.iter().map(|site| self.gains(firm)[site]).sum::<i64>()
    }

    /// Adds `site`, which is new, to the sites that `firm` has, and returns the gain that this brings.
    pub fn acquire(&self, firm: Firm, sites: &mut SiteSet, site: usize) -> i64 {
        sites.insert(site);
        let earned = self.bonuses_of[site].iter().filter(|&&bonus| self.earns(bonus, sites));
        self.gains(firm)[site] + earned.map(|&bonus| self.bonus_gains(firm)[bonus]).sum::<i64>()
    }

    /// A checksum of all the rules, the same on every machine. Names and notes are no part of it. It
    /// tells games apart that differ by accident, and is no defence against forgery.
    pub fn digest(&self) -> u64 {
        // No `..` here: a new field must not be left out.
        let Model { firms, bonus_sites, bonuses_of: _, endings: Endings { targets, horizon, max_passes }, first } =
            self;
        let mut digest = Digest::default();
        for Terms { outlays, gains, bonus_gains, cash, funding, holdings } in firms {
            for amounts in [outlays, gains, bonus_gains, &vec![*cash, *funding]] {
                digest.add(amounts.iter().map(|&amount| amount as u64));
            }
            digest.add(holdings.iter().map(|site| site as u64));
        }
        for sites in bonus_sites {
            digest.add(sites.iter().copied().collect::<SiteSet>().iter().map(|site| site as u64));
        }
        digest.add(targets.map(|target| target as u64));
        digest.add(*horizon);
        digest.add(*max_passes);
        digest.add([first.index() as u64]);
        digest.0.finalize().into()
    }
}

#[derive(Default)]
struct Digest(crc32fast::Hasher);

impl Digest {
    /// Each list ends with its length, so that no number can pass for one of the next.
    fn add(&mut self, numbers: impl IntoIterator<Item = u64>) {
        let count = numbers.into_iter().inspect(|number| self.0.update(&number.to_le_bytes())).count();
        self.0.update(&(count as u64).to_le_bytes());
    }
}
