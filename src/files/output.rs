//! The one way to write a file.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use landgrab::Format;

use super::roles;
use crate::failure::{Failure, Result};
use crate::output;
use crate::signals::Hold;

/// A file that this command may write: it is none of the inputs and no other output, and its folder
/// takes new files. Claim it before the work, so that a bad name costs nothing.
#[derive(Debug)]
pub struct Output {
    /// As the user wrote it.
    path: PathBuf,
    place: Place,
}

#[derive(Debug)]
enum Place {
    Stdout,
    /// A device or a pipe, which is written to and never replaced.
    Stream,
    /// A link stays a link: this is the file behind it.
    File(PathBuf),
}

impl Output {
    /// The file that `option` names, or standard output for `-`.
    pub fn claim(path: &Path, option: &'static str) -> Result<Output> {
        let place = Place::of(path).map_err(|error| cannot_write(path, &error))?;
        if let Place::File(file) = &place {
            roles::add_output(file, option)?;
        }
        Ok(Output { path: path.to_owned(), place })
    }

    /// The file of `-o`, or standard output without one.
    pub fn claim_or_stdout(path: Option<&Path>) -> Result<Output> {
        Output::claim(path.unwrap_or(Path::new("-")), "-o")
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that it is in, unless it is a stream.
    pub fn folder(&self) -> Option<&Path> {
        if let Place::File(file) = &self.place { file.parent() } else { None }
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.place, Place::Stdout)
    }

    /// JSON if that is asked for, or if its name ends in `.json`.
    pub fn format(&self, json: bool) -> Format {
        let is_named = self.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        if json || is_named { Format::Json } else { Format::Toml }
    }

    /// Whether `path` is another name for it.
    pub fn is_at(&self, path: &Path) -> bool {
        matches!(&self.place, Place::File(file) if resolved(path).is_ok_and(|other| other == *file))
    }

    /// Replaces the file with `contents`, or leaves it as it was.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|file| file.write_all(contents.as_ref()))
    }

    /// Like [`Output::write`], but safe to show on a terminal.
    pub fn write_text(&self, text: &str) -> Result<()> {
        if self.is_stdout() { output::print(text) } else { self.write(text) }
    }

    /// Replaces the file with what `fill` writes, or leaves it as it was.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match &self.place {
            Place::Stdout => return output::print_with(fill),
            Place::Stream => File::create(&self.path).and_then(|stream| buffered(stream, fill)),
            Place::File(file) => replace(file, fill),
        }
        .map_err(|error| cannot_write(&self.path, &error))
    }

    /// Copies the file to a name beside it, unless it is empty or holds `contents` already. An earlier
    /// backup is never replaced, since it may be the one with the user's work.
    pub fn back_up_unless(&self, contents: &[u8]) -> Result<Option<PathBuf>> {
        let Place::File(file) = &self.place else { return Ok(None) };
        let old = match fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| cannot_write(&self.path, &error))?,
        };
        if old.is_empty() || old == contents {
            return Ok(None);
        }
        let named = |number: u32| {
            let mut name = self.path.clone().into_os_string();
            name.push(if number == 1 { ".bak".to_owned() } else { format!(".bak{number}") });
            PathBuf::from(name)
        };
        let will_do = |path: &PathBuf| path.symlink_metadata().is_err() || fs::read(path).is_ok_and(|kept| kept == old);
        let backup = (1..).map(named).find(will_do).unwrap_or_default();
        Output::claim(&backup, "-o")?.write(&old)?;
        // What was private stays so.
        fs::set_permissions(&backup, fs::metadata(file)?.permissions())
            .map_err(|error| cannot_write(&backup, &error))?;
        Ok(Some(backup))
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdout() { f.pad("standard output") } else { self.path.display().fmt(f) }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Place::File(file) = &self.place {
            roles::remove_output(file);
        }
    }
}

impl Place {
    fn of(path: &Path) -> io::Result<Place> {
        match fs::metadata(path) {
            _ if path == Path::new("-") => return Ok(Place::Stdout),
            _ if path.to_string_lossy().ends_with(path::is_separator) => return Err(ErrorKind::IsADirectory.into()),
            Ok(metadata) if metadata.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(metadata) if !metadata.is_file() => return Ok(Place::Stream),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let file = resolved(path)?;
        // Even a file that exists is replaced by making a new one in its folder.
        tempfile::tempfile_in(file.parent().unwrap_or(&file)).map_err(|error| error.kind())?;
        Ok(Place::File(file))
    }
}

/// `path` with no links and no `..`, whether or not the file exists yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    // As many links in a row as Linux follows.
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::IsADirectory)?;
    Ok(folder.canonicalize()?.join(name))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    let help = "check that its folder exists, has room and may be written to";
    Failure::new(format!("cannot write {}: {error}\nhelp: {help}", path.display()))
}

fn buffered(sink: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(sink);
    fill(&mut writer)?;
    writer.flush()
}

/// On Linux the draft has no name until it is whole, so not even a kill leaves it behind. Elsewhere
/// the hold gives it time to be removed.
fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let hold = Hold::take();
    let mut draft = AtomicWriteFile::open(path)?;
    buffered(Interruptible { draft: &mut draft, hold: &hold }, fill)?;
    draft.commit()
}

/// A draft that takes no more once a signal is ending the process.
struct Interruptible<'a> {
    draft: &'a mut AtomicWriteFile,
    hold: &'a Hold,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.hold.is_ending() {
            return Err(io::Error::other("interrupted"));
        }
        self.draft.write(&bytes[..bytes.len().min(1 << 20)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}
