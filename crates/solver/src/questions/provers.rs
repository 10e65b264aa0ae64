//! The provers that an analysis keeps, with their tables, within one limit on memory.

use std::sync::Arc;

use landgrab_game::{Game, Goal};

use crate::options::Options;
use crate::prover::{Ledger, Prover};
use crate::ranks::{Ranks, Role};
use crate::variant::{is_reach, with_rules};

#[derive(Default)]
pub(super) struct Provers {
    /// For the game itself.
    own: Option<Kept>,
    /// For the game in which only our gain counts, if that is another.
    reach: Option<Kept>,
    /// While a range is being saved as it narrows: the prover that saves it, in place of either.
    pub saving: Option<Prover>,
    /// The other ranks, while they help.
    pub ranks: Option<Arc<Ranks>>,
    /// Where they enter their proofs, if a certificate is wanted.
    pub ledger: Option<Arc<Ledger>>,
}

struct Kept {
    prover: Prover,
    threads: usize,
    /// What its tables may grow to.
    memory: usize,
}

impl Kept {
    fn new(game: &Game, options: &Options, ledger: Option<&Arc<Ledger>>) -> Kept {
        Kept { prover: Prover::with_ledger(game, options, ledger), threads: options.threads, memory: options.memory }
    }
}

impl Provers {
    pub fn with(ranks: Option<Arc<Ranks>>, ledger: Option<Arc<Ledger>>) -> Provers {
        Provers { ranks, ledger, ..Provers::default() }
    }

    /// The prover of `game`, which may take all the memory.
    pub fn own(&mut self, game: &Game, options: &Options) -> &mut Prover {
        self.reach = None;
        self.own.take_if(|kept| (kept.threads, kept.memory) != (options.threads, options.memory));
        let new = || Kept::new(game, options, self.ledger.as_ref());
        let prover = self.saving.as_mut().unwrap_or_else(|| &mut self.own.get_or_insert_with(new).prover);
        prover.set_target(game.target());
        prover.lean_on(self.ranks.as_ref(), Role::Own);
        prover
    }

    /// The prover of `game` with no race and no pass limit. Its target is the caller's to set.
    pub fn reach(&mut self, game: &Game, options: &Options) -> &mut Prover {
        if is_reach(game) {
            return self.own(game, options);
        }
        let kept = self.reach.take();
        let options = self.spare(options);
        self.reach = kept.filter(|kept| kept.threads == options.threads && kept.memory <= options.memory);
        let new = || {
            Kept::new(
                &with_rules(game, |rules| (rules.goal, rules.max_passes) = (Goal::Reach, None)),
                &options,
                self.ledger.as_ref(),
            )
        };
        let prover = self.saving.as_mut().unwrap_or_else(|| &mut self.reach.get_or_insert_with(new).prover);
        prover.lean_on(self.ranks.as_ref(), Role::Reach);
        prover
    }

    pub fn ranks(&self) -> Option<&Ranks> {
        self.ranks.as_deref()
    }

    /// `options` with the memory that is left for a search of some other game. A table that has taken
    /// more than half of it is given up.
    pub fn spare(&mut self, options: &Options) -> Options {
        let mut memory = options.memory;
        for kept in [&mut self.own, &mut self.reach] {
            match kept.as_ref().map_or(0, |kept| kept.prover.bytes()) {
                bytes if memory.saturating_sub(bytes) < options.memory / 2 => *kept = None,
                bytes => memory -= bytes,
            }
        }
        Options { memory, ..options.clone() }
    }
}
