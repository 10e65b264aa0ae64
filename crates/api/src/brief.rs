//! What rank 0 tells the other ranks before they begin, so that only it needs the files.

use std::time::Duration;

use landgrab_formats::{Overrides, read_market, write_toml};
use landgrab_game::{Game, Scenario};
use landgrab_search::{Cluster, ClusterError};
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Scenarios are in TOML.
#[derive(Serialize, Deserialize)]
pub(crate) enum Brief {
    /// The solver's orders about this scenario follow.
    Market(String),
    /// Each rank advises on some of these cases.
    Cases(Cases),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Cases {
    pub scenarios: Vec<String>,
    /// The options of loading and of comparing, in JSON.
    pub options: String,
    /// For each rank.
    pub limits: (Option<Duration>, Option<u64>),
}

impl Brief {
    pub fn market(game: &Game) -> Brief {
        Brief::Market(write_toml(game.scenario()))
    }

    /// The release goes first and alone, since another may not be able to read the rest.
    pub fn send(self, cluster: &Cluster) -> Result<()> {
        cluster.broadcast((RELEASE.to_owned(), String::new()))?;
        Ok(cluster.broadcast(Some(self)).map(drop)?)
    }

    /// `None` if rank 0 has left instead. It says why itself.
    pub fn receive(cluster: &Cluster) -> Result<Option<Brief>> {
        let brief = match cluster.broadcast(<(String, String)>::default()) {
            Ok((release, _)) if release != RELEASE => {
                let cause = format!("this is landgrab {RELEASE}, and rank 0 is {release}");
                return Err(Error::new(ErrorKind::Cluster, cause).with_help("install one on all hosts"));
            }
            greeted => greeted.and_then(|_| cluster.broadcast(None)),
        };
        unless_left(brief)
    }
}

pub(crate) fn scenario(toml: &str) -> Result<Scenario> {
    Ok(read_market(toml, &Overrides::default())?)
}

/// It is no failure of this rank's that rank 0 has left.
pub(crate) fn unless_left<T: Default>(result: std::result::Result<T, ClusterError>) -> Result<T> {
    match result {
        Err(ClusterError::RankLeft(0)) => Ok(T::default()),
        result => Ok(result?),
    }
}
