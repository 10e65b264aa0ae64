//! Which files this command reads and writes, so that no file has two roles, however it is named.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use crate::failure::{Failure, Result};

struct Roles {
    inputs: Vec<Handle>,
    /// Each with its links followed, and the option that names it.
    outputs: Vec<(PathBuf, &'static str)>,
}

static ROLES: Mutex<Roles> = Mutex::new(Roles { inputs: Vec::new(), outputs: Vec::new() });

fn roles() -> MutexGuard<'static, Roles> {
    ROLES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The identity of a regular file. Opening a pipe to ask could wait for ever.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

pub fn add_input(path: &Path) -> Result<()> {
    let Some(input) = (if path == Path::new("-") { Handle::stdin().ok() } else { identity(path) }) else {
        return Ok(());
    };
    let mut roles = roles();
    if let Some((output, option)) = roles.outputs.iter().find(|(output, _)| identity(output).as_ref() == Some(&input)) {
        return Err(loses_input(output, option));
    }
    roles.inputs.push(input);
    Ok(())
}

pub fn add_output(path: &Path, option: &'static str) -> Result<()> {
    let (mut roles, file) = (roles(), identity(path));
    if file.as_ref().is_some_and(|file| roles.inputs.contains(file)) {
        return Err(loses_input(path, option));
    }
    let is_same = |other: &Path| other == path || file.is_some() && identity(other) == file;
    if let Some((_, other)) = roles.outputs.iter().find(|(other, _)| is_same(other)) {
        let why = format!("{option} would replace the file of {other}\nhelp: give {option} another name");
        return Err(Failure::within(path.display(), why));
    }
    roles.outputs.push((path.to_owned(), option));
    Ok(())
}

pub fn remove_output(path: &Path) {
    roles().outputs.retain(|(other, _)| other != path);
}

fn loses_input(path: &Path, option: &str) -> Failure {
    Failure::within(path.display(), format!("this is the input, which would be lost\nhelp: give {option} another name"))
}
