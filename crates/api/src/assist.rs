//! The part of the ranks other than 0.

use landgrab_game::Game;
use landgrab_search::Cluster;

use crate::brief::{Brief, scenario, unless_left};
use crate::compare;
use crate::error::Result;
use crate::limits::Limits;

/// The whole part of a rank other than 0 in a [`Job`](crate::Job), in [`Session::shared`](crate::Session::shared) or in
/// [`compare_on`](crate::compare_on). Of the limits, `threads`, `memory` and `stop` count.
pub fn assist(cluster: &Cluster, limits: &Limits) -> Result<()> {
    let help = || match Brief::receive(cluster)? {
        None => Ok(()),
        Some(Brief::Market(toml)) => {
            unless_left(landgrab_solver::assist(cluster, &Game::new(scenario(&toml)?)?, &limits.options()))
        }
        Some(Brief::Cases(cases)) => compare::assist(cluster, &cases, limits),
    };
    help().map_err(|error| error.within(format!("rank {}", cluster.rank())))
}
