//! Queens on a square board, none attacking another, placed one row at a time.

use landgrab_search::backtracking::Problem;
use serde::{Deserialize, Serialize};

/// The side of the board, at most 16.
pub struct Queens(pub u32);

/// The first rows of a board. Each mask has a bit for each attacked square of the next row.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Rows {
    columns: u32,
    rising: u32,
    falling: u32,
    /// Four bits for each queen's column, the newest lowest.
    pub queens: u64,
}

impl Problem for Queens {
    type Node = Rows;

    fn root(&self) -> Rows {
        Rows::default()
    }

    fn children(&self, rows: Rows) -> impl Iterator<Item = Rows> {
        let mut safe = !(rows.columns | rows.rising | rows.falling) & ((1 << self.0) - 1);
        std::iter::from_fn(move || {
            let square = safe & safe.wrapping_neg();
            safe ^= square;
            (square != 0).then(|| Rows {
                columns: rows.columns | square,
                rising: (rows.rising | square) << 1,
                falling: (rows.falling | square) >> 1,
                queens: rows.queens << 4 | u64::from(square.trailing_zeros()),
            })
        })
    }

    fn is_solution(&self, rows: &Rows) -> bool {
        rows.columns == (1 << self.0) - 1
    }
}
