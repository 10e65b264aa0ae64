//! A search tree as indented lines.

use landgrab_api::{SearchTree, TreeAlgorithm};

use crate::tree::labels::{NodeLabels, node_labels, pass_labels, tree_legend, tree_verdict};

pub fn describe(tree: &SearchTree, width: usize) -> String {
    let order = if tree.algorithm == TreeAlgorithm::Sss { " #3 is the third node entered." } else { "" };
    let legend = format!("{} A * marks the best line.{order}", tree_legend(tree));
    let mut out = textwrap::fill(&legend, width) + "\n\n";
    let passes = pass_labels(tree);
    for root in tree.roots() {
        for (label, _) in passes.iter().zip(&tree.passes).filter(|(_, pass)| pass.root == root) {
            out += &format!("{label}\n");
        }
        write_node(tree, root, &mut String::new(), &mut out);
        out.push('\n');
    }
    out + &textwrap::fill(&tree_verdict(tree), width) + "\n"
}

/// Ends the line that `out` has begun, and writes the node's children after `indent`.
fn write_node(tree: &SearchTree, index: usize, indent: &mut String, out: &mut String) {
    let node = &tree.nodes[index];
    let NodeLabels { turn, window, value, note, unsearched } = node_labels(tree, node);
    let order = (tree.algorithm == TreeAlgorithm::Sss).then(|| format!("#{}", index + 1));
    let parts = [Some(turn), order, window, value, note, node.best.then(|| "*".into())];
    *out += &(parts.into_iter().flatten().collect::<Vec<_>>().join("  ") + "\n");
    for (place, &child) in node.children.iter().enumerate() {
        let is_last = place + 1 == node.children.len() && unsearched.is_none();
        let (branch, below) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        out.extend([indent, branch]);
        indent.push_str(below);
        write_node(tree, child, indent, out);
        indent.truncate(indent.len() - below.len());
    }
    if let Some(moves) = unsearched {
        out.extend([indent, "└╌ ", &moves, "\n"]);
    }
}
