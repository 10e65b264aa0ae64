//! What `cargo xtask` needs to fit the steering. It is no part of the stable interface.

use landgrab_game::{Firm, Game, Position, SiteSet};

use super::bits::with_width;
use super::driver::Driver;
pub use super::steering::network::{CHANNELS, Features, Layer, Network, RACE, error_of, rectified};
use super::steering::{Guide, Scratch, Tuning, Wanted};
use super::verdict::Prove;
use crate::allowance::Allowance;
use crate::options::Options;

/// The tuning that is built in.
pub const TUNING: &str = include_str!("steering/tuning.txt");

/// The winner of `game`, if a prover that is steered by a table like [`TUNING`] finds it within the limits.
pub fn decide(game: &Game, table: &str, options: &Options) -> Result<Option<Firm>, serde::de::value::Error> {
    let (tunings, allowance) = (Tuning::parse(table)?, Allowance::new(options));
    let verdict = with_width!(game.model().sites(), W => {
        Driver::<W>::new(Guide::tuned(game, options, &tunings), options, None).prove(&Firm::BOTH, &game.start(), &allowance)
    });
    Ok(verdict.map(|verdict| verdict.winner))
}

/// The highest of the rising `targets` that such a prover shows us to reach within the limits, by search alone.
pub fn reached(
    game: &Game,
    table: &str,
    targets: impl Iterator<Item = i64>,
    options: &Options,
) -> Result<Option<i64>, serde::de::value::Error> {
    let (tunings, allowance) = (Tuning::parse(table)?, Allowance::new(options));
    Ok(with_width!(game.model().sites(), W => {
        let mut driver = Driver::<W>::new(Guide { has_lists: false, ..Guide::tuned(game, options, &tunings) }, options, None);
        targets.take_while(|&target| {
            driver.set_target(target);
            driver.prove(&[Firm::Us], &game.start(), &allowance).is_some()
        }).last()
    }))
}

/// Shows positions of a game of at most 64 sites as the prover sees them.
pub struct Probe {
    guide: Guide<1>,
    scratch: Scratch<1>,
}

impl Probe {
    /// A probe for `game`.
    pub fn new(game: &Game) -> Probe {
        assert!(game.model().sites() <= 64, "a probe's sets are single words");
        Probe { guide: Guide::new(game, &Options::default()), scratch: Scratch::default() }
    }

    /// What the network is told if the mover may not buy `barred`, and the gain of an average site.
    pub fn features(&self, position: &Position, barred: &SiteSet) -> (Features, f32) {
        let mut claim = self.guide.claim(position, position.mover().other());
        claim.sites.hideable = claim.sites.hideable - self.guide.ranked(barred);
        let mut features = Features::default();
        let unit = self.guide.describe(&claim, &mut features).unit;
        (features, unit)
    }

    /// By how much gain `network` expects the firm that has just moved to win.
    pub fn margin(&mut self, position: &Position, network: &Network) -> f32 {
        let claim = self.guide.claim(position, position.mover().other());
        self.guide.evaluation(&claim, network, &mut self.scratch.features).margin
    }

    /// About `count` of the mover's most promising bundles.
    pub fn bundles(&mut self, position: &Position, network: &Network, count: usize) -> Vec<SiteSet> {
        let (guide, mover) = (&self.guide, position.mover());
        let mut evaluation =
            guide.evaluation(&guide.claim(position, mover.other()), network, &mut self.scratch.features);
        evaluation.margin = -evaluation.margin;
        evaluation.soon.reverse();
        evaluation.finally.reverse();
        let wanted = Wanted { count, thrift: 0.7 * evaluation.rate, foresight: 1.0, blocks: true };
        guide.shortlist(&guide.claim(position, mover), &evaluation, wanted, &mut self.scratch.list);
        self.scratch.list.bundles.iter().map(|&(_, bundle)| guide.unranked(bundle)).collect()
    }
}
