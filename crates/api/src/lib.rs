//! Loads a market of the expansion game and answers questions about it, as data.
//!
//! A [`Session`] holds one market and all that has been proved about it. Each question is a method, and also a
//! [`Request`] for [`Session::ask`]. Requests, answers, notes and errors are serde values, in which sites go by
//! their ids and amounts are exact strings.
//!
//! ```
//! use landgrab_api::{LoadOptions, Session, Source};
//!
//! let mut session = Session::load(&Source::example("starter"), &LoadOptions::default())?;
//! let solved = session.solve()?;
//! assert!(solved.proved);
//! # Ok::<(), landgrab_api::Error>(())
//! ```

mod advance;
mod answer;
mod answers;
mod ask;
mod assist;
mod brief;
mod certified;
mod compare;
mod drafts;
mod error;
mod examples;
mod formula;
mod import;
mod job;
mod json;
mod limits;
mod load;
mod load_options;
mod note;
mod option_names;
mod play;
mod players;
mod request;
mod session;
mod settings;
mod source;
mod thesis;
mod tree;

pub use landgrab_formats::table::{Amendments, Decimal, TableOptions};
pub use landgrab_formats::{Draft, Overrides, Problem};
pub use landgrab_game::{Amount, Ending, Firm, Goal};
pub use landgrab_search::Cluster;
pub use landgrab_solver::{Certificate, Heuristic, Player, Question};

pub use advance::advance;
pub use answer::Answer;
pub use answers::advised::{Advised, Reply};
pub use answers::appraised::{Appraised, SiteWorth};
pub use answers::bonuses::BonusState;
pub use answers::bundle::Bundle;
pub use answers::compared::{Case, Compared, Varied};
pub use answers::decided::{Binding, Decided, QdimacsHeader};
pub use answers::document::{Document, Format};
pub use answers::heading::Heading;
pub use answers::offers::{CapRow, Offer};
pub use answers::openings::{Opening, Ranked};
pub use answers::places::Placed;
pub use answers::played::{Moved, Played};
pub use answers::ranges::{CashRange, Margin, Planned, Valued};
pub use answers::regions::{Lot, Region};
pub use answers::report::Report;
pub use answers::shown::{BonusRow, Holdings, Shown};
pub use answers::solved::{LineBasis, Move, MoveKind, Solved};
pub use answers::stressed::{Caution, Input, Overpay, Samples, Shock, Spread, Stressed, Tally};
pub use answers::study::{Cohort, PlayerRecord, Score, Study, StudyKind, StudyRow};
pub use answers::terms::DealTerms;
pub use answers::thesis_game::{ThesisBasis, ThesisGame, ThesisState};
pub use answers::transcript::{Outcome, Standing, Transcript, Turn};
pub use answers::tree::{Bound, NodeKind, SearchTree, TreeAlgorithm, TreeNode, TreePass, TreeValue, Window};
pub use answers::verified::{RangeKind, Verified, VerifiedRange};
pub use ask::ask;
pub use assist::assist;
pub use compare::{CompareOptions, compare, compare_on};
pub use drafts::{Opened, export, open, review};
pub use error::{Error, ErrorKind, Place, Rejection, Result};
pub use examples::{Example, example, examples};
pub use formula::{LoadedFormula, QbfOptions};
pub use import::import;
pub use job::{Checkpoint, Job};
pub use limits::{Best, Limits, Progress};
pub use load_options::{LoadOptions, TypedAmounts};
pub use note::{Note, NoteKind};
pub use players::{Contestant, Sides};
pub use request::Request;
pub use session::{AdviseOptions, Algorithm, OpeningsOptions, Session, SolveOptions, StressOptions};
pub use source::Source;
pub use thesis::experiment::{ExperimentOptions, MAX_INSTANCES, experiment};
pub use thesis::generate::{Family, GenerateOptions, generate};
pub use thesis::program::thesis_game;
pub use tree::TreeOptions;
