//! A honeycomb of places for markers, so that no two overlap however close their sites are.

use super::projection::Point;

pub struct Lattice {
    pitch: f64,
    columns: usize,
    rows: usize,
    taken: Vec<bool>,
}

/// The distance between rows, for a pitch of 1.
const ROW: f64 = 0.9;
/// No marker is nearer to the top or the left edge than this, and the scale bar has as much again at the foot.
const EDGE: f64 = 18.0;

impl Lattice {
    pub fn new(size: Point, pitch: f64) -> Lattice {
        let columns = ((size.x - 2.0 * EDGE) / pitch + 0.5) as usize;
        let rows = ((size.y - 3.0 * EDGE) / (ROW * pitch) + 1.0) as usize;
        Lattice { pitch, columns, rows, taken: vec![false; columns * rows] }
    }

    /// The free place that is nearest to `wanted`, which is then taken. With none left, it is `wanted` itself.
    pub fn take_nearest(&mut self, wanted: Point) -> Point {
        let column = (((wanted.x - EDGE) / self.pitch) as usize).min(self.columns);
        let row = (((wanted.y - EDGE) / (ROW * self.pitch)) as usize).min(self.rows);
        let mut reach = 3;
        loop {
            let near = |middle: usize, all: usize| middle.saturating_sub(reach)..(middle + reach + 1).min(all);
            let cells =
                near(row, self.rows).flat_map(|row| near(column, self.columns).map(move |column| (row, column)));
            let free = cells.filter(|&(row, column)| !self.taken[row * self.columns + column]);
            let squared = |at: Point| (at.x - wanted.x).powi(2) + (at.y - wanted.y).powi(2);
            let best =
                free.map(|cell| (squared(self.point(cell)), cell)).min_by(|one, other| one.0.total_cmp(&other.0));
            // A place in a corner of the window may be further than one just outside it.
            let (is_all, sure) = (reach >= self.rows.max(self.columns), (reach - 1) as f64 * ROW * self.pitch);
            match best {
                Some((squared, (row, column))) if is_all || squared <= sure * sure => {
                    self.taken[row * self.columns + column] = true;
                    return self.point((row, column));
                }
                None if is_all => return wanted,
                _ => reach *= 2,
            }
        }
    }

    fn point(&self, (row, column): (usize, usize)) -> Point {
        let column = column as f64 + 0.5 * (row % 2) as f64;
        Point { x: EDGE + self.pitch * column, y: EDGE + self.pitch * ROW * row as f64 }
    }
}
