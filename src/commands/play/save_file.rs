//! The file that keeps a game in progress safe.

use std::path::{Path, PathBuf};
use std::{env, fs};

use landgrab::Session;

use crate::failure::{Failure, Result};
use crate::files::{self, Output};

/// Where a game is saved after every turn. By default there is no file until one is needed.
#[derive(Default)]
pub struct SaveFile {
    file: Option<Output>,
    /// Whether the file was made without being asked for, and so goes when the game is over.
    is_ours: bool,
}

impl SaveFile {
    pub fn new(file: Option<Output>) -> SaveFile {
        SaveFile { file, is_ours: false }
    }

    /// Writes the game to `path`, unless that would replace a file of another kind.
    pub fn save_as(&self, session: &Session, path: &Path) -> Result<()> {
        match &self.file {
            Some(file) if file.is_at(path) => file.write(session.save().text),
            _ => claim(path)?.write(session.save().text),
        }
    }

    /// Writes the game to its file, and gives that file. If it has none yet, or that cannot be
    /// written, it takes a new name in this folder or else in the system's folder for temporary files.
    pub fn save(&mut self, session: &Session) -> Result<PathBuf> {
        let text = session.save().text;
        if let Some(file) = &self.file {
            match file.write(&text) {
                Ok(()) => return Ok(file.path().to_owned()),
                Err(failure) => _ = failure.report(),
            }
        }
        let fresh = |folder: &Path| -> Result<Output> {
            let names =
                ["landgrab-game.toml".to_owned()].into_iter().chain((2..).map(|n| format!("landgrab-game-{n}.toml")));
            let path = names.map(|name| folder.join(name)).find(|path| !path.exists()).unwrap_or_default();
            claim(&path).and_then(|file| file.write(&text).map(|()| file))
        };
        let file = fresh(Path::new("")).or_else(|_| fresh(&env::temp_dir()))?;
        let path = file.path().to_owned();
        (self.file, self.is_ours) = (Some(file), true);
        Ok(path)
    }

    /// Like [`SaveFile::save`], but the file stays when the game is over.
    pub fn save_for_good(&mut self, session: &Session) -> Result<PathBuf> {
        self.save(session).inspect(|_| self.is_ours = false)
    }

    /// Whether there is anything to lose.
    pub fn is_needed(&self, session: &Session) -> bool {
        self.file.is_some() || session.can_undo()
    }

    /// Saves a finished game if that was asked for, and otherwise removes its file.
    pub fn finish(&mut self, session: &Session) -> Result<()> {
        match &self.file {
            Some(file) if self.is_ours => fs::remove_file(file.path()).map_err(|error| Failure::within(file, error)),
            Some(_) => self.save(session).map(drop),
            None => Ok(()),
        }
    }
}

/// The game in a saved file.
pub fn load(path: &Path) -> Result<Session> {
    Ok(Session::resume(&files::read_to_replace(path)?)?)
}

/// The file to save a game in. A slip of the hand must not replace the scenario, or any other work.
pub fn claim(path: &Path) -> Result<Output> {
    if fs::metadata(path).is_ok_and(|file| file.is_dir() || file.len() > 0) && load(path).is_err() {
        return Err(Failure::within(path.display(), "this exists and is not a saved game\nhelp: choose another name"));
    }
    Output::claim(path, "--save")
}
