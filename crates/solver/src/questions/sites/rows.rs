//! Work on the rows of the table, which is shared out.

use landgrab_game::{Game, Position};
use landgrab_search::tasks::Task;
use serde::{Deserialize, Serialize};

use super::proved::{most_outlay, narrow_loss};
use super::searched::Search;
use super::subject::Subject;
use crate::allowance::Allowance;
use crate::options::Options;
use crate::questions::batch::{Batch, Team, fair_share};
use crate::questions::facts::Worth;
use crate::ranks::Kind;
use crate::variant::for_gain;

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Work {
    /// Prove the loss, or the walk-away price, in a market of this value.
    Loss(i64),
    Outlay(i64),
    Search(Search),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Rows {
    work: Work,
    rows: Vec<Worth>,
}

/// Does `work` on each row that it can improve, those with the largest loss first.
pub(super) fn improve(team: Team, rows: &mut [Worth], work: Work, allowance: &Allowance) {
    let has_loss = |row: &Worth| row.loss_range[0] == row.loss_range[1];
    let is_open = |row: &&mut Worth| match &work {
        Work::Loss(_) => !has_loss(row),
        Work::Outlay(_) => has_loss(row) && row.proved_outlay.is_none(),
        Work::Search(search) => search.improves(row),
    };
    let mut open: Vec<_> = rows.iter_mut().filter(is_open).collect();
    open.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    let found = team.answer(Rows { work, rows: open.iter().map(|row| Worth::clone(row)).collect() }, allowance);
    open.into_iter().zip(found).for_each(|(row, found)| *row = found.unwrap_or_else(|| row.clone()));
}

impl Batch for Rows {
    const KIND: Kind = Kind::Rows;
    type Found = Worth;

    fn count(&self) -> usize {
        self.rows.len()
    }

    fn answer(&self, task: Task, game: &Game, position: &Position, options: &Options, allowance: &Allowance) -> Worth {
        let (subject, mut row) = (Subject { game: &for_gain(game), position, options }, self.rows[task.index].clone());
        let fair = &allowance.share(fair_share(task));
        match &self.work {
            Work::Loss(value) => narrow_loss(subject, &mut row, *value, fair),
            Work::Outlay(value) => row.proved_outlay = most_outlay(subject, row.site, value - row.loss_range[0], fair),
            Work::Search(search) => search.improve(subject, &mut row, allowance).unwrap_or_default(),
        }
        row
    }
}
