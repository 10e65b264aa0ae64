//! Game trees written out in full, and the worked examples of the two texts.

use landgrab_search::game_tree::{GameTree, Side, Value};

/// A tree whose positions are its own subtrees, and whose moves are numbered from 0.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Tree {
    pub side: Side,
    /// What a search that stops here is told.
    pub value: Value,
    pub children: Vec<Tree>,
}

impl<'a> GameTree for &'a Tree {
    type Position = &'a Tree;
    type Move = usize;
    type Moves = std::ops::Range<usize>;

    fn side(&self, position: &&'a Tree) -> Side {
        position.side
    }

    fn moves(&self, position: &&'a Tree, _depth: u32) -> Self::Moves {
        0..position.children.len()
    }

    fn play(&self, position: &&'a Tree, chosen: &usize) -> &'a Tree {
        &position.children[*chosen]
    }

    fn value(&self, position: &&'a Tree) -> Value {
        position.value
    }
}

fn choice(side: Side, children: Vec<Tree>) -> Tree {
    Tree { side, value: 0, children }
}

fn leaves(side: Side, values: &[Value]) -> Tree {
    choice(side, values.iter().map(|&value| Tree { side: side.other(), value, children: Vec::new() }).collect())
}

/// Figure 5.1 of David Pantoja Sánchez, "Análisis de complejidad y resolución práctica de un
/// problema de expansión empresarial". The text does not state the leaf that is cut: 9 is invented.
pub fn pantoja() -> Tree {
    choice(Side::Max, vec![leaves(Side::Min, &[4, 7, 12]), leaves(Side::Min, &[2, 9])])
}

/// Section 7.2 of Theo Gonella, "Ricerca Combinatoria". The leaves that are cut, 8 and 1, are invented.
pub fn gonella() -> Tree {
    let left = choice(Side::Min, vec![leaves(Side::Max, &[3, 4]), leaves(Side::Max, &[7, 8])]);
    let right = choice(Side::Min, vec![leaves(Side::Max, &[2, 15]), leaves(Side::Max, &[9, 17, 1])]);
    choice(Side::Max, vec![left, right])
}
