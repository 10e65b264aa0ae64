//! The rules of one scenario, compiled to whole numbers.

use crate::endings::Endings;
use crate::scenario::Firm;
use crate::site_set::SiteSet;

/// All that decides a game, and nothing that does not. Every search steps through this, or through
/// a view that is made from it. Amounts are in the game's units.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) firms: [Terms; 2],
    pub(crate) bonuses: Sets,
    /// How many of each bonus's sites earn it.
    pub(crate) needs: Vec<usize>,
    pub(crate) caps: Sets,
    /// For each site, the first turn of a firm on which it may buy it.
    pub(crate) from_turns: Vec<u64>,
    /// The latest of those, among the sites that are free at the start.
    pub(crate) last_listing: u64,
    pub(crate) free: SiteSet,
    pub(crate) endings: Endings,
    pub(crate) first: Firm,
}

/// Sets of sites, and for each site the sets that hold it.
#[derive(Clone, Debug)]
pub(crate) struct Sets {
    pub sites: Vec<Vec<usize>>,
    pub of: Vec<Vec<usize>>,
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
    /// The free sites that it may never buy.
    pub barred: SiteSet,
    /// `usize::MAX` for no limit, here and in `cap_limits`.
    pub max_deals: usize,
    pub cap_limits: Vec<usize>,
    /// A numerator and a denominator. Every gain of the firm is a multiple of the second.
    pub reinvest: (i64, i64),
}

impl Model {
    /// How many sites there are.
    #[inline]
    pub fn sites(&self) -> usize {
        self.from_turns.len()
    }

    /// What `firm` pays out of its cash for each site: its price, less what the firm borrows.
    #[inline]
    pub fn outlays(&self, firm: Firm) -> &[i64] {
        &self.firms[firm.index()].outlays
    }

    /// What each site pays `firm` each turn.
    #[inline]
    pub fn gains(&self, firm: Firm) -> &[i64] {
        &self.firms[firm.index()].gains
    }

    /// What each bonus pays `firm` each turn: nothing, if it is the other firm's alone.
    #[inline]
    pub fn bonus_gains(&self, firm: Firm) -> &[i64] {
        &self.firms[firm.index()].bonus_gains
    }

    /// The sites in the set of `bonus`.
    #[inline]
    pub fn bonus_sites(&self, bonus: usize) -> &[usize] {
        &self.bonuses.sites[bonus]
    }

    /// The bonuses whose sets hold `site`, in rising order.
    #[inline]
    pub fn bonuses_of(&self, site: usize) -> &[usize] {
        &self.bonuses.of[site]
    }

    /// How many of its sites a firm must own to earn `bonus`.
    #[inline]
    pub fn bonus_need(&self, bonus: usize) -> usize {
        self.needs[bonus]
    }

    /// The sites in the set of `cap`.
    #[inline]
    pub fn cap_sites(&self, cap: usize) -> &[usize] {
        &self.caps.sites[cap]
    }

    /// The caps whose sets hold `site`, in rising order.
    #[inline]
    pub fn caps_of(&self, site: usize) -> &[usize] {
        &self.caps.of[site]
    }

    /// The most that `firm` may come to own in each cap: `usize::MAX` where the cap cannot bind it.
    #[inline]
    pub fn cap_limits(&self, firm: Firm) -> &[usize] {
        &self.firms[firm.index()].cap_limits
    }

    /// How many more sites of each cap `firm` may buy if it owns `sites`.
    pub fn cap_rooms(&self, firm: Firm, sites: &SiteSet) -> Vec<usize> {
        let room = |(set, limit): (&Vec<usize>, &usize)| limit.saturating_sub(count(set, sites));
        self.caps.sites.iter().zip(self.cap_limits(firm)).map(room).collect()
    }

    /// The most sites in a bundle of `firm`: `usize::MAX` if it could buy them all at once.
    #[inline]
    pub fn max_deals(&self, firm: Firm) -> usize {
        self.firms[firm.index()].max_deals
    }

    /// The first of its own turns, counted from 1, on which `firm` may buy `site` while that is free.
    /// `None` if the site is for the other firm only.
    #[inline]
    pub fn first_turn(&self, firm: Firm, site: usize) -> Option<u64> {
        (!self.firms[firm.index()].barred.contains(site)).then(|| self.from_turns[site])
    }

    /// The turn from which every site is on sale.
    #[inline]
    pub fn last_listing(&self) -> u64 {
        self.last_listing
    }

    /// Who takes the first turn.
    pub fn first(&self) -> Firm {
        self.first
    }

    /// The share of its gain that becomes cash for `firm`, as a numerator and a denominator. Every gain
    /// that it can have is a multiple of the denominator.
    #[inline]
    pub fn reinvest(&self, firm: Firm) -> (i64, i64) {
        self.firms[firm.index()].reinvest
    }

    /// What ends the game.
    #[inline]
    pub fn endings(&self) -> &Endings {
        &self.endings
    }

    /// What `firm` adds to its cash at the end of a turn on which it has `gain`.
    #[inline]
    pub fn income(&self, firm: Firm, gain: i64) -> i64 {
        let Terms { reinvest: (top, bottom), funding, .. } = self.firms[firm.index()];
        funding + top * if bottom == 1 { gain } else { gain / bottom }
    }

    /// What `firm` pays out of its cash for all of `sites`.
    pub fn outlay(&self, firm: Firm, sites: &SiteSet) -> i64 {
        sites.iter().map(|site| self.outlays(firm)[site]).sum()
    }

    /// Whether a firm that owns `sites` earns `bonus`.
    pub fn earns(&self, bonus: usize, sites: &SiteSet) -> bool {
        let set = &self.bonuses.sites[bonus];
        set.iter().filter(|&&site| !sites.contains(site)).nth(set.len() - self.needs[bonus]).is_none()
    }

    /// The gain of `firm` if it owns exactly `sites`.
    pub fn gain_of(&self, firm: Firm, sites: &SiteSet) -> i64 {
        let earned = self.bonus_gains(firm).iter().enumerate().filter(|&(bonus, _)| self.earns(bonus, sites));
        earned.map(|(_, gain)| gain).sum::<i64>() + sites.iter().map(|site| self.gains(firm)[site]).sum::<i64>()
    }

    /// Adds `site`, which is new, to the sites that `firm` has, and returns the gain that this brings.
    pub fn acquire(&self, firm: Firm, sites: &mut SiteSet, site: usize) -> i64 {
        sites.insert(site);
        let is_new = |&&bonus: &&usize| {
            self.earns(bonus, sites) && count(&self.bonuses.sites[bonus], sites) == self.needs[bonus]
        };
        let earned = self.bonuses.of[site].iter().filter(is_new);
        self.gains(firm)[site] + earned.map(|&bonus| self.bonus_gains(firm)[bonus]).sum::<i64>()
    }

    /// A checksum of all the rules, the same on every machine. Names and notes are no part of it. It
    /// tells games apart that differ by accident, and is no defence against forgery.
    pub fn digest(&self) -> u64 {
        // No `..` here: a new field must not be left out.
        let Model { firms, bonuses, needs, caps, from_turns, last_listing: _, free, endings, first } = self;
        let Endings { targets, horizon, max_passes } = endings;
        let mut digest = Digest::default();
        for Terms { outlays, gains, bonus_gains, cash, funding, holdings, barred, max_deals, cap_limits, reinvest } in
            firms
        {
            for amounts in [outlays, gains, bonus_gains, &vec![*cash, *funding, reinvest.0, reinvest.1]] {
                digest.add(amounts.iter().map(|&amount| amount as u64));
            }
            digest.add_counts(holdings.iter());
            digest.add_counts(barred.iter());
            digest.add_counts(cap_limits.iter().copied().chain([*max_deals]));
        }
        for sites in bonuses.sites.iter().chain(&caps.sites) {
            digest.add_counts(sites.iter().copied().collect::<SiteSet>().iter());
        }
        digest.add_counts(needs.iter().copied());
        digest.add_counts(free.iter());
        digest.add(from_turns.iter().copied());
        digest.add(targets.map(|target| target as u64));
        digest.add(*horizon);
        digest.add(*max_passes);
        digest.add([first.index() as u64]);
        digest.0.finalize().into()
    }
}

/// How many of `set` are in `sites`.
fn count(set: &[usize], sites: &SiteSet) -> usize {
    set.iter().filter(|&&site| sites.contains(site)).count()
}

#[derive(Default)]
struct Digest(crc32fast::Hasher);

impl Digest {
    fn add_counts(&mut self, counts: impl Iterator<Item = usize>) {
        self.add(counts.map(|count| count.min(u32::MAX as usize) as u64));
    }

    /// Each list ends with its length, so that no number can pass for one of the next.
    fn add(&mut self, numbers: impl IntoIterator<Item = u64>) {
        let count = numbers.into_iter().inspect(|number| self.0.update(&number.to_le_bytes())).count();
        self.0.update(&(count as u64).to_le_bytes());
    }
}
