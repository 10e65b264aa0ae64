//! Replacing a file only if it is still what the writer last saw.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use axum::http::header::IF_MATCH;
use axum::http::{HeaderMap, StatusCode};
use sha2::{Digest, Sha256};

use crate::refusal::{Refusal, Result};

/// A digest of the contents, so that a change shows whoever made it. It is in quotes, as an `ETag` is.
pub fn revision(bytes: &[u8]) -> String {
    format!("\"{}\"", hex::encode(&Sha256::digest(bytes)[..16]))
}

/// The revision that a request means to replace. `None` means that there should be no file yet.
pub fn expected(headers: &HeaderMap) -> Option<String> {
    headers.get(IF_MATCH).map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
}

/// What a file holds, unless it does not exist.
pub fn contents(path: &Path) -> Result<Option<Vec<u8>>> {
    match std::fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| Refusal::of_file(format!("read {}", path.display()), error)),
    }
}

/// Fails unless a file that holds `found` is at the `expected` revision.
pub fn check(found: Option<&[u8]>, expected: Option<&str>) -> Result<()> {
    if found.map(revision).as_deref() == expected {
        return Ok(());
    }
    let help = "read it again, and then choose which version to keep";
    Err(Refusal::new(StatusCode::PRECONDITION_FAILED, "it has been changed elsewhere since it was read", help))
}

/// Writes the whole file or nothing, and gives its new revision.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<String> {
    let write = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map(|()| revision(bytes)).map_err(|error| Refusal::of_file(format!("write {}", path.display()), error))
}
