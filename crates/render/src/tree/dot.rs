//! A search tree for Graphviz.

use landgrab_api::{Firm, NodeKind, SearchTree, TreeAlgorithm};

use crate::text::position::heading;
use crate::tree::labels::{NodeLabels, node_labels, pass_labels, tree_legend, tree_verdict};

/// Where the caption and a node's text wrap, in characters.
const CAPTION_WIDTH: usize = 80;
const NODE_WIDTH: usize = 36;

const STYLE: &str = r##"  graph [rankdir=LR, labelloc=t, labeljust=l, fontname="Helvetica", fontsize=12, nodesep=0.12, ranksep=0.6];
  graph [ordering=out, splines=line, pad=0.2];
  node [shape=box, fontname="Helvetica", fontsize=11, color="#555555", height=0.3];
  edge [arrowhead=none, tailport=e, headport=w, color="#888888"];
"##;

const KEY: &str = "We move next at a blue node, and the rival at a round orange one. The best line is bold.";

/// The tree in the DOT language. It grows from left to right, since bundles have long names.
pub fn dot(tree: &SearchTree) -> String {
    let passes = pass_labels(tree);
    let mut caption = vec![heading(&tree.heading), tree_legend(tree), KEY.into(), tree_verdict(tree)];
    let is_split = tree.algorithm == TreeAlgorithm::Mtdf;
    caption.extend(passes.iter().filter(|_| !is_split).cloned());
    let mut out = format!("digraph search {{\n{STYLE}  label={};\n", label(&caption, CAPTION_WIDTH, "\\l"));
    if is_split {
        // Only a common parent keeps the passes in their order.
        out += "  passes [shape=point];\n";
        for (text, pass) in passes.iter().zip(&tree.passes) {
            let text = label(std::slice::from_ref(text), CAPTION_WIDTH, "\\n");
            out += &format!("  p{0} [label={text}, shape=plaintext];\n", pass.root);
            out += &format!("  passes -> p{0} -> n{0} [style=dotted];\n", pass.root);
        }
    }
    out.extend((0..tree.nodes.len()).map(|index| node(tree, index)));
    out + "}\n"
}

/// A node, the edges to its children, and the moves that it left.
fn node(tree: &SearchTree, index: usize) -> String {
    let node = &tree.nodes[index];
    let NodeLabels { turn, window, value, note, unsearched } = node_labels(tree, node);
    let order = (tree.algorithm == TreeAlgorithm::Sss).then(|| format!("#{}", index + 1));
    let figures = [order, window, value].into_iter().flatten().collect::<Vec<_>>().join("  ");
    let text = label(&[Some(turn), Some(figures), note].into_iter().flatten().collect::<Vec<_>>(), NODE_WIDTH, "\\n");
    let (style, fill) = match (node.kind, node.mover) {
        (NodeKind::Leaf, _) => ("filled", "#f4f4f4"),
        (_, Firm::Us) => ("filled", "#dbe9f6"),
        (_, Firm::Rival) => ("filled,rounded", "#fde5cd"),
    };
    let bold = |is_best: bool| if is_best { " [penwidth=2.5, color=black]" } else { "" };
    let mut out = format!("  n{index} [label={text}, style=\"{style}\", fillcolor=\"{fill}\"]{};\n", bold(node.best));
    for &child in &node.children {
        out += &format!("  n{index} -> n{child}{};\n", bold(tree.nodes[child].best));
    }
    if let Some(moves) = unsearched {
        let text = label(&[moves], NODE_WIDTH, "\\n");
        out += &format!("  u{index} [label={text}, shape=plaintext, fontcolor=\"#a02020\"];\n");
        out += &format!("  n{index} -> u{index} [style=dashed, color=\"#a02020\"];\n");
    }
    out
}

/// A quoted string in which `end` closes each line. Graphviz reads entities and backslashes even there.
fn label(paragraphs: &[String], width: usize, end: &str) -> String {
    let escaped = |line: &str| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    let lines = paragraphs.iter().flat_map(|paragraph| textwrap::wrap(paragraph.trim_end(), width));
    // Its scanner takes no string of over 16 KB, so each line is one.
    lines.map(|line| format!("\"{}{end}\"", escaped(&line))).collect::<Vec<_>>().join(" + ")
}
