//! What the engine looks up about a game.

use landgrab_game::{Firm, Game, Model};

/// A site's index. There are at most 4,096.
pub(super) type Site = u16;

/// The market as one firm meets it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Market<'a> {
    pub outlays: &'a [i64],
    pub gains: &'a [i64],
    pub bonus_gains: &'a [i64],
    pub max_deals: usize,
    /// Of every site and bonus.
    pub all_gain: i64,
}

impl<'a> Market<'a> {
    pub fn new(model: &'a Model, firm: Firm) -> Market<'a> {
        Market {
            outlays: model.outlays(firm),
            gains: model.gains(firm),
            bonus_gains: model.bonus_gains(firm),
            max_deals: model.max_deals(firm),
            all_gain: model.gains(firm).iter().chain(model.bonus_gains(firm)).sum(),
        }
    }

    pub fn outlay(&self, site: Site) -> i64 {
        self.outlays[usize::from(site)]
    }

    pub fn gain(&self, site: Site) -> i64 {
        self.gains[usize::from(site)]
    }

    /// Gain per outlay. A site that costs nothing comes before all others.
    pub fn rate(&self, site: Site) -> f32 {
        match self.outlay(site) {
            0 => f32::INFINITY,
            outlay => self.gain(site) as f32 / outlay as f32,
        }
    }

    pub fn has_deal_cap(&self) -> bool {
        self.max_deals != usize::MAX
    }
}

/// For each firm, the sites that it is allowed to buy, by falling gain per outlay.
pub(super) fn by_rate(game: &Game) -> [Vec<Site>; 2] {
    let model = game.model();
    Firm::BOTH.map(|firm| {
        let market = Market::new(model, firm);
        let allowed = (0..model.sites()).filter(|&site| model.first_turn(firm, site).is_some());
        let mut sites: Vec<_> = allowed.map(|site| site as Site).collect();
        sites.sort_by(|&a, &b| market.rate(b).total_cmp(&market.rate(a)));
        sites
    })
}

/// The same for a bundle in any order. A collision only costs a search a candidate.
pub(super) fn fingerprint(bundle: &[Site]) -> u64 {
    bundle.iter().map(|&site| mix(site.into())).fold(0, u64::wrapping_add)
}

pub(super) fn mix(number: u64) -> u64 {
    let spread = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
