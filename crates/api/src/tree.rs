//! The search of a small game, for teaching.

use landgrab_formats::write_count;
use landgrab_solver::trace::{MAX_TURNS, TraceError, TraceOptions, trace};
use landgrab_solver::{Algorithm, Heuristic};
use serde::{Deserialize, Serialize};

use crate::answers::tree::{SearchTree, TreeAlgorithm};
use crate::error::{Error, Result};
use crate::session::Session;

/// The most that [`TreeOptions::max_nodes`] may be.
const MAX_NODES: usize = 1_000_000;

/// Which tree to search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TreeOptions {
    /// Alpha-beta by default.
    pub algorithm: TreeAlgorithm,
    /// How many turns to look ahead, each firm's counting as one. By default it is the whole game.
    pub depth: Option<u32>,
    /// Which of the thesis's heuristics values an open game at that depth, from 1 to 5; 5 by default.
    pub heuristic: u8,
    /// A tree with more nodes is refused; 5,000 by default, and a million at most.
    pub max_nodes: usize,
}

impl Default for TreeOptions {
    fn default() -> TreeOptions {
        let max_nodes = TraceOptions::default().max_nodes;
        TreeOptions { algorithm: TreeAlgorithm::default(), depth: None, heuristic: 5, max_nodes }
    }
}

impl TreeOptions {
    /// For a tree that another program will read: minimax, which leaves out no move, and up to 200,000 nodes.
    pub fn for_export() -> TreeOptions {
        TreeOptions { algorithm: TreeAlgorithm::Minimax, max_nodes: 200_000, ..TreeOptions::default() }
    }

    fn checked(&self) -> Result<TraceOptions> {
        if self.depth == Some(0) {
            return Err(Error::usage("`depth` is 0", "give 1 or more turns, or leave it out for the whole game"));
        }
        if !(1..=MAX_NODES).contains(&self.max_nodes) {
            return Err(Error::usage(format!("`max_nodes` is {}", self.max_nodes), "give from 1 to 1,000,000"));
        }
        let mut what = TraceOptions::default();
        (what.depth, what.max_nodes) = (self.depth, self.max_nodes);
        what.heuristic = Heuristic::numbered(self.heuristic.into())
            .ok_or_else(|| Error::usage(format!("`heuristic` is {}", self.heuristic), "give from 1 to 5"))?;
        what.algorithm = match self.algorithm {
            TreeAlgorithm::Minimax => Algorithm::Minimax,
            TreeAlgorithm::Alphabeta => Algorithm::AlphaBeta,
            TreeAlgorithm::Sss => Algorithm::Sss,
            TreeAlgorithm::Mtdf => Algorithm::Mtdf,
        };
        Ok(what)
    }

    fn refusal(&self, error: TraceError) -> Error {
        let tree = match self.depth {
            Some(depth) => format!("the tree to a depth of {depth}"),
            None => "the tree of the whole game".into(),
        };
        let (cause, fits) = match error {
            TraceError::TooLarge { fits } => (
                format!("{tree} has over {}, the limit of `max_nodes`", write_count(self.max_nodes as u64, "node")),
                fits,
            ),
            TraceError::TooDeep { fits } => (format!("{tree} has a line of over {MAX_TURNS} turns"), fits),
            _ => {
                let cause = format!("the search was stopped before {tree} was complete");
                return Error::usage(cause, "allow it more time, or give a smaller `depth`");
            }
        };
        let help = match fits {
            Some(depth) if self.depth.is_some() => format!("`depth = {depth}` fits"),
            Some(depth) => format!("`depth = {depth}` fits, and a short horizon makes the whole game smaller"),
            None => "even one turn has too many bundles; take a smaller market, or limit the deals in a turn".into(),
        };
        Error::usage(cause, help)
    }
}

impl Session {
    /// Every position that a textbook algorithm searches, with its window and its value. It needs no target.
    ///
    /// A tree that is too large is refused, with the depth that would fit.
    pub fn tree(&self, how: &TreeOptions) -> Result<SearchTree> {
        let found = trace(self.game(), self.position(), &how.checked()?, &self.options());
        let found = found.map_err(|error| how.refusal(error))?;
        Ok(SearchTree::new(self.game(), how.algorithm, how.depth, how.heuristic, &found))
    }
}
