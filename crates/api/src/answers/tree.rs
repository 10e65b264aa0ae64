//! The tree that a textbook algorithm searched.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Ending, Firm, Game};
use landgrab_search::game_tree::{self, WIN};
use landgrab_solver::trace::{Exit, HEURISTIC_STEPS, Known, Node, Trace};
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::heading::Heading;

/// Every position that a textbook search entered. Each level is one turn; we maximise, and the rival minimises.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SearchTree {
    /// The scenario.
    pub heading: Heading,
    /// The search.
    pub algorithm: TreeAlgorithm,
    /// How many turns it looked ahead. `None` is the whole game.
    pub depth: Option<u32>,
    /// The number of the heuristic at that depth, from 1 to 5. `None` if there is no target, and values are our gain.
    pub heuristic: Option<u8>,
    /// The value of the root.
    pub value: TreeValue,
    /// Best turns for both firms, down to a leaf with that value.
    pub line: Vec<Bundle>,
    /// MTD(f) has one for each window, and SSS* for each merit. The others have one.
    pub passes: Vec<TreePass>,
    /// In the order that they were entered, so a node comes before its children.
    pub nodes: Vec<TreeNode>,
}

/// A textbook search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TreeAlgorithm {
    /// Every position.
    Minimax,
    /// Minimax without the moves that cannot matter.
    #[default]
    Alphabeta,
    /// SSS*: best first.
    Sss,
    /// MTD(f): alpha-beta with the narrowest window and a table.
    Mtdf,
}

/// How good a position is for us. The order is from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TreeValue {
    /// The rival has won. In a window it is −∞.
    Loss,
    /// A heuristic's guess from 0 to 1, in thousandths; or with no target, our gain.
    Number(#[serde(with = "as_text")] Amount),
    /// We have won. In a window it is +∞.
    Win,
}

/// What a search has shown of a value, to its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    /// It is the value.
    Exact,
    /// The value is at least this.
    Lower,
    /// The value is at most this.
    Upper,
}

/// Only values strictly between the two can change a choice higher up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// What we are already sure of.
    pub alpha: TreeValue,
    /// What the rival is already sure of. In SSS* it is the merit.
    pub beta: TreeValue,
}

/// A stretch of a search with one window at the root.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TreePass {
    /// Its root's place in [`SearchTree::nodes`]. The passes of SSS* all grow one tree.
    pub root: usize,
    /// The window at the root.
    pub window: Window,
    /// What it found for the root.
    pub value: TreeValue,
    /// Whether that is the value or a bound.
    pub bound: Bound,
}

/// One visit to a position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TreeNode {
    /// What the other firm has just bought. `None` at a root.
    pub buy: Option<Bundle>,
    /// Who is to move, if the game goes on.
    pub mover: Firm,
    /// The place in [`SearchTree::passes`] of the pass that entered it.
    pub pass: usize,
    /// The window on entry.
    pub window: Window,
    /// What the search found for it.
    pub value: TreeValue,
    /// Whether that is the value or a bound.
    pub bound: Bound,
    /// How the search left it.
    pub kind: NodeKind,
    /// Why the game is over, if it is.
    #[serde(with = "as_text")]
    pub ending: Option<Ending>,
    /// Whether it lies on [`SearchTree::line`].
    pub best: bool,
    /// The places in [`SearchTree::nodes`] of the moves that were searched.
    pub children: Vec<usize>,
    /// The first ten moves that were not.
    pub unsearched: Vec<Bundle>,
    /// How many were not. `None` if there are over a thousand.
    pub unsearched_count: Option<usize>,
}

/// How a search left a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NodeKind {
    /// The game is over, or the depth is used up.
    Leaf,
    /// Every move was searched.
    Searched,
    /// The moves that were not searched cannot matter.
    Cut,
    /// MTD(f) took its bound from the table.
    Recalled,
    /// SSS* had no need to come back to it.
    Open,
}

impl SearchTree {
    pub(crate) fn new(
        game: &Game,
        algorithm: TreeAlgorithm,
        depth: Option<u32>,
        heuristic: u8,
        trace: &Trace,
    ) -> SearchTree {
        let heading = Heading::new(game);
        let scale = Scale { game, is_gain: heading.target.is_none() };
        let pass = |pass: &landgrab_solver::trace::Pass| {
            let (value, bound) = scale.known(pass.known);
            TreePass { root: pass.root, window: scale.window(pass.window), value, bound }
        };
        SearchTree {
            algorithm,
            depth,
            heuristic: heading.target.map(|_| heuristic),
            heading,
            value: scale.value(trace.value),
            line: trace.line.iter().map(|sites| Bundle::new(game, sites)).collect(),
            passes: trace.passes.iter().map(pass).collect(),
            nodes: trace.nodes.iter().map(|node| scale.node(node)).collect(),
        }
    }

    /// The firm that finished games prove to win. `None` if the value rests on a guess, or there is no target.
    pub fn winner(&self) -> Option<Firm> {
        match self.value {
            TreeValue::Win => Some(Firm::Us),
            TreeValue::Loss => Some(Firm::Rival),
            TreeValue::Number(_) => None,
        }
    }

    /// The place of each tree's root in [`SearchTree::nodes`]. Only MTD(f) has more than one.
    pub fn roots(&self) -> Vec<usize> {
        let mut roots: Vec<_> = self.passes.iter().map(|pass| pass.root).collect();
        roots.dedup();
        roots
    }
}

/// What the whole numbers of a search stand for.
struct Scale<'a> {
    game: &'a Game,
    is_gain: bool,
}

impl Scale<'_> {
    fn value(&self, value: game_tree::Value) -> TreeValue {
        match u128::try_from(value) {
            _ if value == WIN => TreeValue::Win,
            Ok(_) if self.is_gain => TreeValue::Number(self.game.amount(value)),
            Ok(steps) => TreeValue::Number(Amount::ratio(steps, HEURISTIC_STEPS as u128).unwrap_or_default()),
            // No value lies between a loss and 0, so the window just below 0 is the one from −∞.
            Err(_) => TreeValue::Loss,
        }
    }

    fn window(&self, window: game_tree::Window) -> Window {
        Window { alpha: self.value(window.alpha), beta: self.value(window.beta) }
    }

    fn known(&self, known: Known) -> (TreeValue, Bound) {
        match known {
            Known::Exact(value) => (self.value(value), Bound::Exact),
            Known::AtLeast(value) => (self.value(value), Bound::Lower),
            Known::AtMost(value) => (self.value(value), Bound::Upper),
        }
    }

    fn node(&self, node: &Node) -> TreeNode {
        let (value, bound) = self.known(node.known);
        let (kind, ending) = match node.exit {
            Exit::Ended(ending) => (NodeKind::Leaf, Some(ending)),
            Exit::Leaf => (NodeKind::Leaf, None),
            Exit::Searched => (NodeKind::Searched, None),
            Exit::Cut => (NodeKind::Cut, None),
            Exit::Recalled => (NodeKind::Recalled, None),
            Exit::Open => (NodeKind::Open, None),
        };
        TreeNode {
            buy: node.bundle.as_ref().map(|sites| Bundle::new(self.game, sites)),
            mover: node.mover,
            pass: node.pass,
            window: self.window(node.window),
            value,
            bound,
            kind,
            ending,
            best: node.is_best,
            children: node.children.clone(),
            unsearched: node.unsearched.iter().map(|sites| Bundle::new(self.game, sites)).collect(),
            unsearched_count: node.unsearched_count,
        }
    }
}
