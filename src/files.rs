//! Reading within the size limit, and writing whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use landgrab_formats::MAX_INPUT_BYTES;

use crate::failure::{Failure, Result};

/// What messages call `path`.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, error))?))
}

fn unreadable(path: &Path, error: io::Error) -> Failure {
    Failure::new(format!("cannot read {}: {error}\nhelp: check the file's name and folder", name(path)))
}

/// The bytes of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::with_capacity(8192);
    open(path)?.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
    if bytes.len() > MAX_INPUT_BYTES {
        let why: &str = "the input is past the limit of 64 MiB\nhelp: check that it is the right file";
        return Err(Failure::within(name(path), why));
    }
    Ok(bytes)
}

/// Refuses to write a result over the file that it is made from.
pub fn refuse_same(input: &Path, output: &Path) -> Result<()> {
    match (fs::canonicalize(input), fs::canonicalize(output)) {
        (Ok(one), Ok(other)) if one == other && one.is_file() => {
            Err(Failure::within(name(output), "this is the input, which would be lost\nhelp: give -o another name"))
        }
        _ => Ok(()),
    }
}

/// Replaces the file at `path` with `contents`, or leaves it as it was.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| file.write_all(contents.as_ref()))
}

/// Replaces the file at `path` with what `fill` writes, or leaves it as it was.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, fill).map_err(|error| cannot_write(path, &error))
}

/// Fails now, rather than after a long search, if a file cannot be made at `path`.
pub fn check_writable(path: &Path) -> Result<()> {
    let probe = || -> io::Result<()> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(_) => Ok(()),
            Err(_) => tempfile::tempfile_in(std::path::absolute(path)?.parent().unwrap_or(path)).map(drop),
        }
    };
    probe().map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    let help: &str = "check that its folder exists, has room and may be written to";
    Failure::new(format!("cannot write {}: {error}\nhelp: {help}", path.display()))
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| -> io::Result<()> {
        let mut writer: BufWriter<&File> = BufWriter::new(file);
        fill(&mut writer)?;
        writer.flush()
    };
    let existing: Option<fs::Metadata> = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe is written to, never replaced.
        return fill(&File::create(path)?);
    }
    // A link stays a link: the file behind it is what changes.
    let path: PathBuf = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder: &Path = path.parent().unwrap_or(&path);
    let draft = tempfile::Builder::new().prefix(".landgrab-").make_in(folder, |name| File::create_new(name))?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
