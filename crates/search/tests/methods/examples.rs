//! The problems of the examples, against what is known of them.

use std::collections::{HashMap, VecDeque};

use landgrab_search::Options;
use landgrab_search::backtracking::{Want, search};
use landgrab_search::branch_and_bound::minimize;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::puzzle::Puzzle;
use crate::queens::Queens;

const SOLVED: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];

fn slide<const N: usize>(mut tiles: [u8; N], direction: char) -> Option<[u8; N]> {
    let (side, gap) = (N.isqrt(), tiles.iter().position(|&tile| tile == 0)?);
    let to = match direction {
        'U' if gap >= side => gap - side,
        'D' if gap + side < N => gap + side,
        'L' if gap % side > 0 => gap - 1,
        'R' if gap % side < side - 1 => gap + 1,
        _ => return None,
    };
    tiles.swap(gap, to);
    Some(tiles)
}

fn breadth_first_distances() -> HashMap<[u8; 9], usize> {
    let (mut distances, mut queue) = (HashMap::from([(SOLVED, 0)]), VecDeque::from([(SOLVED, 0)]));
    while let Some((tiles, distance)) = queue.pop_front() {
        for next in "UDLR".chars().filter_map(|direction| slide(tiles, direction)) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

#[test]
fn eight_puzzle_boards_get_their_breadth_first_optimum() {
    let distances = breadth_first_distances();
    let mut boards: Vec<_> = distances.keys().copied().filter(|tiles| distances[tiles] == 31).collect();
    assert_eq!(boards.len(), 2);
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    boards.extend([SOLVED; 200].map(|mut tiles| {
        tiles.shuffle(&mut rng);
        tiles
    }));
    boards.push(SOLVED);
    for (index, tiles) in boards.into_iter().enumerate() {
        let puzzle = Puzzle::new(&tiles).unwrap();
        assert_eq!(puzzle.is_solvable(), distances.contains_key(&tiles));
        if let Some(&distance) = distances.get(&tiles) {
            let outcome = minimize(&puzzle, &Options::with_threads(1 + index % 3));
            assert_eq!((outcome.lower, outcome.upper), (Some(distance), Some(distance)));
            let moves = outcome.best.unwrap().moves;
            assert_eq!((moves.len(), moves.chars().try_fold(tiles, slide)), (distance, Some(SOLVED)));
        }
    }
}

#[test]
fn a_fifteen_puzzle_is_solved_unless_two_tiles_are_swapped() {
    let solved: [u8; 16] = std::array::from_fn(|square| (square as u8 + 1) % 16);
    let mut tiles = "ULULDLUURDRRULLDDRDLLUR".chars().try_fold(solved, slide).unwrap();
    let puzzle = Puzzle::new(&tiles).unwrap();
    assert!(puzzle.is_solvable());
    let moves = minimize(&puzzle, &Options::with_threads(2)).best.unwrap().moves;
    assert!(moves.len() <= 23 && moves.chars().try_fold(tiles, slide) == Some(solved));
    tiles.swap(0, 1);
    assert!(!Puzzle::new(&tiles).unwrap().is_solvable());
    assert!(Puzzle::new(&[1; 9]).is_none() && Puzzle::new(&[0, 1, 2]).is_none());
}

#[test]
fn queens_have_their_known_counts() {
    for threads in [1, 2, 3, 8] {
        let count = |size| search(&Queens(size), Want::Count, &Options::with_threads(threads)).count;
        assert_eq!([1, 3, 8, 12].map(count), [1, 0, 92, 14_200]);
    }
    let first = search(&Queens(8), Want::First, &Options::with_threads(1));
    assert_eq!(first.solutions[0].queens, 0x0475_2613);
}
