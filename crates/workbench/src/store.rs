//! The folder of saved work: a file for each market.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use axum::http::StatusCode;
use serde::Serialize;

use crate::refusal::{Refusal, Result};
use crate::revision::{check, contents, replace};
use crate::work::Work;

const ENDING: &str = ".landgrab.json";

pub struct Store {
    pub folder: PathBuf,
}

/// A work, as the first screen lists it.
#[derive(Serialize)]
pub struct Listed {
    id: String,
    name: Option<String>,
    /// Both are 0 if it cannot be read.
    sites: usize,
    cases: usize,
    /// In seconds since 1970.
    modified: u64,
}

impl Store {
    pub fn open(folder: &Path) -> io::Result<Store> {
        let mut builder = DirBuilder::new();
        // Deal figures are confidential.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let store = builder.recursive(true).create(folder).and_then(|()| std::path::absolute(folder));
        let store = store.map(|folder| Store { folder }).and_then(|store| store.lock().map(|_| store));
        store
            .map_err(|error| io::Error::new(error.kind(), format!("cannot keep work in {}: {error}", folder.display())))
    }

    /// Keeps other writers out, in this server or another, for as long as it lives.
    pub fn lock(&self) -> io::Result<File> {
        let file = File::options().create(true).append(true).open(self.folder.join(".landgrab.lock"))?;
        file.lock().map(|()| file)
    }

    pub fn locked<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _lock =
            self.lock().map_err(|error| Refusal::of_file(format!("write in {}", self.folder.display()), error))?;
        work()
    }

    /// An id is hexadecimal, so it can name nothing outside the folder.
    fn path(&self, id: &str) -> Result<PathBuf> {
        if id.len() != 32 || !id.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')) {
            return Err(Refusal::malformed("the id of a work is 32 hexadecimal digits"));
        }
        Ok(self.folder.join(format!("{id}{ENDING}")))
    }

    pub fn contents(&self, id: &str) -> Result<Option<Vec<u8>>> {
        contents(&self.path(id)?)
    }

    /// A work, and the bytes that it was read from.
    pub fn read(&self, id: &str) -> Result<(Work, Vec<u8>)> {
        let missing = || Refusal::new(StatusCode::NOT_FOUND, "there is no such work", "choose one on the first screen");
        let bytes = self.contents(id)?.ok_or_else(missing)?;
        Ok((Work::read(&bytes)?, bytes))
    }

    /// Gives the new revision.
    pub fn write(&self, id: &str, work: &Work, expected: Option<&str>) -> Result<String> {
        self.locked(|| {
            let (found, bytes) = (self.contents(id)?, work.to_bytes());
            // A write whose reply was lost is sent again, and is no conflict.
            if found.as_ref() != Some(&bytes) {
                check(found.as_deref(), expected)?;
            }
            replace(&self.path(id)?, &bytes)
        })
    }

    pub fn delete(&self, id: &str, expected: Option<&str>) -> Result<()> {
        self.locked(|| {
            check(self.contents(id)?.as_deref(), expected)?;
            fs::remove_file(self.path(id)?).map_err(|error| Refusal::of_file("delete the work", error))
        })
    }

    /// The latest first.
    pub fn list(&self) -> Result<Vec<Listed>> {
        let listed = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(ENDING).filter(|id| self.path(id).is_ok())?.to_owned();
            let modified = entry.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs();
            let cases = self.read(&id).map_or(Vec::new(), |(work, _)| work.cases);
            let draft = cases.first().map(|case| &case.draft);
            let name = draft.and_then(|draft| draft.top.get("name").cloned());
            Some(Listed { id, name, sites: draft.map_or(0, |draft| draft.sites.len()), cases: cases.len(), modified })
        };
        let entries = fs::read_dir(&self.folder).map_err(|error| Refusal::of_file("list the saved work", error))?;
        let mut works = entries.flatten().filter_map(listed).collect::<Vec<_>>();
        works.sort_by_key(|work| Reverse(work.modified));
        Ok(works)
    }
}
