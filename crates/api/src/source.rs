//! Where a scenario, a table or a formula comes from.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use landgrab_formats::{Draft, MAX_INPUT_BYTES, decode, is_eje, is_tqbf, table, write_toml};
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};
use crate::examples;

/// Where a scenario, a table or a formula comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// A file, which is read with this process's rights. A server must not take one from a client.
    Path(PathBuf),
    /// The contents of a file.
    Bytes {
        /// Its name, whose ending says whether it is a table. `-` is standard input.
        name: String,
        /// At most 64 MiB.
        bytes: Vec<u8>,
    },
    /// TOML, JSON, QDIMACS, or an `eje:` or `tqbf:` instance.
    Text(String),
    /// A built-in scenario, by its name.
    Example(String),
    /// A scenario as a form holds it. [`review`](crate::review) lists what keeps it from loading.
    Draft(Box<Draft>),
}

impl Source {
    /// A file.
    pub fn path(path: impl Into<PathBuf>) -> Source {
        Source::Path(path.into())
    }

    /// The contents of a file called `name`.
    pub fn bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Source {
        Source::Bytes { name: name.into(), bytes: bytes.into() }
    }

    /// A scenario or a formula as text.
    pub fn text(text: impl Into<String>) -> Source {
        Source::Text(text.into())
    }

    /// A built-in scenario.
    pub fn example(name: impl Into<String>) -> Source {
        Source::Example(name.into())
    }

    /// The contents of a file called `name`, read now and within the size limit.
    pub fn read(name: &str, reader: io::Result<impl Read>) -> Result<Source> {
        Ok(Source::bytes(name, read_within_limit(Path::new(name), reader)?))
    }

    /// What a list calls it, as the source of this number.
    pub(crate) fn title(&self, number: usize) -> String {
        match self {
            Source::Path(path) => name_of(path),
            Source::Bytes { name, .. } => name_of(Path::new(name)),
            Source::Text(_) => format!("scenario {number}"),
            Source::Example(name) => name.clone(),
            Source::Draft(draft) => draft.top.get("name").cloned().unwrap_or(format!("scenario {number}")),
        }
    }

    pub(crate) fn open(&self) -> Result<Contents<'_>> {
        Ok(match self {
            Source::Path(path) => Contents::File(path, read_within_limit(path, File::open(path))?.into()),
            Source::Bytes { name, bytes } => Contents::File(Path::new(name), bytes.into()),
            Source::Text(text) => Contents::Text(text),
            Source::Example(name) => Contents::Example(examples::toml(name)?),
            Source::Draft(draft) => Contents::File(Path::new("draft.toml"), file_of(draft)?.into_bytes().into()),
        })
    }
}

/// What a source holds.
pub(crate) enum Contents<'a> {
    File(&'a Path, Cow<'a, [u8]>),
    Text(&'a str),
    Example(&'static str),
}

impl Contents<'_> {
    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Contents::File(path, _) => name_of(path),
            Contents::Text(text) if is_eje(text) || is_tqbf(text) => "the instance".into(),
            Contents::Text(_) => "the text".into(),
            Contents::Example(_) => "the example".into(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Contents::File(_, bytes) => bytes,
            Contents::Text(text) | Contents::Example(text) => text.as_bytes(),
        }
    }

    pub fn text(&self) -> Result<Cow<'_, str>> {
        decode(self.bytes()).map_err(|error| self.blame(error))
    }

    pub fn blame(&self, error: impl Into<Error>) -> Error {
        error.into().within(self.name())
    }

    /// The file's name without its folder and ending.
    pub fn title(&self) -> Option<String> {
        let Contents::File(path, _) = self else { return None };
        path.file_stem().filter(|stem| *stem != "-").map(|stem| stem.to_string_lossy().into_owned())
    }

    fn ending(&self) -> Option<String> {
        let Contents::File(path, _) = self else { return None };
        path.extension().map(|ending| ending.to_string_lossy().to_lowercase())
    }

    pub fn is_named_as_scenario(&self) -> bool {
        matches!(self.ending().as_deref(), Some("toml" | "json"))
    }

    /// Whether it is a table, by its name or else by its contents.
    pub fn is_table(&self) -> bool {
        matches!(self.ending().as_deref(), Some("csv" | "tsv" | "xlsx" | "xlsm" | "xls" | "ods"))
            || matches!(self, Contents::File(..)) && !self.is_named_as_scenario() && table::is_table(self.bytes())
    }
}

/// A draft is loaded by way of its file, so that the game which is solved is the one which is saved.
fn file_of(draft: &Draft) -> Result<String> {
    let (scenario, problems) = draft.read();
    scenario.as_ref().map(write_toml).ok_or_else(|| {
        let first = problems.into_iter().find(|problem| !problem.is_warning).expect("only an error withholds it");
        let row = first.row.map(|row| format!("row {}", row + 1));
        let place = [first.part.map(|part| format!("{part:?}").to_lowercase()), row, first.key];
        let place = ["the draft".to_owned()].into_iter().chain(place.into_iter().flatten()).collect::<Vec<_>>();
        let error = Error::new(ErrorKind::Input, first.cause).within(place.join(", "));
        first.help.into_iter().fold(error, Error::with_help)
    })
}

fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

fn read_within_limit(path: &Path, reader: io::Result<impl Read>) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(8192);
    reader.and_then(|reader| reader.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)).map_err(|error| {
        Error::new(ErrorKind::Io, format!("cannot read {}: {error}", name_of(path)))
            .with_help("check the file's name and folder")
    })?;
    if bytes.len() > MAX_INPUT_BYTES {
        let error = Error::new(ErrorKind::Input, "the input is past the limit of 64 MiB");
        return Err(error.with_help("check that it is the right file").within(name_of(path)));
    }
    Ok(bytes)
}
