//! Files that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use landgrab::Source;

use super::roles;
use crate::failure::{Failure, Result};

/// What messages call `path`.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A file, or standard input for `-`. No output of this command may replace it.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    roles::add_input(path)?;
    reader(path).map_err(|error| {
        Failure::new(format!("cannot read {}: {error}\nhelp: check the file's name and folder", name(path)))
    })
}

/// The contents of what [`open`] opens.
pub fn read(path: &Path) -> Result<Source> {
    roles::add_input(path)?;
    read_to_replace(path)
}

/// The contents of a file that this command is meant to update, such as a saved game.
pub fn read_to_replace(path: &Path) -> Result<Source> {
    Ok(Source::read(&path.to_string_lossy(), reader(path))?)
}

fn reader(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) })
}
