//! Prints every step that an algorithm takes on two textbook trees.
//!
//! `cargo run -p landgrab-search --example trace [minimax|alphabeta|sss|mtdf]`

mod trees;

use std::error::Error;
use std::io::Write;

use landgrab_search::game_tree::{self, Event, LOSS, Options, Step, Value, WIN};

fn main() -> Result<(), Box<dyn Error>> {
    let algorithm = std::env::args().nth(1).unwrap_or_else(|| "alphabeta".to_owned());
    let mut lines = Vec::new();
    for (author, tree) in [("Pantoja", &trees::pantoja()), ("Gonella", &trees::gonella())] {
        lines.push(format!("{author}'s tree, by {algorithm}"));
        let sink = &mut |step: Step<usize>| lines.push(describe(step));
        let options = &Options::default();
        let found = match algorithm.as_str() {
            "minimax" => game_tree::minimax(&tree, &tree, options, sink)?,
            "alphabeta" => game_tree::alpha_beta(&tree, &tree, options, sink)?,
            "sss" => game_tree::sss(&tree, &tree, options, sink)?,
            "mtdf" => game_tree::mtdf(&tree, &tree, options, sink)?,
            _ => return Err("choose minimax, alphabeta, sss or mtdf".into()),
        };
        lines.push(format!("value {} at {}, after {} nodes\n", found.value, name(&found.line), found.nodes));
    }
    Ok(std::io::stdout().write_all(lines.join("\n").as_bytes())?)
}

fn describe(step: Step<usize>) -> String {
    let what = match step.event {
        Event::Leaf(value) => format!("leaf {value}"),
        Event::Leave(value) => format!("value {value}"),
        Event::Cut(value) => format!("value {value}, and any other move is cut"),
        Event::Recall(value) => format!("bound {value} from the table"),
        _ => "enter".to_owned(),
    };
    let place = "  ".repeat(step.path.len()) + &name(step.path);
    format!("{place:<14} α = {:<3} β = {:<3} {what}", bound(step.window.alpha), bound(step.window.beta))
}

/// `2.1` is the first child of the root's second child.
fn name(path: &[usize]) -> String {
    let numbers: Vec<_> = path.iter().map(|chosen| (chosen + 1).to_string()).collect();
    if path.is_empty() { "root".to_owned() } else { numbers.join(".") }
}

fn bound(value: Value) -> String {
    match value {
        WIN => "+∞".to_owned(),
        LOSS => "-∞".to_owned(),
        _ => value.to_string(),
    }
}
