//! A game in Gambit's extensive form, which OpenSpiel reads too.

use std::collections::HashMap;

use landgrab_api::{Amount, Firm, NodeKind, SearchTree, TreeAlgorithm, TreeNode, TreeValue};

use crate::tree::labels::ending;
use crate::words::is_unsafe;

/// The game as a `.efg` file, in which we are player 1. `None` unless the tree is minimax's, which has every move.
///
/// A finished game pays 1 to its winner and −1 to the loser, and an open one at the depth pays us its guess less a
/// half. With no target, every leaf pays us our gain. The rival always gets the opposite.
pub fn efg(tree: &SearchTree) -> Option<String> {
    if tree.algorithm != TreeAlgorithm::Minimax {
        return None;
    }
    let [us, rival] = Firm::BOTH.map(|firm| {
        tree.heading.firm_names[firm.index()].clone().filter(|name| !name.is_empty()).unwrap_or(firm.to_string())
    });
    let rival = if rival == us { format!("{rival} (rival)") } else { rival };
    let title = quoted(tree.heading.name.as_deref().unwrap_or("Expansion game"), |_, c| !is_unsafe(c));
    let reach = tree.depth.map_or("The whole game".into(), |depth| format!("The game to a depth of {depth}"));
    let mut out = format!("EFG 2 R {title} {{ {} {} }}\n\"{reach}\"\n\n", label(&us), label(&rival));
    let (mut information_sets, mut outcomes) = ([0; 2], HashMap::new());
    // Minimax enters nodes in the order that the format lists them.
    for node in &tree.nodes {
        if node.kind == NodeKind::Leaf {
            let (outcome, next) = (outcome(tree, node), outcomes.len() + 1);
            out += &format!("t \"\" {} {outcome}\n", outcomes.entry(outcome.clone()).or_insert(next));
            continue;
        }
        let moves = node.children.iter().filter_map(|&child| tree.nodes[child].buy.as_ref());
        let moves = moves.map(|buy| label(&buy.to_string())).collect::<Vec<_>>().join(" ");
        let player = node.mover.index();
        information_sets[player] += 1;
        out += &format!("p \"\" {} {} \"\" {{ {moves} }} 0\n", player + 1, information_sets[player]);
    }
    Some(out)
}

/// Its name and its payoffs.
fn outcome(tree: &SearchTree, leaf: &TreeNode) -> String {
    let why = leaf.ending.map_or("open", ending);
    let (one, half) = (Amount::from(1), Amount::ratio(1, 2).unwrap_or_default());
    let (name, size, is_ours) = match leaf.value {
        TreeValue::Win => ("win".into(), one, true),
        TreeValue::Loss => ("loss".into(), one, false),
        TreeValue::Number(gain) if tree.heuristic.is_none() => (format!("gain {gain}"), gain, true),
        TreeValue::Number(guess) => {
            (format!("guess {guess}"), guess.max(half).checked_sub(guess.min(half)).unwrap_or_default(), guess >= half)
        }
    };
    let [ours, theirs] = [is_ours, !is_ours].map(|gets| if gets || size == Amount::ZERO { "" } else { "-" });
    format!("\"{name}, {why}\" {{ {ours}{size} {theirs}{size} }}")
}

/// Gambit 16.7 takes only ASCII in a label, with no space at an end or after another.
fn label(text: &str) -> String {
    let is_inside = |at: usize| at > 0 && at + 1 < text.len() && !text[..at].ends_with(' ');
    quoted(text, |at, c| c.is_ascii_graphic() || c == ' ' && is_inside(at))
}

/// OpenSpiel knows no escapes, so quotes, backslashes and what may not stay are spelt as in JSON.
fn quoted(text: &str, may_stay: impl Fn(usize, char) -> bool) -> String {
    let mut quoted = String::from('"');
    for (at, c) in text.char_indices() {
        if may_stay(at, c) && !matches!(c, '"' | '\\') {
            quoted.push(c);
        } else {
            quoted.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04X}")));
        }
    }
    quoted + "\""
}
