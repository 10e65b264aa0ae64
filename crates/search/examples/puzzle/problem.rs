//! The sliding puzzle: put the tiles in order, the gap last, in the fewest moves.

use landgrab_search::branch_and_bound::Problem;
use serde::{Deserialize, Serialize};

/// Where the gap can go: a letter, the letter that undoes it, and the change of row and column.
const MOVES: [(char, char, isize, isize); 4] =
    [('U', 'D', -1, 0), ('D', 'U', 1, 0), ('L', 'R', 0, -1), ('R', 'L', 0, 1)];

/// A board to solve.
pub struct Puzzle {
    side: usize,
    start: [u8; 16],
}

/// The board after some moves. The gap is tile 0.
#[derive(Clone, Serialize, Deserialize)]
pub struct Board {
    tiles: [u8; 16],
    /// Where the gap has gone: up, down, left or right.
    pub moves: String,
}

impl Puzzle {
    /// `None` unless the tiles, row by row, are 0 to 8 or 0 to 15 in some order.
    pub fn new(tiles: &[u8]) -> Option<Puzzle> {
        let side = [3, 4].into_iter().find(|side| side * side == tiles.len())?;
        let mut start: [u8; 16] = [0; 16];
        start[..tiles.len()].copy_from_slice(tiles);
        (0..tiles.len() as u8).all(|tile| tiles.contains(&tile)).then_some(Puzzle { side, start })
    }

    /// Half of all boards cannot be solved, and a search of one would never end. A move swaps the
    /// gap with a tile and shifts the gap by one, so the parity of the permutation and that of
    /// the gap's distance from home change together. In the solved board both are even.
    pub fn is_solvable(&self) -> bool {
        let squares = self.side * self.side;
        let homes: Vec<_> = self.start[..squares].iter().map(|&tile| (tile as usize + squares - 1) % squares).collect();
        let inversions: usize = (0..squares).map(|i| homes[..i].iter().filter(|&&home| home > homes[i]).count()).sum();
        inversions % 2 == self.distance(gap(&self.start), squares - 1) % 2
    }

    fn distance(&self, from: usize, to: usize) -> usize {
        (from / self.side).abs_diff(to / self.side) + (from % self.side).abs_diff(to % self.side)
    }

    /// Each move brings one tile at most one square nearer home.
    fn manhattan(&self, board: &Board) -> usize {
        let tiles = board.tiles.iter().enumerate().filter(|(_, tile)| **tile != 0);
        tiles.map(|(square, &tile)| self.distance(square, tile as usize - 1)).sum()
    }
}

fn gap(tiles: &[u8]) -> usize {
    tiles.iter().take_while(|&&tile| tile != 0).count()
}

impl Problem for Puzzle {
    type Node = Board;
    type Cost = usize;

    fn root(&self) -> Board {
        Board { tiles: self.start, moves: String::new() }
    }

    fn children(&self, board: Board) -> impl Iterator<Item = Board> {
        let from = gap(&board.tiles);
        let shift = |place: usize, by: isize| place.checked_add_signed(by).filter(|&place| place < self.side);
        MOVES.into_iter().filter_map(move |(letter, undone, down, right)| {
            let to = shift(from / self.side, down)? * self.side + shift(from % self.side, right)?;
            let mut tiles = board.tiles;
            tiles.swap(from, to);
            (!board.moves.ends_with(undone)).then(|| Board { tiles, moves: format!("{}{letter}", board.moves) })
        })
    }

    fn bound(&self, board: &Board) -> usize {
        board.moves.len() + self.manhattan(board)
    }

    fn cost(&self, board: &Board) -> Option<usize> {
        (self.manhattan(board) == 0).then_some(board.moves.len())
    }
}
