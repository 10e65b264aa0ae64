//! Proves who wins a position.

use std::collections::HashMap;

use landgrab_game::{Firm, Game, Position, SiteSet};

use crate::options::{Budget, Options};

/// A proved result.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub winner: Firm,
    /// When the winner is to move in an open game: a bundle that keeps the win and makes
    /// progress, so that following such bundles ends the game.
    pub bundle: Option<SiteSet>,
}

/// Answers questions about one game, and remembers its work from one to the next.
pub(crate) struct Prover {
    game: Game,
    nodes: u64,
    memo: HashMap<(SiteSet, SiteSet, [i128; 2], [u64; 3], Firm), Verdict>,
    target: i64,
}

impl Prover {
    /// Cheap: the table grows as it is used.
    pub fn new(game: &Game, _options: &Options) -> Prover {
        Prover { game: game.clone(), nodes: 0, memo: HashMap::new(), target: game.target() }
    }

    /// From now on, plays for this target (in the game's units) instead of the game's own.
    pub fn set_target(&mut self, target: i64) {
        self.target = target;
        self.memo.clear();
    }

    /// Nodes searched by all calls so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Who wins from `position`, if that can be proved within `budget`. Asking again carries on.
    pub fn decide(&mut self, position: &Position, budget: &Budget) -> Option<Verdict> {
        let last: u64 = budget.nodes.map_or(u64::MAX, |nodes| self.nodes.saturating_add(nodes));
        self.search(position, budget, last, 0)
    }

    /// Like `decide`, but spends all its effort on a win for `firm`. `None` says nothing.
    pub fn prove(&mut self, firm: Firm, position: &Position, budget: &Budget) -> Option<Verdict> {
        self.decide(position, budget).filter(|verdict| verdict.winner == firm)
    }

    fn search(&mut self, p: &Position, budget: &Budget, last: u64, depth: u32) -> Option<Verdict> {
        self.nodes += 1;
        let (rules, won) = (self.game.scenario(), |winner| Some(Verdict { winner, bundle: None }));
        let (limit, horizon) = (rules.max_passes, rules.horizon);
        let forfeits = |firm| limit.is_some_and(|most| p.passes(firm) > most);
        if p.gain(Firm::Us) >= self.target {
            return won(Firm::Us);
        } else if rules.goal == landgrab_game::Goal::Race && p.gain(Firm::Rival) >= self.target {
            return won(Firm::Rival);
        } else if forfeits(Firm::Rival) {
            return won(Firm::Us);
        } else if forfeits(Firm::Us) || p.free().is_empty() || horizon.is_some_and(|h| p.turns(Firm::Us) >= h) {
            return won(Firm::Rival);
        } else if self.nodes > last || depth > 500 || budget.is_spent() {
            return None;
        }
        let enough: i128 = self.game.price(p.free()).into();
        let key = |p: &Position| {
            let clocks = [
                limit.map_or(0, |_| p.passes(Firm::Us)),
                limit.map_or(0, |_| p.passes(Firm::Rival)),
                horizon.map_or(0, |_| p.turns(Firm::Us)),
            ];
            (
                p.owned(Firm::Us).clone(),
                p.owned(Firm::Rival).clone(),
                Firm::BOTH.map(|f| p.cash(f).min(enough)),
                clocks,
                p.mover(),
            )
        };
        if let Some(known) = self.memo.get(&key(p)) {
            return Some(known.clone());
        }
        let repeats: bool = p.mover() == Firm::Us && key(&self.game.after_passes(p, 2)) == key(p);
        let mut verdict = Verdict { winner: p.mover().other(), bundle: None };
        for bundle in self.game.bundles(p).skip(1).chain((!repeats).then(SiteSet::new)) {
            if self.search(&self.game.after(p, &bundle), budget, last, depth + 1)?.winner == p.mover() {
                verdict = Verdict { winner: p.mover(), bundle: Some(bundle) };
                break;
            }
        }
        self.memo.insert(key(p), verdict.clone());
        Some(verdict)
    }
}
