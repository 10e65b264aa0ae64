//! A plain search of every bundle, with a table. It knows nothing of the rules but what `Game` tells
//! it, so it is right under any of them, and it answers where no faster argument applies.

use std::collections::HashMap;

use landgrab_game::{Bundles, Endings, Firm, Game, Position, SiteSet};
use landgrab_search::ClusterError;

use super::verdict::{Prove, Verdict};
use crate::allowance::Allowance;
use crate::options::Options;

/// The limits are looked at once in this many nodes.
const NODES_PER_CHECK: u64 = 64;

pub(super) struct Fallback {
    game: Game,
    endings: Endings,
    /// By normalized position.
    table: HashMap<Position, Verdict>,
    /// About the most that one position takes, in the table or on the path.
    position_bytes: usize,
    memory: usize,
    nodes: u64,
}

/// A position on the path, which is explicit since a game can be very long.
struct Frame {
    position: Position,
    untried: Bundles,
    /// The bundle whose result is awaited.
    bundle: SiteSet,
}

impl Fallback {
    pub fn new(game: &Game, options: &Options) -> Fallback {
        let position_bytes = 4 * size_of::<(Position, Verdict)>() + 32 * game.model().sites();
        let (endings, memory) = (*game.model().endings(), options.memory);
        Fallback { game: game.clone(), endings, table: HashMap::new(), position_bytes, memory, nodes: 0 }
    }

    fn known(&self, position: &Position) -> Option<Verdict> {
        let finished = position.outcome(&self.endings).map(|outcome| Verdict { winner: outcome.winner, bundle: None });
        finished.or_else(|| self.table.get(position).cloned())
    }

    fn frame(&self, position: Position) -> Frame {
        let mut untried = self.game.bundles_regardless(&position);
        if self.game.pass_repeats(&position) {
            untried.next();
        }
        Frame { position, untried, bundle: SiteSet::new() }
    }

    /// The next position in which a firm has a choice or the game is over.
    fn after(&self, position: &Position, bundle: &SiteSet) -> Position {
        let next = self.game.after(position, bundle);
        let is_settled = next.outcome(&self.endings).is_some() || self.game.pass_repeats(&next);
        let passes = if is_settled { None } else { self.game.forced_passes(&next) };
        self.game.normalized(&self.game.after_passes(&next, passes.unwrap_or(0)))
    }

    fn search(&mut self, root: Position, allowance: &Allowance) -> Option<Verdict> {
        if let Some(verdict) = self.known(&root) {
            return Some(verdict);
        }
        let last_node = self.nodes.saturating_add(allowance.nodes().unwrap_or(u64::MAX));
        let most = self.memory / 2 / self.position_bytes;
        let (mut path, mut winner) = (vec![self.frame(root)], None);
        while let Some(frame) = path.last_mut() {
            let mover = frame.position.mover();
            let verdict = if winner.take() == Some(mover) {
                Verdict { winner: mover, bundle: Some(frame.bundle.clone()) }
            } else if let Some(bundle) = frame.untried.next() {
                let next = self.after(&frame.position, &bundle);
                frame.bundle = bundle;
                self.nodes += 1;
                allowance.spend(1);
                if self.nodes > last_node || self.nodes.is_multiple_of(NODES_PER_CHECK) && allowance.is_spent() {
                    return None;
                }
                match self.known(&next) {
                    Some(verdict) => winner = Some(verdict.winner),
                    None if path.len() < most.max(64) => path.push(self.frame(next)),
                    None => return None,
                }
                continue;
            } else {
                Verdict { winner: mover.other(), bundle: None }
            };
            if self.table.len() >= most {
                self.table.clear();
            }
            winner = Some(verdict.winner);
            self.table.insert(path.pop()?.position, verdict.clone());
            if path.is_empty() {
                return Some(verdict);
            }
        }
        None
    }
}

impl Prove for Fallback {
    fn set_target(&mut self, target: i64) {
        let endings = self.game.model().endings().with_target(target);
        if std::mem::replace(&mut self.endings, endings) != endings {
            self.table.clear();
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn bytes(&self) -> usize {
        self.table.capacity() * self.position_bytes
    }

    fn prove(&mut self, firms: &[Firm], position: &Position, allowance: &Allowance) -> Option<Verdict> {
        self.search(self.game.normalized(position), allowance).filter(|verdict| firms.contains(&verdict.winner))
    }

    fn finish(&mut self) -> Result<(), ClusterError> {
        Ok(())
    }
}
