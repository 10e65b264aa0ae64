//! An exact search of claims with few sites left. It has no network and no race, so a node costs a
//! tenth of one of the main search. That pays in near ties, where no guess or bound helps.

mod board;
mod entry;
mod limit;
mod moves;
mod plain;
mod record;
mod scores;
mod search;
mod shard;
mod slack;
mod state;
mod table;
mod with_terms;

use landgrab_game::Firm;
use landgrab_proof::format::{Order, Step};
use landgrab_search::and_or::Notes;

pub(crate) use self::board::Board;
use self::limit::Limit;
pub(crate) use self::scores::Scores;
use self::search::{Search, Work};
use self::table::Table;
use super::claim::Claim;
use super::market::Market;

/// A worker's working memory, and what it and the other threads have learnt.
#[derive(Default)]
pub(crate) struct Endgame {
    table: Table,
    work: Work,
}

impl Endgame {
    /// One for another thread, with the same table.
    pub fn fork(&self) -> Endgame {
        Endgame { table: self.table.clone(), work: Work::default() }
    }

    pub fn nodes(&self) -> u64 {
        self.work.nodes
    }

    /// Writes down, for other ranks, the new results that cost at least `nodes`.
    pub fn export(&self, nodes: u64, bytes: &mut Vec<u8>) {
        self.table.export(nodes, bytes);
    }
}

impl<const W: usize> Market<W> {
    /// Whether `claim` holds, unless it takes more than `nodes` to tell, or `notes` say to give up first. If it holds,
    /// its proof is in them. A site must be open, and the loser's known gain must be short of its target.
    pub fn endgame(
        &self,
        board: &Board,
        claim: &Claim<W>,
        nodes: u64,
        Endgame { table, work }: &mut Endgame,
        notes: &mut Notes,
    ) -> Option<bool> {
        let (state, winner) = (self.state(claim), claim.sites.winner);
        // With too little left, we would pass for ever.
        if self.terms.is_none() && state.spare < 0 && self.endings.max_passes().is_none() {
            notes.write(|bytes| Step::Race(Order::BestFirst).write(bytes));
            return Some(winner == Firm::Rival);
        }
        let table = table.view(board, self.endings.target(Firm::Rival))?;
        let (limit, top_price) =
            (Limit::new(work.nodes, nodes), claim.sites.open.iter().map(|site| self.cost(site)).max()?);
        let choice = (claim.sites.hideable.0[0], claim.money.deals, !self.has_passed_too_often(claim));
        match self.terms {
            None => Search::<W, false> { market: self, board, top_price, table, limit, work, notes }
                .root(winner, &state, choice),
            Some(_) => Search::<W, true> { market: self, board, top_price, table, limit, work, notes }
                .root(winner, &state, choice),
        }
    }

    /// Takes in what another rank has exported.
    pub fn import_endgames(&self, board: &Board, endgame: &Endgame, bytes: &[u8]) {
        endgame.table.view(board, self.endings.target(Firm::Rival)).iter().for_each(|table| table.import(bytes));
    }
}
