//! Combinatorial search on one thread, many threads or MPI ranks.
//!
//! You describe a tree; the library searches it, and says whether its answer is exact. Here is a
//! whole problem: the fewest coins that make 63.
//!
//! ```
//! use landgrab_search::Options;
//! use landgrab_search::branch_and_bound::{Problem, minimize};
//!
//! struct Change { coins: Vec<u32>, amount: u32 }
//!
//! impl Problem for Change {
//!     type Node = Vec<u32>; // The coins so far, largest first.
//!     type Cost = u32;
//!
//!     fn root(&self) -> Vec<u32> { Vec::new() }
//!
//!     fn children(&self, paid: Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
//!         let most = (self.amount - paid.iter().sum::<u32>()).min(*paid.last().unwrap_or(&u32::MAX));
//!         self.coins.iter().filter(move |&&coin| coin <= most).map(move |&coin| [&paid[..], &[coin]].concat())
//!     }
//!
//!     // At best, the rest is paid in coins as large as the last.
//!     fn bound(&self, paid: &Vec<u32>) -> u32 {
//!         let rest = self.amount - paid.iter().sum::<u32>();
//!         paid.last().map_or(0, |&coin| paid.len() as u32 + rest.div_ceil(coin))
//!     }
//!
//!     fn cost(&self, paid: &Vec<u32>) -> Option<u32> {
//!         (paid.iter().sum::<u32>() == self.amount).then_some(paid.len() as u32)
//!     }
//! }
//!
//! let outcome = minimize(&Change { coins: vec![1, 5, 10, 21, 25], amount: 63 }, &Options::default());
//! assert!(outcome.is_exact());
//! assert_eq!(outcome.best, Some(vec![21, 21, 21]));
//! ```
//!
//! | To find | Use |
//! |---|---|
//! | an answer built from the answers to parts | [`divide_and_conquer`] |
//! | one solution, all of them, or their number | [`backtracking`] |
//! | the cheapest solution | [`branch_and_bound`] |
//! | a proof of an AND/OR problem, such as who wins a game | [`and_or`] |
//! | the answers to many separate questions | [`tasks`] |
//! | the value of a two-player game, some moves deep | [`game_tree`] |
//!
//! [`Options`] sets the threads and the limits. For MPI, turn on the cargo feature `mpi`, call
//! [`Cluster::join`], and use the function whose name ends in `_on`. [`Cluster::simulated`] shows
//! how a problem would scale without a cluster.
//!
//! The methods follow Theo Gonella, *Ricerca Combinatoria* (2005).

// The tests' graphs name the crate as its users do.
#[cfg(test)]
extern crate self as landgrab_search;

pub mod and_or;
pub mod backtracking;
pub mod branch_and_bound;
pub mod divide_and_conquer;
pub mod game_tree;
mod options;
mod sync;
pub mod tasks;
mod team;
pub mod termination;

pub use options::Options;
pub use team::{Cluster, ClusterError, Portable, Simulation};
