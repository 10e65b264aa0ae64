//! A search tree as elements that unfold.

use askama::Template;
use landgrab_api::{SearchTree, TreeAlgorithm};

use crate::tree::labels::{NodeLabels, node_labels, pass_labels, tree_legend, tree_verdict};

#[derive(Template)]
#[template(path = "tree.html")]
struct Tree {
    legend: String,
    verdict: String,
    /// In the order of the page, since a template cannot recurse.
    parts: Vec<Part>,
}

enum Part {
    Pass(String),
    Node(Node),
    /// The end of a node that unfolds, with the moves that were cut.
    End(Option<String>),
}

struct Node {
    labels: NodeLabels,
    /// The firm whose turn led here.
    class: String,
    /// When it was entered, in a search that does not go from left to right.
    order: Option<usize>,
    is_best: bool,
    unfolds: bool,
    is_root: bool,
}

pub fn html(tree: &SearchTree) -> String {
    let (passes, mut parts) = (pass_labels(tree), Vec::new());
    for root in tree.roots() {
        let own = passes.iter().zip(&tree.passes).filter(|(_, pass)| pass.root == root);
        parts.extend(own.map(|(label, _)| Part::Pass(label.clone())));
        add(tree, root, &mut parts);
    }
    Tree { legend: tree_legend(tree), verdict: tree_verdict(tree), parts }.to_string()
}

fn add(tree: &SearchTree, index: usize, parts: &mut Vec<Part>) {
    let node = &tree.nodes[index];
    let labels = node_labels(tree, node);
    let (cut, is_root) = (labels.unsearched.clone(), node.buy.is_none());
    let unfolds = cut.is_some() || !node.children.is_empty();
    parts.push(Part::Node(Node {
        labels,
        class: if is_root { "neither".into() } else { node.mover.other().to_string() },
        order: (tree.algorithm == TreeAlgorithm::Sss).then_some(index + 1),
        is_best: node.best,
        unfolds,
        is_root,
    }));
    node.children.iter().for_each(|&child| add(tree, child, parts));
    parts.extend(unfolds.then_some(Part::End(cut)));
}
