//! Why there is no answer, as data.

use std::fmt::{self, Display};

use landgrab_formats::ReadError;
use landgrab_game::ScenarioError;
use landgrab_search::ClusterError;
use landgrab_solver::qbf::TooLarge;
use landgrab_solver::{CheckpointError, JobError};
use serde::{Deserialize, Serialize};

use crate::note::Note;
use crate::option_names;

/// What this crate's functions return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file cannot be read.
    Io,
    /// A scenario, table, formula, turn or saved game is wrong, or past a limit.
    Input,
    /// The options make no sense together, or not for this scenario.
    Usage,
    /// The rules do not allow a turn of a game in progress.
    IllegalTurn,
    /// A formula's market would be past the limits. It can still be decided.
    FormulaTooLarge,
    /// A certificate is cut short, corrupt, or none at all.
    Certificate,
    /// A certificate is intact, but its argument does not hold. See [`Error::rejection`].
    Rejected,
    /// A checkpoint is corrupt, or from another scenario.
    Checkpoint,
    /// MPI cannot be used, or a rank has failed.
    Cluster,
}

/// Where an error is. Each part is there only if it is known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Place {
    /// The file, or words such as `the instance`, or an option in backticks.
    pub source: Option<String>,
    /// Counted from 1.
    pub line: Option<usize>,
    /// In characters, counted from 1.
    pub column: Option<usize>,
    /// The line with a mark under the place, for a fixed-width font.
    pub excerpt: Option<String>,
}

/// Where a certificate's argument fails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rejection {
    /// The position, in words.
    pub position: String,
    /// The loser's reply that is not answered.
    pub reply: String,
    /// Whether the certificate says that it is for another scenario. This is only a hint.
    pub other_scenario: bool,
}

/// Why there is no answer: the place, the cause and the cure.
///
/// Its texts name an option as its field in backticks, as `cost_column` or `decimal = point`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Parts {
    kind: ErrorKind,
    cause: String,
    help: Option<String>,
    place: Place,
    options: Vec<String>,
    notes: Vec<Note>,
    rejection: Option<Rejection>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Display) -> Error {
        let (cause, mut options) = (cause.to_string(), Vec::new());
        option_names::collect(&cause, &mut options);
        let place = Place::default();
        Error(Box::new(Parts { kind, cause, help: None, place, options, notes: Vec::new(), rejection: None }))
    }

    pub(crate) fn usage(cause: impl Display, help: impl Into<String>) -> Error {
        Error::new(ErrorKind::Usage, cause).with_help(help)
    }

    pub(crate) fn after_notes(mut self, notes: Vec<Note>) -> Error {
        self.0.notes = notes;
        self
    }

    /// The same error, in one of several cases: a scenario with these settings.
    pub(crate) fn in_case(mut self, scenario: &str, settings: impl Iterator<Item = String>) -> Error {
        let case = [scenario.to_owned()].into_iter().chain(settings).collect::<Vec<_>>().join(", ");
        self.0.cause += &format!(" (in the case {case})");
        self
    }

    /// The same error, with this as its cure.
    pub fn with_help(mut self, help: impl Into<String>) -> Error {
        option_names::collect(self.0.help.insert(help.into()), &mut self.0.options);
        self
    }

    /// The same error, in the file or other source of this name.
    pub fn within(mut self, source: impl Display) -> Error {
        option_names::collect(self.0.place.source.insert(source.to_string()), &mut self.0.options);
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// How to put it right.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Where it is.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// The options that it names.
    pub fn options(&self) -> &[String] {
        &self.0.options
    }

    /// What had been noted before it happened.
    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }

    /// Where the argument fails, if this is a rejected certificate.
    pub fn rejection(&self) -> Option<&Rejection> {
        self.0.rejection.as_ref()
    }

    /// The whole message, with each option as `spell` writes it from its name and any value.
    pub fn spelt(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        self.message(|text| self.respelt(text, &spell))
    }

    /// The same for one of its texts, such as its cause, for a front end that shows them apart.
    pub fn respelt(&self, text: &str, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        option_names::respell(text, self.options(), &spell)
    }

    fn message(&self, words: impl Fn(&str) -> String) -> String {
        let place = self.place();
        let parts = [
            place.source.as_ref().map(|source| format!("{}: ", words(source))),
            place.line.zip(place.column).map(|(line, column)| format!("line {line}, column {column}: ")),
            Some(words(self.cause())),
            place.excerpt.as_ref().map(|excerpt| format!("\n{excerpt}")),
            self.help().map(|help| format!("\nhelp: {}", words(help))),
        ];
        parts.into_iter().flatten().collect()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(str::to_owned))
    }
}

impl std::error::Error for Error {}

impl From<ReadError> for Error {
    fn from(read: ReadError) -> Error {
        let mut error = Error::new(ErrorKind::Input, read.cause());
        let (line, column) = read.line_and_column().unzip();
        error.0.place = Place { source: None, line, column, excerpt: read.excerpt() };
        read.help().into_iter().fold(error, Error::with_help)
    }
}

impl From<ScenarioError> for Error {
    fn from(error: ScenarioError) -> Error {
        Error::new(ErrorKind::Input, error)
    }
}

impl From<TooLarge> for Error {
    fn from(error: TooLarge) -> Error {
        Error::new(ErrorKind::Input, error)
    }
}

impl From<ClusterError> for Error {
    fn from(error: ClusterError) -> Error {
        Error::new(ErrorKind::Cluster, error)
    }
}

impl From<CheckpointError> for Error {
    fn from(error: CheckpointError) -> Error {
        Error::new(ErrorKind::Checkpoint, error)
    }
}

impl From<JobError> for Error {
    fn from(error: JobError) -> Error {
        match error {
            JobError::Checkpoint(error) => error.into(),
            other => Error::new(ErrorKind::Cluster, other),
        }
    }
}

impl From<landgrab_proof::Error> for Error {
    fn from(error: landgrab_proof::Error) -> Error {
        match error {
            landgrab_proof::Error::Rejected(rejection) => {
                let landgrab_proof::Rejection { position, reply, reason, other_scenario, .. } = *rejection;
                let mut error = Error::new(ErrorKind::Rejected, reason);
                error.0.rejection = Some(Rejection { position, reply, other_scenario });
                error
            }
            landgrab_proof::Error::Io(_) => Error::new(ErrorKind::Io, error),
            _ => Error::new(ErrorKind::Certificate, error),
        }
    }
}
