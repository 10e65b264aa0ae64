//! `landgrab tree`: the search of a small game, or the game itself for other programs.

use std::path::PathBuf;

use landgrab::{Answer, TreeAlgorithm, TreeOptions, render};

use crate::args::{LimitArgs, ScenarioArgs};
use crate::failure::{Failure, Result};
use crate::files::Output;
use crate::{output, stderr};

#[derive(clap::Args)]
pub struct Args {
    /// How many turns to look ahead, each firm's counting as one [default: the whole game]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<u32>,
    /// The search to show [default: alphabeta]
    #[arg(long, value_enum)]
    algorithm: Option<Algorithm>,
    /// Which of the thesis's heuristics values an open game at the depth, from 1 to 5
    #[arg(long, value_name = "N", default_value = "5", allow_negative_numbers = true, value_parser = heuristic)]
    heuristic: u8,
    /// What to write [default: as the name of -o FILE ends, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the tree as JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Refuse a tree with more nodes, up to a million [default: 5000, or 200000 for efg]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_nodes: Option<usize>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Algorithm {
    /// Every position
    Minimax,
    /// Minimax without the moves that cannot matter
    #[value(alias = "alpha-beta")]
    Alphabeta,
    /// SSS*: best first
    Sss,
    /// MTD(f): alpha-beta with the narrowest window and a table
    Mtdf,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Format {
    /// The search, as indented lines
    Text,
    /// The search, for Graphviz
    Dot,
    /// The game with every move, for Gambit and OpenSpiel
    Efg,
    /// The search, as data
    Json,
}

fn heuristic(text: &str) -> std::result::Result<u8, &'static str> {
    text.trim_start_matches(['h', 'H']).parse().map_err(|_| "give a number from 1 to 5")
}

impl Args {
    fn format(&self) -> Result<Format> {
        if let Some(format) = self.format.or(self.json.then_some(Format::Json)) {
            return Ok(format);
        }
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str());
        Ok(match extension.unwrap_or_default().to_ascii_lowercase().as_str() {
            "dot" | "gv" => Format::Dot,
            "efg" => Format::Efg,
            "json" => Format::Json,
            image @ ("svg" | "png" | "pdf") => {
                let help = format!("pipe `--format dot` to `dot -T{image} -o tree.{image}`");
                return Err(Failure::new(format!("-o: Graphviz draws the pictures\nhelp: {help}")));
            }
            _ => Format::Text,
        })
    }

    fn options(&self, format: Format) -> TreeOptions {
        let mut how = if format == Format::Efg { TreeOptions::for_export() } else { TreeOptions::default() };
        (how.depth, how.heuristic, how.max_nodes) =
            (self.depth, self.heuristic, self.max_nodes.unwrap_or(how.max_nodes));
        match self.algorithm {
            None => {}
            Some(Algorithm::Minimax) => how.algorithm = TreeAlgorithm::Minimax,
            Some(_) if format == Format::Efg => stderr::note("An efg file has every move, whatever --algorithm says."),
            Some(Algorithm::Alphabeta) => how.algorithm = TreeAlgorithm::Alphabeta,
            Some(Algorithm::Sss) => how.algorithm = TreeAlgorithm::Sss,
            Some(Algorithm::Mtdf) => how.algorithm = TreeAlgorithm::Mtdf,
        }
        how
    }
}

pub fn run(args: &Args) -> Result<()> {
    let format = args.format()?;
    let (file, how) = (Output::claim_or_stdout(args.output.as_deref())?, args.options(format));
    let tree = args.limits.ask(&mut args.scenario.load()?, |session| session.tree(&how))?;
    file.write_text(&match format {
        Format::Text => render::text(&tree.into(), &output::text_options()),
        Format::Dot => render::dot(&tree),
        Format::Efg => render::efg(&tree).expect("an export is minimax's tree"),
        Format::Json => Answer::from(tree).to_json().expect("a tree has JSON") + "\n",
    })
}
