//! A game in progress, as one TOML file that holds its scenario too.

use landgrab_game::{Game, Position, SiteSet, Step};
use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};

use crate::error::ReadError;
use crate::scenario::{Overrides, read_scenario, write_toml};
use crate::turns::{read_bundle, write_bundle};

/// The newest version of the format, and the one that is written.
const FORMAT: i64 = 1;

/// A game to go on with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedGame {
    /// What is being played.
    pub game: Game,
    /// The names of who plays us and the rival, such as `human` and `h5:3`.
    pub players: [String; 2],
    /// Whether machine players keep to the restricted strategy of a formula's reduction.
    pub restricted: bool,
    /// The legal turns so far.
    pub steps: Vec<Step>,
}

impl SavedGame {
    /// A game with no turn played yet.
    pub fn new(game: Game, players: [String; 2]) -> SavedGame {
        SavedGame { game, players, restricted: false, steps: Vec::new() }
    }
}

#[derive(Deserialize)]
struct Version {
    saved_game: Option<Spanned<i64>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<Turn> {
    saved_game: i64,
    us: String,
    rival: String,
    #[serde(default)]
    restricted: bool,
    /// Each is a turn as people type it, or a number of passed turns.
    turns: Vec<Turn>,
    scenario: String,
}

/// The game as [`read_saved_game`] reads it.
pub fn write_saved_game(saved: &SavedGame) -> String {
    let turn = |step: &Step| -> Value {
        match step {
            Step::Buy(bundle) => write_bundle(&saved.game, bundle).into(),
            Step::Passes(1) => write_bundle(&saved.game, &SiteSet::new()).into(),
            Step::Passes(turns) => i64::try_from(*turns).unwrap_or(i64::MAX).into(),
        }
    };
    let [us, rival] = saved.players.clone();
    let (turns, scenario) = (saved.steps.iter().map(turn).collect(), write_toml(saved.game.scenario()));
    let file = File { saved_game: FORMAT, us, rival, restricted: saved.restricted, turns, scenario };
    toml::to_string_pretty(&file).expect("strings and integers are TOML")
}

/// Reads a saved game, and checks that each of its turns is legal.
pub fn read_saved_game(text: &str) -> Result<SavedGame, ReadError> {
    const HELP: &str = "give a file that was saved from a game in progress";
    let malformed =
        |error: toml::de::Error| ReadError::at(text, error.span().unwrap_or(0..0), error.message()).with_help(HELP);
    match toml::from_str::<Version>(text).map_err(malformed)?.saved_game {
        Some(version) if *version.get_ref() == FORMAT => {}
        Some(version) => {
            let cause = format!("this release reads saved games of version {FORMAT}, not {}", version.get_ref());
            return Err(ReadError::at(text, version.span(), cause).with_help("upgrade landgrab"));
        }
        None => return Err(ReadError::new("this is not a saved game").with_help(HELP)),
    }
    let file: File<Spanned<Value>> = toml::from_str(text).map_err(malformed)?;
    let in_scenario = |error: &dyn std::error::Error| ReadError::new(format!("in its scenario: {error}"));
    let scenario = read_scenario(&file.scenario, &Overrides::default()).map_err(|error| in_scenario(&error))?;
    let game = Game::new(scenario).map_err(|error| in_scenario(&error))?;
    let (mut steps, mut position) = (Vec::new(), game.start());
    for turn in &file.turns {
        let step = step(&game, &position, turn.get_ref()).map_err(|why| {
            ReadError::at(text, turn.span(), format!("this turn cannot be played: {why}"))
                .with_help("correct it, or remove it and the turns after it")
        })?;
        position = game.after_step(&position, &step);
        steps.push(step);
    }
    Ok(SavedGame { game, players: [file.us, file.rival], restricted: file.restricted, steps })
}

fn step(game: &Game, position: &Position, turn: &Value) -> Result<Step, String> {
    let bundle = match *turn {
        Value::String(ref words) => read_bundle(game, words).map_err(|error| error.cause().to_owned())?,
        Value::Integer(1..) => SiteSet::new(),
        _ => return Err("it is neither a text such as \"a1, g5\" nor a number of passed turns".into()),
    };
    game.play(position, &bundle).map_err(|why| why.to_string())?;
    let passes = turn.as_integer().map_or(1, i64::unsigned_abs);
    if !bundle.is_empty() {
        Ok(Step::Buy(bundle))
    } else if game.passes_to_end(position).is_some_and(|last| passes > last) {
        Err("the game ends before so many passes".into())
    } else {
        Ok(Step::Passes(passes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> SavedGame {
        let mut scenario = crate::read_eje("eje:(pass,1,1/3)(b,50,1)::1:0:1").unwrap();
        (scenario.name, scenario.max_passes) = (Some("'''\"\"\" \\ \u{1b}".into()), Some(9));
        let mut saved = SavedGame::new(Game::new(scenario).unwrap(), ["human".into(), "h5:3".into()]);
        saved.steps = vec![Step::Buy([0].into_iter().collect()), Step::Passes(1), Step::Passes(6)];
        saved
    }

    #[test]
    fn reads_back_what_it_writes() {
        let (saved, read) = (sample(), read_saved_game(&write_saved_game(&sample())).unwrap());
        assert_eq!(
            (read.game.scenario(), &read.players, &read.steps),
            (saved.game.scenario(), &saved.players, &saved.steps)
        );
    }

    #[test]
    fn refuses_what_cannot_have_been_played() {
        for (old, new, why) in [
            ("saved_game = 1", "saved_game = 2\nnew_key = 1", "version 1, not 2"),
            ("saved_game = 1", "", "not a saved game"),
            ("    6,", "    60,", "ends before"),
            ("    6,", "    -6,", "neither"),
            ("    6,", "    'b',", "costs 50"),
        ] {
            let error = read_saved_game(&write_saved_game(&sample()).replace(old, new)).unwrap_err();
            assert!(error.cause().contains(why), "{error}");
        }
    }
}
