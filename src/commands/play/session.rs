//! A game in progress, and the file that keeps it safe.

use std::path::{Path, PathBuf};
use std::{env, fs};

use landgrab_formats::{SavedGame, decode, read_saved_game, write_saved_game};
use landgrab_game::{Firm, Game, Line, Position, SiteSet, Step};

use crate::args::{Contestant, Sides};
use crate::failure::{Failure, Result};
use crate::files::{self, Output};

pub struct Session {
    pub game: Game,
    pub sides: Sides,
    /// Where this sitting began. Earlier passes make no stalemate.
    pub opened_at: Position,
    /// A typed pass is a step of its own, so that it can be undone alone.
    steps: Vec<Step>,
    /// Where the game is saved after every turn.
    file: Option<Output>,
    /// Whether that file was made without being asked for, and so goes when the game is over.
    file_is_ours: bool,
}

impl Session {
    pub fn new(game: Game, steps: Vec<Step>, sides: Sides, file: Option<Output>) -> Result<Session> {
        super::check_restriction(&game, &sides)?;
        let opened_at = steps.iter().fold(game.start(), |position, step| game.after_step(&position, step));
        Ok(Session { game, sides, opened_at, steps, file, file_is_ours: false })
    }

    pub fn position(&self) -> Position {
        self.steps.iter().fold(self.game.start(), |position, step| self.game.after_step(&position, step))
    }

    pub fn line(&self) -> Line {
        let mut line: Line = Line::new();
        for step in &self.steps {
            match step {
                Step::Buy(bundle) => line.push(bundle.clone()),
                Step::Passes(turns) => line.push_passes(*turns),
            }
        }
        line
    }

    pub fn mover(&self) -> Contestant {
        self.sides.contestants[self.position().mover().index()]
    }

    /// Takes a legal turn.
    pub fn play(&mut self, bundle: SiteSet) {
        self.steps.push(if bundle.is_empty() { Step::Passes(1) } else { Step::Buy(bundle) });
    }

    /// Skips the turns on which the mover can afford nothing, and says how many there were.
    pub fn wait(&mut self) -> u64 {
        let position: Position = self.position();
        // A stalemate ends the game sooner than `forced_passes` knows.
        let stalls = |turns: &u64| {
            self.game.outcome_since(&self.opened_at, &self.game.after_passes(&position, *turns)).is_some()
        };
        let forced: u64 = self.game.forced_passes(&position).unwrap_or(2);
        let turns: u64 = (1..forced.min(3)).find(stalls).unwrap_or(forced);
        self.steps.extend((turns > 0).then_some(Step::Passes(turns)));
        turns
    }

    /// Goes back to before a person's last turn, if there was one.
    pub fn undo(&mut self) -> bool {
        let Some(index) = self.last_human_step() else { return false };
        self.steps.truncate(index);
        let now = self.position();
        if Firm::BOTH.into_iter().any(|firm| now.turns(firm) < self.opened_at.turns(firm)) {
            self.opened_at = now;
        }
        true
    }

    fn last_human_step(&self) -> Option<usize> {
        let (mut position, mut last) = (self.game.start(), None);
        for (index, step) in self.steps.iter().enumerate() {
            if self.sides.contestants[position.mover().index()] == Contestant::Human {
                last = Some(index);
            }
            position = self.game.after_step(&position, step);
        }
        last
    }

    /// Writes the game to `path`, unless that would replace a file of another kind.
    pub fn save_as(&self, path: &Path) -> Result<()> {
        match &self.file {
            Some(file) if file.is_at(path) => file.write(self.text()),
            _ => claim(path)?.write(self.text()),
        }
    }

    /// Writes the game to its file, and gives that file. If it has none yet, or that cannot be
    /// written, it takes a new name in this folder or else in the system's folder for temporary files.
    pub fn save(&mut self) -> Result<PathBuf> {
        let text: String = self.text();
        if let Some(file) = &self.file {
            match file.write(&text) {
                Ok(()) => return Ok(file.path().to_owned()),
                Err(failure) => _ = failure.report(),
            }
        }
        let fresh = |folder: &Path| -> Result<Output> {
            let names =
                ["landgrab-game.toml".to_owned()].into_iter().chain((2..).map(|n| format!("landgrab-game-{n}.toml")));
            let path: PathBuf = names.map(|name| folder.join(name)).find(|path| !path.exists()).unwrap_or_default();
            claim(&path).and_then(|file| file.write(&text).map(|()| file))
        };
        let file = fresh(Path::new("")).or_else(|_| fresh(&env::temp_dir()))?;
        let path = file.path().to_owned();
        (self.file, self.file_is_ours) = (Some(file), true);
        Ok(path)
    }

    /// Like [`Session::save`], but the file stays when the game is over.
    pub fn save_for_good(&mut self) -> Result<PathBuf> {
        self.save().inspect(|_| self.file_is_ours = false)
    }

    /// Whether there is anything to lose.
    pub fn is_worth_saving(&self) -> bool {
        self.file.is_some() || self.last_human_step().is_some()
    }

    /// Saves a finished game if that was asked for, and otherwise removes its file.
    pub fn finish(&mut self) -> Result<()> {
        match &self.file {
            Some(file) if self.file_is_ours => {
                fs::remove_file(file.path()).map_err(|error| Failure::within(file, error))
            }
            Some(_) => self.save().map(drop),
            None => Ok(()),
        }
    }

    fn text(&self) -> String {
        let mut saved: SavedGame =
            SavedGame::new(self.game.clone(), self.sides.contestants.map(|side| side.to_string()));
        (saved.restricted, saved.steps) = (self.sides.restricted, self.steps.clone());
        write_saved_game(&saved)
    }
}

/// The game in a saved file, its turns, and who was playing it.
pub fn load(path: &Path) -> Result<(Game, Vec<Step>, Sides)> {
    let bytes: Vec<u8> = files::read_to_replace(path)?;
    let saved: SavedGame = decode(&bytes)
        .and_then(|text| read_saved_game(&text))
        .map_err(|error| Failure::within(files::name(path), error))?;
    let [us, rival] = saved.players.map(|name| {
        name.parse().map_err(|why| Failure::within(files::name(path), format!("{name:?} is no player: {why}")))
    });
    Ok((saved.game, saved.steps, Sides { contestants: [us?, rival?], restricted: saved.restricted }))
}

/// The file to save a game in. A slip of the hand must not replace the scenario, or any other work.
pub fn claim(path: &Path) -> Result<Output> {
    if fs::metadata(path).is_ok_and(|file| file.is_dir() || file.len() > 0) && load(path).is_err() {
        return Err(Failure::within(path.display(), "this exists and is not a saved game\nhelp: choose another name"));
    }
    Output::claim(path, "--save")
}
