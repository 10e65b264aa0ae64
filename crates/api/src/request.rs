//! Every question, as one serde value.

use landgrab_formats::Draft;
use landgrab_formats::table::Amendments;
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::document::Format;
use crate::compare::CompareOptions;
use crate::formula::QbfOptions;
use crate::load_options::LoadOptions;
use crate::players::Sides;
use crate::session::{AdviseOptions, OpeningsOptions, SolveOptions, StressOptions};
use crate::source::Source;
use crate::thesis::experiment::ExperimentOptions;
use crate::thesis::generate::GenerateOptions;
use crate::tree::TreeOptions;

/// A question or a turn. Each is also the method of [`Session`](crate::Session), or the function, of its name.
/// Those from `Examples` on need no session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// The position.
    Show,
    /// What to buy now.
    Advise(AdviseOptions),
    /// What each free site is worth.
    Sites,
    /// Who wins.
    Solve(SolveOptions),
    /// Whether this certificate holds, as [`Session::check`](crate::Session::check) tells.
    Verify(Vec<u8>),
    /// The mover's bundles, best first.
    Openings(OpeningsOptions),
    /// The gain that we can guarantee.
    Value,
    /// The cash that we need.
    Budget,
    /// The fastest route if the rival never buys.
    Plan,
    /// What happens if the figures are wrong.
    Stress(StressOptions),
    /// Every question.
    Report,
    /// What a textbook algorithm searches.
    Tree(TreeOptions),
    /// A game between two machines.
    Simulate(Sides),
    /// Says who plays each firm. The answer is the game so far.
    Seat(Sides),
    /// Takes the mover's turn.
    Play(Bundle),
    /// Lets a machine take the mover's turn.
    PlayMachine,
    /// Passes until a firm may buy a site.
    Wait,
    /// Takes back a person's last turn.
    Undo,
    /// A short solve.
    Hint,
    /// The game so far.
    History,
    /// The game so far, as a file.
    Save,
    /// The built-in scenarios.
    Examples,
    /// One of those, as a file.
    Example {
        /// Its name.
        name: String,
        /// The syntax to write.
        #[serde(default)]
        format: Format,
    },
    /// A table as a scenario file.
    Import {
        /// The table.
        source: Source,
        /// How to read and complete it.
        #[serde(default)]
        options: Box<LoadOptions>,
        /// The syntax to write.
        #[serde(default)]
        format: Format,
    },
    /// Any source as a draft.
    Open {
        /// A scenario, a table or a formula.
        source: Source,
        /// How to read and change it.
        #[serde(default)]
        options: Box<LoadOptions>,
        /// What to put right in a table first.
        #[serde(default)]
        amendments: Amendments,
    },
    /// What is wrong with a draft.
    Review(Box<Draft>),
    /// A scenario as a file.
    Export {
        /// The scenario.
        source: Source,
        /// The syntax to write.
        #[serde(default)]
        format: Format,
    },
    /// A scenario as it stands after the turns that really happened.
    Advance {
        /// The scenario before them.
        source: Source,
        /// How to read it, with the turns in `after`.
        options: Box<LoadOptions>,
        /// The syntax to write.
        #[serde(default)]
        format: Format,
    },
    /// The advice for several cases.
    Compare {
        /// The scenarios.
        sources: Vec<Source>,
        /// How to read and change each.
        #[serde(default)]
        options: Box<LoadOptions>,
        /// What to vary.
        #[serde(default)]
        how: CompareOptions,
    },
    /// Whether a formula is true.
    Qbf {
        /// The formula.
        source: Source,
        /// How to decide it.
        #[serde(default)]
        options: QbfOptions,
    },
    /// A formula as a scenario file.
    Reduce {
        /// The formula.
        source: Source,
        /// The syntax to write.
        #[serde(default)]
        format: Format,
    },
    /// A seeded instance.
    Generate(GenerateOptions),
    /// One of the thesis's two studies.
    Experiment(ExperimentOptions),
    /// A game as the thesis's program plays it.
    ThesisGame {
        /// An `eje:` or `tqbf:` instance.
        instance: String,
        /// A firm that passes more than this many turns in a row loses.
        max_passes: u64,
        /// Two machines.
        sides: Sides,
    },
}

impl Request {
    /// The sources that it would read. A server must refuse a [`Source::Path`] among them.
    pub fn sources(&self) -> &[Source] {
        use Request::*;
        // Every variant is named, so that a new one cannot slip past a server's check.
        match self {
            Import { source, .. }
            | Open { source, .. }
            | Export { source, .. }
            | Advance { source, .. }
            | Qbf { source, .. }
            | Reduce { source, .. } => std::slice::from_ref(source),
            Compare { sources, .. } => sources,
            Show | Advise(_) | Sites | Solve(_) | Verify(_) | Openings(_) | Value | Budget | Plan | Stress(_)
            | Report => &[],
            Simulate(_) | Seat(_) | Play(_) | PlayMachine | Wait | Undo | Hint | History | Save | Tree(_) => &[],
            Examples | Example { .. } | Review(_) | Generate(_) | Experiment(_) | ThesisGame { .. } => &[],
        }
    }
}
