//! What a prover of any kind answers.

use std::sync::Arc;

use landgrab_game::{Firm, Position, SiteSet};
use landgrab_search::{Cluster, ClusterError};

use super::checkpoint::Known;
use crate::allowance::Allowance;
use crate::options::Options;
use crate::ranks::{Ranks, Role};

/// A proved result.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub winner: Firm,
    /// When the winner is to move in an open game: a bundle that keeps the win and makes
    /// progress, so that following such bundles ends the game.
    pub bundle: Option<SiteSet>,
}

/// What has been proved of our gain at the horizon, whatever the target.
#[derive(Default)]
pub(crate) struct Range {
    /// A gain that we reach, with a bundle that does if we are to move.
    pub floor: Option<(i64, Option<SiteSet>)>,
    /// The most that we can reach.
    pub ceiling: Option<i64>,
}

/// The work behind a `Prover`, whose methods say what these do.
pub(super) trait Prove: Send {
    fn set_target(&mut self, target: i64);
    fn nodes(&self) -> u64;
    fn bytes(&self) -> usize;
    fn prove(&mut self, firms: &[Firm], position: &Position, allowance: &Allowance) -> Option<Verdict>;
    fn range(&self, _position: &Position) -> Range {
        Range::default()
    }
    fn lean_on(&mut self, _ranks: Option<&Arc<Ranks>>, _role: Role) {}
    fn end_call(&mut self, _allowance: &Allowance) {}
    fn serve(&mut self, _cluster: &Cluster, _options: &Options) -> Result<(), ClusterError> {
        Err(ClusterError::Garbled("a probe of a game that cannot be shared".into()))
    }
    fn note(&mut self, _known: Known) {}
    fn finish(&mut self) -> Result<(), ClusterError>;
}
