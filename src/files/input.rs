//! Files that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use landgrab_formats::MAX_INPUT_BYTES;

use super::roles;
use crate::failure::{Failure, Result};

/// What messages call `path`.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A file, or standard input for `-`. No output of this command may replace it.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    roles::add_input(path)?;
    reader(path)
}

/// The bytes of what [`open`] opens.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    roles::add_input(path)?;
    read_to_replace(path)
}

/// The bytes of a file that this command is meant to update, such as a saved game.
pub fn read_to_replace(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(8192);
    reader(path)?.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
    if bytes.len() > MAX_INPUT_BYTES {
        let why = "the input is past the limit of 64 MiB\nhelp: check that it is the right file";
        return Err(Failure::within(name(path), why));
    }
    Ok(bytes)
}

fn reader(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, error))?))
}

fn unreadable(path: &Path, error: io::Error) -> Failure {
    Failure::new(format!("cannot read {}: {error}\nhelp: check the file's name and folder", name(path)))
}
