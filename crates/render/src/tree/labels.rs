//! The words of a search tree, which every view of it shares.

use landgrab_api::{Bound, Ending, Firm, NodeKind, SearchTree, TreeAlgorithm, TreeNode, TreeValue, Window};

use crate::naming::{name, named};
use crate::words::{bundle, count, digits};

/// How many of the moves that were not searched are named.
const MAX_NAMED: usize = 3;

/// What to write at a node. Each text is one line, and holds the user's names as they are: escape it for markup.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeLabels {
    /// The turn that led here, as `us: a1, g5` or `rival: pass`. At a root, `us to move`.
    pub turn: String,
    /// The window on entry, as `(0.52, +∞)`, or in SSS* `merit 0.52`. `None` in minimax, which has none.
    pub window: Option<String>,
    /// As `= 0.52`, `≥ 0.52` or `= win`. `None` if the search showed nothing of it.
    pub value: Option<String>,
    /// Why the search went no further, as `target reached` or `from the table`.
    pub note: Option<String>,
    /// The moves that were not searched, as `cut: a1; g5; pass; and 4 more`.
    pub unsearched: Option<String>,
}

/// The words for one of the tree's nodes.
pub fn node_labels(tree: &SearchTree, node: &TreeNode) -> NodeLabels {
    let turn = match &node.buy {
        Some(buy) => format!("{}: {}", name(&tree.heading, node.mover.other()), bundle(buy)),
        None if node.ending.is_some() => "the game is over".into(),
        None => format!("{} to move", name(&tree.heading, node.mover)),
    };
    let note = match node.kind {
        NodeKind::Recalled => Some("from the table"),
        NodeKind::Open => Some("left open"),
        _ => node.ending.map(ending),
    };
    NodeLabels {
        turn,
        window: window(tree, node.window),
        value: known(node.value, node.bound),
        note: note.map(String::from),
        unsearched: unsearched(node),
    }
}

/// A line for each pass, as `Pass 2: (0.519, 0.52), value ≥ 0.55, 14 nodes`. Empty for a search without passes.
pub fn pass_labels(tree: &SearchTree) -> Vec<String> {
    if !matches!(tree.algorithm, TreeAlgorithm::Sss | TreeAlgorithm::Mtdf) {
        return Vec::new();
    }
    let mut sizes = vec![0; tree.passes.len()];
    tree.nodes.iter().for_each(|node| sizes[node.pass] += 1);
    let label = |(index, pass): (usize, &landgrab_api::TreePass)| {
        let value = known(pass.value, pass.bound).map(|value| format!("value {value}"));
        let parts = [window(tree, pass.window), value, Some(count(sizes[index], "node"))];
        format!("Pass {}: {}", index + 1, parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    };
    tree.passes.iter().enumerate().map(label).collect()
}

/// Sentences on what was searched, and on how to read its values and windows.
pub fn tree_legend(tree: &SearchTree) -> String {
    let (algorithm, windows) = match tree.algorithm {
        TreeAlgorithm::Minimax => ("Minimax", ""),
        TreeAlgorithm::Sss => ("SSS*", " A node's merit is the most that the strategy through it could give on entry."),
        TreeAlgorithm::Mtdf => ("MTD(f)", " Each pass asks whether the value reaches the β of its window (α, β)."),
        _ => ("Alpha-beta", " Each node has its window (α, β) on entry."),
    };
    let reach = tree.depth.map_or("on the whole game".into(), |depth| format!("{} ahead", count(depth.into(), "turn")));
    let values = match (tree.heuristic, tree.depth) {
        (None, _) => "A value is our gain.".into(),
        (Some(_), None) => "A value is our win or our loss.".into(),
        (Some(number), _) => format!("A value is our win, our loss, or the guess of h{number} from 0 to 1."),
    };
    named(&tree.heading, &format!("{algorithm}, {reach}. We maximise and the rival minimises. {values}{windows}"))
}

/// Sentences on what the search found and what that took.
pub fn tree_verdict(tree: &SearchTree) -> String {
    let is_finished = |node: &TreeNode| node.kind != NodeKind::Leaf || node.ending.is_some();
    let found = match (tree.winner(), tree.heuristic) {
        (Some(Firm::Us), _) => "We win. This is proved.".into(),
        (Some(Firm::Rival), _) => "The rival wins. This is proved.".into(),
        (None, Some(_)) => format!("The value is {}. It is a guess, and proves no winner.", value(tree.value)),
        (None, None) if tree.nodes.iter().all(is_finished) => {
            format!("We can guarantee a gain of {}, and no more. This is proved.", value(tree.value))
        }
        (None, None) => format!("We can guarantee a gain of {} by that depth.", value(tree.value)),
    };
    let of_kind = |kind: NodeKind| tree.nodes.iter().filter(|node| node.kind == kind).count() as u64;
    let leaves = match of_kind(NodeKind::Leaf) {
        1 => "1 leaf".into(),
        leaves => format!("{} leaves", digits(leaves.into())),
    };
    let (nodes, cuts) = (count(tree.nodes.len() as u64, "node"), count(of_kind(NodeKind::Cut), "cut"));
    format!("{} The search took {nodes}, with {leaves} and {cuts}.", named(&tree.heading, &found))
}

fn value(value: TreeValue) -> String {
    match value {
        TreeValue::Loss => "loss".into(),
        TreeValue::Number(number) => digits(number),
        TreeValue::Win => "win".into(),
    }
}

fn known(found: TreeValue, bound: Bound) -> Option<String> {
    let sign = match (bound, found) {
        (Bound::Lower, TreeValue::Loss) | (Bound::Upper, TreeValue::Win) => return None,
        (Bound::Exact, _) => '=',
        (Bound::Lower, _) => '≥',
        (Bound::Upper, _) => '≤',
    };
    Some(format!("{sign} {}", value(found)))
}

fn window(tree: &SearchTree, window: Window) -> Option<String> {
    let [alpha, beta] = [window.alpha, window.beta].map(|end| match end {
        TreeValue::Loss => "−∞".into(),
        TreeValue::Win => "+∞".into(),
        number => value(number),
    });
    match tree.algorithm {
        TreeAlgorithm::Minimax => None,
        TreeAlgorithm::Sss => Some(format!("merit {beta}")),
        _ => Some(format!("({alpha}, {beta})")),
    }
}

pub fn ending(ending: Ending) -> &'static str {
    match ending {
        Ending::Target => "target reached",
        Ending::Passes => "too many passes",
        Ending::SoldOut => "sold out",
        Ending::Horizon => "horizon reached",
        _ => "stalemate",
    }
}

fn unsearched(node: &TreeNode) -> Option<String> {
    let mut moves: Vec<_> = node.unsearched.iter().take(MAX_NAMED).map(bundle).collect();
    match node.unsearched_count {
        Some(0) => return None,
        Some(all) if all <= moves.len() => {}
        Some(all) => moves.push(format!("and {} more", all - moves.len())),
        None => moves.push("and others, over 1,000 in all".into()),
    }
    Some(format!("{}: {}", if node.kind == NodeKind::Cut { "cut" } else { "not tried" }, moves.join("; ")))
}
