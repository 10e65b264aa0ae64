//! How the games down a list take turns with the search.

use landgrab_game::{Firm, Position};

use super::{Attempt, Driver, Success};
use crate::allowance::Allowance;
use crate::prover::exact::Meter;
use crate::prover::ledger::Argument;
use crate::prover::steering::{Lists, cells_per_node};
use crate::prover::verdict::Verdict;

/// With more open sites than this, the lists show better than the search how little the rival can leave us.
const MOST_DENIED: usize = 32;

pub(super) enum Settled<const W: usize> {
    /// The winner need not be one of the firms that were tried.
    ByLists(Verdict),
    BySearch(Success<W>),
}

impl<const W: usize> Driver<W> {
    /// Runs the `attempts` of `firms`, and their lists if the market has any, until either names the winner.
    pub(super) fn take_turns(
        &mut self,
        firms: &[Firm],
        position: &Position,
        attempts: &mut [Attempt<W>],
        allowance: &Allowance,
    ) -> Option<Settled<W>> {
        let known = self.lists.take().filter(|lists| lists.is_about(&self.guide, position));
        let new = || Lists::new(&self.guide, position, self.guide.memory.lists, self.ledger.is_some());
        self.lists = known.or_else(|| self.guide.has_lists.then(new));
        // Under deal terms, a search that must answer all our purchases in a large market is hopeless. The lists get its nodes.
        let is_hopeless = firms == [Firm::Rival]
            && self.guide.terms.is_some()
            && !self.guide.endings.races(Firm::Rival)
            && position.free().len() > MOST_DENIED
            && self.next_stage(firms).is_some();
        if let (Some(lists), Some(nodes)) = (&mut self.lists, allowance.nodes().filter(|_| is_hopeless)) {
            lists.credit_in_full(Firm::Rival, nodes);
            return self.by_lists(firms, position, allowance).map(Settled::ByLists);
        }
        let last = self.last_node(allowance);
        self.begin(attempts);
        loop {
            if let Some(verdict) = self.by_lists(firms, position, allowance) {
                return Some(Settled::ByLists(verdict));
            }
            let (start, due) = (self.runner.searcher.nodes(), self.next_stage(firms).map_or(u64::MAX, |(due, _)| due));
            let success = self.run(attempts, allowance, last.min(start.saturating_add(due.max(1))));
            let now = self.runner.searcher.nodes();
            if let Some(lists) = &mut self.lists {
                firms.iter().for_each(|&firm| lists.credit(firm, (now - start).div_ceil(firms.len() as u64)));
            }
            if success.is_some() || now >= last || now - start < due || allowance.is_spent() {
                return success.map(Settled::BySearch);
            }
        }
    }

    /// The nodes that the main search should have before the lists' next stage for one of `firms`, and that firm.
    fn next_stage(&self, firms: &[Firm]) -> Option<(u64, Firm)> {
        let lists = self.lists.as_ref()?;
        firms
            .iter()
            .map(|&firm| (lists.due_in(firm), firm))
            .min_by_key(|&(due, _)| due)
            .filter(|&(due, _)| due < u64::MAX)
    }

    /// Runs the stages of the lists that are due for `firms`, and gives their verdict if they have one.
    fn by_lists(&mut self, firms: &[Firm], position: &Position, allowance: &Allowance) -> Option<Verdict> {
        while let Some((0, firm)) = self.next_stage(firms).filter(|_| !allowance.is_spent())
            && let Some(lists) = self.lists.as_mut().filter(|lists| lists.winner(&self.guide).is_none())
        {
            let mut meter = Meter { cells: 0, is_stopped: &|| allowance.is_spent() };
            lists.improve(&self.guide, firm, &mut meter);
            let nodes = meter.cells / cells_per_node(&self.guide);
            self.list_nodes += nodes;
            allowance.spend(nodes);
            self.runner.take_a_break(&self.guide, allowance);
        }
        let lists = self.lists.as_ref()?;
        for (winner, target, win) in lists.wins(&self.guide) {
            self.enter(position, winner, target, || {
                let (opening, steps) = win.proof();
                Argument { opening: opening.map(|bundle| self.guide.unranked(bundle)), steps, lemma: None }
            });
        }
        let (winner, win) = lists.winner(&self.guide)?;
        Some(Verdict { winner, bundle: (winner == position.mover()).then(|| self.guide.unranked(win.bundle())) })
    }
}
